"""Moves worked out from pictures of the three pegs: printed lists, or a program's own."""

import re
from collections.abc import Hashable, Sequence
from itertools import islice
from typing import NamedTuple

from hanoi_tui.feedback.pegs import Names
from hanoi_tui.marking.reading.lines import MOST_DIFFERENT
from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.puzzle.recorded import packed
from hanoi_tui.puzzle.rules import MAX_DISKS

Board = Sequence[Sequence[Hashable]]

_LIST = re.compile(r"\[[0-9, ]{0,400}\]")


class Shown(NamedTuple):
    disks: int
    start: int
    moves: list[tuple[int, int, int]]  # the board that shows it, its packed pegs, and its disk


def moves_between(boards: Sequence[Board]) -> Shown | None:
    """What happened from each board to the next.

    Sizes come from the order of the first tower, since programs number their disks either way.
    None unless the boards begin with one whole tower and differ by one disk at a time.
    """
    start = max(range(3), key=lambda peg: len(boards[0][peg]))
    tower = list(boards[0][start])
    where = dict.fromkeys(tower, start)
    if len(where) != sum(map(len, boards[0])) or not 0 < len(where) <= MAX_DISKS:
        return None
    found = []
    for index, board in enumerate(boards):
        now = {disk: peg for peg, stack in enumerate(board) for disk in stack}
        if now.keys() != where.keys() or len(now) != sum(map(len, board)):
            return None
        moved = [disk for disk in tower if now[disk] != where[disk]]
        if len(moved) > 1:
            return None
        found += [(index, packed(where[disk], now[disk]), disk) for disk in moved]
        where = now
    if not found:
        return None
    # The top is the end where disks arrive or, if none ever lands on another, where they leave.
    landings = ((boards[index][pair % 3], disk) for index, pair, disk in found)
    stack, disk = next((pair for pair in landings if len(pair[0]) > 1), (tower, found[0][2]))
    if disk != stack[0]:
        tower.reverse()
    moves = [(index, pair, tower.index(disk) + 1) for index, pair, disk in found]
    return Shown(len(tower), start, moves)


def reading_of(text: str, names: Names, shown: Shown, spans: Sequence[tuple[int, int]]) -> Reading:
    """`spans` holds each board's start and length in the text."""
    indexes, pairs, disks = zip(*shown.moves, strict=True)
    starts, lengths = zip(*(spans[index] for index in indexes), strict=True)
    labels = bytes(disk + 1 for disk in disks)
    return Reading(text, names, bytes(pairs), labels, lambda: (starts, lengths), *shown[:2])


def read_printed(text: str) -> Reading | None:
    """Bracketed lists of numbers, three to a board."""
    if not re.search(r"\[[ 0,]*\]", text[:10_000]):  # the first boards have an empty peg
        return None
    lists = list(islice(_LIST.finditer(text), 3 * MOST_DIFFERENT + 1))
    if not lists or len(lists) % 3:
        return None
    stacks = [re.findall("[0-9]+", match[0]) for match in lists]
    if sum(stack.count("0") for stack in stacks[:3]) > 1:  # zeros pad the empty places
        stacks = [[disk for disk in stack if disk != "0"] for stack in stacks]
    boards: list[Board] = [stacks[index : index + 3] for index in range(0, len(stacks), 3)]
    spans = [(a.start(), c.end() - a.start()) for a, c in zip(lists[::3], lists[2::3], strict=True)]
    rest, *others = stacks[:3]
    if len(lone := others[0] + others[1]) == 1:  # the first board is after the first move
        largest_last = len(rest) > 1 and abs(int(lone[0]) - int(rest[0])) < abs(
            int(lone[0]) - int(rest[-1])
        )
        boards.insert(0, [lone + rest if largest_last else rest + lone, [], []])
        spans.insert(0, (0, 0))
    if not (found := moves_between(boards)):
        return None
    reading = reading_of(text, ("A", "B", "C"), found, spans)
    reading.skipped = sum(bool(line.strip()) and "[" not in line for line in text.split("\n"))
    return reading


def blanked(text: str) -> str:
    """The text without its boards, and with everything else where it was."""
    return _LIST.sub(lambda match: " " * len(match[0]), text)
