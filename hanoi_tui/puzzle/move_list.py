"""A list of somebody's moves, followed as far as it is legal, with quick access to any of them."""

import re
from collections.abc import Iterator

from hanoi_tui.puzzle.rules import MAX_DISKS, PEGS, Move, Peg, Towers

_CHECKPOINT = 256
_FLOOR = MAX_DISKS + 1  # lies under every peg, like a disk too large to move


def packed(source: int, target: int) -> int:
    """A move in one byte, so that millions of them stay small."""
    return 3 * source + target


def unpacked(pair: int) -> tuple[Peg, Peg]:
    return PEGS[pair // 3], PEGS[pair % 3]


class MoveList:
    """`length` stops before the first illegal move; `Towers.objection` can then say why."""

    def __init__(self, start: Towers, pairs: bytes) -> None:
        self.start = start
        self.pairs = pairs
        self.disks_moved = bytearray()
        self._checkpoints: list[list[bytes]] = []
        self._follow()
        self.length = len(self.disks_moved)

    def _follow(self) -> None:
        stacks = [[_FLOOR, *stack] for stack in self.start.pegs]
        ends = [(source, target) for source in stacks for target in stacks]
        note = self.disks_moved.append
        for first in range(0, len(self.pairs) + 1, _CHECKPOINT):
            self._checkpoints.append([bytes(stack[1:]) for stack in stacks])
            for pair in self.pairs[first : first + _CHECKPOINT]:
                source, target = ends[pair]
                if source[-1] >= target[-1]:  # also true of an empty peg, and of the same peg
                    return
                disk = source.pop()
                target.append(disk)
                note(disk)

    def moves(self, skip: int = 0) -> Iterator[Move]:
        for index in range(skip, self.length):
            yield Move(self.disks_moved[index], *unpacked(self.pairs[index]))

    def moves_above(self, size: int) -> Iterator[tuple[int, Move]]:
        for found in re.finditer(rb"[^\x00-\x%02x]" % size, self.disks_moved):
            yield found.end(), next(self.moves(found.start()))

    def towers_after(self, moves: int) -> Towers:
        checkpoint, since = divmod(moves, _CHECKPOINT)
        stacks = [list(stack) for stack in self._checkpoints[checkpoint]]
        for pair in self.pairs[moves - since : moves]:
            stacks[pair % 3].append(stacks[pair // 3].pop())
        return Towers(tuple(map(tuple, stacks)))
