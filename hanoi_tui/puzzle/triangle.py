"""All the positions, laid out as the Sierpinski triangle: neighbours are one move apart."""

from collections.abc import Iterator, Sequence

from hanoi_tui.puzzle.rules import Peg

Spot = tuple[int, int]  # the row from the top, and the place along that row
Edge = tuple[Spot, Spot]
_CORNERS = (0, 0), (1, 0), (1, 1)  # top, left, right


def spot_of(places: Sequence[Peg], corners: Sequence[Peg]) -> Spot:
    """Where a position lies on the map.

    Each disk, largest first, picks a third of the triangle, in which the other pegs swap.
    """
    row = along = 0
    for peg in places:
        down, across = _CORNERS[corners.index(peg)]
        row, along = 2 * row + down, 2 * along + across
        corners = [peg if other == peg else Peg(3 - peg - other) for other in corners]
    return row, along


def edges(disks: int) -> Iterator[tuple[Edge, int]]:
    """Each pair of neighbours, and the disk that moves between them."""
    if disks == 0:
        return
    half = 1 << disks - 1
    for ((a, b), (c, d)), disk in edges(disks - 1):
        for down, across in _CORNERS:
            down, across = down * half, across * half
            yield ((a + down, b + across), (c + down, d + across)), disk
    yield ((half - 1, 0), (half, 0)), disks
    yield ((half - 1, half - 1), (half, half)), disks
    yield ((2 * half - 1, half - 1), (2 * half - 1, half)), disks
