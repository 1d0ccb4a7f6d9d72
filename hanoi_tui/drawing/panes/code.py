"""The code being followed, with the current line and the lines where outer calls wait."""

from functools import lru_cache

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


def wants(player: Player, view: View) -> Wants:
    text, _ = _source(player, view)
    widest, lines = _extent(text)
    return Wants(45, min(80, _GUTTER + widest), lines)


def _source(player: Player, view: View) -> tuple[str, str]:
    """The text and its language. gather() is left out while nothing can call it."""
    opened = player.game.opened
    if opened.source and player.part is opened:
        return opened.source, "python"
    text = LISTINGS[view.language]
    if player.game.is_textbook:
        text = "\n".join(text.split("\n")[: GATHER - 1])
    return text.rstrip(), view.language


@lru_cache(maxsize=8)
def _extent(text: str) -> tuple[int, int]:
    lines = text.split("\n")
    return max(map(len, lines)), len(lines)


def draw(frame: Frame) -> list[Line]:
    moment = frame.player.moment
    if not frame.player.part.has_calls:
        return frame.note("No code is being followed.")
    waiting = frozenset(() if frame.player.quiz else (call.site for call in moment.stack[1:]))
    top = moment.stack[-1].line if moment.stack else moment.call.line if moment.call else 1
    text, language = _source(frame.player, frame.view)
    size = frame.width, frame.height
    return _window(text, language, top, moment.line, waiting, size, frame.palette)


@lru_cache(maxsize=32)
def _window(
    text: str,
    language: str,
    top: int,
    current: int,
    waiting: frozenset[int],
    size: tuple[int, int],
    palette: Palette,
) -> list[Line]:
    """From the head of the current function, or as near to it as keeps the current line in view."""
    width, height = size
    gutter = max(_GUTTER, len(str(_extent(text)[1])) + 2)
    rows = _wrapped(text, language, width - gutter, palette)
    starts = {number: index for index, (number, _) in reversed(list(enumerate(rows)))}
    first = min(starts.get(top, 0), max(0, len(rows) - height))
    if current in starts:
        first = max(min(first, starts[current]), starts.get(current + 1, len(rows)) - height)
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
def _wrapped(text: str, language: str, width: int, palette: Palette) -> list[tuple[int, Row]]:
    """Highlighted rows with their line numbers. A long line goes on after a space."""
    rows: list[tuple[int, Row]] = []
    for number, segments in enumerate(
        Segment.split_lines(_highlighted(text, language, palette)), 1
    ):
        line: list[Segment] = []
        used = 0
        for segment in segments:
            if used + segment.cell_length > width and used > width // 2:
                spaces = [index for index, part in enumerate(line) if part.text.isspace()]
                cut = spaces[-1] if spaces and spaces[-1] > 1 else len(line)
                rows.append((number, tuple(line[:cut])))
                line = [Segment(" " * 10), *line[cut:]]
                used = Segment.get_line_length(line)
            line.append(segment)
            used += segment.cell_length
        rows.append((number, tuple(line)))
    return rows


def _highlighted(text: str, language: str, palette: Palette) -> list[Segment]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Token, is_token_subtype

    styles = {
        Token.Keyword: palette.keyword,
        Token.Operator.Word: palette.keyword,
        Token.Name.Function: palette.accent,
        Token.Literal: palette.number,
        Token.Comment: palette.quiet,
    }
    lexer = get_lexer_by_name(language, stripnl=False, tabsize=4)
    return [
        Segment(
            "\n".join(map(printable, word.split("\n"))),
            next(
                (style for kind, style in styles.items() if is_token_subtype(token, kind)),
                palette.text,
            ),
        )
        for token, word in lexer.get_tokens(text)
    ]
