"""How the room between the header and the status is shared: a stage on top, and panes around it."""

from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from hanoi_tui.playback.view import PANES
from hanoi_tui.timeline.timeline import TOWERS

GUTTER = 2
_TWO_PANES = 80  # the width in which the code and the stack stand side by side
_TWO_BY_THE_CODE = 76  # the width in which the stack and the output do

# These heights are in rows, and include any title.
TOWER_ROWS = 7  # at the least
_LOW_TOWER_ROWS = 6  # for the three disks of the course, when its code needs the row
_MOST_BEFORE_A_STRIP = 15  # that a stage keeps before the tree gets any
_SIDE_PANE_HEIGHT = 11
_LOWEST_BAND = 5
_LOW_BAND = 7
_BAND_HEIGHT = 8
_UNDER_THE_STACK = 4  # that the output asks for there
_WHOLE_STAGE = 0.65  # of the rows, at which a sudoku just fits in the usual window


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


class Needs(NamedTuple):
    least: int  # width
    best: int  # width
    rows: int  # under its title, in which it is whole
    most_rows: int = 0  # that it can use, in a window with rows to spare
    # As a pane
    place: Place = Place.BELOW
    leaves: int = 72  # the width that the stage must keep for this pane to stand beside it
    below: bool = True  # whether it is worth a band below the stage by itself
    narrow_rows: int = 0  # in which it is whole, if it has less than its best width
    # On top
    fewest_rows: int = 4  # that it keeps, even if no pane then fits
    good_rows: int = 0  # that it keeps before the panes get more than their usual rows
    share: float = 0  # of the rows, which it likewise keeps

    @property
    def tall(self) -> bool:
        return self.place is Place.BESIDE


