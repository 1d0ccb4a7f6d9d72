"""The app: it owns the player, and connects commands, dialogs and themes to it."""

import asyncio
import gc
from collections.abc import Callable
from functools import cached_property, partial
from inspect import isawaitable
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen
from textual.theme import Theme
from textual.widget import Widget

from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.screen import Picture, draw_screen
from hanoi_tui.drawing.text_rows import row
from hanoi_tui.playback import key_names
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.snapshot import Facts, KeyHint, Snapshot
from hanoi_tui.playback.view import View
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.rooms import HAS_PROGRAMS
from hanoi_tui.ui.commands import COMMANDS, GROUPS, keys_of
from hanoi_tui.ui.footer import key_hints
from hanoi_tui.ui.host import MenuOpener
from hanoi_tui.ui.main_screen import MainScreen
from hanoi_tui.ui.mode import Mode
from hanoi_tui.ui.terminal.crashing import QuicklyCrashingApp
from hanoi_tui.ui.terminal.driver_choice import best_driver
from hanoi_tui.ui.themes import find_theme, palette_of
from hanoi_tui.ui.viewer import Viewer

if TYPE_CHECKING:
    from hanoi_tui.programs.program import Program
    from hanoi_tui.ui.classroom import Classroom
    from hanoi_tui.ui.editing.recovering import Recovering
    from hanoi_tui.ui.editing.workshop import Workshop

_WATCH_SECONDS = 0.3
_KEEP_SECONDS = 1
_QUITTING = key_names.QUIT.lower(), "ctrl+q"


class _ScreenWithKeys(MainScreen, inherit_bindings=False):
    # Priority bindings run at once, in the order typed, with no trip through the widgets.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys_of(command), f"app.run('{name}')", command.title, priority=True)
        for name, command in COMMANDS.items()
    ]


