"""A grid as outlines and words, for the formats that are not made of pixels."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hanoi_tui.export.cells import BASELINE, HEIGHT, RECTANGLES, WIDTH, Grid, Rectangle, Rgb


class Word(NamedTuple):
    """Every letter is placed by itself, so the font's own widths do not matter."""

    letters: list[tuple[int, str]]
    baseline: int
    ink: Rgb
    bold: bool


def fills(grid: Grid) -> list[tuple[Rgb, list[Rectangle]]]:
    """Grounds, and then blocks. Each colour is one path, so no viewer can leave a seam in it."""
    grounds: dict[Rgb, list[Rectangle]] = {grid[0][0].paper: [(0, 0, *size_of(grid))]}
    blocks: dict[Rgb, list[Rectangle]] = {}
    for y, cells in enumerate(grid):
        x, top = 0, y * HEIGHT
        for paper, run in groupby(cell.paper for cell in cells):
            end = x + WIDTH * len(list(run))
            if paper != grid[0][0].paper:
                grounds.setdefault(paper, []).append((x, top, end, top + HEIGHT))
            x = end
        for column, cell in enumerate(cells):
            for a, b, c, d in RECTANGLES.get(cell.glyph, []) * (cell.ink != cell.paper):
                x = column * WIDTH
                blocks.setdefault(cell.ink, []).append((x + a, top + b, x + c, top + d))
    return [*grounds.items(), *blocks.items()]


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
