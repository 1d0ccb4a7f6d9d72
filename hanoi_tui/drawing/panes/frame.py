"""What every pane is given, and what it gives back."""

from typing import NamedTuple

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.rows import Row
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player


class Frame(NamedTuple):
    player: Player
    view: View
    palette: Palette
    width: int
    height: int


class Line(NamedTuple):
    row: Row
    step: int | None = None  # where a click on it leads
    move: int | None = None  # or the move to which it leads
