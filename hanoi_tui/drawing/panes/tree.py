"""The call tree: each call is a bar under its caller, and the playhead crosses the open ones.

A call has a cell of its own before all that it does, and one after it in which it has returned.
So every step has its own place, and the bars over that place are exactly the call stack.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.panes.slot import Line, Slot, Target
from hanoi_tui.drawing.rows import Part, overlaid, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.timeline.timeline import FIRST_STEP, Call, Event, OwnMove, Timeline

_MOST_LEVELS = 6
_LABELLED = 3  # the cells of a move that has room for its label


class _Bar(NamedTuple):
    item: Call | OwnMove
    level: int
    left: int
    right: int
    closed: bool = True  # nothing is drawn under it


def needs(facts: Facts) -> Needs:
    return Needs(38, 999, min(facts.towers.disks, 5) if facts.part.root else 2, Place.ACROSS)


def draw(slot: Slot) -> list[Line]:
    facts, moment, palette = slot.facts, slot.facts.moment, slot.palette
    path = [*moment.stack, moment.call] if moment.event is Event.RETURN else [*moment.stack]
    calls = [call for call in path if call and not _is_idle(facts.part, call)]
    if not calls:
        return slot.no_calls()
    if not any(call.job for call in calls):  # the program goes on after its recursion
        over = (item for item in facts.part.inside(calls[-1])[-9:] if isinstance(item, Call))
        calls = [call for call in over if call.job and call.last_step <= moment.step][-1:] or calls
    calls = calls[next((i for i, call in enumerate(calls) if call.job), 0) :]
    bars, above = _choose(facts.part, calls, moment.step, slot.width, slot.height)
    units = bars[0].right + 1

    def x_of(unit: int) -> int:
        return unit * slot.width // units

    here = _place_of(moment.step, bars)
    playhead = (x_of(here) + x_of(here + 1) - 1) // 2
    lines = []
    for level in range(max(bar.level for bar in bars) + 1):
        parts: list[Part] = []
        targets, x = [], 0
        for bar in bars:
            if bar.level == level and bar.item.first_step <= facts.last_step_shown:
                left, right = x_of(bar.left), x_of(bar.right)
                parts += [(" " * (left - x), palette.text), _painted(slot, bar, right - left)]
                targets.append(Target(range(left, right), step=bar.item.first_step))
                x = right
                if palette.depth is not Depth.MANY and isinstance(bar.item, Call):
                    parts.append(
                        ("]", parts[-1][1] if bar.item.last_step <= moment.step else palette.faint)
                    )
                    x += 1
        segments = row(slot.width, palette.text, *parts)
        lines.append(Line(overlaid(segments, playhead, _head(slot, parts, playhead)), targets))
    note = f"inside {above:,} more" if above else ""
    return [lines[0]._replace(caret=playhead, note=note), *lines[1:]]


def _is_idle(part: Timeline, item: Call | OwnMove) -> bool:
    """A call for no disks has no moves to span."""
    return (
        isinstance(item, Call) and item.job is not None and not (item.job.size or part.inside(item))
    )


def _choose(
    part: Timeline, path: list[Call], step: int, width: int, height: int
) -> tuple[list[_Bar], int]:
    """The whole tree if it fits, or else as many levels around the open call as do."""
    most = min(height, _MOST_LEVELS)
    size = path[0].job.size if path[0].job else most
    tries = [(size, _LABELLED), (size, 1)] if len(path) <= size <= most else []
    tries += [(levels, _LABELLED) for levels in range(most, 0, -1)]
    for levels, move in tries:
        if levels > 2 and path[0].job and (move + 2) * (2 ** min(levels, size) - 1) > width:
            continue
        # Stay with one sub-tree for as long as all of it can be seen.
        whole = (i for i, call in enumerate(path) if call.job and call.job.size <= levels)
        top = max(0, len(path) - levels, min(next(whole, 999), len(path) - levels + 1))
        top = min(top, len(path) - 1)
        bars = list(_laid_out(part, path[top], 0, 0, levels, (move, step, width // 12)))
        if bars[-1].right < width:
            break
    return [bars[-1], *bars[:-1]], top


def _laid_out(
    part: Timeline, call: Call, level: int, left: int, levels: int, rules: tuple[int, int, int]
) -> Iterator[_Bar]:
    """Its own bar comes last. Of a long loop, only the page that holds the step is shown."""
    move, step, page = rules
    inside: Sequence[Call | OwnMove] = part.inside(call) if level + 1 < levels else ()
    if len(inside) > (page := max(3, 2 * page)):
        start = max(0, bisect_right(inside, step, key=FIRST_STEP) - 1) // page * page
        inside = inside[start : start + page]
    inside = [item for item in inside if not _is_idle(part, item)]
    closed = len(inside) < 2 and not any(isinstance(item, Call) for item in inside)
    x = left + 1
    for item in () if closed else inside:
        if isinstance(item, Call):
            bars = list(_laid_out(part, item, level + 1, x, levels, rules))
            yield from bars
            x = bars[-1].right + 1
        else:
            yield _Bar(item, level + 1, x, x + move)
            x += move
    yield _Bar(call, level, left, x + move if closed else x, closed)


def _place_of(step: int, bars: list[_Bar]) -> int:
    """The place of the latest thing to have happened."""
    places = [(-1, 0)]
    for item, _, left, right, closed in bars:
        if isinstance(item, OwnMove):
            places.append((item.first_step, (left + right) // 2))
        else:
            places += [(item.first_step, left), (item.last_step, right)]
            if closed:
                places.append((item.first_step + 1, (left + right + 1) // 2))
    return max(place for place in places if place[0] <= step)[1]


def _painted(slot: Slot, bar: _Bar, width: int) -> Part:
    facts, palette, item = slot.facts, slot.palette, bar.item
    step, names = facts.moment.step, facts.game.about.names
    if len(initials := {name[:1] for name in names}) == 3 and max(map(cell_len, initials)) == 1:
        names = tuple(name[:1] for name in names)
    if isinstance(item, OwnMove):
        way = f"{names[item.move.source]}→{names[item.move.target]}"
        style = palette.strong if item.first_step <= step else palette.quiet
        return _centred([f"{way} ", way, "·"], width, " "), style
    labels = [str(item), item.name, ""]
    if item.job:
        size, source, target = item.job
        way = f"{names[source]}→{names[target]}"
        labels = [str(item), way if size == 1 else f"{size}: {way}", str(size), ""]
    if facts.last_step_shown < facts.game.reach(step):  # a label could be an answer
        labels = labels[-2:]
    state = (item.first_step <= step) + (item.last_step <= step)  # coming, open or finished
    blamed = item.first_step == facts.part.blamed_step
    if blamed:
        labels = [*(f"✗ {label}" for label in labels[:-1]), "✗"]
    disk = min(max(1, item.job.size), facts.towers.disks) if item.job else 0
    style = palette.alarm if blamed else palette.bar(disk, facts.towers.disks, state)
    if palette.depth is Depth.MANY:
        return _centred(labels, width, "▁" if state == 2 and not blamed else " "), style
    return "[" + _centred(labels, width - 1, "· ─"[state]), style


def _centred(labels: list[str], width: int, filler: str) -> str:
    label = next((label for label in labels if cell_len(label) <= width), "")
    spare = width - cell_len(label)
    return filler * (spare - spare // 2) + label + filler * (spare // 2)


def _head(slot: Slot, parts: list[Part], x: int) -> Part:
    """A line where there is room for one. A letter stays, and is lit."""
    for text, style in parts:
        if x < (size := cell_len(text)):
            if len(text) == size and text[x] not in " ▁[]·─":
                return text[x], slot.palette.text + Style(reverse=True, bold=True)
            return "┃", style if style.bgcolor != slot.palette.text.bgcolor else slot.palette.strong
        x -= size
    return "┃", slot.palette.strong
