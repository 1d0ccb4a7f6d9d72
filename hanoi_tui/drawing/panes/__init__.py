"""The panes beside and below the towers, one a file."""

from typing import Protocol

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes import code, counting, data, map, moves, output, stack, tree
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.playback.snapshot import Facts


class Pane(Protocol):
    def needs(self, facts: Facts) -> Needs: ...

    def draw(self, slot: Slot) -> list[Line]: ...


BY_NAME: dict[str, Pane] = {
    "data": data,
    "code": code,
    "stack": stack,
    "tree": tree,
    "map": map,
    "counting": counting,
    "moves": moves,
    "output": output,
}
