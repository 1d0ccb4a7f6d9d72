"""Rows as a grid of coloured cells. Blocks and rules become rectangles, which have no seams."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from string import printable
from typing import NamedTuple

from rich.cells import split_graphemes
from rich.style import Style
from rich.terminal_theme import DEFAULT_TERMINAL_THEME, MONOKAI

from hanoi_tui.drawing.canvas import EIGHTHS, QUADRANTS
from hanoi_tui.drawing.text_rows import SYMBOLS, Row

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
_OURS = {*RECTANGLES, *SYMBOLS, *printable}


def font_file(bold: bool) -> Path:
    name = "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    return Path(__file__).parent / "fonts" / name


@lru_cache(maxsize=256)
def cells_of(row: Row, dark: bool) -> list[Cell]:
    cells: list[Cell] = []
    for text, style, _ in row:
        look = _look(style, dark)
        if text.isascii() or set(text) <= _OURS:
            known = _cells(look)
            cells += [known[glyph] for glyph in text]
        else:  # the second half of a wide letter is a cell with no glyph
            for start, end, size in split_graphemes(text)[0]:
                if size > 0:
                    cells.append(Cell(text[start:end], *look))
                if size > 1:
                    cells.append(Cell("", *look))
    return cells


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


class _Cells(dict[str, Cell]):
    """One object for each glyph in one look, so that rows compare by identity."""

    def __init__(self, look: tuple[Rgb, Rgb, bool]) -> None:
        self._look = look

    def __missing__(self, glyph: str) -> Cell:
        return self.setdefault(glyph, Cell(glyph, *self._look))


_cells = lru_cache(maxsize=8192)(_Cells)


@lru_cache(maxsize=8192)
def _look(style: Style, dark: bool) -> tuple[Rgb, Rgb, bool]:
    """The ANSI themes leave their colours to a terminal, so a usual one stands in."""
    assert style.color and style.bgcolor
    terminal = MONOKAI if dark else DEFAULT_TERMINAL_THEME
    ink = style.color.get_truecolor(terminal)
    paper = style.bgcolor.get_truecolor(terminal, False)
    return (paper, ink, bool(style.bold)) if style.reverse else (ink, paper, bool(style.bold))
