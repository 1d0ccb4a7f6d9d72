"""The dialog in which a running program asks its questions, under what it has printed."""

import re
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from hanoi_tui.playback import key_names
from hanoi_tui.puzzle.wording import cleaned, printable
from hanoi_tui.ui.dialogs import Dialog, Field

_FRAME_ROWS = 8  # of the window, that the output cannot have


class _AnswerField(Field):
    """As on a terminal, each line break in a paste is an Enter."""

    def __init__(self, enter: Callable[[], None]) -> None:
        super().__init__()
        self._enter = enter

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()  # which takes only the first line
        event.stop()
        *lines, rest = re.split(r"\r\n?|\n", event.text)
        for line in lines:
            self.replace(line, *self.selection)
            self._enter()
        self.replace(rest, *self.selection)


class Console(Dialog):
    """It stays until the run ends, so that answers which are typed ahead are kept."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "answer", priority=True),
        Binding("tab", "type_a_tab", priority=True),
        Binding(key_names.END_OF_INPUT.lower(), "end_the_input", priority=True),
    ]
    KEYS = f"Enter answers, {key_names.END_OF_INPUT} ends the input, Esc stops it"

    def __init__(self, answer: Callable[[bytes], None], stop: Callable[[], object]) -> None:
        super().__init__("The program asks")
        self._answer = answer
        self._stop = stop
        self._output = Static(markup=False, id="output")
        self._field = _AnswerField(self.action_answer)

    def contents(self) -> ComposeResult:
        yield self._output
        yield self._field

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def show(self, output: str, is_asking: bool, is_secret: bool) -> None:
        self._field.password = is_secret
        lines = cleaned(output).expandtabs(4).removesuffix("\n").split("\n")
        rows = max(1, self.app.size.height - _FRAME_ROWS)
        self._output.update("\n".join(map(printable, lines[-rows:])))
        box = self.query_one("#box")
        box.border_title = "The program asks" if is_asking else "Running…"
        self.call_after_refresh(box.scroll_end, animate=False)

    def action_type_a_tab(self) -> None:
        """Some terminals send a paste as keys."""
        self._field.insert_text_at_cursor("\t")

    def action_answer(self) -> None:
        self._send("\n")

    def action_end_the_input(self) -> None:
        if self._field.value:
            self._send("")
            self._answer(b"")  # this only ends the unfinished line, for a reader of lines
        self._answer(b"")

    def _send(self, ending: str) -> None:
        self._answer(f"{self._field.value}{ending}".encode(errors="replace"))
        self._field.value = ""

    def action_close(self) -> None:
        self._stop()
