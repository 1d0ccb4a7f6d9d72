"""Where a run may show its moves: in print, on three lists, or returned, yielded or logged."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import accumulate, combinations
from operator import attrgetter
from typing import NamedTuple

from hanoi_tui.marking.programs.argument_lines import prints_arguments
from hanoi_tui.marking.programs.run_effects import Gift, words_of
from hanoi_tui.marking.programs.run_parts import Part
from hanoi_tui.marking.text.reading.pictures import reading_of
from hanoi_tui.marking.text.reading.reading import Reading
from hanoi_tui.marking.text.reading.text_reader import read_like, read_moves
from hanoi_tui.programs.feedback.peg_pictures import (
    Board,
    Shown,
    boards_of,
    likeliest_pegs,
    moves_between,
)
from hanoi_tui.programs.tracing.tick_table import OutputPiece
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.wording import cleaned, printable

_MOST_GIVERS = 3


class Medium(Enum):
    PRINTED = auto()
    ON_LISTS = auto()
    GIVEN = auto()


class ChannelMoves(NamedTuple):
    reading: Reading
    made_at: Sequence[int]  # for each move, the event that made it


class Channel(NamedTuple):
    medium: Medium
    read: Callable[[Part, Reading | None], ChannelMoves]  # like a model, if there is one


def channels(part: Part) -> Iterator[Channel]:
    """Where a run like this one may have its moves, likeliest first."""
    recording = part.recording
    names = part.pegs or None
    yield Channel(Medium.PRINTED, partial(_from_text, attrgetter("prints"), names))
    if any(prints_arguments(part, said.tick) for said in part.prints):
        yield Channel(Medium.PRINTED, partial(_from_text, _prints_but_arguments, names))
    lists = recording.calls.lists
    likeliest = likeliest_pegs(lists.names, part.span)
    for trio in combinations([n for n, each in enumerate(lists.names) if each in likeliest], 3):
        if _shown(trio, part)[0]:
            yield Channel(Medium.ON_LISTS, partial(_from_lists, trio))
            break
    counts = Counter((gift.giver, gift.origin) for gift in part.gifts)
    for giver in dict.fromkeys(giver for (giver, _), _ in counts.most_common(_MOST_GIVERS)):
        yield Channel(Medium.GIVEN, partial(_from_text, partial(_given, giver), names))


def _prints_but_arguments(part: Part) -> list[OutputPiece]:
    return [said for said in part.prints if not prints_arguments(part, said.tick)]


def _given(giver: str, part: Part) -> list[OutputPiece]:
    """The most that one list or one call gives. What a helper returns may never be used."""
    found: dict[object, list[Gift]] = {}
    for gift in part.gifts:
        origin = gift.origin
        root = part.root
        by_a_helper = root and type(origin) is int and origin > root.start and root.holds(origin)
        if gift.giver == giver and not by_a_helper:
            found.setdefault(origin, []).append(gift)
    gifts = max(found.values(), key=len, default=[])
    return [OutputPiece(gift.tick, words_of(part.recording, gift)) for gift in gifts]


def _from_text(
    select: Callable[[Part], list[OutputPiece]],
    names: tuple[str, ...] | None,
    part: Part,
    model: Reading | None,
) -> ChannelMoves:
    said = select(part)
    pieces = [cleaned(each.text) for each in said]
    text = "".join(pieces)
    ends = list(accumulate(map(len, pieces)))
    reading = read_moves(text, names) if model is None else read_like(text, model)
    spans = zip(*reading.spans, strict=True)
    return ChannelMoves(
        reading, [said[bisect_left(ends, start + length)].tick for start, length in spans]
    )


def _from_lists(trio: tuple[int, ...], part: Part, model: Reading | None) -> ChannelMoves:
    found, indexes, pictures = _shown(trio, part)
    if not found:
        if model is None or len(pictures) > 1:
            raise Unreadable("Its lists do not change by one disk at a time.")
        return ChannelMoves(replace(read_like("", model), is_from_lists=True), [])
    lines = [" ".join(map(str, picture)) for picture in pictures]
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    spans = list(zip(starts, map(len, lines), strict=False))
    names = tuple(printable([*part.recording.calls.lists.names.values()][n]) for n in trio)
    names = names if len(set(names)) == 3 else ("A", "B", "C")
    reading = reading_of("\n".join(lines), names, found, spans)
    reading.is_from_lists = True
    return ChannelMoves(reading, [indexes[index] for index, _, _ in found.moves])


def _shown(trio: tuple[int, ...], part: Part) -> tuple[Shown | None, list[int], list[Board]]:
    lists = list(part.recording.calls.lists.names)
    if max(trio) >= len(lists):
        return None, [], []
    by_tick = boards_of([lists[number] for number in trio], part.span)
    pictures = list(by_tick.values())
    return moves_between(pictures) if pictures else None, list(by_tick), pictures
