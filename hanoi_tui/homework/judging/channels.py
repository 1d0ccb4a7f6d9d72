"""The moves in a run: those it printed, made on three lists, or returned, yielded or logged."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations
from typing import NamedTuple

from hanoi_tui.homework.reading import Reading, Unreadable, boards, cleaned, read_like, read_moves
from hanoi_tui.homework.running.child.protocol import CALL, GIVE, LISTS, PRINT, RETURN, Run
from hanoi_tui.puzzle.wording import printable


class Moves(NamedTuple):
    reading: Reading
    made_at: Sequence[int]  # for each move, the event that made it


# It reads part of a run: like a model, if there is one, or else with the pegs' names as a hint.
Channel = Callable[[Run, range, Reading | None], Moves]
_Select = Callable[[Run, range], list[int]]


def channels(run: Run, function: str, names: tuple[str, ...] | None) -> Iterator[Channel]:
    """Where a run like this one may have its moves, likeliest first."""
    yield partial(_from_text, partial(_printed, frozenset()), names)
    activity = Counter(number for event in run.events for number, _ in event.lists)
    activity.update(range(len(run.lists)))
    for trio in combinations(sorted(number for number, _ in activity.most_common(6)), 3):
        if _shown(trio, run, range(len(run.events)))[0]:
            yield partial(_from_lists, trio)
            break
    lengths: Counter[str] = Counter()
    for event in run.events:
        if event.kind == GIVE:
            lengths[_giver(run, event.origin)] += len(event.text)
    for giver, _ in lengths.most_common(3):
        yield partial(_from_text, partial(_given, giver), names)
    if remarks := _remarking_lines(run, function):
        yield partial(_from_text, partial(_printed, remarks), names)


def _giver(run: Run, origin: int) -> str:
    return run.lists[-1 - origin] if origin < 0 else str(origin)


def _given(giver: str, run: Run, span: range) -> list[int]:
    """Each call may have a list of the same name, and the longest is the whole."""
    found: dict[int, list[int]] = {}
    for index in span:
        if (event := run.events[index]).kind == GIVE and _giver(run, event.origin) == giver:
            found.setdefault(event.origin, []).append(index)
    return max(found.values(), key=len, default=[])


def _printed(left_out: frozenset[int], run: Run, span: range) -> list[int]:
    return [i for i in span if run.events[i].kind == PRINT and run.events[i].line not in left_out]


def _remarking_lines(run: Run, function: str) -> frozenset[int]:
    """Those that print before a call's first recursive call or after its last: no move is there."""
    found: set[int] = set()
    stack: list[list[int]] = [[]]  # for each open call, the lines that printed, and 0 for a copy
    for event in run.events:
        if event.kind == CALL:
            if event.text == function:
                stack[-1].append(0)
            stack.append([])
        elif event.kind == PRINT:
            stack[-1].append(event.line)
        elif event.kind == RETURN and 0 in (lines := stack.pop()):
            found.update(lines[: lines.index(0)], lines[len(lines) - lines[::-1].index(0) :])
    return frozenset(found.union(stack[0]) - {0})


def _from_text(
    select: _Select, names: tuple[str, ...] | None, run: Run, span: range, model: Reading | None
) -> Moves:
    indexes = select(run, span)
    pieces = [cleaned(run.events[index].text) for index in indexes]
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    reading = read_moves(text, names) if model is None else read_like(text, model)
    spans = zip(*reading.spans, strict=True)
    return Moves(reading, [indexes[bisect_left(ends, start + length)] for start, length in spans])


def _from_lists(trio: tuple[int, ...], run: Run, span: range, model: Reading | None) -> Moves:
    found, indexes, pictures = _shown(trio, run, span)
    if not found or max(trio) >= len(run.lists):
        if model is None or len(pictures) > 1:
            raise Unreadable("Its lists do not change by one disk at a time.")
        return Moves(read_like("", model), [])
    lines = [" ".join(map(str, picture)) for picture in pictures]
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    spans = list(zip(starts, map(len, lines), strict=False))
    names = tuple(printable(run.lists[number]) for number in trio)
    names = names if len(set(names)) == 3 else ("A", "B", "C")
    reading = boards.reading_of("\n".join(lines), names, found, spans)
    return Moves(reading, [indexes[index] for index, _, _ in found.moves])


def _shown(
    trio: tuple[int, ...], run: Run, span: range
) -> tuple[boards.Shown | None, list[int], list[boards.Board]]:
    """Three lists over time, leaving out the moments when a disk is in the hand."""
    contents: dict[int, Sequence[Hashable]] = {}
    seen: list[tuple[int, boards.Board]] = []
    for index, event in enumerate(run.events[: span.stop]):
        if event.kind == LISTS and any(number in trio for number, _ in event.lists):
            contents.update(event.lists)
            seen = seen if index >= span.start else []
            seen.append((index, [contents.get(number, ()) for number in trio]))
    disks = max((len(stack) for _, picture in seen for stack in picture), default=0)
    whole = [(index, picture) for index, picture in seen if sum(map(len, picture)) == disks]
    if not whole or abs(sum(map(len, seen[-1][1])) - disks) > 1:
        return None, [], []
    pictures = [picture for _, picture in whole]
    return boards.moves_between(pictures), [index for index, _ in whole], pictures
