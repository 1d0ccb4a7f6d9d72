"""Rectangles placed in eighths of a cell across and half cells up, turned into block glyphs."""

from copy import copy
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter

from rich.segment import Segment

from hanoi_tui.drawing.palette import ROD, SHADE, Palette, pen
from hanoi_tui.drawing.rows import Row

EIGHTHS = " ▏▎▍▌▋▊▉█"
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # indexed by bits: upper left, upper right, lower left, lower right

_Span = tuple[int, int, str]  # left, right, ink
_Cell = tuple[str, tuple[str, str, bool]]  # glyph; ink, paper, bold
_Text = tuple[int, str, tuple[str, str, bool]]


class Canvas:
    """Rows count up from the bottom. Later shapes cover earlier ones.

    It is kept as three columns, one a peg: the same slices of disk recur on every peg and in
    every frame, so nearly all of them come from a cache.
    """

    def __init__(self, column: int, height: int, palette: Palette) -> None:
        self._column, self._height, self._palette = column, height, palette
        self._halves: list[list[tuple[_Span, ...]]] = [[()] * (2 * height) for _ in range(3)]
        self._texts: list[list[tuple[_Text, ...]]] = [[()] * height for _ in range(3)]
        self._rows: list[Row] = [()] * height
        self._changed = set(range(height))

    def copy(self) -> "Canvas":
        """To draw on, at the cost of only the rows that are then touched."""
        other = copy(self)
        other._rows, other._changed = self.rows()[::-1], set()
        other._halves = [halves[:] for halves in self._halves]
        other._texts = [texts[:] for texts in self._texts]
        return other

    def fill(self, left: int, right: int, bottom: int, top: int, ink: str) -> None:
        width = 8 * self._column
        self._changed.update(range(max(0, bottom // 2), min(self._height, (top + 1) // 2)))
        for index in range(max(0, left // width), min(2, (right - 1) // width) + 1):
            span = ((max(0, left - index * width), min(width, right - index * width), ink),)
            halves = self._halves[index]
            for y in range(max(0, bottom), min(top, len(halves))):
                halves[y] += span

    def write(self, x: int, y: int, text: str, ink: str, paper: str, bold: bool = False) -> None:
        """Write narrow characters at a cell, shifted sideways if they would leave the canvas."""
        if not 0 <= y < self._height:
            return
        self._changed.add(y)
        x = max(0, min(x, 3 * self._column - len(text)))
        while text:
            index, start = divmod(x, self._column)
            piece, text = text[: self._column - start], text[self._column - start :]
            self._texts[index][y] += ((start, piece, (ink, paper, bold)),)
            x += len(piece)

    def rows(self) -> list[Row]:
        """From the top down."""
        width, palette = self._column, self._palette
        (halves_a, halves_b, halves_c), (texts_a, texts_b, texts_c) = self._halves, self._texts
        for y in self._changed:
            self._rows[y] = (
                _slice(width, halves_a[2 * y + 1], halves_a[2 * y], texts_a[y], palette)
                + _slice(width, halves_b[2 * y + 1], halves_b[2 * y], texts_b[y], palette)
                + _slice(width, halves_c[2 * y + 1], halves_c[2 * y], texts_c[y], palette)
            )
        self._changed.clear()
        return self._rows[::-1]


@lru_cache(maxsize=1024)
def _slice(
    width: int,
    upper: tuple[_Span, ...],
    lower: tuple[_Span, ...],
    texts: tuple[_Text, ...],
    palette: Palette,
) -> Row:
    """One row of one column. Only cells with an edge in them need working out one by one."""
    edges = {edge for left, right, _ in upper + lower for edge in (left, right)}
    cuts = sorted({0, width} | {edge // 8 for edge in edges} | {-(-edge // 8) for edge in edges})
    above, below = _inks(upper, width, palette.paper), _inks(lower, width, palette.paper)
    cells: list[_Cell] = []
    for x, end in pairwise(cuts):
        cells += [_cell(above[8 * x : 8 * x + 8], below[8 * x : 8 * x + 8], palette)] * (end - x)
    for x, text, inks in texts:
        cells[x : x + len(text)] = [(glyph, inks) for glyph in text]
    return tuple(
        Segment("".join([glyph for glyph, _ in run]), pen(*inks))
        for inks, run in groupby(cells, itemgetter(1))
    )


def _inks(spans: tuple[_Span, ...], width: int, paper: str) -> list[str]:
    inks = [paper] * (8 * width)
    for left, right, ink in spans:
        inks[left:right] = [ink] * (right - left)
    return inks


def _cell(above: list[str], below: list[str], palette: Palette) -> _Cell:
    """The glyph and two inks that come closest to a cell's eight by two samples."""
    paper, inks = palette.paper, {*above, *below}
    if inks & {SHADE, ROD}:
        if len(inks) == 1:
            return above[0], (palette.faint_ink, paper, False)
        above, below = (
            [paper if ink in (SHADE, ROD) else ink for ink in half] for half in (above, below)
        )
        inks = {*above, *below}
    if inks == {paper}:
        return " ", (palette.ink, paper, False)
    if len(inks) == 1:
        # Ink on its own colour: no seams between rows, and still a shape without colour.
        return "█", (above[0], above[0], False)
    if above == below:
        return EIGHTHS[above.count(above[0])], (above[0], above[-1], False)
    corners = [above[2], above[5], below[2], below[5]]
    if len(set(corners)) > 2:
        corners = [_boldest(above, paper)] * 2 + [_boldest(below, paper)] * 2
    ink = next((corner for corner in corners if corner != paper), palette.ink)
    behind = next((corner for corner in corners if corner != ink), ink)
    glyph = QUADRANTS[sum(1 << bit for bit, corner in enumerate(corners) if corner == ink)]
    return glyph, (ink, behind, False)


def _boldest(half: list[str], paper: str) -> str:
    return half[2] if half[2] != paper else half[5]
