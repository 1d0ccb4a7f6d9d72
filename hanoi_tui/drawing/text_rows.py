"""Rows of styled text, cut and padded to a width. Rich does all the measuring."""

import re
from collections.abc import Iterable
from functools import cache
from io import StringIO

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from hanoi_tui.puzzle.wording import printable

Row = tuple[Segment, ...]
Part = tuple[str, Style]

SYMBOLS = "·─━┃●•◆╱╲▶◀▷▼→←↑↓✓✗…–░▁▲│╭╮╰╯┬┴┼├┤"
_PLAINER = str.maketrans(SYMBOLS, "--=|Oo@/\\><:v><^v*x~-:_^|+++++++++")
_CODE = re.compile(r"[(\[]?`[^`]*`[^\s`]*")  # with the punctuation around it
_GLUE = "\ufdd0"  # as wide as a space, and kept by Unicode for a program's internal use
_ITEM = re.compile(r"[^ ,]+,? *|[ ,] *")


def length(parts: Iterable[Part]) -> int:
    return sum(cell_len(text) for text, _ in parts)


def row(width: int, filler: Style, *parts: Part) -> Row:
    """A row of this width, with the parts from the left. What does not fit ends in an ellipsis.

    Nothing in it can act on a terminal, whatever text a program has put into the parts.
    """
    segments = []
    for raw, style in parts:
        text = printable(raw)
        if (size := cell_len(text)) > width:
            if width > 0:
                segments.append(Segment(set_cell_size(text, width - 1) + "…", style))
            return tuple(segments)
        segments.append(Segment(text, style))
        width -= size
    if width > 0:
        segments.append(Segment(" " * width, filler))
    return tuple(segments)


def fitted(segments: Row, width: int, filler: Style) -> Row:
    """Cut or padded to this width, so that no pane can push its neighbour aside."""
    return tuple(Segment.adjust_line_length(list(segments), width, filler))


def centred(width: int, filler: Style, *parts: Part) -> Row:
    return row(width, filler, (" " * ((width - length(parts)) // 2), filler), *parts)


def overlaid(under: Row, x: int, part: Part) -> Row:
    """The row with some text written over it, shifted sideways if it would not fit."""
    width = Segment.get_line_length(list(under))
    size = min(width, cell_len(part[0]))
    x = max(0, min(x, width - size))
    left, _, right, *_ = *Segment.divide(under, [x, x + size, width]), []
    return *left, *row(size, part[1], part), *right


@cache
def console() -> Console:
    return Console(file=StringIO())


def wrapped(text: str, width: int, most_lines: int) -> list[str]:
    """Code between backticks stays on one line, if it fits one."""
    if cell_len(text) <= width:
        return [text]

    def as_one_word(code: re.Match[str]) -> str:
        return code[0].replace(" ", _GLUE) if cell_len(code[0]) <= width else code[0]

    glued = Text(text if text.count("`") % 2 else _CODE.sub(as_one_word, text))
    pieces = glued.wrap(console(), max(2, width))
    lines = [piece.plain.replace(_GLUE, " ").rstrip() for piece in pieces]
    return [*lines[: most_lines - 1], " ".join(lines[most_lines - 1 :])][: len(lines)]


def between_items(text: str, width: int) -> list[str]:
    """The text wrapped after commas and spaces. Only an item wider than a line is split."""
    if cell_len(text) <= width:
        return [text]
    lines = [""]
    for item in _ITEM.findall(text):
        if cell_len(lines[-1] + item.rstrip()) <= width:
            lines[-1] += item
        else:
            lines += chop_cells(item, max(2, width))
    return [line.rstrip() for line in lines if line.strip()] or [""]


def cut_between_items(text: str, width: int) -> str:
    """The text, with an ellipsis in place of the items that do not fit."""
    if cell_len(text) <= width:
        return text
    start = between_items(text, width - 2)[0]
    is_whole = start.endswith(",") or f"{text} ".startswith(f"{start} ")
    return f"{start} …" if is_whole else f"{start}…"


def plainer(text: str) -> str:
    """The text with each of our own symbols swapped for an ASCII one of the same width."""
    return text if text.isascii() else text.translate(_PLAINER)


def in_ascii(segments: Row) -> Row:
    return tuple(Segment(plainer(text), style) for text, style, _ in segments)
