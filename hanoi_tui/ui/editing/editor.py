"""The text area that shows a draft in the code pane's place. It is loaded on first use."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, NoColor
from textual.geometry import Size
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult, Selection, TextAreaTheme

from hanoi_tui.drawing.highlighting import highlighted_line, open_quotes_by_line
from hanoi_tui.drawing.layout import NOWHERE, Box
from hanoi_tui.drawing.palette import Depth, Palette
from hanoi_tui.programs.feedback.errors import BLANK
from hanoi_tui.ui.editing import indentation

# TextArea breaks lines at these, and Python does not. Inside it they are swapped for the
# code points that Unicode keeps for a program's internal use.
_NO_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_STAND_INS = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6\ufdd7"
_INWARDS = str.maketrans(_NO_LINE_ENDS, _STAND_INS)
_OUTWARDS = str.maketrans(_STAND_INS, _NO_LINE_ENDS)
_BLANKS = re.compile(rf"(?<=[(, ]){BLANK}(?=[,):]|$)")
_UNSHOWABLE = re.compile(f"[\0-\b\x0e-\x1f\x7f-\x9f{_STAND_INS}]")


class Editor(TextArea, inherit_bindings=False):
    # A scrollbar that comes and goes crashes TextArea's undo, so it is always there, unseen.
    DEFAULT_CSS = """
    Editor {
        position: absolute; height: 0; padding: 0; overflow: scroll scroll; scrollbar-size: 0 0;
    }
    """
    # With priority, a key acts at once, and not after a trip that later letters overtake.
    BINDINGS: ClassVar[list[BindingType]] = [
        *(replace(binding, priority=True) for binding in Binding.make_bindings(TextArea.BINDINGS)),
        Binding("enter", "new_line", priority=True),
        Binding("tab", "indent", priority=True),
        Binding("shift+tab", "outdent", priority=True),
    ]

    def __init__(self, on_edit: Callable[[str], None], palette: Palette) -> None:
        super().__init__(
            soft_wrap=False, show_line_numbers=True, compact=True, max_checkpoints=sys.maxsize
        )
        self.cursor_blink = False
        self._report_edit = on_edit
        self._box = NOWHERE
        self._palette = palette

    # The text, on its way in and out

    @property
    def content(self) -> str:
        return self.text.translate(_OUTWARDS)

    def load(self, text: str) -> None:
        self.load_text(text.translate(_INWARDS))

    def edit(self, edit: Edit) -> EditResult:
        edit.text = re.sub(r"\r\n?", "\n", edit.text).translate(_INWARDS)
        result = super().edit(edit)
        self._report_edit(self.content)
        return result

    def on_paste(self, event: events.Paste) -> None:
        """Lines that bring their own indentation replace that before the cursor."""
        row, column = self.cursor_location
        own = indentation.indentation_of(event.text) and event.text.splitlines()[1:]
        if own and self.selection.is_empty and self.document[row][:column].isspace():
            self.selection = Selection((row, 0), (row, column))

    def undo(self) -> None:
        super().undo()
        self._report_edit(self.content)

    def redo(self) -> None:
        super().redo()
        self._report_edit(self.content)

    def become(self, text: str) -> None:
        """Replace the whole text in one edit, which can be undone."""
        row, _ = self.cursor_location
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end, maintain_selection_offset=False)
        self.go_to(row + 1)

    # Its look

    def get_line(self, line_index: int) -> Text:
        line = _UNSHOWABLE.sub("·", self.document[line_index])
        quotes = open_quotes_by_line(self.text).get(line_index, "")
        return highlighted_line(line, quotes, self._palette).copy()  # the cursor is drawn on it

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's own would turn the terminal's background into black."""
        return [NoColor()] if self.app.no_color else []

    def place(self, box: Box, palette: Palette) -> None:
        """Under the title of the code pane, and in its colours."""
        if (self._box, self._palette) != (box, palette):
            self._box = box
            self._palette = palette
            self.styles.offset = box.x, box.y + 1
            self.styles.width, self.styles.height = self.content_size
            self.register_theme(theme := _theme_of(palette))
            self.theme = theme.name
            self.call_after_refresh(self.scroll_cursor_visible)

    @property
    def content_size(self) -> Size:
        """Keys that are typed ahead need the length of a page before Textual has laid it out."""
        return Size(self._box.width, max(0, self._box.height - 1))

    def go_to(self, line: int, column: int | None = None) -> None:
        row = max(0, min(line, self.document.line_count) - 1)
        if column is None:
            column = len(indentation.indentation_of(self.document[row]))
        self.move_cursor((row, column))
        if BLANK in self.document[row]:
            self.select_a_blank()
        self.call_after_refresh(self._show_what_comes_before)

    def select_a_blank(self) -> bool:
        """The next of an exercise's blanks, if it has any, so that typing replaces it."""
        lines = enumerate(self.document.lines)
        blanks = [(row, at.start()) for row, line in lines for at in _BLANKS.finditer(line)]
        later = [blank for blank in blanks if blank >= max(self.selection)]
        for row, column in [*later, *blanks][:1]:
            self.selection = Selection((row, column), (row, column + len(BLANK)))
        return bool(blanks)

    def _show_what_comes_before(self) -> None:
        top = max(0, self.cursor_location[0] - self.size.height * 3 // 4)
        self.scroll_to(0, top, animate=False, immediate=True, force=True)
        self.scroll_cursor_visible()

    # Keys

    @property
    def _step(self) -> str:
        return indentation.step_of(self.document.lines)

    def action_new_line(self) -> None:
        if self.selected_text == BLANK:  # Enter has been turning pages, and must not wipe a blank
            return
        row, _ = self.cursor_location
        lines = self.document.lines
        if self.selection.is_empty and indentation.is_a_stray_else(lines[row], lines[:row]):
            self.action_outdent()
        row, column = min(self.selection)
        self._type("\n" + indentation.next_indentation(self.document[row][:column], self._step))

    def _type(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)

    def action_delete_left(self) -> None:
        row, column = self.cursor_location
        if self.selection.is_empty and column and not self.document[row][:column].strip(" "):
            width = len(self._step.expandtabs(4))
            self.delete((row, (column - 1) // width * width), (row, column))
        else:
            super().action_delete_left()

    def action_indent(self) -> None:
        if self.select_a_blank():
            return
        step = self._step
        _, column = self.cursor_location
        if self.selection.is_empty:
            self._type(step[column % len(step) :])
        else:
            self._change_lines(lambda line: step + line if line.strip() else line)

    def action_outdent(self) -> None:
        step = self._step
        self._change_lines(lambda line: indentation.outdented(line, step))

    def _selected_rows(self) -> range:
        """A selection that ends at the very start of a line leaves that line out."""
        (top, _), (bottom, column) = sorted(self.selection)
        return range(top, bottom if bottom > top and column == 0 else bottom + 1)

    def _rewrite(self, rows: range, lines: list[str]) -> None:
        self.history.checkpoint()
        end = rows[-1], len(self.document[rows[-1]])
        self.replace("\n".join(lines), (rows.start, 0), end, maintain_selection_offset=False)

    def _change_lines(self, change: Callable[[str], str]) -> None:
        """Change each selected line. The selection stays on the same text."""
        rows = self._selected_rows()
        ends = []
        for row, column in self.selection:
            line = self.document[row]
            shift = len(change(line)) - len(line) if row in rows and column else 0
            ends.append((row, max(0, column + shift)))
        self._rewrite(rows, [change(self.document[row]) for row in rows])
        self.selection = Selection(*ends)

    def move_lines(self, direction: int) -> None:
        rows = self._selected_rows()
        selection = self.selection
        lines = [self.document[row] for row in rows]
        if direction < 0 and rows.start > 0:
            self._rewrite(range(rows.start - 1, rows.stop), [*lines, self.document[rows.start - 1]])
        elif direction > 0 and rows.stop < self.document.line_count:
            self._rewrite(range(rows.start, rows.stop + 1), [self.document[rows.stop], *lines])
        else:
            return
        moved = ((row + direction, column) for row, column in selection)
        self.selection = Selection(*map(self.clamp_visitable, moved))


def _theme_of(palette: Palette) -> TextAreaTheme:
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
    )
