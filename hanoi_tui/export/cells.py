"""Rows as a grid of coloured cells. Blocks and rules become rectangles, which have no seams."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rich.cells import split_graphemes
from rich.segment import Segment
from rich.terminal_theme import DEFAULT_TERMINAL_THEME, MONOKAI

from hanoi_tui.drawing.canvas import EIGHTHS, QUADRANTS
from hanoi_tui.drawing.text_rows import Row

WIDTH, HEIGHT = 16, 32  # pixels; an eighth of a cell has to be a whole number of them
FONT_SIZE = 26
BASELINE = 25

Rgb = tuple[int, int, int]
Rectangle = tuple[int, int, int, int]  # left, top, right, bottom


class Cell(NamedTuple):
    glyph: str
    ink: Rgb
    paper: Rgb
    bold: bool = False


Cells = Sequence[Sequence[Cell]]
_CORNERS = [
    (x, y, x + WIDTH // 2, y + HEIGHT // 2) for y in (0, HEIGHT // 2) for x in (0, WIDTH // 2)
]
_ARMS = {  # of a thin line, from the middle of a cell to the north, south, west and east
    "n": (7, 0, 9, 17),
    "s": (7, 15, 9, HEIGHT),
    "w": (0, 15, 9, 17),
    "e": (7, 15, WIDTH, 17),
}
_JOINTS = {"│": "ns", "╭": "se", "╮": "sw", "╰": "ne", "╯": "nw"}
_JOINTS |= {"┬": "swe", "┴": "nwe", "├": "nse", "┤": "nsw", "┼": "nswe"}
RECTANGLES: dict[str, list[Rectangle]] = {
    **{
        glyph: [c for bit, c in enumerate(_CORNERS) if bits >> bit & 1]
        for bits, glyph in enumerate(QUADRANTS)
    },
    **{glyph: [(0, 0, WIDTH * eighths // 8, HEIGHT)] for eighths, glyph in enumerate(EIGHTHS)},
    " ": [],
    "▁": [(0, HEIGHT * 7 // 8, WIDTH, HEIGHT)],
    "─": [(0, 15, WIDTH, 17)],
    "━": [(0, 14, WIDTH, 19)],
    "┃": [(6, 0, 10, HEIGHT)],
    **{glyph: [_ARMS[arm] for arm in arms] for glyph, arms in _JOINTS.items()},
}


def font_file(bold: bool) -> Path:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return Path(__file__).parent / "fonts" / name


@lru_cache(maxsize=256)
def cells_of(row: Row, dark: bool) -> list[Cell]:
    return [cell for segment in row for cell in _cells_in(segment, dark)]


def cropped(grid: Cells) -> Cells:
    """The grid cut down to what it shows, with a margin of a row and two columns."""
    blank = Cell(" ", grid[0][0].ink, grid[0][0].paper)
    used = [
        (x, y)
        for y, cells in enumerate(grid)
        for x, cell in enumerate(cells)
        if cell.glyph != " " or cell.paper != blank.paper
    ]
    if not used:
        return grid
    columns, rows = zip(*used, strict=True)
    left, right = min(columns), max(columns) + 1
    margin = [blank] * 2
    inside = [[*margin, *cells[left:right], *margin] for cells in grid[min(rows) : max(rows) + 1]]
    edge = [blank] * len(inside[0])
    return [edge, *inside, edge]


@lru_cache(maxsize=8192)
def _cells_in(segment: Segment, dark: bool) -> list[Cell]:
    """The second half of a wide letter is a cell with no glyph."""
    text, style, _ = segment
    assert style and style.color and style.bgcolor
    terminal = MONOKAI if dark else DEFAULT_TERMINAL_THEME  # ANSI themes leave their colours to it
    ink = style.color.get_truecolor(terminal)
    paper = style.bgcolor.get_truecolor(terminal, False)
    if style.reverse:
        ink, paper = paper, ink
    return [
        Cell(glyph, ink, paper, bool(style.bold))
        for start, end, size in split_graphemes(text)[0]
        for glyph in (text[start:end], "")[:size]
    ]
