"""Pictures of the three pegs as a reading."""

import re
from collections.abc import Sequence
from itertools import islice

from hanoi_tui.marking.text.reading.lines import MOST_DIFFERENT
from hanoi_tui.marking.text.reading.reading import Reading
from hanoi_tui.programs.feedback.peg_pictures import Board, Shown, moves_between
from hanoi_tui.programs.feedback.pegs import Names

_LIST = re.compile(r"\[[0-9, ]{0,400}\]")
_EMPTY_PEG = re.compile(r"\[[ 0,]*\]")
_OPENING = 10_000  # characters that hold the first boards, which always have an empty peg


def reading_of(text: str, names: Names, shown: Shown, spans: Sequence[tuple[int, int]]) -> Reading:
    """`spans` holds each board's start and length in the text."""
    indexes, pairs, disks = zip(*shown.moves, strict=True)
    starts, lengths = zip(*(spans[index] for index in indexes), strict=True)
    labels = bytes(disk + 1 for disk in disks)
    return Reading(
        text, names, bytes(pairs), labels, lambda: (starts, lengths), shown.disks, shown.start
    )


def read_printed(text: str) -> Reading | None:
    """Read bracketed lists of numbers as boards, three lists to a board."""
    if not _EMPTY_PEG.search(text[:_OPENING]):
        return None
    lists = list(islice(_LIST.finditer(text), 3 * MOST_DIFFERENT + 1))
    if not lists or len(lists) % 3:
        return None
    stacks = [re.findall("[0-9]+", match[0]) for match in lists]
    if sum(stack.count("0") for stack in stacks[:3]) > 1:  # zeros pad the empty places
        stacks = [[disk for disk in stack if disk != "0"] for stack in stacks]
    boards: list[Board] = [stacks[index : index + 3] for index in range(0, len(stacks), 3)]
    spans = [(a.start(), c.end() - a.start()) for a, c in zip(lists[::3], lists[2::3], strict=True)]
    if start := _board_before(stacks[:3]):
        boards.insert(0, start)
        spans.insert(0, (0, 0))
    if not (found := moves_between(boards)):
        return None
    reading = reading_of(text, ("A", "B", "C"), found, spans)
    reading.skipped = sum(bool(line.strip()) and "[" not in line for line in text.split("\n"))
    return reading


def _board_before(first: list[list[str]]) -> Board | None:
    """Rebuild the starting board, if the first one printed comes after the first move."""
    tower = first[0]
    moved = first[1] + first[2]
    if len(moved) != 1:
        return None
    # A tower may be listed from either end. The disk came off the end nearer to it in size.
    disk = int(moved[0])
    if len(tower) > 1 and abs(disk - int(tower[0])) < abs(disk - int(tower[-1])):
        return [moved + tower, [], []]
    return [tower + moved, [], []]


def blanked(text: str) -> str:
    """Return the text without its boards, and with everything else where it was."""
    return _LIST.sub(lambda match: " " * len(match[0]), text)
