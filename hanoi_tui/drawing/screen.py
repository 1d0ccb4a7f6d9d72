"""The whole screen, and what a click on each part of it means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rich.segment import Segment

from hanoi_tui.drawing import status
from hanoi_tui.drawing.board import draw_board
from hanoi_tui.drawing.layout import Box, arrange
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.panes import BY_NAME
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.rows import Row, centred, in_ascii, row
from hanoi_tui.drawing.view import PANES, View
from hanoi_tui.playback.narration import narrate
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.scene import scene_of
from hanoi_tui.puzzle.rules import PEGS, Peg

SMALLEST = 40, 12
_LEAST_ROOM = 5
_NOWHERE = Box(0, 0, 0, 0)


@dataclass
class Picture:
    rows: list[Row]
    boxes: dict[str, Box] = field(default_factory=dict)  # the board and the panes that had room
    lines: dict[str, list[Line]] = field(default_factory=dict)
    bar: Box = _NOWHERE
    buttons: list[tuple[Box, str]] = field(default_factory=list)

    @property
    def board(self) -> Box:
        return self.boxes.get("board", _NOWHERE)

    def peg_at(self, x: int) -> Peg:
        return PEGS[min(2, max(0, 3 * x // max(1, self.board.width)))]

    def line_at(self, x: int, y: int) -> Line | None:
        for name, lines in self.lines.items():
            box = self.boxes[name]
            if box.holds(x, y) and 0 < y - box.y <= len(lines):
                return lines[y - box.y - 1]
        return None


def smallest_size(player: Player) -> tuple[int, int]:
    return max(SMALLEST[0], status.counter_width(player) + 2), SMALLEST[1]


def draw_screen(
    player: Player,
    view: View,
    hints: Sequence[status.KeyHint],
    size: tuple[int, int],
    palette: Palette,
) -> Picture:
    least = smallest_size(player)
    if size[0] < least[0] or size[1] < least[1]:
        picture = _too_small(size, least, palette)
    else:
        picture = _draw(player, view, hints, size, palette)
    if palette.ascii_only:
        picture.rows = [in_ascii(segments) for segments in picture.rows]
    return picture


def _too_small(size: tuple[int, int], least: tuple[int, int], palette: Palette) -> Picture:
    width, height = size
    message = "Too small", "Needs {}x{}".format(*least), "q quits"
    lines = [*[""] * ((height - 3) // 2), *message, *[""] * height]
    return Picture(
        [centred(width, palette.text, (line, palette.strong)) for line in lines[:height]]
    )


def _draw(
    player: Player,
    view: View,
    hints: Sequence[status.KeyHint],
    size: tuple[int, int],
    palette: Palette,
) -> Picture:
    width, height = size
    explaining = view.lesson or player.between_moves
    words = list(status.sentence(narrate(player, explaining, view.by_hand), width, palette))
    asking = status.quiz(player, width, palette) if player.quiz else []
    words += [segments for segments, _ in asking]
    # Spare rows keep the towers still when a sentence wraps.
    reserved = 3 + bool(asking) if height >= 30 else 1 + view.lesson
    words[:0] = [_gap(width, palette)] * (reserved - len(words))
    words = words[-(height - 3 - _LEAST_ROOM) :]

    room = Box(0, 1, width, height - 3 - len(words))
    # The tree would give the quiz's answers away.
    panes = [name for name in view.panes if name != "tree" or not player.quiz]
    wants = {name: BY_NAME[name].wants(player, view) for name in panes}
    boxes = arrange(room, player.towers.disks, wants)
    board = boxes["board"]
    drawn = {"board": draw_board(scene_of(player, explaining), board.width, board.height, palette)}
    lines = {}
    for name, box in boxes.items():
        if name != "board":
            lines[name] = BY_NAME[name].draw(
                Frame(player, view, palette, box.width, box.height - 1)
            )
            drawn[name] = [_title(PANES[name], box.width, palette)]
            drawn[name] += [line.row for line in lines[name]]

    keys, stretches = status.footer(hints, width, palette)
    rows = [status.header(player, view, width, palette), *_assemble(room, boxes, drawn, palette)]
    rows += [*words, status.timeline(player, width, palette), keys]
    bar = Box(1, height - 2, status.bar_width(player, width), 1)
    buttons = [(Box(cells.start, height - 1, len(cells), 1), name) for cells, name in stretches]
    for y, (_, choices) in enumerate(asking, height - 2 - len(asking)):
        buttons += [(Box(cells.start, y, len(cells), 1), "abc"[index]) for cells, index in choices]
    return Picture(rows, boxes, lines, bar, buttons)


def _assemble(
    room: Box, boxes: dict[str, Box], drawn: dict[str, list[Row]], palette: Palette
) -> list[Row]:
    rows: list[Row] = [()] * room.height
    filled = [0] * room.height
    for name, box in sorted(boxes.items(), key=lambda item: item[1].x):
        for y, segments in enumerate(drawn[name][: box.height], box.y - room.y):
            rows[y] += _gap(box.x - filled[y], palette) + segments
            filled[y] = box.x + box.width
    return [
        segments + _gap(room.width - x, palette) for segments, x in zip(rows, filled, strict=True)
    ]


@lru_cache(maxsize=32)
def _gap(width: int, palette: Palette) -> Row:
    return (Segment(" " * width, palette.text),) if width else ()


@lru_cache(maxsize=16)
def _title(title: str, width: int, palette: Palette) -> Row:
    rule = "─" * (width - len(title) - 1)
    return row(width, palette.text, (f"{title} ", palette.quiet), (rule, palette.faint))
