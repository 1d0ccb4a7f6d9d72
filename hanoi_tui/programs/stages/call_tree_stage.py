"""The call tree of a program without disks: nodes and branches if they fit, or else bars."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.palette import Depth, Palette, pen
from hanoi_tui.drawing.panes.tree import as_bars, look_of, nameless, outcome
from hanoi_tui.drawing.stage import Line, Slot, Target
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.programs.stages.branches import (
    ROOMIEST,
    Spot,
    TreeOutline,
    draw_branches,
    pitch_for,
    spots_of,
)
from hanoi_tui.programs.stages.paper import Paper
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.timeline import Call, Timeline

_MOST_NODES = 120
_FEWEST_ROWS = 5
_USUAL_ROWS = 9
_WIDEST_LEAF = 14  # columns

Label = Callable[[Call, bool], str]  # of a call, and whether it has ended


class CallTreeStage(NamedTuple):
    """The calls of one recursion, without the helpers that lead to none."""

    path: tuple[Call, ...] = ()  # from its first call down to the present one
    size: int = 0
    made: int = 0  # so far
    repeated: int = 0

    def needs(self, facts: Facts) -> Needs:
        if not (levels := facts.state.extent.call_levels):
            return Needs(999, 999, 1, place=Place.ACROSS)
        rows = max(_FEWEST_ROWS, min(2 * levels - 1, max(levels, _USUAL_ROWS)))
        most = max(rows, ROOMIEST * levels - 2)
        return Needs(999, 999, min(rows, _USUAL_ROWS + 1), most, Place.ACROSS)

    def draw(self, slot: Slot) -> list[Line]:
        if not self.path:
            return slot.no_calls()
        first, *others = _as_nodes(slot, self) or _as_thick_bars(slot, list(self.path))
        note = " · ".join(filter(None, [_count(slot, self), first.note]))
        return [first._replace(note=note), *others]


def _count(slot: Slot, tree: CallTreeStage) -> str:
    calls = counted(tree.made, "call") + (" so far" if tree.made < tree.size else "")
    if not tree.repeated:
        return calls
    colour = "" if slot.palette.depth is Depth.NONE else " (yellow)"
    return f"{calls}, {tree.repeated:,} repeated{colour}"


def _as_thick_bars(slot: Slot, path: list[Call]) -> list[Line]:
    lines = as_bars(slot, path, min(len(nameless(path[-1])) + 1, _WIDEST_LEAF))
    if 2 * len(lines) > slot.height or slot.palette.depth is not Depth.MANY:
        return lines
    return [each for line in lines for each in (line, _lower_half(line, slot.palette))]


def _lower_half(line: Line, palette: Palette) -> Line:
    """It makes the bars half as thick again."""
    glyph = " " if palette.ascii_only else "▀"
    grounds = ((text, style.bgcolor.name) for text, style, _ in line.row if style and style.bgcolor)
    halves = (Segment(glyph * cell_len(text), pen(ink, palette.paper)) for text, ink in grounds)
    return Line(tuple(halves), line.targets)


def _in_full(call: Call, has_ended: bool) -> str:
    return f" {call}{outcome(call) if has_ended else ''} "


def _tightly(call: Call, has_ended: bool) -> str:
    return f"{call}{outcome(call, '=') if has_ended else ''}"


def _without_its_name(call: Call, has_ended: bool) -> str:
    return f"{nameless(call)}{outcome(call, '=') if has_ended else ''}"


def _without_its_result(call: Call, has_ended: bool) -> str:
    return nameless(call)


def _as_nodes(slot: Slot, tree: CallTreeStage) -> list[Line] | None:
    """The tree as nodes and branches, or None if they do not fit."""
    facts = slot.facts
    plan = tree.size <= _MOST_NODES and _plan(facts.part, tree.path[0], slot.width, slot.height)
    if not plan:
        return None
    calls, spots, label = plan
    levels = max(spot.level for spot in spots) + 1
    pitch = pitch_for(levels, slot.height)
    top = (slot.height - (levels - 1) * pitch - 1) // 2
    paper = Paper(slot.width, slot.height, slot.palette)
    targets: list[list[Target]] = [[] for _ in range(slot.height)]
    shown = [call.first_step <= facts.last_step_shown for call in calls]
    for call, spot, is_shown in zip(calls, spots, shown, strict=True):
        if is_shown:
            text = label(call, call.last_step <= facts.moment.step)
            x = spot.middle - cell_len(text) // 2
            y = top + spot.level * pitch
            paper.write(x, y, (text, look_of(slot, call, 0)[1]))
            targets[y].append(Target(range(x, x + cell_len(text)), step=call.first_step))
    drawn = [spot if is_shown else None for spot, is_shown in zip(spots, shown, strict=True)]
    draw_branches(paper, drawn, top, pitch)
    return list(map(Line, paper.rows(), targets))


@lru_cache(maxsize=4)
def _plan(
    part: Timeline, root: Call, width: int, height: int
) -> tuple[list[Call], list[Spot], Label] | None:
    """The calls, their spots and the fullest kind of label that fits, or None if none does.

    Labels can do without the function's name only if all the calls are of one function.
    """
    calls: list[Call] = []
    pending = [(root, 1)]
    while pending:
        call, level = pending.pop()
        if level > height:
            return None
        calls.append(call)
        pending += [(child, level + 1) for child in reversed(_calls_of(part, call))]
    labels: list[Label] = [_in_full, _tightly]
    if all(call.name == root.name for call in calls):
        labels += [_without_its_name, _without_its_result]
    for label in labels:
        spots, fits = spots_of((_shape(part, root, label),), width)
        if fits:
            return calls, spots, label
    return None


def _calls_of(part: Timeline, call: Call) -> list[Call]:
    return [item for item in part.branches(call) if isinstance(item, Call)]


def _shape(part: Timeline, call: Call, label: Label) -> TreeOutline:
    children = tuple(_shape(part, child, label) for child in _calls_of(part, call))
    return TreeOutline(cell_len(label(call, True)), children)