def arrange_editor(room: Box, disks: int, text_rows: int) -> dict[str, Box]:
    """It has every row that the towers can spare, and in a small window all of them.

    An answer or a table of so many rows stands in the towers' place.
    """
    if text_rows:
        above = min(text_rows, room.height - 3)
    elif room.height < TOWER_ROWS + 5 or not disks:
        above = 0
    else:
        above = max(room.height - room.height * 3 // 5, min(disks + 4, room.height - 8), 7)
    editor = Box(1, room.y + above, room.width - 2, room.height - above)
    return {TOWERS: room._replace(height=above), "code": editor}


def with_room_for_code(boxes: dict[str, Box], lines: int) -> dict[str, Box]:
    """The panes under the board take rows from it, until so many lines fit under their title."""
    board = boxes.get(TOWERS)
    code = boxes.get("code")
    if not board or not code or code.y != board.y + board.height:
        return boxes
    taken = max(0, min(lines + 1 - code.height, board.height - _LOW_TOWER_ROWS))
    band = {
        name: box._replace(y=box.y - taken, height=box.height + taken)
        for name, box in boxes.items()
        if box.y == code.y
    }
    return boxes | band | {TOWERS: board._replace(height=board.height - taken)}


def arrange(room: Box, name: str, stage: Needs, panes: dict[str, Needs]) -> dict[str, Box]:
    """A box for the stage of that name, and for each pane that has room. The first ones get it.

    The output comes last, and takes its room from the stage or else from the stack.
    """
    others = dict(panes)
    need = others.pop("output", None)
    if not need:
        top, boxes = _with_a_strip(room, stage, panes)
        return {name: top, **boxes}
    if "stack" in panes and room.width - need.least - GUTTER < stage.least:
        stack = panes["stack"]
        others["stack"] = stack._replace(
            rows=stack.rows + min(need.most_rows + 1, _UNDER_THE_STACK),
            most_rows=max(stack.rows, stack.most_rows) + need.most_rows + 1,
        )
    top, boxes = _with_a_strip(room, stage, others)
    width = max(need.least, min(need.best, top.width // 3))
    if top.width - width - GUTTER >= stage.least:
        boxes["output"] = Box(top.width - width - 1, top.y + 1, width, top.height - 2)
        top = top._replace(width=top.width - width - GUTTER)
    elif "stack" in boxes and boxes["stack"].height >= _LOWEST_BAND:
        boxes["stack"], boxes["output"] = _shared(boxes["stack"], panes["stack"], need)
    else:
        top, boxes = _with_a_strip(room, stage, panes)
    return {name: top, **boxes}


def _shared(room: Box, first: Needs, second: Needs) -> tuple[Box, Box]:
    """Two panes in the room of one: side by side or, in a narrow window, one under the other."""
    if room.width >= _TWO_BY_THE_CODE:
        width = min(room.width * 3 // 5, first.best)
        rest = room._replace(x=room.x + width + GUTTER, width=room.width - width - GUTTER)
        return room._replace(width=width), rest
    share = max(2, room.height * 2 // 5, room.height - first.rows - 1)
    height = min(second.most_rows + 1, share, room.height - 3)
    rest = room._replace(y=room.y + room.height - height, height=height)
    return room._replace(height=room.height - height), rest


class _Plan(NamedTuple):
    stage: Box
    panes: dict[str, Box]


def _best(plans: list[_Plan], panes: dict[str, Needs]) -> _Plan:
    """The one with the panes that were named first. Of two that show the same, the first."""
    return max(plans, key=lambda plan: [name in plan.panes for name in panes])


def _with_a_strip(room: Box, stage: Needs, panes: dict[str, Needs]) -> _Plan:
    """A strip across the bottom, unless that would push out a pane that comes before it."""
    others = {name: need for name, need in panes.items() if need.place is not Place.ACROSS}
    plans = [_around_the_stage(room, stage, others)]
    for name in panes.keys() - others.keys():
        need = panes[name]
        unwanted = room.height - stage.most_rows - _band_height(others, room.width) - 3
        height = max(need.rows, min(need.most_rows + 1, unwanted)) + 1
        height = min(height, room.height - stage.fewest_rows)
        if height > min(2, need.rows):
            strip = Box(1, room.y + room.height - height, room.width - 2, height)
            above = room._replace(height=max(stage.fewest_rows, room.height - height - 1))
            kept = min(max(stage.good_rows, stage.rows), _MOST_BEFORE_A_STRIP)
            is_roomy = above.height > _BAND_HEIGHT + kept
            top, boxes = _around_the_stage(above, stage, others if is_roomy else {})
            plans.append(_Plan(top, boxes | {name: strip}))
    return _best(plans, panes)


def _around_the_stage(room: Box, stage: Needs, panes: dict[str, Needs]) -> _Plan:
    """A band below the stage and a column beside it."""
    tall = [need for need in panes.values() if need.tall] or list(panes.values())
    plans = [_plan(room, stage, panes, 0)]
    if tall:
        least = max(need.least for need in tall)
        best = max(need.best for need in tall)
        kept = max(min(need.leaves for need in tall), stage.best)
        if room.width - least - GUTTER >= kept:
            others = _TWO_PANES if len(panes) > len(tall) or len(panes) > 2 else kept
            side = best if best <= room.width * 3 // 7 else room.width // 3
            side = min(side, room.width - GUTTER - max(kept, others))
            plans.append(_plan(room, stage, panes, max(least, side)))
    if any(need.tall for need in panes.values()):
        plans.reverse()
    return _best(plans, panes)


def _plan(room: Box, stage: Needs, panes: dict[str, Needs], side: int) -> _Plan:
    """With a column of the width `side`."""
    top = room._replace(width=room.width - side - GUTTER if side else room.width)
    has_a_band = room.height >= stage.fewest_rows + min(stage.fewest_rows, _LOWEST_BAND)
    band: dict[str, Needs] = {}
    column: dict[str, Needs] = {}
    for name, need in panes.items():
        taken = sum(other.least + GUTTER for other in band.values())
        fits_below = has_a_band and taken + need.least <= top.width - 2
        fits_beside = need.least <= side and len(column) < max(1, room.height // _SIDE_PANE_HEIGHT)
        if fits_beside and (need.tall or not fits_below):
            column[name] = need
        elif fits_below and (need.below or band):
            band[name] = need
    if side and not column:
        return _plan(room, stage, panes, 0)
    boxes = _column(Box(room.width - side - 1, room.y + 1, side, room.height - 1), column)
    if band:
        top = top._replace(height=_stage_height(top, stage, band))
        boxes |= _band(Box(1, top.y + top.height, top.width - 2, room.height - top.height), band)
    return _Plan(top, boxes)


def _band_height(band: dict[str, Needs], width: int) -> int:
    """In which all of its panes are whole."""
    boxes = _band(Box(1, 0, width - 2, 0), band) if band else {}
    narrow = [need.narrow_rows for name, need in band.items() if boxes[name].width < need.best]
    return max([_BAND_HEIGHT - 1, *narrow, *(need.rows for need in band.values())]) + 1


def _stage_height(room: Box, stage: Needs, panes: dict[str, Needs]) -> int:
    """The stage and the band take turns, each with its most pressing claim, while rows are left."""
    height = room.height
    band = _band_height(panes, room.width)
    most = max(need.most_rows for need in panes.values()) + 1
    claims = [
        ("stage", stage.fewest_rows),
        ("band", min(_LOW_BAND, height // 2)),
        ("stage", min(stage.rows + 1, int(height * _WHOLE_STAGE))),
        ("band", min(band, max(_BAND_HEIGHT, height * 2 // 5))),
        ("stage", max(stage.good_rows, ceil(height * stage.share))),
        ("band", band),
        ("stage", stage.rows + 1),
        ("band", min(most, height * 3 // 5)),
        ("stage", stage.most_rows + 1),
        ("band", most),
        ("stage", max(stage.rows, stage.most_rows) + 2),
    ]
    rows = {"stage": 0, "band": 0}
    for claimant, wanted in claims:
        left = height - sum(rows.values())
        rows[claimant] += max(0, min(left, wanted - rows[claimant]))
    spare = height - sum(rows.values())
    return rows["stage"] + spare // 4  # or else all of it would lie at the bottom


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
