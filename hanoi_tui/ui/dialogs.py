"""Dialogs over the main screen."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, NamedTuple, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from hanoi_tui.drawing.text_rows import plainer
from hanoi_tui.playback.view import PANES
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.ui.host import Host

_LISTED = 9
Answers = dict[str, tuple[str, Callable[[], object]]]  # by key: a label, and what it does


class Dialog(ModalScreen[None]):
    CSS_PATH = Path(__file__).with_name("dialogs.tcss")  # also for dialogs in other folders
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", priority=True)]
    KEYS = "Esc closes"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="box") as box:
            box.border_title = self._title
            box.border_subtitle = self.KEYS
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def plain(self, text: str) -> str:
        return plainer(text) if self.has_class("ascii") else text

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    async def close_and_do(self, act: Callable[[], object]) -> None:
        self.action_close()
        await cast(Host, self.app).do(act)


class Field(Input, inherit_bindings=False):
    """Its keys act at once, and not after a trip through the app that later keys overtake."""

    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True)
        for binding in Binding.make_bindings(Input.BINDINGS)
        if binding.action not in ("submit", "copy")
    ]

    def __init__(self, max_length: int = 0) -> None:
        super().__init__(compact=True, max_length=max_length, select_on_focus=False)
        self.cursor_blink = False


class Prompt(Dialog):
    """Asks for one value. `accept` uses it, or raises BadInput, which is shown in place."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", priority=True)]
    KEYS = "Enter accepts, Esc cancels"

    def __init__(self, title: str, hint: str, accept: Callable[[str], object]) -> None:
        super().__init__(title)
        self._accept = accept
        self._input = Field(max_length=5000)
        self._hint = Static(hint, markup=False, id="hint")

    def contents(self) -> ComposeResult:
        yield self._input
        yield self._hint

    def on_mount(self) -> None:
        self.set_focus(self._input)

    async def action_accept(self) -> None:
        try:
            outcome = self._accept(self._input.value)
        except BadInput as problem:
            message = str(problem)
            self._hint.update(message[0].upper() + message[1:])
            self._hint.add_class("refused")
            self._input.select_all()
        else:
            await self.close_and_do(lambda: outcome)  # which may have more to do


class Entry(NamedTuple):
    title: str
    note: str
    act: Callable[[], object]


class Menu(Prompt):
    """Things to do, narrowed down by what is typed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"move({rows})", priority=True)
        for key, rows in (("up", -1), ("down", 1), ("pageup", -_LISTED), ("pagedown", _LISTED))
    ]
    KEYS = "Enter chooses, Esc cancels"

    def __init__(self, title: str, entries: list[Entry]) -> None:
        super().__init__(title, "", str)
        self._entries = entries
        self._typed = ""
        self._found = entries
        self._chosen = 0

    def on_mount(self) -> None:
        self.action_move(0)

    def on_input_changed(self) -> None:
        self.action_move(0)

    def action_move(self, rows: int) -> None:
        if self._input.value != self._typed:
            self._typed = self._input.value
            self._chosen = 0
            words = self._typed.lower().split()
            self._found = [e for e in self._entries if all(w in e.title.lower() for w in words)]
        self._chosen = max(0, min(len(self._found) - 1, self._chosen + rows))
        first = self._chosen // _LISTED * _LISTED
        lines = [
            Content.styled(
                self.plain(f"{'▶' if index == self._chosen else ' '} {title:<32}{note:>16}"),
                "bold $text-primary" if index == self._chosen else "",
            )
            for index, (title, note, _) in enumerate(self._found[first : first + _LISTED], first)
        ]
        self._hint.update(Content("\n").join(lines) or "No command has those words.")

    def on_click(self, event: events.Click) -> None:
        index = self._chosen // _LISTED * _LISTED + event.screen_y - self._hint.region.y
        if event.widget is self._hint and index < len(self._found):
            self._chosen = index
            self.app.call_later(self.action_accept)

    async def action_accept(self) -> None:
        self.action_move(0)
        if self._found and self.is_active:
            await self.close_and_do(self._found[self._chosen].act)


class Choice(Dialog):
    """One letter answers it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"{key},{key.upper()}", f"answer('{key}')", priority=True) for key in "ynx"
    ]
    KEYS = "Esc goes back"
    DEFAULT_CLASSES = "question"

    def __init__(self, question: str, answers: Answers) -> None:
        super().__init__("")
        self._question = question
        self._answers = answers

    def contents(self) -> ComposeResult:
        yield Static(Content.styled(self.plain(f"{self._question}\n"), "bold"))
        for key, (label, _) in self._answers.items():
            yield Static(Content.assemble((f"{key}  ", "bold $text-primary"), label))

    async def action_answer(self, key: str) -> None:
        if key in self._answers:
            await self.close_and_do(self._answers[key][1])


class PaneChooser(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v,V,enter", "close", priority=True),
        Binding("q,Q", "app.leave", priority=True),
        *(Binding(str(key), f"press({key})", priority=True) for key in range(1, len(PANES) + 1)),
    ]
    KEYS = "Type a number, or Esc"

    def __init__(
        self, offered: list[str], state_of: Callable[[str], str], toggle: Callable[[str], None]
    ) -> None:
        super().__init__("Panes")
        self._offered = offered
        self._state_of = state_of
        self._toggle = toggle

    def contents(self) -> ComposeResult:
        for name in self._offered:
            yield Static(self._entry(name), name=name)

    def _entry(self, name: str) -> Content:
        state = self._state_of(name)
        return Content.assemble(
            (f"{self._offered.index(name) + 1}  ", "bold $text-primary"),
            f"{PANES[name].title:<14}",
            (state, "bold $text-success" if state == "on" else ""),
        )

    def action_press(self, number: int) -> None:
        if number <= len(self._offered):
            self._flip(self._offered[number - 1])

    def _flip(self, name: str) -> None:
        self._toggle(name)
        for entry in self.query(Static):
            entry.update(self._entry(str(entry.name)))

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.name and self.is_active:
            self._flip(event.widget.name)
