"""Pegs, moves, and the position of the disks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

MAX_DISKS = 64


class Peg(IntEnum):
    """One of the three pegs. It prints as its letter."""

    A = 0
    B = 1
    C = 2

    def __str__(self) -> str:
        return "ABC"[self]

    def __format__(self, spec: str) -> str:
        return format("ABC"[self], spec)


PEGS = tuple(Peg)


def third(one: Peg, another: Peg) -> Peg:
    """The peg that is neither of two different pegs."""
    return PEGS[3 - one - another]


class Move(NamedTuple):
    """One disk going from one peg to another. Disk 1 is the smallest."""

    disk: int
    source: Peg
    target: Peg

    def __str__(self) -> str:
        return f"{self.source}->{self.target}"


class Transfer(NamedTuple):
    """A sub-tower of `size` disks going from one peg to another."""

    size: int
    source: Peg
    target: Peg

    @property
    def spare(self) -> Peg:
        return third(self.source, self.target)

    @property
    def length(self) -> int:
        """How many moves it takes."""
        return (1 << self.size) - 1

    def split(self) -> tuple[Transfer, Move, Transfer]:
        """Clear the way, move the largest disk, and pile the others back on it."""
        size, source, target = self
        spare = third(source, target)
        return (
            Transfer(size - 1, source, spare),
            Move(size, source, target),
            Transfer(size - 1, spare, target),
        )


class IllegalMove(ValueError):
    """A move that the rules forbid. Its message says why."""


@dataclass(frozen=True)
class Towers:
    """A legal position: the disks on each peg, from the bottom up."""

    pegs: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        tidy = all(list(stack) == sorted(stack, reverse=True) for stack in self.pegs)
        disks = sorted(sum(self.pegs, ()))
        if len(self.pegs) != 3 or not tidy or disks != list(range(1, len(disks) + 1)):
            raise ValueError("Towers needs disks 1 to n on three pegs, each largest first")

    @classmethod
    def stacked(cls, disks: int, peg: Peg = Peg.A) -> Towers:
        """All the disks on one peg."""
        if disks < 0:
            raise ValueError("the number of disks cannot be negative")
        return cls.placed([peg] * disks)

    @classmethod
    def placed(cls, places: Sequence[Peg]) -> Towers:
        """The position with one peg given for each disk, largest disk first."""
        stacks: tuple[list[int], ...] = ([], [], [])
        for disk, peg in zip(range(len(places), 0, -1), places, strict=True):
            stacks[peg].append(disk)
        return cls(tuple(map(tuple, stacks)))

    @property
    def disks(self) -> int:
        return sum(map(len, self.pegs))

    @property
    def places(self) -> list[Peg]:
        """The peg of each disk, largest disk first."""
        peg_of = {disk: peg for peg in PEGS for disk in self.pegs[peg]}
        return [peg_of[disk] for disk in range(len(peg_of), 0, -1)]

    def __getitem__(self, peg: Peg) -> tuple[int, ...]:
        return self.pegs[peg]

    def __str__(self) -> str:
        return "".join(map(str, self.places))

    def top(self, peg: Peg) -> int:
        """The top disk of a peg, or 0 if it is empty."""
        return self[peg][-1] if self[peg] else 0

    def all_on(self, peg: Peg) -> bool:
        return len(self[peg]) == self.disks

    def objection(self, move: Move, names: Sequence[str] = "ABC") -> str | None:
        """Why the move is illegal here, or None if it is legal."""
        disk, source, target = move
        top = self.top(source)
        below = self.top(target)
        if not top:
            return f"Peg {names[source]} has no disk to move"
        if source == target:
            return f"Disk {top} can't move from {names[source]} to the same peg"
        if disk != top:
            return f"The top disk on {names[source]} is disk {top}, not disk {disk}"
        if 0 < below < disk:
            return f"Disk {disk} can't go on the smaller disk {below}"
        return None

    def after(self, move: Move) -> Towers:
        """The position after a move. Raises IllegalMove if the rules forbid it."""
        if objection := self.objection(move):
            raise IllegalMove(objection)
        stacks = list(self.pegs)
        stacks[move.source] = stacks[move.source][:-1]
        stacks[move.target] += (move.disk,)
        return Towers(tuple(stacks))

    def transfer_to(self, other: Towers) -> Transfer | None:
        """The one sub-tower whose carrying would turn this position into the other, if any."""
        source = max(PEGS, key=lambda peg: len(self[peg]) - len(other[peg]))
        target = min(PEGS, key=lambda peg: len(self[peg]) - len(other[peg]))
        carried = self[source][len(other[source]) :]
        lifted = other[source] + carried == self[source]
        landed = self[target] + carried == other[target]
        return Transfer(len(carried), source, target) if carried and lifted and landed else None
