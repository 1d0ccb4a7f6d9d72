"""The panes beside and below the towers, one a file."""

from typing import Protocol

from hanoi_tui.drawing.layout import Wants
from hanoi_tui.drawing.panes import code, counting, moves, stack, tree
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player


class Pane(Protocol):
    def wants(self, player: Player, view: View) -> Wants: ...

    def draw(self, frame: Frame) -> list[Line]: ...


BY_NAME: dict[str, Pane] = {
    "code": code,
    "stack": stack,
    "tree": tree,
    "counting": counting,
    "moves": moves,
}
