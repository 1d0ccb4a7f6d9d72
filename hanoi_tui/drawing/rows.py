"""Rows of styled text, cut and padded to a width."""

import re
from collections.abc import Iterable
from textwrap import wrap

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

Row = tuple[Segment, ...]
Part = tuple[str, Style]

SYMBOLS = "·─━┃●▶◀▸▹▾→←↑↓✓✗✦…–░"
_PLAINER = str.maketrans(SYMBOLS, "--=|O><+:v><^v*x*~-:")
_is_narrow = re.compile(f"[ -~{SYMBOLS}]*").fullmatch  # far quicker than measuring


def length(parts: Iterable[Part]) -> int:
    return sum(cell_len(text) for text, _ in parts)


def row(width: int, filler: Style, *parts: Part) -> Row:
    """The parts from the left. What does not fit ends in an ellipsis."""
    segments = []
    for text, style in parts:
        size = len(text) if _is_narrow(text) else cell_len(text)
        if size > width:
            if width:
                segments.append(Segment(set_cell_size(text, width - 1) + "…", style))
            return tuple(segments)
        segments.append(Segment(text, style))
        width -= size
    if width:
        segments.append(Segment(" " * width, filler))
    return tuple(segments)


def centred(width: int, filler: Style, *parts: Part) -> Row:
    return row(width, filler, (" " * ((width - length(parts)) // 2), filler), *parts)


def wrapped(text: str, width: int, most_lines: int, at_hyphens: bool = True) -> list[str]:
    """textwrap counts characters, so wide ones get fewer to a line."""
    characters = max(1, width * len(text) // max(1, cell_len(text)))
    return wrap(
        text, characters, max_lines=most_lines, placeholder="…", break_on_hyphens=at_hyphens
    )


def plainer(text: str) -> str:
    """The text with each of our own symbols swapped for an ASCII one of the same width."""
    return text if text.isascii() else text.replace("2·", "2*").translate(_PLAINER)


def in_ascii(segments: Row) -> Row:
    return tuple(Segment(plainer(text), style) for text, style, _ in segments)
