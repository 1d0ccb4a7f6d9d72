"""The call tree, unfolded along the open calls. Rows are made outwards from the current one."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import abridged
from hanoi_tui.timeline.timeline import FIRST_STEP, Call, Moment, OwnMove, Timeline

_Entry = tuple[int, Call | OwnMove]  # depth, and what is there


def needs(facts: Facts) -> Needs:
    disks = facts.towers.disks
    return Needs(38, 46 if disks < 10 else 64, 3 * disks, tall=True)


def draw(slot: Slot) -> list[Line]:
    facts = slot.facts
    moment, part = facts.moment, facts.part
    if not moment.stack and not moment.call:
        return slot.no_calls()
    here = _current(part, moment)
    above = list(islice(_above(part, moment, here), slot.height - 1))
    below = list(islice(_below(part, moment), slot.height - 1))
    kept = min(len(above), max(slot.height // 2, slot.height - 1 - len(below)))
    entries = [*reversed(above[:kept]), here, *below][: slot.height]
    depths = [depth for depth, _ in entries]
    least, levels = min(depths), max(1, max(depths) - min(depths))
    per_level = 2 if 2 * levels <= slot.width // 3 else min(1, slot.width / 4 / levels)
    return [
        _line(slot, int((depth - least) * per_level), item, item is here[1])
        for depth, item in entries
    ]


def _current(part: Timeline, moment: Moment) -> _Entry:
    if moment.call:
        return len(moment.stack) - (moment.step == moment.call.first_step), moment.call
    inside = part.inside(moment.stack[-1])
    index = bisect_left(inside, moment.step, key=FIRST_STEP)
    if index == len(inside):  # the program stopped in this call
        return len(moment.stack) - 1, moment.stack[-1]
    return len(moment.stack), inside[index]


def _above(part: Timeline, moment: Moment, here: _Entry) -> Iterator[_Entry]:
    depth, item = here
    for caller in reversed(moment.stack[:depth]):
        inside = part.inside(caller)
        for index in reversed(range(bisect_left(inside, item.first_step, key=FIRST_STEP))):
            yield depth, inside[index]
        depth, item = depth - 1, caller
        yield depth, item


def _below(part: Timeline, moment: Moment) -> Iterator[_Entry]:
    for depth, caller in reversed(list(enumerate(moment.stack, 1))):
        inside = part.inside(caller)
        for index in range(bisect_left(inside, moment.step + 1, key=FIRST_STEP), len(inside)):
            yield depth, inside[index]


def _line(slot: Slot, indent: int, item: Call | OwnMove, current: bool) -> Line:
    palette, step = slot.palette, slot.facts.moment.step
    if isinstance(item, Call):
        label, last, first_move = str(item), item.last_step, item.moves_before + 1
    else:
        names, (disk, source, target) = slot.facts.game.about.names, item.move
        label = f"disk {disk}: {names[source]} → {names[target]}"
        last, first_move = item.first_step, item.moves_after
    if last <= step:
        mark, style = "✓", palette.quiet
    elif item.first_step <= step:
        mark, style = "▾", palette.accent
    else:
        mark, style = "▸" if isinstance(item, Call) else "·", palette.text
    numbers_style = palette.quiet
    if current:
        style = numbers_style = palette.current
    label = f"{' ' * indent}{mark} {label}"
    digits = max(8, (slot.width * 3 // 4 - 22) // 2)
    moves = abridged(first_move, digits) if first_move <= item.moves_after else ""
    if first_move < item.moves_after:
        moves += f"–{abridged(item.moves_after, digits)}"
    return Line(slot.apart((label, style), (moves, numbers_style)), item.first_step)
