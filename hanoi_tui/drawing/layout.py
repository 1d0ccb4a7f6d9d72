"""How the room between the header and the status is shared. Panes give way before the towers."""

from typing import NamedTuple

_BOARD_WIDTH = 72
_GUTTER = 2


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


def arrange(room: Box, disks: int, wants: dict[str, int]) -> dict[str, Box]:
    side = max(wants.values(), default=0)
    if not side or room.width - side - _GUTTER < max(_BOARD_WIDTH, min(5 * disks, 100)):
        return {"board": room}
    board = room._replace(width=room.width - side - _GUTTER)
    return {"board": board, "moves": Box(room.width - side - 1, room.y + 1, side, room.height - 2)}
