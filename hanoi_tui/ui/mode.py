"""What the keys mean. This is the free app; the course is another mode, which overrides it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hanoi_tui.playback import hand, key_names
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.rooms import HAS_COURSE, HAS_PROGRAMS
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.situation import Situation, situation_of

if TYPE_CHECKING:
    from hanoi_tui.programs.draft import Draft
    from hanoi_tui.ui.editing.workshop import Workshop

_FOR_PROGRAMS = "edit", "run", "save", "original", "undo"
_FOR_DISKS = "a", "b", "c", "hint", "solve", "disks"


class Mode:
    def __init__(self, app: Host, load_workshop: "Callable[[], Workshop]") -> None:
        self.app = app
        self.player = app.player
        self._load_workshop = load_workshop

    @property
    def workshop(self) -> "Workshop":
        return self._load_workshop()

    @property
    def situation(self) -> Situation:
        return situation_of(self.player, self.app.view)

    @property
    def unsaved(self) -> "Draft | None":
        """Edits that would be lost if the app ended now."""
        program = self.app.program
        return program.draft if program and program.draft.unsaved else None

    @property
    def titles(self) -> dict[str, str]:
        """The titles of the commands that mean something else in this mode than the table says."""
        return {}

    def allows(self, command: str) -> bool:
        if command in ("earlier_hint", "skip"):
            return False
        if command in _FOR_PROGRAMS:
            return HAS_PROGRAMS
        if command == "learn":
            return HAS_COURSE
        if command in ("a", "b", "c") and self.player.quiz:
            return True
        return self.player.towers.disks > 0 or command not in _FOR_DISKS

    def explains(self, command: str) -> bool:
        """Whether the command's key says why, when it is not allowed."""
        return command == "disks"

    def review(self) -> None:
        """Respond to whatever has just happened, before it is drawn."""

    async def before_typing(self, character: str) -> None:
        """A chance to open a dialog, which then gets the key."""

    async def play(self) -> None:
        is_empty = self.app.program and self.player.game.last_step <= 1
        if self.app.view.edited or is_empty:
            await self.workshop.run()
        else:
            self.player.play()

    def teach(self) -> None:
        self.app.viewer.show_the_lesson()
        self.player.pause()
        self.player.stride = Stride.INTO

    def next_stage(self) -> None:
        facts = snapshot_of(self.player, self.app.view).facts
        self.app.viewer.choose_stage(facts.next_stage)

    def restore(self) -> None:
        self.workshop.leave()
        self.workshop.restore()

    async def hint(self) -> None:
        if self.app.view.editing:
            await self.app.menus.keys()
        else:
            hand.hint(self.player)

    def earlier_hint(self) -> None:
        """Only the course has a series of hints, and instructions before them."""

    async def skip(self) -> None:
        """Only the course has steps to leave out."""

    async def step(self, direction: int) -> None:
        self.player.step(direction, Stride.MOVE)

    async def enter(self) -> None:
        hand.solve(self.player)

    async def restart(self) -> None:
        self.player.restart()

    def ask_to_save_first(self, draft: "Draft") -> None:
        can_drop = draft.original == draft.saved
        otherwise = f", or drop them with {key_names.ORIGINAL}" if can_drop else ""
        self.player.announce(f"First save your edits with {key_names.SAVE}{otherwise}.")

    async def learn(self) -> None:
        if draft := self.unsaved:
            self.ask_to_save_first(draft)
        else:
            await self.app.begin_the_course()

    def leave(self) -> None:
        """Go back to the free app."""
