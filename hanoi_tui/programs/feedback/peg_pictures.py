"""Moves worked out from pictures of the three pegs, such as three of a program's lists."""

from collections.abc import Collection, Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hanoi_tui.puzzle.move_list import packed
from hanoi_tui.puzzle.rules import MAX_DISKS

if TYPE_CHECKING:
    from hanoi_tui.programs.tracing.heap import HeapObject

Board = Sequence[Sequence[Hashable]]
_MOST_FIRST = 3
_MOST_BUSY = 6


class Shown(NamedTuple):
    disks: int
    start: int
    moves: list[tuple[int, int, int]]  # the board that shows it, its packed pegs, and its disk


def moves_between(boards: Sequence[Board]) -> Shown | None:
    """What happened from each board to the next.

    Sizes come from the order of the first tower, since programs number their disks either way.
    None unless the boards begin with one whole tower and differ by one disk at a time.
    """
    start = max(range(3), key=lambda peg: len(boards[0][peg]))
    tower = list(boards[0][start])
    where = dict.fromkeys(tower, start)
    if len(where) != sum(map(len, boards[0])) or not 0 < len(where) <= MAX_DISKS:
        return None
    found = []
    for index, board in enumerate(boards):
        now = {disk: peg for peg, stack in enumerate(board) for disk in stack}
        if now.keys() != where.keys() or len(now) != sum(map(len, board)):
            return None
        moved = [disk for disk in tower if now[disk] != where[disk]]
        if len(moved) > 1:
            return None
        found += [(index, packed(where[disk], now[disk]), disk) for disk in moved]
        where = now
    if not found:
        return None
    # The top is the end where disks arrive or, if none ever lands on another, where they leave.
    landings = ((boards[index][pair % 3], disk) for index, pair, disk in found)
    stack, disk = next((pair for pair in landings if len(pair[0]) > 1), (tower, found[0][2]))
    if disk != stack[0]:
        tower.reverse()
    moves = [(index, pair, tower.index(disk) + 1) for index, pair, disk in found]
    return Shown(len(tower), start, moves)


def likeliest_pegs(lists: Collection["HeapObject"], span: range) -> list["HeapObject"]:
    """The first lists that are met, and those that change most, above all within the span."""

    def activity(each: "HeapObject") -> int:
        return 2 * each.version(span.stop) - each.version(span.start)

    busiest = sorted(lists, key=activity, reverse=True)[:_MOST_BUSY]
    return [each for n, each in enumerate(lists) if n < _MOST_FIRST or each in busiest]


def boards_of(lists: Sequence["HeapObject"], span: range) -> dict[int, Board]:
    """Three lists by tick, from how they stand as a span begins, but never with a disk in the hand.

    There are none unless the lists keep their disks to the end.
    """
    first = max(span.start, *(each.born for each in lists))
    ticks = sorted({first, *(t for each in lists for t in each.ticks if first < t < span.stop)})
    heights = [[each.length(tick) for each in lists] for tick in ticks]
    disks = max(map(max, heights))
    if first >= span.stop or disks > MAX_DISKS or abs(sum(heights[-1]) - disks) > 1:
        return {}
    whole = (tick for tick, height in zip(ticks, heights, strict=True) if sum(height) == disks)
    return {tick: [each.items(tick) for each in lists] for tick in whole}
