"""Textual's themes as palettes."""

from dataclasses import replace

from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from hanoi_tui.drawing.palette import BLANK, PLAIN, Colours, Depth, Palette
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import quoted

_SHORT_NAMES = {"dark": "textual-dark", "light": "textual-light"}
_WHITE = replace(
    BUILTIN_THEMES["textual-light"],
    background="#ffffff",
    foreground="#1f1f1f",
    surface="#ffffff",
    panel="#e9edf2",
)
_THEMES = BUILTIN_THEMES | {_WHITE.name: _WHITE}


def find_theme(name: str) -> Theme:
    full_name = _SHORT_NAMES.get(name.lower(), name.lower())
    if full_name not in BUILTIN_THEMES:
        names = ", ".join([*_SHORT_NAMES, *sorted(BUILTIN_THEMES)])
        raise BadInput(f"the theme must be one of {names}; not {quoted(name)}")
    return _THEMES[full_name]


def palette_of(
    theme: Theme,
    depth: Depth = Depth.MANY,
    ascii_only: bool = False,
    highlights: bool = True,
    shaded: bool = True,
) -> Palette:
    if theme.ansi:
        depth = Depth.SIXTEEN if depth is Depth.MANY else depth
        return Palette(Colours(BLANK, PLAIN, PLAIN, theme.dark), depth, ascii_only, highlights)
    paper = Color.parse(theme.background or ("#121212" if theme.dark else "#efefef"))
    ink = Color.parse(theme.foreground) if theme.foreground else paper.inverse
    colours = Colours(paper.hex6, ink.hex6, Color.parse(theme.primary).hex6, theme.dark)
    return Palette(colours, depth, ascii_only, highlights, shaded)
