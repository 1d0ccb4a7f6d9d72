"""What the stages for a program's data have in common.

A `depth` is that of an open call, and stands for its colour. The program's own is 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Set
from typing import NamedTuple

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.programs.stages.paper import Name, Paper


class Pointer(NamedTuple):
    name: Name
    value: int
    is_from_the_end: bool = False  # it is negative, and the call does read a cell with it

    def place(self, length: int) -> int:
        return self.value + length if self.is_from_the_end and -self.value <= length else self.value


class Item(NamedTuple):
    """One cell of a row or a grid."""

    text: str
    changed: bool = False  # just now
    tint: int = 0  # in a grid, equal values share one


def differs_at(index: int, before: Sequence[object], now: Sequence[object]) -> bool:
    """As slices, since a NaN differs even from itself."""
    return before is not now and before[index : index + 1] != now[index : index + 1]


class DataStage(ABC):
    """The data at one moment. Its text is asked for only where there is room for it."""

    values: Set[object] = frozenset()  # that are drawn, and so need not be written in the stack
    draws_objects = False  # so the stack need not write out their fields
    most_levels = 0  # that it has during the recursion, so that it can keep still

    @abstractmethod
    def levels(self) -> int:
        """How many rows, or levels of nodes, it has now."""

    @abstractmethod
    def rows_wanted(self) -> tuple[int, int]:
        """The least that will do, and the most that is of use."""

    @abstractmethod
    def draw_on(self, paper: Paper) -> None:
        """Only while it has some levels."""

    def needs(self, facts: Facts) -> Needs:
        return Needs(999, 999, *self.rows_wanted())

    def draw(self, slot: Slot) -> list[Line]:
        if not self.levels():
            return slot.note("No data is drawn at this step.")
        paper = Paper(slot.width, slot.height, slot.palette)
        self.draw_on(paper)
        first, *others = paper.rows()
        return [Line(first, note=" · ".join(paper.notes)), *map(Line, others)]
