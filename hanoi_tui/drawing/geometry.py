"""Where things are on a board: across in eighths of a cell, up in half cells from its bottom."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from hanoi_tui.playback.snapshot import GLIDED, LIFTED, Flight
from hanoi_tui.puzzle.rules import Peg

_CELLS_PER_ROW_OF_THICKNESS = 10  # of a column's width; any thicker and disks look like crates
_THICKEST = 5  # rows


class Airborne(NamedTuple):
    centre: int
    bottom: int
    peg_top: int


@dataclass(frozen=True, eq=False)
class Geometry:
    width: int
    column: int  # cells for each peg
    floor: int  # where the lowest disks rest
    ceiling: int
    peg_top: int
    thickness: float  # of a disk; under 1, the towers are a silhouette
    grain: int  # the smallest vertical step: 1, or 2 where there are no half blocks
    widths: tuple[int, ...]  # by disk

    @property
    def numbered(self) -> bool:
        return self.thickness >= 2

    @property
    def margin(self) -> int:
        return (self.width - 3 * self.column) // 2

    def centre(self, peg: Peg) -> int:
        return 8 * (self.margin + self.column * peg + self.column // 2) + 4

    def height(self, disks: int) -> int:
        return ceil(disks * self.thickness / self.grain - 1e-9) * self.grain

    def airborne(self, flight: Flight) -> Airborne:
        """Where a flying disk is. It goes straight up, across above the pegs, and straight down.

        A sub-tower may be too tall to clear the pegs. They then sink to let it pass.
        """
        size, source, target = flight.transfer
        caption = 2 if size > 1 else 0
        cruise = min(self.peg_top + 2, self.ceiling - caption - self.height(size))
        cruise -= (cruise - self.floor) % 2
        start = self.floor + self.height(len(flight.before[source]) - size)
        end = start if source == target else self.floor + self.height(len(flight.before[target]))
        lift = _eased(flight.progress / LIFTED)
        glide = _eased((flight.progress - LIFTED) / (GLIDED - LIFTED))
        drop = _eased((flight.progress - GLIDED) / (1 - GLIDED))
        centre = self.centre(source) + (self.centre(target) - self.centre(source)) * glide
        bottom = start + (cruise - start) * lift + (end - cruise) * drop
        sunk = max(0, self.peg_top - cruise + (self.grain if size > 1 else 0)) * (lift - drop)
        bottom = self.snap(bottom, size)
        # A cell has two inks, so an edge that is fine down cannot be fine across as well.
        step = 1
        if bottom % 2 or self.thickness < 2:
            step = 4 if size == 1 else 8
        centre = round((centre - 4) / step) * step + 4
        return Airborne(centre, bottom, self.snap(self.peg_top - sunk))

    def snap(self, y: float, disks: int = 1) -> int:
        """Round a height to one that can be drawn.

        A pile of one-row disks moves in whole rows, or its numbers would fall between them.
        """
        grain = 2 if disks > 1 and self.thickness == 2 else self.grain
        return round(y / grain) * grain


@lru_cache(maxsize=8)
def geometry(disks: int, width: int, height: int, grain: int = 1) -> Geometry:
    """The largest towers that fit, above a base and with room to fly over the pegs."""
    column = (width - 2) // 3
    column -= 1 - column % 2  # odd, so that the peg is in the middle
    rows = height - 1
    thick = min((rows - 1) // (disks + 1), max(1, column // _CELLS_PER_ROW_OF_THICKNESS), _THICKEST)
    if rows == disks + 1:
        # The one spare row is for flying, so the pegs end level with a whole tower.
        thick = 1
        thickness: float = 2
        stub = 0
        tower = 2 * disks
        floor = 2
    elif thick >= 1:
        # A disk of an even thickness lies across half rows, to have a middle row for its number.
        if thick % 2 == 0 and (grain > 1 or column < 2 * disks + 3):
            thick -= 1
        thickness = 2 * thick
        spare = rows - (disks + 1) * thick
        stub = max(grain, min(2 * spare - 2, 2 * thick))
        tower = 2 * thick * disks
        floor = 2 + max(0, spare - thick + 1) // 3 * 2
        if thick % 2 == 0:
            floor -= 1
    else:
        thickness = min(grain, 2 * (rows - 3) / disks)
        stub = grain
        tower = ceil(disks * thickness / grain - 1e-9) * grain
        floor = 2
    peg_top = floor + tower + stub
    widths = _widths(disks, column, thick, grain)
    return Geometry(width, column, floor, 2 * height, peg_top, thickness, grain, widths)


def _widths(disks: int, column: int, thick: int, grain: int) -> tuple[int, ...]:
    """The width of each disk, growing in even steps.

    The tower is made slimmer if its top would be much over a third as wide as its foot.
    """
    widest = 8 * (column if thick and 2 * disks + 3 > column else column - 2)
    narrowest = 8 * max(3, min(3 * thick + 1, column - 2 * disks, column // 4))
    steps = max(2, disks - 1)
    step = (widest - narrowest) / steps
    if step >= 16:
        # Where two disks share a row, or there are no part blocks, ends must be whole cells.
        coarseness = 8 if thick % 2 and grain == 1 else 16
        step = min(step // coarseness * coarseness, 32 * thick or 16)
        tapering = step * steps + max(narrowest, step * steps / 2)
        widest = min(widest, 8 + 16 * round((tapering - 8) / 16))
    elif thick and step >= 8:  # rounding a smaller step down would blunt the tower
        step = step // 2 * 2
    widths = [widest - step * (disks - disk) for disk in range(disks + 1)]
    unit = 2 if thick >= 1 else 16
    return tuple(8 + unit * round((width - 8) / unit) for width in widths)


def _eased(progress: float) -> float:
    progress = min(1.0, max(0.0, progress))
    return progress * progress * (3 - 2 * progress)
