"""The app: it owns the player, and connects commands, dialogs and themes to it."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from inspect import isawaitable
from typing import TYPE_CHECKING, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme

from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.rows import row
from hanoi_tui.drawing.screen import Picture, draw_screen
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.snapshot import KeyHint
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.ui.commands import COMMANDS, key_hints
from hanoi_tui.ui.kitty import without_kitty
from hanoi_tui.ui.main_screen import MainScreen
from hanoi_tui.ui.mode import Mode
from hanoi_tui.ui.themes import find_theme, palette_of

if TYPE_CHECKING:
    from hanoi_tui.feedback.program import Program
    from hanoi_tui.ui.workshop import Workshop

_WATCH_SECONDS = 0.3


class HanoiApp(App[None], inherit_bindings=False):
    TITLE = "Tower of Hanoi"
    ENABLE_COMMAND_PALETTE = False  # Textual's own crashes on keys that come in one burst
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "leave", priority=True),
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self,
        player: Player,
        view: View,
        theme: str,
        ascii_only: bool,
        program: "Program | None" = None,
        chapter: int | None = None,
    ) -> None:
        self.main = MainScreen(self)
        super().__init__()
        self.player, self.view, self.ascii_only = player, view, ascii_only
        self.mode = Mode(self)
        self.complaint: BadInput | None = None  # about an option that only a run could check
        self._opened, self._chapter_to_open = program, chapter
        self._workshop: Workshop | None = None
        self.crashed = self._started = False
        player.animated = self.animation_level != "none"
        self.register_theme(find_theme("light"))
        self.theme = find_theme(theme).name
        self._take_colours(self.current_theme)

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32":
            with suppress(ImportError):  # a Textual without the private part that it needs
                from hanoi_tui.ui.driver import SturdyDriver

                return without_kitty(SturdyDriver)
        return without_kitty(super().get_driver_class())

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._retheme)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        self.main.call_after_refresh(self._on_first_screen)
        if self._opened and self._opened.first_run:
            self.workshop.run_for_the_first_time()

    async def _on_first_screen(self) -> None:
        self._started = True
        if self._opened:
            self.set_interval(_WATCH_SECONDS, self.workshop.watch_the_file)
        self._retheme(self.current_theme)
        if self._chapter_to_open is not None:
            self.call_later(self.do, self._open_the_course)
        gc.freeze()  # what start-up made is here to stay, and scanning it would drop frames
        gc.enable()

    async def _open_the_course(self) -> None:
        chapter, self._chapter_to_open = self._chapter_to_open, None
        await self.mode.learn(chapter or 0)

    def panic(self, *renderables: RenderableType) -> None:
        self.crashed = True  # Textual would exit with 0
        super().panic(*renderables)

    async def on_event(self, event: events.Event) -> None:
        """Input waits for what came before it, which may still be in a widget's queue."""
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            for widget in filter(None, [self.screen.focused, self.screen]):
                if widget.message_queue_size or widget is self.screen.focused:
                    done = asyncio.Event()
                    if widget.call_later(done.set):
                        await asyncio.wait([asyncio.ensure_future(done.wait())], timeout=1)
        if isinstance(event, events.Key) and event.character and self.screen is self.main:
            await self.mode.before_typing(event.character)
        await super().on_event(event)

    def _take_colours(self, theme: Theme) -> None:
        few = self.console.color_system in ("standard", "windows")
        depth = Depth.NONE if self.no_color else Depth.SIXTEEN if few else Depth.MANY
        shaded = self.console.color_system == "truecolor"
        # Pygments is slow to load, so code gets its colours just after the first screen.
        self.palette = palette_of(theme, depth, self.ascii_only, self._started, shaded)

    def _retheme(self, theme: Theme) -> None:
        self._take_colours(theme)
        self.main.show()

    def draw(self, size: tuple[int, int]) -> Picture:
        """It changes nothing: see `react`."""
        if self._chapter_to_open is not None:
            return Picture([row(size[0], self.palette.text)] * size[1])
        held = len(self.screen_stack) > 1  # by a dialog
        hints = key_hints(self.mode.situation, bool(self.player.direction) and not held)
        hints = tuple(hint for hint in hints if not hint.command or self.mode.allows(hint.command))
        if self._workshop and self._workshop.runs.is_running:
            hints = (KeyHint("Esc", "Stop", "cancel"),)
        snapshot = snapshot_of(self.player, self.view, hints)
        if held:
            snapshot = snapshot._replace(facts=snapshot.facts._replace(direction=0))
        return draw_screen(snapshot, size, self.palette)

    def react(self) -> None:
        """After every key, click, tick and finished run."""
        self.mode.review()
        self.main.show()

    async def action_run(self, name: str) -> None:
        await self.do(partial(COMMANDS[name].run, self))

    async def do(self, act: Callable[[], object]) -> None:
        if isawaitable(result := act()):
            await result
        self.react()

    @property
    def workshop(self) -> "Workshop":
        from hanoi_tui.ui.workshop import Workshop

        self._workshop = self._workshop or Workshop(self, self._opened)
        return self._workshop

    @property
    def program(self) -> "Program | None":
        return self._workshop.program if self._workshop else None

    def on_unmount(self) -> None:
        if self._workshop:
            self._workshop.runs.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        editing = self.view.editing and self.screen is self.main
        if action == "run":
            command = COMMANDS[name := str(parameters[0])]
            return command.in_editor if editing else command.elsewhere and self.mode.allows(name)
        copying = action == "interrupt" and bool(getattr(self.focused, "selected_text", None))
        return not (editing and (action == "suspend_process" or copying))

    async def action_interrupt(self) -> None:
        await self.action_leave()

    async def action_leave(self) -> None:
        """Asked twice, it leaves the edits to the recovery file."""
        if (draft := self.mode.unsaved) and not self.screen.has_class("question"):
            from hanoi_tui.ui.saving import ask_before_quitting

            await ask_before_quitting(self, draft)
        else:
            self.exit()

    def teach(self) -> None:
        self.view = self.view._replace(panes=LESSON_PANES, by_hand=False)
        self.player.pause()
        self.player.stride = Stride.INTO

    def cancel(self) -> None:
        if not (self._workshop and self._workshop.runs.stop()):
            self.player.cancel()

    async def menu(self, name: str) -> None:
        await getattr(import_module("hanoi_tui.ui.menus"), name)(self)

    async def open(self, dialog: Screen[None]) -> None:
        await self.push_screen(dialog.set_class(self.ascii_only, "ascii"))
