"""How the room between the header and the status is shared. Panes give way before the towers."""

from enum import Enum, auto
from typing import NamedTuple

from hanoi_tui.playback.view import PANES

_BOARD_HEIGHT = 7  # at the least
_LOW_BOARD_HEIGHT = 6  # for the three disks of the course, when its code needs the row
_GOOD_BOARD_HEIGHT = 10
_MOST_NUMBERED = 12  # up to so many disks keep a row each before the tree gets any
_SIDE_PANE_HEIGHT = 11
_BAND_HEIGHT = 8
GUTTER = 2
_BOARD_WIDTH = 42  # at the least, beside a pane
_TWO_PANES = 80  # the width in which the code and the stack stand side by side


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def within(self, room: "Box") -> "Box":
        """Without the rows that lie below the room."""
        return self._replace(height=max(0, min(self.height, room.y + room.height - self.y)))


NOWHERE = Box(0, 0, 0, 0)


class Place(Enum):
    """Where a pane would best stand."""

    BELOW = auto()
    BESIDE = auto()
    ACROSS = auto()  # the whole width
    BY_THE_TOWERS = auto()  # in their rows, above any band


class Needs(NamedTuple):
    least: int  # width
    best: int  # width
    rows: int
    place: Place = Place.BELOW
    board: int = 72  # the width that the board must keep for this pane to stand beside it
    below: bool = True  # whether it is worth a band below the board by itself
    most_rows: int = 0  # that it can use, in a window with rows to spare

    @property
    def tall(self) -> bool:
        return self.place is Place.BESIDE


