"""The text area that takes the code pane's place. It is loaded on first use."""

import re
from dataclasses import replace
from typing import ClassVar

from rich.style import Style
from textual.binding import Binding, BindingType
from textual.widgets import TextArea
from textual.widgets.text_area import Selection, TextAreaTheme

from hanoi_tui.drawing.layout import Box
from hanoi_tui.drawing.palette import Depth, Palette


class Editor(TextArea, inherit_bindings=False):
    DEFAULT_CSS = "Editor { position: absolute; padding: 0; scrollbar-size: 0 0; }"
    # With priority, a key acts at once, and not after a trip that later letters overtake.
    BINDINGS: ClassVar[list[BindingType]] = [
        *(replace(binding, priority=True) for binding in Binding.make_bindings(TextArea.BINDINGS)),
        Binding("enter", "new_line", priority=True),
        Binding("shift+tab", "outdent", priority=True),
    ]

    def __init__(self, text: str) -> None:
        super().__init__(
            text,
            language="python",
            soft_wrap=False,
            tab_behavior="indent",
            show_line_numbers=True,
            compact=True,
        )
        self.cursor_blink = False
        self._placed: tuple[Box, Palette] | None = None

    def place(self, box: Box, palette: Palette) -> None:
        """Under the title of the code pane, and in its colours."""
        if self._placed != (box, palette):
            self._placed = box, palette
            self.styles.offset = box.x, box.y + 1
            self.styles.width, self.styles.height = box.width, box.height - 1
            self.register_theme(theme := _theme_of(palette))
            self.theme = theme.name

    def _indentation(self, row: int) -> str:
        line = self.document[row]
        return line[: len(line) - len(line.lstrip())]

    def go_to(self, line: int, column: int | None = None) -> None:
        row = max(0, min(line, self.document.line_count) - 1)
        self.move_cursor((row, len(self._indentation(row)) if column is None else column))
        self.call_after_refresh(self._show_what_comes_before)

    def _show_what_comes_before(self) -> None:
        top = max(0, self.cursor_location[0] - self.size.height * 3 // 4)
        self.scroll_to(0, top, animate=False, immediate=True, force=True)
        self.scroll_cursor_visible()

    def become(self, text: str) -> None:
        """As one edit, which can be undone."""
        row, _ = self.cursor_location
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end)
        self.go_to(row + 1)

    def action_new_line(self) -> None:
        if self._is_a_stray_else(self.cursor_location[0]):
            self.action_outdent()
        start, end = sorted(self.selection)
        before = self.document[start[0]][: start[1]]
        indentation = self._indentation(start[0])[: start[1]]
        if before.partition("#")[0].rstrip().endswith(":"):
            indentation += "\t" if "\t" in indentation else " " * self.indent_width
        elif before.split()[:1] == ["return"]:
            indentation = indentation.removesuffix(" " * self.indent_width)
        self.move_cursor(self.replace(f"\n{indentation}", start, end).end_location)

    def _is_a_stray_else(self, row: int) -> bool:
        """Automatic indentation leaves `else` inside the block that it is meant to follow."""
        depth = len(self._indentation(row))
        rows = (y for y in reversed(range(row)) if self.document[y].strip())
        above = next((self.document[y] for y in rows if len(self._indentation(y)) <= depth), "")
        opener = re.match(rf"\s{{{depth}}}(if|elif|for|while|try|except)\b", above)
        return bool(re.match(r"\s+(else|elif)\b.*:", self.document[row])) and not opener

    def action_delete_left(self) -> None:
        row, column = self.cursor_location
        if self.selection.is_empty and column and not self.document[row][:column].strip(" "):
            self.delete((row, (column - 1) // self.indent_width * self.indent_width), (row, column))
        else:
            super().action_delete_left()

    def action_outdent(self) -> None:
        row, _ = self.cursor_location
        self.delete((row, 0), (row, min(self.indent_width, len(self._indentation(row)))))

    def move_line(self, rows: int) -> None:
        row, column = self.cursor_location
        if 0 <= (top := min(row, row + rows)) < self.document.line_count - 1:
            upper, lower = self.document[top], self.document[top + 1]
            self.history.checkpoint()
            self.replace(f"{lower}\n{upper}", (top, 0), (top + 1, len(lower)))
            self.selection = Selection.cursor((row + rows, column))


def _theme_of(palette: Palette) -> TextAreaTheme:
    kinds = {
        "comment": palette.quiet,
        "string number float boolean constant.builtin": palette.number,
        "function method": palette.accent,
        "keyword keyword.function keyword.return keyword.operator conditional repeat include "
        "exception": palette.keyword,
    }
    band = palette.current if palette.depth is Depth.MANY else palette.text
    return TextAreaTheme(
        f"hanoi-{id(palette)}",
        base_style=palette.text,
        gutter_style=palette.quiet,
        cursor_style=palette.text + Style(reverse=True),
        cursor_line_style=Style(bgcolor=band.bgcolor),
        cursor_line_gutter_style=palette.chip,
        bracket_matching_style=Style(underline=True),
        selection_style=palette.chip,
        syntax_styles={
            kind: Style(color=style.color, bold=style.bold)
            for names, style in kinds.items()
            for kind in names.split()
        },
    )
