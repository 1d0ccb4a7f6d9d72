"""What every pane is given, and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.rows import Part, Row, row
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
    height: int

    def line(self, *parts: Part) -> Line:
        return Line(row(self.width, self.palette.text, *parts))

    def apart(self, label: Part, note: Part) -> Row:
        """A label on the left and a note on the right. The label gives way."""
        (text, style), filler = note, label[1]
        size = min(self.width, cell_len(text) + 1) if text else 0
        return row(self.width - size, filler, label) + row(size, filler, (f" {text}", style))

    def no_calls(self) -> list[Line]:
        if self.facts.part.by_hand:
            return self.note("That move was made by hand.", "s or Enter goes on from it.")
        return self.note("No call is open.")

    def note(self, *texts: str) -> list[Line]:
        return [self.line((text, self.palette.quiet)) for text in texts]
