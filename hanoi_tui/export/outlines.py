"""A grid as outlines and words, for the formats that are not made of pixels."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hanoi_tui.drawing.canvas import EIGHTHS, QUADRANTS
from hanoi_tui.export.cells import BASELINE, HEIGHT, RECTANGLES, WIDTH, Cell, Cells, Rectangle, Rgb

# What a block glyph leaves of its cell.
_REST: dict[str, list[Rectangle]] = {
    # Read backwards, the quadrants are each other's opposites.
    **{glyph: RECTANGLES[rest] for glyph, rest in zip(QUADRANTS, reversed(QUADRANTS), strict=True)},
    **{glyph: [(WIDTH * eighths // 8, 0, WIDTH, HEIGHT)] for eighths, glyph in enumerate(EIGHTHS)},
    "█": [],
    "▁": [(0, 0, WIDTH, HEIGHT * 7 // 8)],
}


class Word(NamedTuple):
    """Every letter is placed by itself, so the font's own widths do not matter."""

    letters: list[tuple[int, str]]
    baseline: int
    ink: Rgb
    bold: bool


def fills(grid: Cells) -> list[tuple[Rgb, list[Rectangle]]]:
    """The paper, the patches on it, and the rules on those.

    Each colour is one path, so no viewer can leave a seam within it. No patch overlaps another.
    """
    paper = grid[0][0].paper
    patches: dict[Rgb, list[Rectangle]] = {}
    rules: dict[Rgb, list[Rectangle]] = {}
    for y, cells in enumerate(grid):
        x = 0
        top = y * HEIGHT
        for (glyph, ink, ground, _), same in groupby(cells):
            count = len(list(same))
            stretch = count if glyph in " █▀▄▁─━" else 1  # these are the same all the way across
            shapes = [(patches, ground, _REST.get(glyph, RECTANGLES["█"]))]
            shapes.append((patches if glyph in _REST else rules, ink, RECTANGLES.get(glyph, [])))
            for layer, colour, rectangles in shapes:
                if rectangles and (colour != paper or layer is rules):
                    layer.setdefault(colour, []).extend(
                        (left + a * stretch, top + b, left + c * stretch, top + d)
                        for left in range(x, x + count * WIDTH, stretch * WIDTH)
                        for a, b, c, d in rectangles
                    )
            x += count * WIDTH
    return [(paper, [(0, 0, *size_of(grid))]), *patches.items(), *rules.items()]


def words(grid: Cells) -> Iterator[Word]:
    for y, cells in enumerate(grid):
        x = 0
        for pen, same in groupby(cells, _pen):
            run = list(same)
            if pen:
                letters = [(at * WIDTH, cell.glyph) for at, cell in enumerate(run, x) if cell.glyph]
                yield Word(letters, y * HEIGHT + BASELINE, *pen)
            x += len(run)


def _pen(cell: Cell) -> tuple[Rgb, bool] | None:
    """What a letter is written with. Blocks and rules are not written."""
    return None if cell.glyph in RECTANGLES else (cell.ink, cell.bold)


def size_of(grid: Cells) -> tuple[int, int]:
    return len(grid[0]) * WIDTH, len(grid) * HEIGHT
