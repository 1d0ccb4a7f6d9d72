"""What the keys mean. This is the free app; the course is another mode, which overrides it."""

from typing import TYPE_CHECKING

from hanoi_tui.playback import hand
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.ui.commands import COMMANDS, Situation, situation_of
from hanoi_tui.ui.host import Host

if TYPE_CHECKING:
    from hanoi_tui.draft import Draft
    from hanoi_tui.ui.classroom import Classroom

_FOR_DISKS = "a", "b", "c", "hint", "solve", "disks"


class Mode:
    def __init__(self, app: Host) -> None:
        self.app = app
        self._classroom: Classroom | None = None

    @property
    def situation(self) -> Situation:
        return situation_of(self.app.player, self.app.view)

    @property
    def unsaved(self) -> "Draft | None":
        """Edits that would be lost if the app ended now."""
        program = self.app.program
        return program.draft if program and program.draft.unsaved else None

    def title_of(self, command: str) -> str:
        return COMMANDS[command].title

    def allows(self, command: str) -> bool:
        player = self.app.player
        if command == "earlier_hint":
            return False
        if command in ("a", "b", "c") and player.quiz:
            return True
        return player.game.about.has_disks or command not in _FOR_DISKS

    def review(self) -> None:
        """After anything has happened, and before it is drawn."""

    async def before_typing(self, character: str) -> None:
        """A chance to open a dialog, which then gets the key."""

    async def play(self) -> None:
        program = self.app.program
        is_empty = program and program.at_home and self.app.player.game.last_step <= 1
        if self.app.view.edited or is_empty:
            await self.app.workshop.run()
        else:
            self.app.player.play()

    async def hint(self) -> None:
        if self.app.view.editing:
            await self.app.menu("keys")
        else:
            hand.hint(self.app.player)

    def earlier_hint(self) -> None:
        """Only the course has a row of them."""

    async def step(self, direction: int) -> None:
        self.app.player.step(direction, Stride.MOVE)

    async def enter(self) -> None:
        hand.solve(self.app.player)

    async def restart(self) -> None:
        self.app.player.restart()

    async def learn(self, chapter: int = 0) -> None:
        from hanoi_tui.ui.classroom import Classroom

        if self.unsaved:
            self.app.player.announce("First save your edits with Ctrl+S, or drop them with Ctrl+O.")
        else:
            self._classroom = self._classroom or Classroom(self.app, self)
            await self._classroom.begin(chapter)

    def close(self) -> list[str]:
        """As the app ends. It gives what the user has yet to be told."""
        words = self._classroom.last_words() if self._classroom else []
        return [*words, self.unsaved.rescue()] if self.unsaved else words
