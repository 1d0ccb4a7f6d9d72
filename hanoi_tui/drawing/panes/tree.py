"""The call tree: each call is a bar under its caller, and the playhead crosses the open ones.

An open call has its disk's colour, a finished one is green, and one to come is slate grey.
"""

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.palette import SHADE, Depth, pen
from hanoi_tui.drawing.panes.slot import Line, Slot, Target
from hanoi_tui.drawing.panes.tree_layout import bars_around, path_to, place_of
from hanoi_tui.drawing.rows import Part, overlaid, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.timeline.timeline import Call, Fate, OwnMove

_HUES = 6  # calls that move no disks are coloured by their depth, or yellow if repeated


def needs(facts: Facts) -> Needs:
    levels = min(facts.towers.disks, 5) or 6
    return Needs(38, 999, levels if facts.part.root else 2, Place.ACROSS)


def draw(slot: Slot) -> list[Line]:
    facts, palette, width = slot.facts, slot.palette, slot.width
    if not (path := path_to(facts.part, facts.moment)):
        return slot.no_calls()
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
        targets, x = [], 0
        head: Style | None = palette.strong
        for bar in bars:
            if bar.level != level or bar.item.first_step > facts.last_step_shown:
                continue
            left, right = cells(bar.left), cells(bar.right)
            # Rounding makes equal calls differ by a cell, which must not change their labels.
            label = _label(facts, bar.item, cells(bar.right - bar.left))
            filler, style = _look(slot, bar.item, above + level)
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
    notes = [f"inside {above:,} more"] if above else []
    if any(_is_a_repeat(facts, bar.item) for bar in bars):
        notes.append("yellow: the same work again" if palette.depth is not Depth.NONE else "")
    note = " · ".join(filter(None, notes))
    return [lines[0]._replace(caret=playhead, note=note), *lines[1:]]


def _is_a_repeat(facts: Facts, item: Call | OwnMove) -> bool:
    return isinstance(item, Call) and item.repeated and item.first_step <= facts.moment.step


def _label(facts: Facts, item: Call | OwnMove, room: int) -> str:
    """The longest that fits whole, with two cells to spare; or none."""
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
        given, result = ", ".join(map(str, item.arguments)), item.result
        labels = [str(item), given]
        if item.fate is Fate.CACHED:
            labels[:0] = [f"{item} → {result}, cached", f"{given} cached"]
        elif item.fate is Fate.RAISED and item.last_step <= facts.moment.step:
            labels[:0] = [f"{item} raised {result}"]
        elif result and item.last_step <= facts.moment.step:
            labels[:0] = [f"{item} → {result}", f"{given} → {result}", f"{given}→{result}"]
    asking = facts.last_step_shown < facts.game.reach(facts.moment.step)
    if isinstance(item, Call) and asking and facts.game.about.has_disks:
        labels = []  # it could be the answer to a question
    blamed = item.first_step == facts.part.blamed_step
    for label in filter(None, labels):
        if cell_len(label) + 2 <= room:
            return f"✗ {label}" if blamed else label
    return "✗" if blamed else ""


def _look(slot: Slot, item: Call | OwnMove, depth: int) -> tuple[str, Style]:
    """What fills a bar, and its style. Where there are few colours, patterns stand for tints."""
    facts, palette, step = slot.facts, slot.palette, slot.facts.moment.step
    if isinstance(item, OwnMove):
        return " ", palette.strong
    if item.first_step == facts.part.blamed_step:
        return " ", palette.alarm
    if item.job:
        disks = facts.towers.disks
        ink = palette.disk(min(max(1, item.job.size), disks), disks)
    else:
        ink = palette.disk(_HUES - depth % 3, _HUES)
    if _is_a_repeat(facts, item) and palette.depth is not Depth.NONE:
        return " ", palette.repeated[depth % 2]
    if item.first_step <= step < item.last_step:
        return " ", pen(*palette.lettering(ink))
    coming = step < item.first_step
    style = (palette.coming if coming else palette.finished)[depth % 2]
    if palette.depth is Depth.MANY:
        return " ", style
    return "─" if coming else SHADE, style
