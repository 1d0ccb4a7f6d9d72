"""Dialogs over the main screen."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from hanoi_tui.drawing.rows import plainer
from hanoi_tui.drawing.view import PANES
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.ui.commands import GROUPS


class Dialog(ModalScreen[None]):
    CSS_PATH = "dialogs.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", priority=True)]
    KEYS = "Esc closes"

    def __init__(self, title: str, ascii_only: bool) -> None:
        super().__init__(classes="ascii" if ascii_only else "")
        self._title, self._ascii_only = title, ascii_only

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="box") as box:
            box.border_title, box.border_subtitle = self._title, self.KEYS
            yield from self.contents()

    def contents(self) -> ComposeResult:
        yield from ()

    def plain(self, text: str) -> str:
        return plainer(text) if self._ascii_only else text

    def action_close(self) -> None:
        self.dismiss()


class Prompt(Dialog):
    """Asks for one value. `accept` uses it, or raises BadInput, which is shown in place."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", priority=True),
        Binding("backspace", "erase", priority=True),
    ]
    KEYS = "Enter accepts, Esc cancels"

    def __init__(
        self, title: str, hint: str, accept: Callable[[str], None], ascii_only: bool
    ) -> None:
        super().__init__(title, ascii_only)
        self._accept = accept
        self._input = Input(compact=True, max_length=100, select_on_focus=False)
        self._input.cursor_blink = False
        self._hint = Static(hint, markup=False, id="hint")

    def contents(self) -> ComposeResult:
        yield self._input
        yield self._hint

    def on_mount(self) -> None:
        self.set_focus(self._input)

    async def _catch_up(self) -> None:
        """Let the input take what was typed before this key, however fast it came."""
        done = asyncio.Event()
        if self._input.call_later(done.set):
            await done.wait()

    async def action_erase(self) -> None:
        await self._catch_up()
        self._input.action_delete_left()

    async def action_accept(self) -> None:
        await self._catch_up()
        try:
            self._accept(self._input.value)
        except BadInput as problem:
            message = str(problem)
            self._hint.update(message[0].upper() + message[1:])
            self._hint.add_class("refused")
            self._input.select_all()
        else:
            self.dismiss()


class PaneChooser(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v,enter", "close", priority=True),
        Binding("q", "app.quit", priority=True),
        *(Binding(str(key), f"flip('{name}')", priority=True) for key, name in enumerate(PANES, 1)),
    ]
    KEYS = "1-5 choose, Esc closes"

    def __init__(
        self, states: Callable[[], dict[str, str]], toggle: Callable[[str], None], ascii_only: bool
    ) -> None:
        super().__init__("Panes", ascii_only)
        self._states, self._toggle = states, toggle

    def contents(self) -> ComposeResult:
        for name in PANES:
            yield Static(self._entry(name), name=name)

    def _entry(self, name: str) -> Content:
        state = self._states()[name]
        return Content.assemble(
            (f"{list(PANES).index(name) + 1}  ", "bold $text-primary"),
            f"{PANES[name]:<14}",
            (state, "bold $text-success" if state == "on" else ""),
        )

    def action_flip(self, name: str) -> None:
        self._toggle(name)
        for entry in self.query(Static):
            entry.update(self._entry(str(entry.name)))

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.name:
            self.action_flip(event.widget.name)


class Help(Dialog):
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (76, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1,enter,space", "close", priority=True),
        Binding("q", "app.quit", priority=True),
    ]

    def contents(self) -> ComposeResult:
        groups = [
            Content("\n").join(
                [Content.styled(title, "bold")]
                + [
                    Content.assemble((f"{self.plain(shown):<9}", "bold $text-primary"), text)
                    for _, shown, text, _ in commands.values()
                ]
            )
            for title, commands in GROUPS.items()
        ]
        with Horizontal():
            for column in groups[:2], groups[2:]:
                yield Static(Content("\n\n").join(column))
