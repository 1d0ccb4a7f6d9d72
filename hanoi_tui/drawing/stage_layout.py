"""The room of a program without disks: its stage on top, then any call tree, then a band."""

from hanoi_tui.drawing.layout import GUTTER, Box, Needs

# These heights are in rows, and include the title.
_LEAST_BAND = 7
_LEAST_TREE = 5
_LEAST_OUTPUT = 2
_STAGES_SHARE = 0.65  # of the rows, at which a sudoku just fits in the usual window
_ROOM_FOR_THREE = 25  # rows; in fewer, a tree under the data would only crowd it
_THIRD_COLUMN = 76  # the width that the code must leave, for the output to stand by the stack


def arrange_without_board(room: Box, needs: dict[str, Needs]) -> dict[str, Box]:
    """A box for each pane that has room. The first of the panes is the stage."""
    room = Box(1, room.y, room.width - 2, room.height)
    stage, *others = needs
    band = {name: needs[name] for name in others if name != "tree"}
    tree = needs["tree"] if "tree" in others else None
    stage_height, tree_height, band_height = _heights(room.height, needs[stage], tree, band)
    boxes: dict[str, Box] = {}
    y = room.y
    for name, height in (stage, stage_height), ("tree", tree_height):
        if height:
            boxes[name] = room._replace(y=y, height=height)
        y += height
    if band_height:
        boxes |= _band(room._replace(y=y, height=band_height), band)
    return boxes


def _heights(
    height: int, stage: Needs, tree: Needs | None, band: dict[str, Needs]
) -> tuple[int, int, int]:
    """The heights of the stage, the tree and the band.

    Each gets what it needs, in order of importance, before any gets more.
    """
    band_wants = max((need.rows + 1 for name, need in band.items() if name != "output"), default=0)
    band_wants = max(band_wants, _LEAST_BAND) if band else 0
    for_the_band = min(band_wants, _LEAST_BAND, height // 2)
    its_share = max(int(height * _STAGES_SHARE), height - band_wants)
    for_the_stage = min(stage.rows + 1, height - for_the_band, its_share)
    for_the_band = min(band_wants, height - for_the_stage)
    spare = height - for_the_stage - for_the_band
    for_the_tree = 0
    if tree and spare >= _LEAST_TREE and (height >= _ROOM_FOR_THREE or not band):
        for_the_tree = min(spare, tree.rows + 2)
    spare -= for_the_tree
    if not band:
        return height - for_the_tree, for_the_tree, 0
    more = max(0, min(spare, stage.most_rows + 2 - for_the_stage))
    for_the_stage += more
    spare -= more
    if tree and for_the_tree:
        more = max(0, min(spare, tree.most_rows + 2 - for_the_tree))
        for_the_tree += more
        spare -= more
    padding = spare // 4  # in a large window, or else all that is spare would lie at the bottom
    for_the_stage += padding
    if for_the_tree:
        for_the_tree += padding
    return for_the_stage, for_the_tree, height - for_the_stage - for_the_tree


def _band(room: Box, needs: dict[str, Needs]) -> dict[str, Box]:
    """The boxes of the bottom band, with the code on the left.

    The output stands beside the stack or, in a narrow window, under it.
    """
    boxes = {}
    others = [name for name in ("stack", "output") if name in needs]
    if code := needs.get("code"):
        for_the_others = needs[others[0]].least + GUTTER if others else 0
        if not others or room.width - for_the_others < code.least:
            return {"code": room}
        width = max(code.least, min(code.best, room.width - for_the_others, room.width * 3 // 5))
        width = max(width, room.width * 2 // 5)  # with room for True and False
        boxes["code"] = room._replace(width=width)
        room = room._replace(x=room.x + width + GUTTER, width=room.width - width - GUTTER)
    if len(others) < 2 or room.height < 2 * _LEAST_OUTPUT + 1:
        return boxes | {
            name: room._replace(width=min(room.width, needs[name].best)) for name in others[:1]
        }
    if room.width >= _THIRD_COLUMN:
        width = min(room.width * 3 // 5, needs["stack"].best)
        output = Box(room.x + width + GUTTER, room.y, room.width - width - GUTTER, room.height)
        return boxes | {"stack": room._replace(width=width), "output": output}
    share = max(_LEAST_OUTPUT, room.height * 2 // 5, room.height - needs["stack"].rows - 1)
    height = min(needs["output"].most_rows + 1, share, room.height - 3)
    output = room._replace(y=room.y + room.height - height, height=height)
    return boxes | {"stack": room._replace(height=room.height - height), "output": output}
