"""What every pane is given, and what it gives back."""

from typing import NamedTuple

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.rows import Part, Row, row
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.by_hand import ByHand
from hanoi_tui.playback.player import Player


class Line(NamedTuple):
    row: Row
    step: int | None = None  # where a click on it leads
    move: int | None = None  # or the move to which it leads


class Frame(NamedTuple):
    player: Player
    view: View
    palette: Palette
    width: int
    height: int

    def line(self, *parts: Part) -> Line:
        return Line(row(self.width, self.palette.text, *parts))

    def apart(self, label: Part, note: Part) -> Row:
        """A label on the left and a note on the right. The label gives way."""
        (text, style), filler = note, label[1]
        left = row(self.width - len(text) - 1, filler, label)
        return left + row(len(text) + 1, filler, (f" {text}", style))

    def no_calls(self) -> list[Line]:
        if isinstance(self.player.part, ByHand):
            return self.note("That move was made by hand.") + self.note(
                "s or Enter goes on from it."
            )
        return self.note("No call is open.")

    def note(self, text: str) -> list[Line]:
        return [self.line((text, self.palette.quiet))]
