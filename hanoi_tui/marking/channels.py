"""Where a run may show its moves: in print, on three lists, or returned, yielded or logged."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import accumulate, combinations
from typing import NamedTuple

from hanoi_tui.decoding import Unreadable, cleaned
from hanoi_tui.marking.parts import Part
from hanoi_tui.marking.reading import boards
from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.marking.reading.reader import read_like, read_moves
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.tracing.child.protocol import GIVE, LISTS, PRINT
from hanoi_tui.tracing.recording import Recording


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
    events = recording.events[: part.span.stop]
    activity = Counter(number for event in events for number, _ in event.lists)
    activity.update(range(len(recording.lists)))
    recent = (number for event in events[part.span.start :] for number, _ in event.lists)
    activity.update(recent)
    for trio in combinations(sorted(number for number, _ in activity.most_common(6)), 3):
        if _shown(trio, part)[0]:
            yield Channel(Medium.ON_LISTS, partial(_from_lists, trio))
            break
    lengths: Counter[int] = Counter()
    for event in events[part.span.start :]:
        if event.kind == GIVE:
            lengths[event.origin] += len(event.text)
    for giver in dict.fromkeys(_giver(recording, origin) for origin, _ in lengths.most_common(3)):
        yield Channel(Medium.GIVEN, partial(_from_text, partial(_given, giver), names))
    if remarks := _remarking_lines(part):
        select = partial(_printed, remarks)
        yield Channel(Medium.PRINTED_BETWEEN_CALLS, partial(_from_text, select, names))


def _giver(recording: Recording, origin: int) -> str:
    return recording.lists[-1 - origin] if origin < 0 else f"{recording.events[origin].text}()"


def _given(giver: str, part: Part) -> list[int]:
    """The most that one list or one call gives. What a helper returns may never be used."""
    found: dict[int, list[int]] = {}
    for index in part.span:
        event, root = part.recording.events[index], part.root
        by_a_helper = root and event.origin > root.start and root.holds(event.origin)
        if event.kind == GIVE and not by_a_helper and _giver(part.recording, event.origin) == giver:
            found.setdefault(event.origin, []).append(index)
    return max(found.values(), key=len, default=[])


def _printed(left_out: frozenset[int], part: Part) -> list[int]:
    events = part.recording.events
    return [i for i in part.span if events[i].kind == PRINT and events[i].line not in left_out]


def _remarking_lines(part: Part) -> frozenset[int]:
    """Those that print before a call's first recursive call or after its last: no move is there."""
    lines = set()
    for index in _printed(frozenset(), part) if part.root else ():
        caller = part.recording.open_after(index)[-1]
        copies = caller.nearest(part.root.name) if part.root else []
        if copies and not copies[0].start < index < copies[-1].start:
            lines.add(part.recording.events[index].line)
    return frozenset(lines)


def _from_text(
    select: Callable[[Part], list[int]],
    names: tuple[str, ...] | None,
    part: Part,
    model: Reading | None,
) -> Moves:
    indexes = select(part)
    pieces = [cleaned(part.recording.events[index].text) for index in indexes]
    text, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    reading = read_moves(text, names) if model is None else read_like(text, model)
    spans = zip(*reading.spans, strict=True)
    return Moves(reading, [indexes[bisect_left(ends, start + length)] for start, length in spans])


def _from_lists(trio: tuple[int, ...], part: Part, model: Reading | None) -> Moves:
    found, indexes, pictures = _shown(trio, part)
    if not found or max(trio) >= len(part.recording.lists):
        if model is None or len(pictures) > 1:
            raise Unreadable("Its lists do not change by one disk at a time.")
        return Moves(read_like("", model), [])
    lines = [" ".join(map(str, picture)) for picture in pictures]
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    spans = list(zip(starts, map(len, lines), strict=False))
    names = tuple(printable(part.recording.lists[number]) for number in trio)
    names = names if len(set(names)) == 3 else ("A", "B", "C")
    reading = boards.reading_of("\n".join(lines), names, found, spans)
    return Moves(reading, [indexes[index] for index, _, _ in found.moves])


def _shown(
    trio: tuple[int, ...], part: Part
) -> tuple[boards.Shown | None, list[int], list[boards.Board]]:
    """Three lists over time, leaving out the moments when a disk is in the hand."""
    contents: dict[int, Sequence[Hashable]] = {}
    seen: list[tuple[int, boards.Board]] = []
    for index, event in enumerate(part.recording.events[: part.span.stop]):
        if event.kind == LISTS and any(number in trio for number, _ in event.lists):
            contents.update(event.lists)
            if index < part.span.start:
                seen.clear()
            seen.append((index, [contents.get(number, ()) for number in trio]))
    disks = max((len(stack) for _, picture in seen for stack in picture), default=0)
    whole = [(index, picture) for index, picture in seen if sum(map(len, picture)) == disks]
    if not whole or abs(sum(map(len, seen[-1][1])) - disks) > 1:
        return None, [], []
    pictures = [picture for _, picture in whole]
    return boards.moves_between(pictures), [index for index, _ in whole], pictures
