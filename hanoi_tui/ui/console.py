"""The dialog in which a running program asks its questions, under what it has printed."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from hanoi_tui.playback import keys
from hanoi_tui.puzzle.wording import cleaned, printable
from hanoi_tui.ui.dialogs import Dialog, Field

_FRAME_ROWS = 8  # of the window, that the output cannot have


class Console(Dialog):
    """It stays until the run ends, so that answers which are typed ahead are kept."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "answer", priority=True),
        Binding(keys.END_OF_INPUT.lower(), "end_the_input", priority=True),
    ]
    KEYS = f"Enter answers, {keys.END_OF_INPUT} ends the input, Esc stops it"

    def __init__(self, answer: Callable[[bytes], None], stop: Callable[[], object]) -> None:
        super().__init__("The program asks")
        self._answer = answer
        self._stop = stop
        self._output = Static(markup=False, id="output")
        self._field = Field(compact=True, select_on_focus=False)
        self._field.cursor_blink = False

    def contents(self) -> ComposeResult:
        yield self._output
        yield self._field

    def on_mount(self) -> None:
        self.set_focus(self._field)

    def show(self, output: str, is_asking: bool) -> None:
        lines = cleaned(output).expandtabs(4).removesuffix("\n").split("\n")
        rows = max(1, self.app.size.height - _FRAME_ROWS)
        self._output.update("\n".join(map(printable, lines[-rows:])))
        box = self.query_one("#box")
        box.border_title = "The program asks" if is_asking else "Running…"
        self.call_after_refresh(box.scroll_end, animate=False)

    def action_answer(self) -> None:
        self._answer(f"{self._field.value}\n".encode(errors="replace"))
        self._field.value = ""

    def action_end_the_input(self) -> None:
        self._answer(b"")

    def action_close(self) -> None:
        self._stop()
