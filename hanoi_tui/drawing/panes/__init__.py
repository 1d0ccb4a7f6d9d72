"""The panes beside and below the towers, one a file."""

from typing import Protocol

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes import code, counting, map, moves, output, stack, tree
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.programs.stages import data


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
