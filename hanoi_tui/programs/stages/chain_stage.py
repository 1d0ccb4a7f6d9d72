"""Nodes in a line. They keep their places, and the arrows between them turn."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from rich.cells import cell_len

from hanoi_tui.drawing.text_rows import Part, length
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.paper import Paper, window
from hanoi_tui.programs.stages.tree_stage import DrawnNode, style_of
from hanoi_tui.puzzle.wording import counted

_ROWS = 7
_SAMPLE = 16  # nodes that are measured
_SHORTEST_ARROW, _LONGEST_ARROW = 4, 9  # columns, with a space at each end
_END = "None"


@dataclass(eq=False)
class ChainStage(DataStage):
    order: list[Hashable]
    drawn: Callable[[Hashable], DrawnNode]
    arrows: Callable[[int], tuple[bool, bool]]  # between a place and the next: forwards, backwards
    ends_in_none: bool
    focus: int
    is_whole: bool

    draws_objects = True

    def levels(self) -> int:
        return min(1, len(self.order))

    def rows_wanted(self) -> tuple[int, int]:
        return _ROWS, _ROWS + 2

    def draw_on(self, paper: Paper) -> None:
        order = self.order
        palette = paper.palette
        measured = window(len(order), _SAMPLE, self.focus)
        box = max(cell_len(self.drawn(order[place]).text) for place in measured) + 4
        room = paper.width - len(_END) - 4
        pitch = max(box + _SHORTEST_ARROW, min(box + _LONGEST_ARROW, room // len(order)))
        shown = window(len(order), max(1, room // pitch), self.focus)
        left = 2 + (room - len(shown) * pitch) // 2
        y = max(0, min(paper.height - 1, 2 + (paper.height - _ROWS) // 2))
        for x, place in zip(range(left, paper.width, pitch), shown, strict=False):
            drawn = self.drawn(order[place])
            text = paper.padded(drawn.text, box, drawn.changed)
            paper.box(x, y, text, style_of(drawn, palette), is_tall=True)
            _around(paper, drawn, x + box // 2, y)
            is_last = place == len(order) - 1
            arrows = (self.ends_in_none, False) if is_last else self.arrows(place)
            paper.write(x + box + 1, y, (_arrow(*arrows, pitch - box - 2), palette.strong))
            if place == shown[-1] and (self.ends_in_none or not is_last):
                paper.write(x + pitch, y, (_END if is_last else "…", palette.quiet))
        if shown.start:
            paper.write(left - 2, y, ("…", palette.quiet))
        if hidden := len(order) - len(shown):
            paper.note(f"{'' if self.is_whole else 'over '}{counted(hidden, 'node')} out of sight")


def _arrow(forwards: bool, backwards: bool, width: int) -> str:
    if not forwards and not backwards:
        return ""
    return ("◀" if backwards else "─") + "─" * (width - 2) + ("▶" if forwards else "─")


def _around(paper: Paper, drawn: DrawnNode, middle: int, y: int) -> None:
    """Its result above it. Below it, the links that no arrow shows, and the names that it has."""
    palette = paper.palette
    if drawn.result:
        _centred(paper, middle, y - 2, [(f"= {drawn.result}", palette.good)])
    lines: list[list[Part]] = [[(link, palette.number)] for link in drawn.links]
    lines += [[("▲ ", style), (text, style)] for text, style in paper.names(drawn.names)[::2]]
    below = y + 2
    for parts in lines:
        while below < paper.height and not _centred(paper, middle, below, parts):
            below += 1
        if below >= paper.height:
            paper.note(f"{drawn.text} ({parts[-1][0]})")


def _centred(paper: Paper, middle: int, y: int, parts: list[Part]) -> bool:
    """Unless something is there already."""
    width = length(parts)
    x = max(1, min(middle - width // 2, paper.width - width))
    is_free = paper.is_free(x - 1, y, width + 1)
    if is_free:
        paper.write(x, y, *parts)
    return is_free
