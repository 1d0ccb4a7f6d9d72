"""Where a run may show its moves: in print, on three lists, or returned, yielded or logged."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import accumulate, combinations
from typing import NamedTuple

from hanoi_tui.feedback.boards import Board, Shown, boards_of, moves_between
from hanoi_tui.marking.effects import Gift, words_of
from hanoi_tui.marking.parts import Part
from hanoi_tui.marking.reading import boards
from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.marking.reading.reader import read_like, read_moves
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.wording import cleaned, printable
from hanoi_tui.tracing.heap import Thing
from hanoi_tui.tracing.recording import Said


class Medium(Enum):
    PRINTED = auto()
    ON_LISTS = auto()
    GIVEN = auto()
    PRINTED_BETWEEN_CALLS = auto()


class Moves(NamedTuple):
    reading: Reading
    made_at: Sequence[int]  # for each move, the event that made it


class Channel(NamedTuple):
    medium: Medium
    read: Callable[[Part, Reading | None], Moves]  # like a model, if there is one


def channels(part: Part) -> Iterator[Channel]:
    """Those of a run like this one, likeliest first."""
    recording, names = part.recording, part.pegs or None
    yield Channel(Medium.PRINTED, partial(_from_text, partial(_printed, frozenset()), names))
    lists = recording.calls.lists.names
    busiest = sorted(lists, key=lambda each: -_activity(each, part.span))[:6]
    for trio in combinations([n for n, each in enumerate(lists) if each in busiest], 3):
        if _shown(trio, part)[0]:
            yield Channel(Medium.ON_LISTS, partial(_from_lists, trio))
            break
    counts = Counter((gift.giver, gift.origin) for gift in part.gifts)
    for giver in dict.fromkeys(giver for (giver, _), _ in counts.most_common(3)):
        yield Channel(Medium.GIVEN, partial(_from_text, partial(_given, giver), names))
    if remarks := _remarking_lines(part):
        select = partial(_printed, remarks)
        yield Channel(Medium.PRINTED_BETWEEN_CALLS, partial(_from_text, select, names))


def _activity(each: Thing, span: range) -> int:
    """Changes within the span count twice."""
    return 2 * each.version(span.stop) - each.version(span.start)


def _given(giver: str, part: Part) -> list[Said]:
    """The most that one list or one call gives. What a helper returns may never be used."""
    found: dict[object, list[Gift]] = {}
    for gift in part.gifts:
        origin, root = gift.origin, part.root
        by_a_helper = root and type(origin) is int and origin > root.start and root.holds(origin)
        if gift.giver == giver and not by_a_helper:
            found.setdefault(origin, []).append(gift)
    gifts = max(found.values(), key=len, default=[])
    return [Said(gift.tick, words_of(part.recording, gift)) for gift in gifts]


def _printed(left_out: frozenset[int], part: Part) -> list[Said]:
    return [said for said in part.prints if part.recording.lines[said.tick] not in left_out]


def _remarking_lines(part: Part) -> frozenset[int]:
    """Those that print before a call's first recursive call or after its last: no move is there."""
    lines = set()
    for index, _, _ in part.prints[:2000] if part.root else ():
        caller = part.recording.calls.running_after(index)
        copies = caller.nearest(part.root.name) if part.root else []
        if copies and not copies[0].start < index < copies[-1].start:
            lines.add(part.recording.lines[index])
    return frozenset(lines)


def _from_text(
    select: Callable[[Part], list[Said]],
    names: tuple[str, ...] | None,
    part: Part,
    model: Reading | None,
) -> Moves:
    said = select(part)
    indexes, pieces = [each.tick for each in said], [cleaned(each.text) for each in said]
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    reading = read_moves(text, names) if model is None else read_like(text, model)
    spans = zip(*reading.spans, strict=True)
    return Moves(reading, [indexes[bisect_left(ends, start + length)] for start, length in spans])


def _from_lists(trio: tuple[int, ...], part: Part, model: Reading | None) -> Moves:
    found, indexes, pictures = _shown(trio, part)
    if not found:
        if model is None or len(pictures) > 1:
            raise Unreadable("Its lists do not change by one disk at a time.")
        return Moves(read_like("", model), [])
    lines = [" ".join(map(str, picture)) for picture in pictures]
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    spans = list(zip(starts, map(len, lines), strict=False))
    names = tuple(printable([*part.recording.calls.lists.names.values()][n]) for n in trio)
    names = names if len(set(names)) == 3 else ("A", "B", "C")
    reading = boards.reading_of("\n".join(lines), names, found, spans)
    return Moves(reading, [indexes[index] for index, _, _ in found.moves])


def _shown(trio: tuple[int, ...], part: Part) -> tuple[Shown | None, list[int], list[Board]]:
    lists = list(part.recording.calls.lists.names)
    if max(trio) >= len(lists):
        return None, [], []
    by_tick = boards_of([lists[number] for number in trio], part.span)
    pictures = list(by_tick.values())
    return moves_between(pictures) if pictures else None, list(by_tick), pictures