class HanoiApp(QuicklyCrashingApp, inherit_bindings=False):
    TITLE = "Tower of Hanoi"
    ENABLE_COMMAND_PALETTE = False  # Textual's own crashes on keys that come in one burst
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "leave", priority=True),
        Binding(key_names.QUIT.lower(), "interrupt", priority=True),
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
        self.main = _ScreenWithKeys(self)
        super().__init__()
        self.player = player
        self.viewer = Viewer(view)
        self.ascii_only = ascii_only
        self.mode = Mode(self, lambda: self.workshop)
        self._classroom: Classroom | None = None
        self.complaint: BadInput | None = None  # about an option that only a run could check
        self._opened = program
        self._chapter_to_open = chapter
        self._workshop: Workshop | None = None
        self._started = False
        player.animated = self.animation_level != "none"
        self.register_theme(find_theme("light"))
        self.theme = find_theme(theme).name
        self._take_colours(self.current_theme)

    def get_driver_class(self) -> type[Driver]:
        return best_driver(super().get_driver_class())

    def on_resize(self) -> None:
        self.refresh()  # even at the same size: the window may have been smaller in between

    def on_double_width(self) -> None:
        self.ascii_only = True
        self._retheme(self.current_theme)
        self.refresh()

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def on_mount(self) -> None:
        self.theme_changed_signal.subscribe(self, self._retheme)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        self.main.call_after_refresh(self._on_first_screen)
        if self._opened and self._opened.on_first_run:
            self.workshop.run_first(self._opened)

    async def _on_first_screen(self) -> None:
        self._started = True
        if self._opened:
            self.set_interval(_WATCH_SECONDS, self.workshop.watch_the_file)
        self._retheme(self.current_theme)
        if self._chapter_to_open is not None:
            self.call_later(self.do, partial(self.begin_the_course, self._chapter_to_open))
        self.call_later(self._every_second)
        self.set_interval(_KEEP_SECONDS, self._every_second)
        gc.freeze()  # what start-up made is here to stay, and scanning it would drop frames
        gc.enable()

    @cached_property
    def recovering(self) -> "Recovering":
        from hanoi_tui.ui.editing.recovering import Recovering

        return Recovering()

    async def _every_second(self) -> None:
        if self._classroom and self.main.is_attached:
            self._classroom.keep_and_tell()
        await self._look_after_edits()

    async def _look_after_edits(self) -> None:
        if not HAS_PROGRAMS:
            return
        self._keep_the_edits()
        if self.main.is_active and not self._runs_a_program and self._chapter_to_open is None:
            await self.recovering.tell_once(self.mode)

    def _keep_the_edits(self) -> None:
        unwritten = self._classroom.progress.unwritten_code if self._classroom else {}
        self.recovering.keep(self.mode, unwritten.values())

    async def offer_unsaved_edits(self) -> None:
        await self.recovering.offer_all(self.mode)

    async def begin_the_course(self, chapter: int = 0) -> None:
        from hanoi_tui.ui.classroom import Classroom

        self._chapter_to_open = None
        if not self._classroom:
            self._classroom = Classroom(self.mode, self._switch_to)
        await self._classroom.begin(chapter)

    def _switch_to(self, mode: Mode) -> None:
        self.mode = mode

    def last_words(self) -> list[str]:
        """What the user has yet to be told, once the last second's typing is kept too."""
        if not HAS_PROGRAMS:
            return []
        words = self._classroom.last_words() if self._classroom else []
        self._keep_the_edits()
        return [*words, *self.recovering.last_words()]

    async def on_event(self, event: events.Event) -> None:
        """Input waits for what came before it, which may still be in a widget's queue."""
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await _caught_up(self.screen.focused)
            if self.screen.message_queue_size:
                await _caught_up(self.screen)
        if self._would_edit_unseen(event):
            return
        if isinstance(event, events.Key) and event.character and self.screen is self.main:
            await self.mode.before_typing(event.character)
        await super().on_event(event)
        if isinstance(event, events.MouseDown | events.MouseUp):  # it passes through both
            await _caught_up(self.main.picture_widget)
            await _caught_up(self.main)

    def _would_edit_unseen(self, event: events.Event) -> bool:
        is_typing = isinstance(event, events.Key) and event.key not in _QUITTING
        if not is_typing and not isinstance(event, events.Paste):
            return False
        return self.main.picture_widget.editing and self.picture.too_small

    def _take_colours(self, theme: Theme) -> None:
        if self.no_color:
            depth = Depth.NONE
        elif self.console.color_system in ("standard", "windows"):
            depth = Depth.SIXTEEN
        else:
            depth = Depth.MANY
        shaded = self.console.color_system == "truecolor"
        # Pygments is slow to load, so code gets its colours just after the first screen.
        self.palette = palette_of(theme, depth, self.ascii_only, self._started, shaded)

    def _retheme(self, theme: Theme) -> None:
        self._take_colours(theme)
        self.main.show()

    def draw(self, size: tuple[int, int]) -> Picture:
        """The picture of the present state. Drawing changes nothing: that is left to `react`."""
        if self._chapter_to_open is not None:
            return Picture([row(size[0], self.palette.text)] * size[1])
        scene, facts = snapshot_of(self.player, self.view)
        if self.has_a_dialog:  # which holds the play
            facts = facts._replace(direction=0)
        return draw_screen(
            Snapshot(scene, facts._replace(hints=self._hints(facts))), size, self.palette
        )

    def _hints(self, facts: Facts) -> tuple[KeyHint, ...]:
        if self._runs_a_program:
            return (KeyHint("Esc", "Stop", "cancel"),)
        hints = key_hints(self.mode.situation, bool(facts.direction), facts.next_stage)
        if len(facts.state.stages) == 1:
            hints = tuple(hint for hint in hints if hint.command != "stage")
        return tuple(hint for hint in hints if not hint.command or self.mode.allows(hint.command))

    def react(self) -> None:
        """Let the mode respond, and redraw.

        This follows every key, click, tick and finished run.
        """
        self.viewer.set_edited(bool(self.program and self.program.not_run))
        self.mode.review()
        self.main.show()

    async def action_run(self, name: str) -> None:
        await self.do(partial(COMMANDS[name].run, self.mode))

    async def do(self, act: Callable[[], object]) -> None:
        if isawaitable(result := act()):
            await result
        # A save leaves no copy behind, even for a second. No key waits for a copy to be written.
        if self._started and not self.mode.unsaved:
            await self._look_after_edits()
        self.react()

    @property
    def workshop(self) -> "Workshop":
        from hanoi_tui.ui.editing.workshop import Workshop

        self._workshop = self._workshop or Workshop(self, self.main, self._opened)
        return self._workshop

    @property
    def program(self) -> "Program | None":
        return self._workshop.program if self._workshop else None

    @property
    def can_undo(self) -> bool:
        return bool(self._workshop and self._workshop.can_undo)

    @property
    def _runs_a_program(self) -> bool:
        return bool(self._workshop and self._workshop.runner.is_running)

    @property
    def has_a_dialog(self) -> bool:
        return len(self.screen_stack) > 1

    @property
    def view(self) -> View:
        return self.viewer.view

    @property
    def picture(self) -> Picture:
        return self.main.picture_widget.picture

    def on_unmount(self) -> None:
        if self._workshop:
            self._workshop.runner.close()

    def allows(self, command: str) -> bool:
        """Whether a command works now, outside the editor."""
        if self.picture.too_small and command in GROUPS["Change the code"]:
            return False
        return self.mode.allows(command) and (command != "undo" or self.can_undo)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        editing = self.main.picture_widget.editing
        if action == "run":
            name = str(parameters[0])
            if editing:
                return COMMANDS[name].in_editor
            return COMMANDS[name].elsewhere and (self.allows(name) or self.mode.explains(name))
        if action == "suspend_process":
            return not editing and (self.has_a_dialog or not self.can_undo)
        if action == "interrupt" and editing and not self.picture.too_small:
            return not getattr(self.focused, "selected_text", None)  # which it copies
        return True

    async def action_interrupt(self) -> None:
        await self.action_leave()

    async def action_leave(self) -> None:
        """Asked twice, or with no room to ask, it leaves the edits to the recovery file."""
        can_ask = not self.screen.has_class("question") and not self.picture.too_small
        if (draft := self.mode.unsaved) and can_ask:
            from hanoi_tui.ui.editing.saving import ask_before_quitting

            await ask_before_quitting(self, draft)
        else:
            self.exit()

    def cancel(self) -> None:
        if not (self._workshop and self._workshop.runner.stop()):
            self.player.cancel()

    @property
    def menus(self) -> MenuOpener:
        from hanoi_tui.ui.menus import Menus

        return Menus(self.mode)

    async def open(self, dialog: Screen[None]) -> None:
        await self.push_screen(dialog.set_class(self.ascii_only, "ascii"))


async def _caught_up(widget: Widget | None) -> None:
    """Wait until it has dealt with all that it has been sent."""
    done = asyncio.Event()
    if widget and widget.call_later(done.set):
        await asyncio.wait([asyncio.ensure_future(done.wait())], timeout=1)
