"""Nodes as trees. Of a large one, the levels around the action."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.text_rows import Part, length
from hanoi_tui.programs.stages.branches import (
    ROOMIEST,
    Spot,
    TreeOutline,
    draw_branches,
    pitch_for,
    spots_of,
)
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.paper import Name, Paper, window
from hanoi_tui.puzzle.wording import counted

_MARGIN = 8  # columns at each side, for names and results
_FANS = 12, 8, 5, 3, 1  # children that are shown of a node with too many
_LEAST_BOX = 3  # columns


class DrawnNode(NamedTuple):
    """One node."""

    text: str
    depth: int = 0  # of the open call that is at it
    is_finished: bool = False
    result: str = ""
    changed: bool = False
    names: Sequence[Name] = ()
    links: Sequence[str] = ()  # those that go back or across, in words


def style_of(drawn: DrawnNode, palette: Palette) -> Style:
    if drawn.depth:
        return palette.call(drawn.depth)
    return palette.finished[0] if drawn.is_finished else palette.cell(0)


@dataclass(eq=False)
class TreeStage(DataStage):
    roots: list[Hashable]
    children: Mapping[Hashable, Sequence[Hashable | None]]  # None keeps a missing child's place
    drawn: Callable[[Hashable], DrawnNode]
    path: list[Hashable]  # from a root to where the action is
    is_whole: bool
    height: int  # in levels

    draws_objects = True

    def levels(self) -> int:
        return self.height

    def rows_wanted(self) -> tuple[int, int]:
        return max(5, 2 * self.most_levels - 1), max(5, ROOMIEST * self.most_levels - 1)

    def draw_on(self, paper: Paper) -> None:
        nodes, spots = _Excerpt(self, paper).fitting()
        levels = max(spot.level for spot in spots) + 1
        if len(nodes) == len(self.children) and self.most_levels <= paper.height:
            levels = max(levels, self.most_levels)  # a tree that grows keeps its place
        pitch = pitch_for(levels, paper.height)
        top = (paper.height - (levels - 1) * pitch - 1) // 2
        boxes = []
        for node, spot in zip(nodes, spots, strict=True):
            width = _width_of(node)
            x = spot.middle - width // 2
            y = top + spot.level * pitch
            text = paper.padded(node.text, width, node.changed)
            paper.write(x, y, (text, style_of(node, paper.palette)))
            boxes.append((node, range(x, x + width), y))
        for annotate in _names, _result, _links:
            for box in boxes:
                annotate(paper, *box)
        draw_branches(paper, spots, top, pitch)
        if hidden := len(self.children) - len(nodes):
            paper.note(f"{'' if self.is_whole else 'over '}{counted(hidden, 'node')} out of sight")


class _Excerpt:
    """Which nodes are drawn. One with hidden children ends in an ellipsis."""

    def __init__(self, forest: TreeStage, paper: Paper) -> None:
        self._forest = forest
        self._paper = paper
        self._drawn = cache(forest.drawn)

    def fitting(self) -> tuple[list[DrawnNode], list[Spot]]:
        """The nodes of the first excerpt that fits, and their spots."""
        for roots, levels, fan in self._excerpts():
            if not self._is_too_many(roots, levels, fan):
                nodes: list[DrawnNode] = []
                trees = tuple(self._shape(root, levels, fan, nodes) for root in roots)
                spots, fits = spots_of(trees, self._paper.width, _MARGIN)
                if fits:
                    break
        return nodes, spots

    def _excerpts(self) -> Iterator[tuple[Sequence[Hashable], int, int]]:
        """Its roots, levels and fan: first everything, then fewer levels, then fewer children."""
        forest = self._forest
        height = self._paper.height
        all_children = self._paper.width
        if forest.height <= height:
            yield forest.roots, forest.height, all_children
        lowest = min(len(forest.path) + 1, forest.height)  # a level below the action is shown
        for levels in range(min(forest.height, (height + 1) // 2), 1, -1):
            yield [forest.path[max(0, lowest - levels)]], levels, all_children
        parent = forest.path[max(0, len(forest.path) - 2)]
        for fan in _FANS:
            yield [parent], min(2, height), fan

    def _children(self, node: Hashable, fan: int) -> Sequence[Hashable | None]:
        children = self._forest.children[node]
        if len(children) <= fan:
            return children
        focus = next((at for at, child in enumerate(children) if child in self._forest.path), 0)
        return [children[at] for at in window(len(children), fan, focus)]

    def _is_too_many(self, roots: Sequence[Hashable], levels: int, fan: int) -> bool:
        """It saves measuring nodes that could not fit, or could not be read."""
        level = roots
        count = len(roots)
        for _ in range(levels - 1):
            level = [child for node in level for child in self._children(node, fan) if child]
            count += len(level)
            if len(level) * (_LEAST_BOX + 1) > self._paper.width or count > self._paper.width // 2:
                return True
        return False

    def _shape(
        self, node: Hashable | None, levels: int, fan: int, nodes: list[DrawnNode]
    ) -> TreeOutline:
        if node is None:
            return TreeOutline(0)
        drawn = self._drawn(node)
        children = self._children(node, fan) if levels > 1 else ()
        if len(children) < len(self._forest.children[node]):
            drawn = drawn._replace(text=drawn.text.removesuffix("…") + "…")
        nodes.append(drawn)
        shapes = tuple(self._shape(child, levels - 1, fan, nodes) for child in children)
        return TreeOutline(_width_of(drawn), shapes)


def _width_of(node: DrawnNode) -> int:
    return max(_LEAST_BOX, cell_len(node.text) + 2)


def _write_if_free(paper: Paper, places: Sequence[tuple[int, int, list[Part]]]) -> bool:
    for x, y, parts in places:
        if paper.is_free(x, y, length(parts)):
            paper.write(x, y, *parts)
            return True
    return False


def _names(paper: Paper, drawn: DrawnNode, span: range, y: int) -> None:
    if names := paper.names(drawn.names):
        style = names[0][1]
        before = [(" ", style), *names, (" ▶ ", style)]
        after = [(" ◀ ", style), *names, (" ", style)]
        places = [(span.start - length(before), y, before), (span.stop, y, after)]
        if not _write_if_free(paper, [*places, (span.start, y + 1, [("▲", style), *names])]):
            paper.note(f"{', '.join(name.text for name in drawn.names)} at {drawn.text}")


def _result(paper: Paper, drawn: DrawnNode, span: range, y: int) -> None:
    if drawn.result:
        good = paper.palette.good
        roomy = [(f" = {drawn.result} ", good)]
        tight = [(f"={drawn.result}", good)]
        _write_if_free(
            paper, [(span.stop, y, roomy), (span.stop, y, tight), (span.start, y + 1, tight)]
        )


def _links(paper: Paper, drawn: DrawnNode, span: range, y: int) -> None:
    if drawn.links:
        text = ", ".join(drawn.links)
        parts = [(f" {text} ", paper.palette.number)]
        places = [(span.stop, y, parts), (span.start - length(parts), y, parts)]
        if not _write_if_free(paper, [*places, (span.start - 1, y + 1, parts)]):
            paper.note(f"{drawn.text} ({text})")
