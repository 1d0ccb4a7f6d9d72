"""The call tree of a program without disks. It is whole if that fits, and otherwise folded.

Folded, it has a row for each open call and its brothers, however large the run is.
Once the run is over, it has as many of its upper levels as fit.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from rich.cells import cell_len, set_cell_size

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.panes.tree import look_of, outcome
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
from hanoi_tui.programs.stages.paper import Paper, window
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.timeline import FIRST_STEP, Call, Timeline

_NARROWEST_LABEL = 4  # columns, with its gap
_FEWEST_ROWS = 5
_USUAL_ROWS = 9
_MOST_LEVELS = 30
_MOST_BROTHERS = 12
_GAP = 2  # columns between brothers, at least
_WIDEST_GAP = 12
_TO_COME = "·"  # a label would give away what happens next
_FOLDED = " …"


class _LabelForm(NamedTuple):
    """One way to label calls."""

    is_roomy: bool = False
    has_names: bool = False  # a function other than the first call's always has its name
    is_terse: bool = False
    result_room: int = 24  # characters

    def label(self, call: Call, root: Call, has_ended: bool = True, is_folded: bool = False) -> str:
        name = call.name if self.has_names or call.name != root.name else ""
        arguments = call.terse_arguments if self.is_terse else call.arguments
        text = f"{name}({', '.join(map(str, arguments))})"
        if has_ended:
            text += outcome(call, " = " if self.is_roomy else "=", self.result_room)
        if is_folded:
            text += _FOLDED
        return f" {text} " if self.is_roomy else text

    def tells_apart(self, calls: Sequence[Call]) -> bool:
        terse = {call.terse_arguments for call in calls}
        return not self.is_terse or len(terse) >= len({call.arguments for call in calls})


_WORDINGS = (  # the fullest first
    _LabelForm(is_roomy=True, has_names=True, result_room=60),
    _LabelForm(has_names=True),
    _LabelForm(has_names=True, is_terse=True),
    _LabelForm(),
    _LabelForm(is_terse=True),
)
_WITHOUT_RESULTS = _LabelForm(result_room=0), _LabelForm(is_terse=True, result_room=0)


class _Node(NamedTuple):
    call: Call | None  # or it stands for brothers that are left out
    text: str
    spot: Spot


class CallTreeStage(NamedTuple):
    """The calls of one recursion, without the helpers that lead to none."""

    path: tuple[Call, ...] = ()  # from its first call down to the present one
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
        nodes, levels, above = _from_the_top(slot, self.path[0]) or _folded(slot, self.path)
        lines = _drawn(slot, nodes, levels)
        first, *others = lines
        left_out = f" · {counted(above, 'level')} above" if above else ""
        return [first._replace(note=_count(slot, self, lines) + left_out), *others]


class _Picture(NamedTuple):
    nodes: list[_Node]
    levels: int  # that it keeps room for
    above: int = 0  # levels that are left out


def _count(slot: Slot, tree: CallTreeStage, lines: list[Line]) -> str:
    is_over = tree.path[0].last_step <= slot.facts.moment.step
    calls = counted(tree.made, "call") + ("" if is_over else " so far")
    if not tree.repeated:
        return calls
    is_in_sight = any(part.style in slot.palette.repeated for line in lines for part in line.row)
    colour = " (yellow)" if is_in_sight and slot.palette.depth is not Depth.NONE else ""
    return f"{calls}, {tree.repeated:,} repeated{colour}"


def _drawn(slot: Slot, nodes: list[_Node], levels: int) -> list[Line]:
    facts = slot.facts
    pitch = pitch_for(levels, slot.height)
    top = (slot.height - (levels - 1) * pitch - 1) // 2
    paper = Paper(slot.width, slot.height, slot.palette)
    targets: list[list[Target]] = [[] for _ in range(slot.height)]
    spots: list[Spot | None] = []
    for call, text, spot in nodes:
        if call and call.first_step > facts.last_step_shown:
            spots.append(None)
            continue
        spots.append(spot)
        x = spot.middle - cell_len(text) // 2
        y = top + spot.level * pitch
        has_begun = call and call.first_step <= facts.moment.step
        style = look_of(slot, call, 0)[1] if call and has_begun else slot.palette.quiet
        paper.write(x, y, (text, style))
        if call:
            targets[y].append(Target(range(x, x + cell_len(text)), step=call.first_step))
    draw_branches(paper, spots, top, pitch)
    return list(map(Line, paper.rows(), targets))


def _calls_of(part: Timeline, call: Call) -> Sequence[Call]:
    return cast(Sequence[Call], part.branches(call))  # without disks, there are no moves


# The tree from the top


def _from_the_top(slot: Slot, root: Call) -> _Picture | None:
    step = slot.facts.moment.step
    plan = _plan(slot.facts.part, root, slot.width, slot.height, root.last_step <= step)
    if not plan:
        return None
    finished, wording = plan
    nodes = []
    for call, text, spot in finished:
        assert call
        if step < call.last_step:
            text = (
                _TO_COME if step < call.first_step else wording.label(call, root, has_ended=False)
            )
        nodes.append(_Node(call, text, spot))
    return _Picture(nodes, max(node.spot.level for node in nodes) + 1)


@lru_cache(maxsize=1)  # any more would keep the recordings of earlier runs alive
def _plan(
    part: Timeline, root: Call, width: int, height: int, may_fold: bool
) -> tuple[list[_Node], _LabelForm] | None:
    """The finished tree in the fullest wording that fits, or None if none does."""
    rows = [[root]]
    while below := sum(len(_calls_of(part, call)) for call in rows[-1]):
        has_forks = below > 1 or any(len(row) > 1 for row in rows)
        if below * _NARROWEST_LABEL > width or len(rows) >= _levels_in(height, has_forks):
            break
        rows.append([child for call in rows[-1] for child in _calls_of(part, call)])
    may_fold = may_fold and len(rows) > 2  # two levels are what folding shows
    if below and not may_fold:
        return None
    for levels in range(len(rows), 2, -1) if may_fold else [len(rows)]:
        widest = max(rows[:levels], key=len)
        for wording in _WORDINGS:
            if sum(cell_len(wording.label(call, root)) + 1 for call in widest) > width + 1:
                continue  # which saves laying it out
            labelled: list[tuple[Call, str]] = []
            outline = _outline(part, root, root, wording, levels, labelled)
            spots, fits = spots_of((outline,), width)
            if fits and wording.tells_apart([call for call, _ in labelled]):
                return [
                    _Node(*each, spot) for each, spot in zip(labelled, spots, strict=True)
                ], wording
    return None


def _levels_in(height: int, has_forks: bool) -> int:
    """A fork needs a row of its own."""
    return min(_MOST_LEVELS, (height + 1) // 2 if has_forks else height)


def _outline(
    part: Timeline,
    call: Call,
    root: Call,
    wording: _LabelForm,
    levels: int,
    labelled: list[tuple[Call, str]],
) -> TreeOutline:
    """It adds each call to `labelled`, in the order of the recursion."""
    calls = _calls_of(part, call)
    text = wording.label(call, root, is_folded=levels == 1 and bool(calls))
    labelled.append((call, text))
    below = calls if levels > 1 else ()
    children = [_outline(part, child, root, wording, levels - 1, labelled) for child in below]
    return TreeOutline(cell_len(text), tuple(children))


# The folded tree


def _folded(slot: Slot, path: Sequence[Call]) -> _Picture:
    """Each row is fitted by itself, so the rows above keep still while the recursion goes on."""
    facts = slot.facts
    root = path[0]
    made = _begun_by(_calls_of(facts.part, path[-1]), facts.moment.step)
    if made:
        path = [*path, _calls_of(facts.part, path[-1])[made - 1]]
    callers = path[-slot.height : -1]
    has_forks = any(_begun_by(_calls_of(facts.part, c), facts.last_step_shown) > 1 for c in callers)
    room = _levels_in(slot.height, has_forks)
    above = max(0, len(path) - room)
    nodes: list[_Node] = []
    parent = None
    for level, call in enumerate(path[above:]):
        brothers = _calls_of(facts.part, path[above + level - 1]) if level else [call]
        unfolded = None if made and call is path[-1] else call
        row = _row(slot, brothers, call, root, unfolded)
        middle = slot.width // 2 if parent is None else nodes[parent].spot.middle
        middles = _spread([cell.width for cell in row], middle, slot.width)
        first = len(nodes)
        for cell, x in zip(row, middles, strict=True):
            nodes.append(_Node(cell.call, cell.text, Spot(x, level, parent)))
        parent = first + [cell.call for cell in row].index(call)
    levels = min(room, max(len(path), facts.state.extent.call_levels))
    return _Picture(nodes, levels, above + facts.moment.left_out if above else 0)


def _begun_by(calls: Sequence[Call], step: int) -> int:
    return bisect_right(calls, step, key=FIRST_STEP)


class _Cell(NamedTuple):
    call: Call | None
    text: str
    width: int  # with the result that it will have


def _row(
    slot: Slot, brothers: Sequence[Call], focus: Call, root: Call, unfolded: Call | None
) -> list[_Cell]:
    """As many brothers around the focus as can be labelled, and a count of the others."""
    facts = slot.facts
    step = facts.moment.step
    count = _begun_by(brothers, facts.last_step_shown) or 1

    def cell(call: Call, wording: _LabelForm) -> _Cell:
        if step < call.first_step:
            return _Cell(call, _TO_COME, 1)
        has_calls = bool(_calls_of(facts.part, call))
        text = wording.label(call, root, call.last_step <= step, has_calls and call != unfolded)
        return _Cell(call, text, cell_len(wording.label(call, root, is_folded=has_calls)))

    def others(number: int) -> list[_Cell]:
        text = f"{number:,} more"
        return [_Cell(None, text, len(text))] if number else []

    at = max(0, _begun_by(brothers, focus.first_step) - 1)
    for most in _MOST_BROTHERS, 8, 5, 3, 2, 1:
        shown = window(count, most, at)
        calls = brothers[shown.start : shown.stop]
        for wording in _WORDINGS if most > 2 else _WORDINGS + _WITHOUT_RESULTS:
            cells = [cell(call, wording) for call in calls]
            row = [*others(shown.start), *cells, *others(count - shown.stop)]
            fits = sum(each.width + _GAP for each in row) - _GAP <= slot.width
            if fits and wording.tells_apart(calls):
                return row
    text = cells[0].text
    if cell_len(text) > slot.width:
        text = set_cell_size(text, slot.width - 1) + "…"
    return [_Cell(focus, text, cell_len(text))]


def _spread(widths: list[int], middle: int, room: int) -> list[int]:
    """The middle of each of a row's labels. The row is as nearly under its caller as it can be."""
    gaps = len(widths) - 1
    gap = min(_WIDEST_GAP, (room - sum(widths)) // max(1, gaps))
    middles = []
    end = 0
    for width in widths:
        middles.append(end + width // 2)
        end += width + gap
    shift = max(0, min(middle - (middles[0] + middles[-1]) // 2, room - (end - gap)))
    return [each + shift for each in middles]
