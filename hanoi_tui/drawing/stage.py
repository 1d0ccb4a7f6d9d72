"""The one interface of all that is drawn, whether it stands on top or in a pane."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.text_rows import Part, Row, row
from hanoi_tui.playback.snapshot import Facts, Scene


class Target(NamedTuple):
    """Where a click on some cells leads."""

    cells: range
    step: int | None = None
    move: int | None = None


class Line(NamedTuple):
    row: Row
    targets: Sequence[Target] = ()

    # A pane's first line may add these to its title.
    note: str = ""
    caret: int | None = None


class Slot(NamedTuple):
    """The room that a stage has been given, and the moment that it is to show."""

    facts: Facts
    palette: Palette
    width: int
    height: int  # at least 1, since a pane without room is not drawn
    scene: Scene | None = None  # only for the towers, which also move between steps

    def line(self, *parts: Part) -> Line:
        return Line(row(self.width, self.palette.text, *parts))

    def no_calls(self) -> list[Line]:
        if self.facts.part.by_hand:
            return self.note("That move was made by hand.", "s or Enter goes on from it.")
        return self.note("No function is running.")

    def note(self, *texts: str) -> list[Line]:
        return [self.line((text, self.palette.quiet)) for text in texts]


class Stage(Protocol):
    """towers.py and each file in panes/ is one. A timeline may bring others of its own."""

    def needs(self, facts: Facts) -> Needs:
        """How much room it wants."""

    def draw(self, slot: Slot) -> list[Line]:
        """One moment. The same moment always gives the same lines."""
