"""Colouring code with Pygments, for the code pane and the editor."""

import re
from functools import lru_cache

from rich.style import Style
from rich.text import Text

from hanoi_tui.drawing.palette import Palette

_STRING_OR_COMMENT = re.compile(
    r"""
      (?P<quotes> "{3} | '{3} ) (?: \\. | . )*? (?: (?P=quotes) | \Z )
    | (?P<quote> ["'] ) (?: \\. | [^\n] )*? (?: (?P=quote) | (?=\n) | \Z )
    | \# [^\n]*
    """,
    re.VERBOSE | re.DOTALL,
)


def highlighted(source: str, language: str, palette: Palette) -> Text:
    # Imported here, because Pygments is slow to load and the first screen does without it.
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Keyword, Literal, Name, Operator, is_token_subtype

    styles = {
        Comment: palette.quiet,
        Literal: palette.number,
        Name.Function: palette.accent,
        Keyword: palette.keyword,
        Operator.Word: palette.keyword,
    }
    text = Text(source, end="", no_wrap=True)
    for start, kind, word in get_lexer_by_name(language).get_tokens_unprocessed(source + "\n"):
        for family, style in styles.items():
            if is_token_subtype(kind, family):
                ink = Style(color=style.color, bold=style.bold, dim=style.dim)
                text.stylize(ink, start, start + len(word))
    return text


@lru_cache(maxsize=512)
def highlighted_line(line: str, open_quotes: str, palette: Palette) -> Text:
    """One line of Python. Pygments needs several frames for a long file, so it gets only this."""
    lead = f"_={open_quotes}" if open_quotes else ""  # or else it would pass for a docstring
    return highlighted(lead + line, "python", palette)[len(lead) :]


@lru_cache(maxsize=1)
def open_quotes_by_line(source: str) -> dict[int, str]:
    """For each line that begins inside a string, counted from 0, that string's quotes."""
    quotes_by_line = {}
    line = 0
    position = 0
    for found in _STRING_OR_COMMENT.finditer(source):
        if quotes := found["quotes"] or found["quote"]:
            line += source.count("\n", position, found.start())
            position = found.start()
            for offset in range(found[0].count("\n")):
                quotes_by_line[line + offset + 1] = quotes
    return quotes_by_line
