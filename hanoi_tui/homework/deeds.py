"""The moves that a traced program made, each tied to the event that made it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import accumulate, combinations

from hanoi_tui.homework.reading import boards
from hanoi_tui.homework.reading.reader import read_moves
from hanoi_tui.homework.reading.reading import Reading
from hanoi_tui.homework.reading.text import Unreadable, cleaned
from hanoi_tui.homework.running.runner import Run
from hanoi_tui.puzzle.wording import printable

_Found = tuple[Reading, Sequence[int]]


def moves_of(run: Run) -> _Found:
    """From what it printed; failing that from its lists, or from what --call gave."""
    printed, problem = None, Unreadable("It printed nothing and moved no disk.")
    if any(event[0] == "print" and event[2].strip() for event in run.events):
        try:
            printed = _from_text(run, "print")
        except Unreadable as reason:
            problem = reason
    if printed and not printed[0].doubt:
        return printed
    if found := _from_lists(run):
        return found
    with suppress(Unreadable):
        return _from_text(run, "result")
    if printed:
        return printed
    raise problem


def _from_text(run: Run, kind: str) -> _Found:
    indexes = [index for index, event in enumerate(run.events) if event[0] == kind]
    pieces = [cleaned(run.events[index][2]) for index in indexes]
    reading, ends = read_moves("".join(pieces)), list(accumulate(map(len, pieces)))
    spans = zip(*reading.spans, strict=True)
    return reading, [indexes[bisect_left(ends, start + length)] for start, length in spans]


def _from_lists(run: Run) -> _Found | None:
    changes = [(index, event[2]) for index, event in enumerate(run.events) if event[0] == "lists"]
    activity = Counter(which for _, changed in changes for which, _ in changed)
    for trio in combinations(sorted(which for which, _ in activity.most_common(7)), 3):
        indexes, pictures = _pictures(trio, changes)
        if pictures and (found := boards.moves_between(pictures)):
            lines = [" ".join(map(str, picture)) for picture in pictures]
            starts = accumulate((len(line) + 1 for line in lines), initial=0)
            spans = list(zip(starts, map(len, lines), strict=False))
            names = tuple(printable(run.lists[which]) for which in trio)
            names = names if len(set(names)) == 3 else ("A", "B", "C")
            reading = boards.reading_of("\n".join(lines), names, found, spans)
            return reading, [indexes[index] for index, _, _ in found.moves]
    return None


def _pictures(
    trio: tuple[int, ...], changes: list[tuple[int, list[tuple[int, list[Hashable]]]]]
) -> tuple[list[int], list[boards.Board]]:
    """Three lists over time, leaving out the moments when a disk is in the hand."""
    contents: dict[int, list[Hashable]] = {}
    seen: list[tuple[int, boards.Board]] = []
    for index, changed in changes:
        contents.update(changed)
        if any(which in trio for which, _ in changed):
            seen.append((index, [contents.get(which, []) for which in trio]))
    disks = max(len(stack) for _, picture in seen for stack in picture)
    whole = [(index, picture) for index, picture in seen if sum(map(len, picture)) == disks]
    if not whole or abs(sum(map(len, seen[-1][1])) - disks) > 1:
        return [], []
    return [index for index, _ in whole], [picture for _, picture in whole]
