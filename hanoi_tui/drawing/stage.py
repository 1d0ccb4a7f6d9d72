"""What every pane is given, and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.text_rows import Part, Row, row
from hanoi_tui.playback.snapshot import Facts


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
    facts: Facts
    palette: Palette
    width: int
    height: int  # at least 1, since a pane without room is not drawn

    def line(self, *parts: Part) -> Line:
        return Line(row(self.width, self.palette.text, *parts))

    def no_calls(self) -> list[Line]:
        if self.facts.part.by_hand:
            return self.note("That move was made by hand.", "s or Enter goes on from it.")
        return self.note("No function is running.")

    def note(self, *texts: str) -> list[Line]:
        return [self.line((text, self.palette.quiet)) for text in texts]
