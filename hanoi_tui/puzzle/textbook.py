"""The recursion, as in the textbook."""

from collections.abc import Iterator

from hanoi_tui.puzzle.rules import Move, Peg


def hanoi(n: int, source: Peg = Peg.A, spare: Peg = Peg.B, target: Peg = Peg.C) -> Iterator[Move]:
    """Yield, one at a time, the 2**n - 1 moves that take n disks from source to target."""
    if len({source, spare, target}) < 3 or n < 0 or n % 1:
        raise ValueError("hanoi() needs a whole number of disks and three different pegs")
    if n == 1:
        yield Move(1, source, target)
    elif n > 1:
        yield from hanoi(n - 1, source, target, spare)
        yield Move(n, source, target)
        yield from hanoi(n - 1, spare, source, target)
