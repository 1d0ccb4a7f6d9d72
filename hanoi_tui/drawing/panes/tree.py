"""The call tree: each call is a bar under its caller, and the playhead crosses the open ones.

An open call has its own colour, a finished one is green, and one to come is slate grey.
"""

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.call_bars import Bar, bars_around, path_to, place_of
from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.palette import SHADE, Depth, pen
from hanoi_tui.drawing.stage import Line, Slot, Target
from hanoi_tui.drawing.text_rows import Part, centred, overlaid, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.timeline import Call, Fate, OwnMove

_LONGEST_RESULT = 24  # characters


def needs(facts: Facts) -> Needs:
    levels = min(facts.towers.disks, 5) or 6
    return Needs(38, 999, levels if facts.part.root else 2, place=Place.ACROSS)


def draw(slot: Slot) -> list[Line]:
    path = path_to(slot.facts.part, slot.facts.moment)
    if not path:
        return slot.no_calls()
    facts = slot.facts
    palette = slot.palette
    width = slot.width
    bars, above = bars_around(facts.part, path, facts.moment.step, width, slot.height)
    above += facts.moment.left_out if above else 0
    units = bars[0].right + 1

    def cells(unit: int) -> int:
        return unit * width // units

    here = place_of(facts.moment.step, bars)
    playhead = (cells(here) + cells(here + 1) - 1) // 2
    lines = []
    for level in range(max(bar.level for bar in bars) + 1):
        parts: list[Part] = []
        targets = []
        x = 0
        head: Style | None = palette.strong
        for bar in bars:
            if bar.level != level or bar.item.first_step > facts.last_step_shown:
                continue
            left, right = cells(bar.left), cells(bar.right)
            # Rounding makes equal calls differ by a cell, which must not change their labels.
            label = _label(facts, bar.item, cells(bar.right - bar.left))
            filler, style = look_of(slot, bar.item, above + level)
            start = left + (right - left - cell_len(label)) // 2
            end = start + cell_len(label)
            text = filler * (start - left) + label + filler * (right - end)
            parts += [(" " * (left - x), palette.text), (text, style)]
            targets.append(Target(range(left, right), step=bar.item.first_step))
            if left <= playhead < right:  # it passes behind a label
                head = None if start <= playhead < end else style
            x = right
        drawn = row(width, palette.text, *parts)
        lines.append(Line(overlaid(drawn, playhead, ("┃", head)) if head else drawn, targets))
    if 0 < above <= slot.height - len(lines):
        lines[:0] = [_whole_bar(slot, call, depth) for depth, call in enumerate(path[:above])]
        above = 0
    return [lines[0]._replace(caret=playhead, note=_left_out(facts, bars, above)), *lines[1:]]


def _whole_bar(slot: Slot, call: Call, depth: int) -> Line:
    """Of a call that holds all that is drawn, and more."""
    _, style = look_of(slot, call, depth)
    drawn = centred(slot.width, style, (_label(slot.facts, call, slot.width), style))
    return Line(drawn, [Target(range(slot.width), step=call.first_step)])


def outcome(call: Call, equals: str = " = ", room: int = _LONGEST_RESULT) -> str:
    """What follows a call's label once it has ended."""
    if call.fate is Fate.RAISED:
        return f" raised {call.result}"
    source = ", cached" if call.fate is Fate.CACHED else ", memo" if call.from_memo else ""
    if not call.result or len(call.result) > room:
        return source
    if call.fate is Fate.YIELDED:
        return f" yields {call.result}"
    return f"{equals}{call.result}{source}"


def nameless(call: Call) -> str:
    return f"({', '.join(map(str, call.arguments))})"


def _left_out(facts: Facts, bars: list[Bar], above: int) -> str:
    closed = (bar.item for bar in bars if bar.closed and isinstance(bar.item, Call))
    below = any(isinstance(item, Call) for call in closed for item in facts.part.branches(call)[:3])
    if above and below:
        return "levels left out"
    if above:
        return f"{counted(above, 'level')} above left out"
    return "lower levels left out" if below else ""


def _label(facts: Facts, item: Call | OwnMove, room: int) -> str:
    """The longest that fits whole, or none."""
    names = facts.game.about.names
    initials = tuple(name[:1] for name in names)
    if len(set(initials)) == 3:
        names = initials
    if isinstance(item, OwnMove):
        made = item.first_step <= facts.moment.step
        labels = [f"{names[item.move.source]}→{names[item.move.target]}"] if made else []
    elif item.job:
        size, source, target = item.job
        way = f"{names[source]}→{names[target]}"
        labels = [str(item), way if size == 1 else f"{size}: {way}"]
    else:
        labels = [str(item), nameless(item)]
        if item.last_step <= facts.moment.step:
            labels[:0] = [f"{item}{outcome(item)}", f"{nameless(item)}{outcome(item, '=')}"]
    asking = facts.last_step_shown < facts.game.reach(facts.moment.step)
    if isinstance(item, Call) and asking and item.job:
        labels = []  # it could be the answer to a question
    margin = 2 if isinstance(item, OwnMove) or item.job else 0
    blamed = item.first_step == facts.part.blamed_step
    for label in filter(None, labels):
        if cell_len(label) + margin <= room:
            return f"✗ {label}" if blamed else label
    return "✗" if blamed else ""


def look_of(slot: Slot, item: Call | OwnMove, depth: int) -> tuple[str, Style]:
    """What fills a bar, and its style. Where there are few colours, patterns stand for tints."""
    facts = slot.facts
    palette = slot.palette
    step = slot.facts.moment.step
    if isinstance(item, OwnMove):
        return " ", palette.strong
    if item.first_step == facts.part.blamed_step:
        return " ", palette.alarm
    is_returning = step == item.last_step and not facts.moment.beat
    if item.colour and (item.first_step <= step < item.last_step or is_returning):
        return " ", palette.call(item.colour)
    if item.repeated and item.first_step <= step and palette.depth is not Depth.NONE:
        return " ", palette.repeated[depth % 2]
    if item.first_step <= step < item.last_step:
        disks = facts.towers.disks
        if not item.job:
            return " ", palette.call(depth + 1)
        return " ", pen(*palette.lettering(palette.disk(min(max(1, item.job.size), disks), disks)))
    coming = step < item.first_step
    style = (palette.coming if coming else palette.finished)[depth % 2]
    if palette.depth is Depth.MANY:
        return " ", style
    return "─" if coming else SHADE, style
