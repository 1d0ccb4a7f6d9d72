"""A self-contained SVG: rectangles, and text in whatever monospace font is at hand."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from hanoi_tui.export.cells import BASELINE, FONT_SIZE, HEIGHT, RECTANGLES, WIDTH, Cell, Rgb

_FONTS = "DejaVu Sans Mono, Menlo, Consolas, monospace"


def svg_of(grid: Sequence[Sequence[Cell]]) -> bytes:
    width, height, paper = len(grid[0]) * WIDTH, len(grid) * HEIGHT, grid[0][0].paper
    # Each colour is one path, so no viewer can leave a seam between its cells.
    grounds: dict[Rgb, list[str]] = {}
    blocks: dict[Rgb, list[str]] = {}
    for y, cells in enumerate(grid):
        for x, cell in enumerate(cells):
            if cell.paper != paper:
                grounds.setdefault(cell.paper, []).append(_outline(x, y, 0, 0, WIDTH, HEIGHT))
            for rectangle in RECTANGLES.get(cell.glyph, []) * (cell.ink != cell.paper):
                blocks.setdefault(cell.ink, []).append(_outline(x, y, *rectangle))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}">',
            f'<rect width="{width}" height="{height}" fill="{_hex(paper)}"/>',
            '<g shape-rendering="crispEdges">',
            *(
                f'<path fill="{_hex(colour)}" d="{"".join(outlines)}"/>'
                for colour, outlines in [*grounds.items(), *blocks.items()]
            ),
            f'</g><g font-family="{_FONTS}" font-size="{FONT_SIZE}">',
            *(text for y, cells in enumerate(grid) for text in _words(y, cells)),
            "</g></svg>\n",
        ]
    ).encode()


def _outline(x: int, y: int, left: int, top: int, right: int, bottom: int) -> str:
    return f"M{x * WIDTH + left} {y * HEIGHT + top}h{right - left}v{bottom - top}h{left - right}z"


def _words(y: int, cells: Sequence[Cell]) -> Iterator[str]:
    """Every letter is placed by itself, so the font's own widths do not matter."""

    def look(x: int) -> tuple[Rgb, bool] | None:
        return None if cells[x].glyph in RECTANGLES else (cells[x].ink, cells[x].bold)

    for style, run in groupby(range(len(cells)), look):
        if style:
            columns = list(run)
            places = " ".join(str(x * WIDTH) for x in columns)
            word = escape("".join(cells[x].glyph for x in columns))
            paint = f'fill="{_hex(style[0])}"' + ' font-weight="bold"' * style[1]
            yield f'<text x="{places}" y="{y * HEIGHT + BASELINE}" {paint}>{word}</text>'


def _hex(colour: Rgb) -> str:
    return f"#{bytes(colour).hex()}"
