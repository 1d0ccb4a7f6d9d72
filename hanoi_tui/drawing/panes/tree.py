"""The call tree, unfolded along the open calls. Rows are made outwards from the current one."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from hanoi_tui.drawing.layout import Wants
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.timeline import FIRST_STEP, Call, Deed, Moment, Timeline
from hanoi_tui.puzzle.wording import abridged

_Entry = tuple[int, Call | Deed]  # depth, and what is there


def wants(player: Player, view: View) -> Wants:
    disks = player.towers.disks
    return Wants(38, 46 if disks < 10 else 64, 3 * disks, tall=True)


def draw(frame: Frame) -> list[Line]:
    player = frame.player
    moment, part = player.moment, player.part
    if not moment.stack and not moment.call:
        return frame.no_calls()
    here = _current(part, moment)
    above = list(islice(_above(part, moment, here), frame.height - 1))
    below = list(islice(_below(part, moment), frame.height - 1))
    kept = min(len(above), max(frame.height // 2, frame.height - 1 - len(below)))
    entries = [*reversed(above[:kept]), here, *below][: frame.height]
    depths = [depth for depth, _ in entries]
    least, levels = min(depths), max(1, max(depths) - min(depths))
    per_level = 2 if 2 * levels <= frame.width // 3 else min(1, frame.width / 4 / levels)
    return [
        _line(frame, int((depth - least) * per_level), item, item is here[1])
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


def _line(frame: Frame, indent: int, item: Call | Deed, current: bool) -> Line:
    palette, step = frame.palette, frame.player.moment.step
    if isinstance(item, Call):
        label, last, first_move = str(item), item.last_step, item.moves_before + 1
    else:
        names, (disk, source, target) = frame.player.part.names, item.move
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
    digits = max(8, (frame.width * 3 // 4 - 22) // 2)
    moves = abridged(first_move, digits) if first_move <= item.moves_after else ""
    if first_move < item.moves_after:
        moves += f"–{abridged(item.moves_after, digits)}"
    return Line(frame.apart((label, style), (moves, numbers_style)), item.first_step)
