"""Which calls the tree shows, and where. Places are in units, each at least a cell wide.

A call has a unit of its own before all that it does, and one after it in which it has returned.
So every step has its own place, and the bars over that place are exactly the call stack.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from hanoi_tui.timeline.timeline import FIRST_STEP, Call, Event, Moment, OwnMove, Timeline

_MOST_LEVELS = 6
# How many units of width a move takes.
_WIDE = 3
_NARROW = 1


class Bar(NamedTuple):
    item: Call | OwnMove
    level: int
    left: int
    right: int
    closed: bool = True  # nothing is drawn under it


def path_to(part: Timeline, moment: Moment) -> list[Call]:
    """The calls down to the present one, from the first that has disks to move, if any has."""
    calls = list(moment.stack)
    if moment.call and moment.event is Event.RETURN:
        calls.append(moment.call)
    calls = [call for call in calls if not _is_idle(part, call)]
    for index, call in enumerate(calls):
        if call.job:
            return calls[index:]
    # A program may go on after its recursion, which then stays in view.
    for item in reversed(part.inside(calls[-1])[-9:] if calls else ()):
        if isinstance(item, Call) and item.job and item.last_step <= moment.step:
            return [item]
    return calls


def bars_around(
    part: Timeline, path: list[Call], step: int, width: int, height: int
) -> tuple[list[Bar], int]:
    """The whole tree if it fits, or else as many levels as do; and how many calls lie above."""
    most = min(height, _MOST_LEVELS)
    size = path[0].job.size if path[0].job else most
    tries = [(size, _WIDE), (size, _NARROW)] if len(path) <= size <= most else []
    tries += [(levels, _WIDE) for levels in range(most, 0, -1)]
    for levels, move in tries:
        top = _top(path, levels)
        bars = _Ruler(part, step, width, levels, move).bars(path[top], 0, 0)
        if bars[0].right < width:
            break
    return bars, top


def place_of(step: int, bars: list[Bar]) -> int:
    """The place of the latest thing to have happened."""
    places = {-1: 0}
    for item, _, left, right, closed in bars:
        if isinstance(item, OwnMove):
            places[item.first_step] = (left + right) // 2
            continue
        if closed:
            places[item.first_step + 1] = (left + right + 1) // 2
        places[item.first_step] = left
        places[item.last_step] = right
    return places[max(when for when in places if when <= step)]


def _top(path: list[Call], levels: int) -> int:
    """The present call has a level below it, unless a sub-tree around it can be seen whole."""
    highest = max(0, len(path) - levels)
    job = path[highest].job
    if len(path) < levels or (job and job.size <= levels):
        return highest
    return min(highest + 1, len(path) - 1)


def _is_idle(part: Timeline, item: Call | OwnMove) -> bool:
    """Whether this is a call for no disks, which has no moves to span."""
    if isinstance(item, OwnMove) or item.job is None:
        return False
    return item.job.size == 0 and not part.inside(item)


class _Ruler(NamedTuple):
    part: Timeline
    step: int
    width: int
    levels: int
    move: int

    def bars(self, call: Call, level: int, left: int) -> list[Bar]:
        """The call's own bar, and then all under it. It gives up once they cannot fit."""
        inside = self._shown_inside(call) if level + 1 < self.levels else []
        if len(inside) < 2 and all(isinstance(item, OwnMove) for item in inside):
            return [Bar(call, level, left, left + 1 + self.move)]
        under: list[Bar] = []
        x = gap = left + 1  # a move lies in the middle of the gap between its neighbours
        for item in inside:
            if x >= self.width:
                break
            if isinstance(item, Call):
                bars = self.bars(item, level + 1, x)
                under += bars
                gap = bars[0].right
                x = bars[0].right + 1
            else:
                under.append(Bar(item, level + 1, gap, x + self.move))
                gap = x = x + self.move
        return [Bar(call, level, left, x, closed=False), *under]

    def _shown_inside(self, call: Call) -> Sequence[Call | OwnMove]:
        """What is drawn inside a call. Of a long loop, that is only the page with the step."""
        inside = self.part.branches(call)
        page = max(3, self.width // 12 * 2)
        if len(inside) > page:
            present = max(0, bisect_right(inside, self.step, key=FIRST_STEP) - 1)
            start = present - present % page
            inside = inside[start : start + page]
        return [item for item in inside if not _is_idle(self.part, item)]
