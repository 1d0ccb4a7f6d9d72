"""The main screen: keys and the mouse go to the player, and a clock runs while it is busy."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from hanoi_tui.drawing.layout import NOWHERE
from hanoi_tui.playback import hand
from hanoi_tui.ui.clock import Clock
from hanoi_tui.ui.display import Display
from hanoi_tui.ui.host import Host

if TYPE_CHECKING:
    from hanoi_tui.ui.editing.editor import Editor

_LONGEST_TICK = 0.25  # after a stall, such as Ctrl+Z, play goes on from where it was


class MainScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    DEFAULT_CSS = "MainScreen { overflow: hidden; }"  # or shrinking brings scrollbars

    def __init__(self, hanoi: Host) -> None:
        super().__init__()
        self._hanoi = hanoi
        self.picture_widget = Display(hanoi.draw)
        self.clock: Clock | None = None
        self._editor: Editor | None = None
        self._scrubbing = self._dragging = False

    def cover(self, editor: "Editor | None") -> None:
        """Lay the editor over the code pane, or take it away."""
        if self._editor:
            self._editor.display = False
        self._editor = editor
        self.picture_widget.covered = bool(editor)
        if editor:
            editor.display = True
            self.show()
        self.set_focus(editor)

    def compose(self) -> ComposeResult:
        yield self.picture_widget

    def on_resize(self, event: events.Resize) -> None:
        # A screen that takes a new size sends itself that size again. With two sizes in its
        # queue, each would bring the other back for ever.
        if event.size != self.app.size:
            event.prevent_default()
        self.call_after_refresh(self.show)

    def on_screen_resume(self) -> None:
        self.show()

    def on_screen_suspend(self) -> None:
        self.show()

    def show(self) -> None:
        """Draw the present, and have the clock running only if the future will differ."""
        self.picture_widget.redraw()
        if self._editor:
            box = self.picture_widget.picture.boxes.get("code", NOWHERE)
            self._editor.place(box, self._hanoi.palette)
        player = self._hanoi.player
        wanted = player.busy and (self.is_active or not player.direction)  # play waits for dialogs
        if wanted and not self.clock:
            self.clock = Clock(self, self._tick)
        elif self.clock and not wanted:
            self.clock.stop()
            self.clock = None

    def on_unmount(self) -> None:
        if self.clock:
            self.clock.stop()

    def _tick(self, seconds: float) -> None:
        player = self._hanoi.player
        outlook = player.outlook
        player.tick(min(seconds, _LONGEST_TICK))
        if player.outlook != outlook:
            self._hanoi.react()
        elif player.flight:
            self.picture_widget.fly(player.flight, self._hanoi.palette)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        picture = self.picture_widget.picture
        player = self._hanoi.player
        x, y = event.screen_offset
        target = picture.target_at(x, y) if self._hanoi.allows("end") else None
        if event.button != 1 or not self.is_active or self._editor:
            return
        if picture.bar.holds(x, y) and self._hanoi.allows("end"):
            self._scrubbing = True
            self._scrub(x)
        elif target and target.move is not None:
            player.seek(target.move)
        elif target and target.step is not None:
            player.glide_to(min(target.step, player.game.reach(player.moment.step)))
        elif picture.board.holds(x, y) and not player.quiz and self._hanoi.allows("a"):
            hand.touch(player, picture.peg_at(x))
            self._dragging = True
        for box, name in picture.buttons:
            if name and box.holds(x, y) and self._hanoi.allows(name):
                await self._hanoi.action_run(name)
        self._hanoi.react()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._scrubbing &= event.button == 1
        if self._scrubbing:
            self._scrub(event.screen_x)
            self._hanoi.react()
        elif held := (player := self._hanoi.player).held:
            player.held = held._replace(over=self.picture_widget.picture.peg_at(event.screen_x))
            self._hanoi.react()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """Letting go over another peg ends a drag. Over its own, the disk stays in the hand."""
        picture = self.picture_widget.picture
        player = self._hanoi.player
        x, y = event.screen_offset
        if self._dragging and player.held and player.held.peg != picture.peg_at(x):
            hand.touch(player, picture.peg_at(x) if picture.board.holds(x, y) else player.held.peg)
            self._hanoi.react()
        self._scrubbing = self._dragging = False

    def _scrub(self, x: int) -> None:
        bar = self.picture_widget.picture.bar
        player = self._hanoi.player
        cells = max(1, bar.width - 1)
        along = max(0, min(cells, x - bar.x))
        player.seek((2 * along * player.game.span + cells) // (2 * cells))
