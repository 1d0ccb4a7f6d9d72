"""The whole screen, and what a click on each part of it means."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from hanoi_tui.drawing import status
from hanoi_tui.drawing.board import draw_board
from hanoi_tui.drawing.layout import Box, arrange
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.panes import BY_NAME
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.drawing.rows import Row, centred, in_ascii, row
from hanoi_tui.playback.snapshot import Facts, Snapshot
from hanoi_tui.playback.view import PANES
from hanoi_tui.puzzle.rules import PEGS, Peg

SMALLEST = 40, 12
_LEAST_ROOM = 5
_NOWHERE = Box(0, 0, 0, 0)


class Picture(NamedTuple):
    rows: list[Row]
    boxes: Mapping[str, Box] = {}  # the board and the panes that had room
    lines: Mapping[str, list[Line]] = {}
    bar: Box = _NOWHERE
    buttons: Sequence[tuple[Box, str]] = ()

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


def smallest_size(facts: Facts) -> tuple[int, int]:
    return max(SMALLEST[0], status.counter_width(facts) + 2), SMALLEST[1]


def draw_screen(snapshot: Snapshot, size: tuple[int, int], palette: Palette) -> Picture:
    around = _around_the_board(snapshot.facts, size, palette)
    rows, board = around.rows[:], around.board
    if board.width:
        drawn = draw_board(snapshot.scene, board.width, board.height, palette)
        for y, segments in enumerate(drawn, board.y):
            rows[y] = segments + rows[y]
    return around._replace(rows=list(map(in_ascii, rows)) if palette.ascii_only else rows)


def _too_small(size: tuple[int, int], least: tuple[int, int], palette: Palette) -> Picture:
    width, height = size
    message = "Too small", "Needs {}x{}".format(*least), "q quits"
    lines = [*[""] * ((height - 3) // 2), *message, *[""] * height]
    return Picture(
        [centred(width, palette.text, (line, palette.strong)) for line in lines[:height]]
    )


@lru_cache(maxsize=1)
def _around_the_board(facts: Facts, size: tuple[int, int], palette: Palette) -> Picture:
    """While a disk is in flight, none of this changes. The board's rows lack their left part."""
    (width, height), view, least = size, facts.view, smallest_size(facts)
    if width < least[0] or height < least[1]:
        return _too_small(size, least, palette)
    words = list(status.sentence(facts.remark, width, palette))
    asking = status.quiz(facts.asking, width, palette) if facts.asking else []
    words += [segments for segments, _ in asking]
    # Spare rows keep the towers still when a sentence wraps.
    reserved = 3 + bool(asking) if height >= 30 else 1 + view.lesson
    verdicts = status.verdicts(facts, width, palette)
    words[:0] = verdicts + [_gap(width, palette)] * (reserved - len(words) - len(verdicts))
    words = words[-(height - 3 - _LEAST_ROOM) :]

    room = Box(0, 1, width, height - 3 - len(words))
    needs = {name: BY_NAME[name].needs(facts) for name in view.panes}
    boxes = arrange(room, facts.towers.disks, needs)
    drawn: dict[str, list[Row]] = {"board": [()] * boxes["board"].height}
    lines = {}
    for name, box in boxes.items():
        if name != "board":
            lines[name] = BY_NAME[name].draw(Slot(facts, palette, box.width, box.height - 1))
            drawn[name] = [_title("Editing" if view.editing else PANES[name], box.width, palette)]
            drawn[name] += [line.row for line in lines[name]]

    keys, stretches = status.footer(facts.hints, width, palette)
    rows = [status.header(facts, width, palette), *_assemble(room, boxes, drawn, palette)]
    rows += [*words, status.timeline(facts, width, palette), keys]
    bar = Box(1, height - 2, status.bar_width(facts, width), 1)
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
