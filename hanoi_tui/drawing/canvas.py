"""Stripes placed in eighths of a cell across and half cells up, turned into block glyphs."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment

from hanoi_tui.drawing.palette import ROD, SHADE, Palette, Writing, pen
from hanoi_tui.drawing.text_rows import Row

EIGHTHS = " ▏▎▍▌▋▊▉█"
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # indexed by bits: upper left, upper right, lower left, lower right


@dataclass(frozen=True, eq=False)
class Stripe:
    """An ink for each eighth. Stripes come from caches, so they compare by identity."""

    offset: int  # into its first cell
    inks: tuple[str, ...]


class _Fill(NamedTuple):
    stripe: Stripe
    lower: bool
    upper: bool


class _Text(NamedTuple):
    words: str
    writing: Writing


_Mark = tuple[int, int, _Fill | _Text]  # its first cell, the cell after its last, and what it is


class Canvas:
    """Rows count up from the bottom. Later stripes cover earlier ones, and text covers all."""

    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self._width = width
        self._palette = palette
        self._marks: list[tuple[_Mark, ...]] = [()] * height
        self._rows: list[Row] = [()] * height
        self._changed = set(range(height))

    def copy(self) -> "Canvas":
        """A copy to draw on. Only the rows that are then touched have to be worked out again."""
        other = Canvas(self._width, 0, self._palette)
        other._rows = self.rows()[::-1]
        other._marks = self._marks[:]
        return other

    def fill(self, left: int, right: int, bottom: int, top: int, ink: str) -> None:
        self.lay(left // 8, _plain(left % 8, right - left, ink), bottom, top)

    def lay(self, x: int, stripe: Stripe, bottom: int, top: int) -> None:
        end = x + (stripe.offset + len(stripe.inks) + 7) // 8
        for y in range(bottom // 2, (top + 1) // 2):
            self._add(y, (x, end, _Fill(stripe, 2 * y >= bottom, 2 * y + 1 < top)))

    def write(self, x: int, y: int, words: str, writing: Writing) -> None:
        """Write narrow characters at a cell, shifted sideways if they would leave the canvas."""
        x = max(0, min(x, self._width - len(words)))
        self._add(y, (x, x + len(words), _Text(words, writing)))

    def _add(self, y: int, mark: _Mark) -> None:
        if 0 <= y < len(self._marks):
            self._marks[y] += (mark,)
            self._changed.add(y)

    def rows(self) -> list[Row]:
        """The finished rows, from the top down."""
        for y in self._changed:
            self._rows[y] = _row(self._marks[y], self._width, self._palette)
        self._changed.clear()
        return self._rows[::-1]


@lru_cache(maxsize=64)
def _plain(offset: int, width: int, ink: str) -> Stripe:
    return Stripe(offset, (ink,) * width)


@lru_cache(maxsize=512)
def _row(marks: tuple[_Mark, ...], width: int, palette: Palette) -> Row:
    """Draw one row.

    Marks that overlap form a cluster. It looks the same wherever it lies, so it can be cached.
    """
    spans: list[list[int]] = []
    for start, end, _ in sorted(marks, key=itemgetter(0)):
        if spans and start < spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], end)
        else:
            spans.append([start, end])
    row: Row = ()
    done = 0
    for start, end in spans:
        cluster = tuple([(x - start, what) for x, _, what in marks if start <= x < end])
        row += _cluster((), start - done, palette) + _cluster(cluster, end - start, palette)
        done = end
    return row + _cluster((), width - done, palette)


@lru_cache(maxsize=2048)
def _cluster(marks: tuple[tuple[int, _Fill | _Text], ...], width: int, palette: Palette) -> Row:
    above = [palette.paper] * (8 * width)
    below = [palette.paper] * (8 * width)
    for x, what in marks:
        if isinstance(what, _Fill):
            left = 8 * x + what.stripe.offset
            inks = what.stripe.inks
            if what.upper:
                above[left : left + len(inks)] = inks
            if what.lower:
                below[left : left + len(inks)] = inks
    cells = [_cell(above[x : x + 8], below[x : x + 8], palette) for x in range(0, 8 * width, 8)]
    for x, what in marks:
        if isinstance(what, _Text):
            cells[x : x + len(what.words)] = [(glyph, what.writing) for glyph in what.words]
    return tuple(
        Segment("".join([glyph for glyph, _ in run]), pen(*writing))
        for writing, run in groupby(cells, itemgetter(1))
    )


def _cell(above: list[str], below: list[str], palette: Palette) -> tuple[str, Writing]:
    """The glyph and two inks that come closest to a cell's eight by two samples."""
    paper = palette.paper
    inks = {*above, *below}
    if inks & {SHADE, ROD}:
        if len(inks) == 1:
            ink = palette.wood if above[0] == ROD and palette.wood != ROD else palette.faint_ink
            return above[0], (ink, paper, False)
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
