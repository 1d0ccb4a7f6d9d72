"""The shortest solution from any position: found, counted and sought in O(disks)."""

from collections.abc import Iterator

from hanoi_tui.puzzle.rules import MAX_DISKS, Move, Peg, Towers, Transfer, third
from hanoi_tui.puzzle.textbook import hanoi


class Solution:
    """The fewest moves that bring every disk of `start` to `target`.

    The largest disk that is out of place has to move once, and all the smaller disks have to be
    on the third peg by then, which is the same problem again. So a solution is a few *legs*:
    each moves one disk, then piles the tower of all smaller disks on it.
    """

    def __init__(self, start: Towers, target: Peg = Peg.C) -> None:
        self.start = start
        self.target = target
        self.legs: list[Move] = []
        for disk, peg in zip(range(start.disks, 0, -1), start.places, strict=True):
            if peg != target:
                self.legs.append(Move(disk, peg, target))
                target = third(peg, target)
        self.legs.reverse()
        self.length = sum(1 << leg.disk - 1 for leg in self.legs)

    def moves(self, skip: int = 0) -> Iterator[Move]:
        """The moves in order, lazily, without the first `skip`."""
        for piece in self.pieces(skip, self.length):
            if isinstance(piece, Move):
                yield piece
            else:
                yield from hanoi(piece.size, piece.source, piece.spare, piece.target)

    def pieces(self, skip: int, stop: int, largest: int = MAX_DISKS) -> Iterator[Move | Transfer]:
        """Moves `skip` + 1 to `stop`, as single moves and whole sub-towers up to a size."""
        self._require(skip)
        for leg in self.legs:
            if skip <= 0 < stop:
                yield leg
            length = 1 << leg.disk - 1
            if skip < length:
                yield from _pieces(_pile_on(leg), skip - 1, stop - 1, largest)
            skip = skip - length
            stop = stop - length

    def moves_above(self, size: int) -> Iterator[tuple[int, Move]]:
        """The moves of the disks larger than a size, each with its number."""
        made = 0
        for piece in self.pieces(0, self.length, size):
            made += 1 if isinstance(piece, Move) else piece.length
            if isinstance(piece, Move) and piece.disk > size:
                yield made, piece

    def towers_after(self, moves: int) -> Towers:
        """The position after so many moves."""
        self._require(moves)
        if moves == 0:
            return self.start
        for leg in self.legs:
            if moves <= 1 << leg.disk - 1:
                break
            moves -= 1 << leg.disk - 1
        untouched = self.start.places[: -leg.disk]
        return Towers.placed([*untouched, leg.target, *_places(_pile_on(leg), moves - 1)])

    def _require(self, moves: int) -> None:
        if not 0 <= moves <= self.length:
            raise ValueError(f"moves must be from 0 to {self.length:,}, not {moves:,}")


def _pile_on(leg: Move) -> Transfer:
    return Transfer(leg.disk - 1, third(leg.source, leg.target), leg.target)


def _pieces(tower: Transfer, skip: int, stop: int, largest: int) -> Iterator[Move | Transfer]:
    length = tower.length
    if max(skip, 0) >= min(stop, length):
        return
    if skip <= 0 and stop >= length and tower.size <= largest:
        yield tower
        return
    first, move, second = tower.split()
    half = length // 2
    if skip < half:
        yield from _pieces(first, skip, stop, largest)
    if skip <= half < stop:
        yield move
    yield from _pieces(second, skip - half - 1, stop - half - 1, largest)


def _places(tower: Transfer, moves: int) -> Iterator[Peg]:
    """The peg of each disk after so many moves.

    Each bit of the move count says whether one disk has made its middle move.
    """
    source = tower.source
    spare = tower.spare
    target = tower.target
    for bit in reversed(range(tower.size)):
        if moves >> bit & 1:
            yield target
            source, spare = spare, source
        else:
            yield source
            target, spare = spare, target
