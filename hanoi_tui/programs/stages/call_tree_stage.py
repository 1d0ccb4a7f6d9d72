"""The call tree as nodes and branches, for a recursion that is small enough."""

from collections.abc import Callable
from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.stage import Line, Slot, Target
from hanoi_tui.programs.stages.branches import Spot, TreeOutline, draw_branches, pitch_for, spots_of
from hanoi_tui.programs.stages.paper import Paper
from hanoi_tui.timeline.timeline import Call, CallTree, Fate, Timeline

_MOST_NODES = 120
_LONGEST_RESULT = 24  # characters

Label = Callable[[Call, bool], str]  # of a call, and whether it has ended


def outcome(call: Call, equals: str = " = ") -> str:
    """What follows a call's label once it has ended."""
    if call.fate is Fate.RAISED:
        return f" raised {call.result}"
    if not call.result or len(call.result) > _LONGEST_RESULT:
        return ""
    if call.fate is Fate.YIELDED:
        return f" yields {call.result}"
    return f"{equals}{call.result}{', cached' if call.fate is Fate.CACHED else ''}"


def nameless(call: Call) -> str:
    return f"({', '.join(map(str, call.arguments))})"


def _in_full(call: Call, has_ended: bool) -> str:
    return f" {call}{outcome(call) if has_ended else ''} "


def _tightly(call: Call, has_ended: bool) -> str:
    return f"{call}{outcome(call, '=') if has_ended else ''}"


def _without_its_name(call: Call, has_ended: bool) -> str:
    return f"{nameless(call)}{outcome(call, '=') if has_ended else ''}"


def _without_its_result(call: Call, has_ended: bool) -> str:
    return nameless(call)


def draw(slot: Slot, tree: CallTree, style_of: Callable[[Call], Style]) -> list[Line] | None:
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
            paper.write(x, y, (text, style_of(call)))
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