def arrange_editor(room: Box, disks: int, text_rows: int) -> dict[str, Box]:
    """It has every row that the towers can spare, and in a small window all of them.

    An answer or a table of so many rows stands in the towers' place.
    """
    if text_rows:
        above = min(text_rows, room.height - 3)
    elif room.height < _BOARD_HEIGHT + 5 or not disks:
        above = 0
    else:
        above = max(room.height - room.height * 3 // 5, min(disks + 4, room.height - 8), 7)
    editor = Box(1, room.y + above, room.width - 2, room.height - above)
    return {"board": room._replace(height=above), "code": editor}


def with_room_for_code(boxes: dict[str, Box], lines: int) -> dict[str, Box]:
    """The panes under the board take rows from it, until so many lines fit under their title."""
    board = boxes["board"]
    code = boxes.get("code")
    if not code or code.y != board.y + board.height:
        return boxes
    taken = max(0, min(lines + 1 - code.height, board.height - _LOW_BOARD_HEIGHT))
    band = {
        name: box._replace(y=box.y - taken, height=box.height + taken)
        for name, box in boxes.items()
        if box.y == code.y
    }
    return boxes | band | {"board": board._replace(height=board.height - taken)}


def arrange(room: Box, disks: int, needs: dict[str, Needs]) -> dict[str, Box]:
    others = {name: need for name, need in needs.items() if need.place is not Place.BY_THE_TOWERS}
    boxes = _with_a_strip(room, disks, others)
    for name in needs.keys() - others.keys():
        board = boxes["board"]
        width = max(needs[name].least, min(needs[name].best, board.width // 3))
        if board.width - width - GUTTER < _BOARD_WIDTH:
            return _with_a_strip(room, disks, needs)
        boxes["board"] = board._replace(width=board.width - width - GUTTER)
        boxes[name] = Box(board.width - width - 1, board.y + 1, width, board.height - 2)
    return boxes


def _with_a_strip(room: Box, disks: int, needs: dict[str, Needs]) -> dict[str, Box]:
    """A strip across the bottom, unless that would push out a pane that comes before it."""
    others = {name: need for name, need in needs.items() if need.place is not Place.ACROSS}
    plans = [_around_the_board(room, disks, others)]
    for name in needs.keys() - others.keys():
        height = min(needs[name].rows + 1, room.height - _BOARD_HEIGHT)
        if height > min(2, needs[name].rows):
            strip = Box(1, room.y + room.height - height, room.width - 2, height)
            above = room._replace(height=max(_BOARD_HEIGHT, room.height - height - 1))
            towers = max(_GOOD_BOARD_HEIGHT, min(disks, _MOST_NUMBERED) + 4)
            roomy = above.height >= _BAND_HEIGHT + towers
            plans.append(_around_the_board(above, disks, others if roomy else {}) | {name: strip})
    return max(plans, key=lambda plan: [name in plan for name in needs])


def _around_the_board(room: Box, disks: int, needs: dict[str, Needs]) -> dict[str, Box]:
    """A band below the board and a column beside it, filled in the order of `needs`."""
    tall = [need for need in needs.values() if need.tall] or list(needs.values())
    plans = [_plan(room, disks, needs, 0)]
    if tall:
        least = max(need.least for need in tall)
        best = max(need.best for need in tall)
        board = max(min(need.board for need in tall), min(4 * disks, 78))
        if room.width - least - GUTTER >= board:
            others = _TWO_PANES if len(needs) > len(tall) or len(needs) > 2 else board
            side = best if best <= room.width * 3 // 7 else room.width // 3
            side = min(side, room.width - GUTTER - max(board, others))
            plans.append(_plan(room, disks, needs, max(least, side)))
    if any(need.tall for need in needs.values()):
        plans.reverse()  # of two plans that show the same panes, the first is taken
    return max(plans, key=lambda plan: [name in plan for name in needs])


def _plan(room: Box, disks: int, needs: dict[str, Needs], side: int) -> dict[str, Box]:
    board = room._replace(width=room.width - side - GUTTER if side else room.width)
    band: dict[str, Needs] = {}
    column: dict[str, Needs] = {}
    for name, need in needs.items():
        taken = sum(other.least + GUTTER for other in band.values())
        fits_below = taken + need.least <= board.width - 2 and room.height >= _BOARD_HEIGHT + 5
        fits_beside = need.least <= side and len(column) < max(1, room.height // _SIDE_PANE_HEIGHT)
        if fits_beside and (need.tall or not fits_below):
            column[name] = need
        elif fits_below and (need.below or band):
            band[name] = need
    if side and not column:
        return _plan(room, disks, needs, 0)
    boxes = _column(Box(room.width - side - 1, room.y + 1, side, room.height - 1), column)
    if band:
        wanted = max(need.rows for need in band.values()) + 1
        share = max(min(_BAND_HEIGHT, room.height - _BOARD_HEIGHT), room.height * 2 // 5)
        spare = room.height - max(disks + 3, _GOOD_BOARD_HEIGHT - 1)
        height = min(max(_BAND_HEIGHT, wanted), max(share, min(spare, room.height // 2)))
        board = board._replace(height=room.height - height)
        boxes |= _band(Box(1, board.y + board.height, board.width - 2, height), band)
    return {"board": board, **boxes}


def _band(room: Box, needs: dict[str, Needs]) -> dict[str, Box]:
    """Side by side. Spare width goes to those that want it, to the gutters, and then evenly."""
    widths = {name: need.least for name, need in needs.items()}
    spare = room.width - sum(widths.values()) - GUTTER * (len(needs) - 1)
    for name, need in needs.items():
        extra = max(0, min(spare, need.best - need.least))
        widths[name] += extra
        spare -= extra
    air = min(GUTTER, spare // len(needs))
    spare -= air * (len(needs) - 1)
    boxes = {}
    x = room.x
    for index, name in enumerate(sorted(needs, key=list(PANES).index)):
        boxes[name] = room._replace(x=x, width=widths[name] + (spare + index) // len(needs))
        x += boxes[name].width + GUTTER + air
    return boxes


def _column(room: Box, needs: dict[str, Needs]) -> dict[str, Box]:
    """One above another. Each gets what it needs of a fair share, and the shortest what is left."""
    heights = {}
    left = room.height
    names = sorted(needs, key=lambda name: needs[name].rows)
    for placed, name in enumerate(names):
        heights[name] = min(left // (len(names) - placed), needs[name].rows + 2)
        left -= heights[name]
    if names:
        heights[names[0]] += left
    boxes = {}
    y = room.y
    for name in sorted(needs, key=list(PANES).index, reverse=True):
        boxes[name] = room._replace(y=y, height=heights[name] - 1)
        y += heights[name]
    return boxes
