"""A grid as outlines and words, for the formats that are not made of pixels."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hanoi_tui.drawing.canvas import EIGHTHS, QUADRANTS
from hanoi_tui.export.cells import BASELINE, HEIGHT, RECTANGLES, WIDTH, Grid, Rectangle, Rgb

# What a block glyph leaves of its cell.
_REST: dict[str, list[Rectangle]] = {
    **{
        glyph: [RECTANGLES[QUADRANTS[1 << bit]][0] for bit in range(4) if not bits >> bit & 1]
        for bits, glyph in enumerate(QUADRANTS)
    },
    **{glyph: [(WIDTH * n // 8, 0, WIDTH, HEIGHT)] * (n < 8) for n, glyph in enumerate(EIGHTHS)},
    "▁": [(0, 0, WIDTH, HEIGHT * 7 // 8)],
}


class Word(NamedTuple):
    """Every letter is placed by itself, so the font's own widths do not matter."""

    letters: list[tuple[int, str]]
    baseline: int
    ink: Rgb
    bold: bool


def fills(grid: Grid) -> list[tuple[Rgb, list[Rectangle]]]:
    """The paper, the patches on it, and the rules on those.

    Each colour is one path, and no patch overlaps another, so no viewer can leave a seam.
    """
    paper = grid[0][0].paper
    patches: dict[Rgb, list[Rectangle]] = {}
    rules: dict[Rgb, list[Rectangle]] = {}
    for y, cells in enumerate(grid):
        x, top = 0, y * HEIGHT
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


def words(grid: Grid) -> Iterator[Word]:
    for y, cells in enumerate(grid):
        runs = groupby(enumerate(cells), lambda at: at[1].glyph not in RECTANGLES and at[1][1::2])
        for is_text, run in runs:
            if is_text:
                placed = list(run)
                letters = [(x * WIDTH, cell.glyph) for x, cell in placed if cell.glyph]
                yield Word(letters, y * HEIGHT + BASELINE, placed[0][1].ink, placed[0][1].bold)


def size_of(grid: Grid) -> tuple[int, int]:
    return len(grid[0]) * WIDTH, len(grid) * HEIGHT
