"""Pictures of the three pegs as a reading."""

import re
from collections.abc import Sequence
from itertools import islice

from hanoi_tui.feedback.boards import Board, Shown, moves_between
from hanoi_tui.feedback.pegs import Names
from hanoi_tui.marking.reading.lines import MOST_DIFFERENT
from hanoi_tui.marking.reading.moves import Reading

_LIST = re.compile(r"\[[0-9, ]{0,400}\]")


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
