"""The app: it owns the player, and connects commands, dialogs and themes to it."""

import gc
from collections.abc import Callable, Iterable
from functools import partial
from inspect import isawaitable
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.screen import Picture, draw_screen
from hanoi_tui.drawing.view import PANES, View
from hanoi_tui.playback.listings import LANGUAGE_NAMES
from hanoi_tui.playback.player import Player
from hanoi_tui.puzzle.notation import parse_disks, parse_move
from hanoi_tui.puzzle.rules import MAX_DISKS
from hanoi_tui.ui.commands import COMMANDS, key_hints
from hanoi_tui.ui.main_screen import MainScreen
from hanoi_tui.ui.themes import find_theme, palette_of


class HanoiApp(App[None], inherit_bindings=False):
    TITLE = "Tower of Hanoi"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self, player: Player, view: View, theme: str = "dark", ascii_only: bool = False
    ) -> None:
        super().__init__()
        self.player, self.view, self.ascii_only = player, view, ascii_only
        player.animated = self.animation_level != "none"
        self.theme = find_theme(theme).name
        self._take_colours(self.current_theme)
        self.main = MainScreen(self)

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._retheme)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        self.call_after_refresh(self._started)

    def _started(self) -> None:
        gc.freeze()  # what start-up made is here to stay, and scanning it would drop frames
        gc.enable()

    def _take_colours(self, theme: Theme) -> None:
        few = self.console.color_system in ("standard", "windows")
        depth = Depth.NONE if self.no_color else Depth.SIXTEEN if few else Depth.MANY
        self.palette = palette_of(theme, depth, self.ascii_only)

    def _retheme(self, theme: Theme) -> None:
        self._take_colours(theme)
        self.main.show()

    def draw(self, size: tuple[int, int]) -> Picture:
        hints = key_hints(self.player, self.view)
        return draw_screen(self.player, self.view, hints, size, self.palette)

    async def action_run(self, name: str) -> None:
        if isawaitable(result := COMMANDS[name].run(self)):
            await result
        self.main.show()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for name, use in ("light", "For a projector"), ("dark", "The usual colours"):
            choose = partial(setattr, self, "theme", find_theme(name).name)
            yield SystemCommand(f"{name.title()} theme", use, choose)
        yield SystemCommand("Theme", "Choose among all the themes", self.action_change_theme)
        if screen is self.main:
            for name, command in COMMANDS.items():
                if name != "palette":
                    yield SystemCommand(
                        command.title, command.shown, partial(self.action_run, name)
                    )

            for language, name in LANGUAGE_NAMES.items():
                show = partial(self._show_code, language)
                yield SystemCommand(f"Code in {name}", "The language of the code pane", show)

    def _show_code(self, language: str) -> None:
        self.view = self.view._replace(language=language)
        if "code" not in self.view.panes:
            self.toggle_pane("code")
        self.main.show()

    def toggle_pane(self, name: str) -> None:
        """Hide a pane that is showing. Any other goes first in line for room."""
        others = tuple(pane for pane in self.view.panes if pane != name)
        showing = name in self.main.stage.picture.boxes
        self.view = self.view._replace(panes=others if showing else (name, *others), chosen=True)
        self.main.show()

    # Dialogs are imported when first shown, to keep them out of the start-up time.

    async def ask_move(self) -> None:
        last = self.player.game.length
        hint = f"0 to {last:,}, or a percentage"
        await self._ask("Go to move", hint, lambda text: self.player.seek(parse_move(text, last)))

    async def ask_disks(self) -> None:
        hint = f"1 to {MAX_DISKS}"
        await self._ask(
            "Number of disks", hint, lambda text: self.player.change_disks(parse_disks(text))
        )

    async def _ask(self, title: str, hint: str, accept: Callable[[str], None]) -> None:
        from hanoi_tui.ui.dialogs import Prompt

        await self.push_screen(Prompt(title, hint, accept, self.ascii_only))

    async def ask_panes(self) -> None:
        from hanoi_tui.ui.dialogs import PaneChooser

        await self.push_screen(PaneChooser(self._pane_states, self.toggle_pane, self.ascii_only))

    def _pane_states(self) -> dict[str, str]:
        showing = self.main.stage.picture.boxes
        return {
            name: "on" if name in showing else "no room" if name in self.view.panes else "off"
            for name in PANES
        }

    async def show_help(self) -> None:
        from hanoi_tui.ui.dialogs import Help

        await self.push_screen(Help("Keys", self.ascii_only))
