"""A self-contained SVG: rectangles, and text in whatever monospace font is at hand."""

from html import escape

from hanoi_tui.export.cells import FONT_SIZE, Cells
from hanoi_tui.export.outlines import fills, size_of, words

_FONTS = "DejaVu Sans Mono, Menlo, Consolas, monospace"


def svg_of(grid: Cells) -> bytes:
    width, height = size_of(grid)
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', '<g shape-rendering="crispEdges">']
    for colour, rectangles in fills(grid):
        path = "".join(f"M{a} {b}H{c}V{d}H{a}z" for a, b, c, d in rectangles)
        lines.append(f'<path fill="#{bytes(colour).hex()}" d="{path}"/>')
    lines.append(f'</g><g font-family="{_FONTS}" font-size="{FONT_SIZE}">')
    for letters, baseline, ink, bold in words(grid):
        places = " ".join(str(x) for x, glyph in letters for _ in glyph)
        paint = f'fill="#{bytes(ink).hex()}"'
        if bold:
            paint += ' font-weight="bold"'
        word = escape("".join(glyph for _, glyph in letters))
        lines.append(f'<text x="{places}" y="{baseline}" {paint}>{word}</text>')
    return "\n".join([*lines, "</g></svg>\n"]).encode()
