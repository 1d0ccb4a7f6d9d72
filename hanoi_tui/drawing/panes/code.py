"""The code being followed, with the current line and the lines where outer calls wait."""

import re
from functools import lru_cache
from itertools import pairwise
from keyword import kwlist

from rich.segment import Segment
from rich.style import Style

from hanoi_tui.drawing.layout import Wants
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.rows import Row, row
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.listings import LISTINGS
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.recursion import GATHER
from hanoi_tui.puzzle.wording import printable

_GUTTER = 4
_KEYWORDS = "|".join([*kwlist, "function", "const", "static", "void", "char", "int(?= )"])
# Enough for all four languages. Building a Pygments lexer would add a sixth to the start-up time.
_TOKEN = (
    r"(?P<comment>#.*)"
    r"""|(?P<literal>(?P<long>"{3}|'{3})[\s\S]*?(?P=long)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d+)"""
    r"|(?P<name>(?:(?<=def )|(?<=void )|(?<=function ))\w+)"
    rf"|(?P<keyword>(?:{_KEYWORDS})\b)"
    r"|\w+| +|[\s\S]"
)


def wants(player: Player, view: View) -> Wants:
    text = _source(player, view)
    widest, lines = _extent(text)
    return Wants(45, min(80, _GUTTER + widest), lines)


def _source(player: Player, view: View) -> str:
    """gather() is left out while nothing can call it."""
    opened = player.game.opened
    if opened.source and player.part is opened:
        return opened.source
    text = LISTINGS[view.language]
    if player.game.is_textbook:
        text = "\n".join(text.split("\n")[: GATHER - 1])
    return text.rstrip()


@lru_cache(maxsize=8)
def _extent(text: str) -> tuple[int, int]:
    lines = text.split("\n")
    return max(map(len, lines)), len(lines)


def draw(frame: Frame) -> list[Line]:
    moment = frame.player.moment
    if not frame.player.game.parts[-1].has_calls and not frame.player.game.opened.has_calls:
        return frame.note("No code is being followed.")
    waiting = frozenset(() if frame.player.quiz else (call.site for call in moment.stack[1:]))
    top = moment.stack[-1].line if moment.stack else moment.call.line if moment.call else 1
    own = waiting & {callee.site for caller, callee in pairwise(moment.stack) if caller.line == top}
    lowest = max(line for line in [moment.line, *own] if line < moment.line + frame.height - 1)
    text = _source(frame.player, frame.view)
    size = frame.width, frame.height
    return _window(text, range(top, lowest + 1), moment.line, waiting, size, frame.palette)


@lru_cache(maxsize=32)
def _window(
    text: str,
    wanted: range,
    current: int,
    waiting: frozenset[int],
    size: tuple[int, int],
    palette: Palette,
) -> list[Line]:
    """From the head of the current function, or as near to it as keeps the marked lines in view."""
    width, height = size
    gutter = max(_GUTTER, len(str(_extent(text)[1])) + 2)
    rows = _wrapped(text, width - gutter, palette)
    starts = {number: index for index, (number, _) in reversed(list(enumerate(rows)))}
    first = min(starts.get(wanted.start, 0), max(0, len(rows) - height))
    if current in starts:
        first = min(starts[current], max(first, starts.get(wanted.stop, len(rows)) - height))
    lines = []
    for index, (number, segments) in enumerate(rows[first : first + height], first):
        mark = "▶" if number == current else "▹" if number in waiting else " "
        label = f"{mark}{number:>{gutter - 2}} " if starts[number] == index else " " * gutter
        style = palette.accent if mark != " " else palette.faint
        parts = [(label, style), *((text, style or palette.text) for text, style, _ in segments)]
        filler = palette.text
        if number == current:
            filler = palette.current
            parts = [(text, style + Style(bgcolor=filler.bgcolor)) for text, style in parts]
        lines.append(Line(row(width, filler, *parts)))
    return lines


@lru_cache(maxsize=4)
def _wrapped(text: str, width: int, palette: Palette) -> list[tuple[int, Row]]:
    """Highlighted rows with their line numbers. A long line goes on after a comma."""
    if _extent(text)[0] > width and not re.search(r"(?m)^  \S", text):
        text = re.sub(r"(?m)^( +)\1", r"\1", text)  # half the indentation saves most wrapping
    rows: list[tuple[int, Row]] = []
    for number, segments in enumerate(Segment.split_lines(_highlighted(text, palette)), 1):
        line: list[Segment] = []
        used = 0
        for segment in segments:
            if used + segment.cell_length > width and used > width // 2:
                commas = (index + 1 for index, part in enumerate(line) if part.text == ",")
                cut = max(commas, default=len(line))
                rows.append((number, tuple(line[:cut])))
                line = [Segment(" " * 8), *line[cut:]]
                used = Segment.get_line_length(line)
            line.append(segment)
            used += segment.cell_length
        rows.append((number, tuple(line)))
    return rows


def _highlighted(text: str, palette: Palette) -> list[Segment]:
    styles = {
        "comment": palette.quiet,
        "literal": palette.number,
        "name": palette.accent,
        "keyword": palette.keyword,
    }
    return [
        Segment(
            "\n".join(map(printable, word.split("\n"))),
            styles.get(token.lastgroup or "", palette.text),
        )
        for token in re.finditer(_TOKEN, text.expandtabs(4))
        for word in re.findall(r"[^ ]+| +", token[0])
    ]
