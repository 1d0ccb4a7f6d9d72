"""Well-known mistakes, recognised by running them and comparing every move."""

from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from hanoi_tui.puzzle.move_list import packed
from hanoi_tui.puzzle.rules import Peg, third

_Order = tuple[int, ...]  # a call's pegs, as indexes into its caller's source, spare and target
_ROLES = "source", "spare", "target"
_FIRST = 0, 2, 1  # the right first call goes from the source to the spare
_SECOND = 1, 0, 2  # and the right second call from the spare to the target


class Slip(NamedTuple):
    first: _Order | None = _FIRST  # None: the call is missing
    second: _Order | None = _SECOND
    silent: bool = False  # the base case prints nothing

    def length(self, disks: int) -> int:
        if not self.first or not self.second:
            return disks  # a single chain of calls moves each disk once
        printed_disks = disks - 1 if self.silent else disks
        return int(2**printed_disks) - 1

    def moves(self, disks: int, start: Peg, goal: Peg) -> bytes:
        """Return the moves, packed. With no slip at all, they are the right solution."""

        @cache
        def call(n: int, *pegs: Peg) -> bytes:
            source, _, target = pegs
            own = bytes([packed(source, target)])
            if n <= 1:
                return b"" if self.silent else own
            return recurse(self.first, n, pegs) + own + recurse(self.second, n, pegs)

        def recurse(order: _Order | None, n: int, pegs: tuple[Peg, ...]) -> bytes:
            if order is None:
                return b""
            return call(n - 1, *(pegs[index] for index in order))

        moves = call(disks, start, third(start, goal), goal)
        call.cache_clear()
        return moves

    def __str__(self) -> str:
        faults = ["base case prints nothing"] if self.silent else []
        for which, order, right in ("first", self.first, _FIRST), ("second", self.second, _SECOND):
            if order is None:
                faults.append(f"{which} recursive call is missing")
            elif order != right:
                faults.append(f"{which} call goes {_errand(order)} instead of {_errand(right)}")
        return " and whose ".join(faults)


def _errand(order: _Order) -> str:
    return f"from {_ROLES[order[0]]} to {_ROLES[order[2]]}"


_ORDERS = list(permutations(range(3)))
_SINGLE = [Slip(silent=True), Slip(first=None), Slip(second=None)]
_SINGLE += [Slip(first=order) for order in _ORDERS if order != _FIRST]
_SINGLE += [Slip(second=order) for order in _ORDERS if order != _SECOND]
_DOUBLE = [Slip(a, b) for a, b in product(_ORDERS, _ORDERS) if a != _FIRST and b != _SECOND]


def find_slips(pairs: bytes, disks: int, start: Peg, goal: Peg) -> list[Slip]:
    """Find the simplest slips that make exactly these moves. Few disks may allow several."""
    for slips in _SINGLE, _DOUBLE:
        found = [
            slip
            for slip in slips
            if slip.length(disks) == len(pairs) and slip.moves(disks, start, goal) == pairs
        ]
        if found:
            return found
    return []
