"""A rectangle of cells on which a stage writes anywhere. What falls outside it is dropped."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, split_graphemes
from rich.segment import Segment
from rich.style import Style

from hanoi_tui.drawing.palette import Depth, Palette, pen
from hanoi_tui.drawing.text_rows import Part, Row
from hanoi_tui.puzzle.wording import printable

CHANGED = "•"  # stands before whatever has just changed


class Name(NamedTuple):
    """A variable, in the call that has it."""

    text: str
    depth: int


class Paper:
    def __init__(self, width: int, height: int, palette: Palette) -> None:
        self.width = width
        self.height = height
        self.palette = palette
        self.notes: list[str] = []  # for the title
        self._glyphs = [[" "] * width for _ in range(height)]
        self._styles: list[list[Style | None]] = [[None] * width for _ in range(height)]

    def write(self, x: int, y: int, *parts: Part) -> None:
        if not 0 <= y < self.height:
            return
        for text, style in parts:
            glyphs = _glyphs_of(printable(text))
            left = max(0, x)
            right = min(self.width, x + len(glyphs))
            if left < right:
                shown = glyphs[left - x : right - x]
                if len(shown) < len(glyphs) and "" in glyphs:  # half a wide letter cannot be shown
                    shown = "…" * len(shown)
                self._split(left, y)
                self._split(right, y)
                self._glyphs[y][left:right] = shown
                self._styles[y][left:right] = [style] * (right - left)
            x += len(glyphs)

    def _split(self, x: int, y: int) -> None:
        """A wide letter goes whole, if half of it is to be written over."""
        if 0 < x < self.width and not self._glyphs[y][x]:
            self._glyphs[y][x - 1 : x + 1] = "……"

    def is_free(self, x: int, y: int, width: int) -> bool:
        is_inside = x >= 0 and x + width <= self.width and 0 <= y < self.height
        return is_inside and self._styles[y][x : x + width].count(None) == width

    def rule(self, x: int, y: int, glyphs: str) -> None:
        """Lines pass behind whatever has been written."""
        for at, glyph in enumerate(glyphs if 0 <= y < self.height else "", x):
            if 0 <= at < self.width and self._styles[y][at] is None:
                self._glyphs[y][at] = glyph
                self._styles[y][at] = self.palette.quiet

    def box(self, x: int, y: int, text: str, style: Style, is_tall: bool) -> None:
        """A tall one reaches half a row up and down, where there are the colours for that."""
        self.write(x, y, (text, style))
        palette = self.palette
        if is_tall and style.bgcolor and palette.depth is Depth.MANY and not palette.ascii_only:
            edge = pen(style.bgcolor.name, palette.paper)
            self.write(x, y - 1, ("▄" * cell_len(text), edge))
            self.write(x, y + 1, ("▀" * cell_len(text), edge))

    def names(self, names: Sequence[Name], separator: str = ", ") -> list[Part]:
        """Each in the colour of the call that has it."""
        parts: list[Part] = []
        for name in names:
            parts += [(separator, self.palette.quiet)] if parts else []
            parts.append((name.text, self.palette.call_name(name.depth)))
        return parts

    def padded(self, text: str, width: int, has_changed: bool) -> str:
        """In the middle of so many cells, with the mark of a change in the first."""
        spare = max(0, width - cell_len(text))
        left = " " * ((spare + 1) // 2 if spare < 2 else spare // 2)
        if has_changed and left:
            left = CHANGED + left[1:]
            self.note(f"a change is marked {CHANGED}")
        return left + text + " " * (spare - len(left))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def rows(self) -> list[Row]:
        return list(map(self._row, self._glyphs, self._styles))

    def _row(self, glyphs: list[str], styles: list[Style | None]) -> Row:
        segments = []
        x = 0
        for _, run in groupby(map(id, styles)):
            end = x + len(list(run))
            segments.append(Segment("".join(glyphs[x:end]), styles[x] or self.palette.text))
            x = end
        return tuple(segments)


def _glyphs_of(text: str) -> Sequence[str]:
    """One for each cell. The second half of a wide letter is an empty string."""
    if text.isascii() or all(cell_len(letter) == 1 for letter in set(text)):
        return text
    glyphs = []
    for start, end, size in split_graphemes(text)[0]:
        glyphs += [text[start:end], *[""] * (size - 1)] if size else []
    return glyphs


def window(length: int, room: int, focus: int) -> range:
    """As many places as fit, around the focus. It moves in leaps, so as to keep still."""
    if length <= room:
        return range(length)
    leap = max(1, room // 2)
    start = focus // leap * leap - (room - leap) // 2
    start = max(0, min(start, length - room))
    return range(start, start + room)
