"""Towers to move by hand."""

from hanoi_tui.course.exercise import Solve
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutor import Tutor
from hanoi_tui.playback import hand
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import Remark, Tone
from hanoi_tui.puzzle.rules import Peg


class Solving(Tutor):
    def __init__(self, key: str, player: Player, progress: Progress, goal: Solve) -> None:
        super().__init__(key, player, progress)
        self.block = goal.block
        self.by_the_middle = goal.by_the_middle
        self.open_a_tower(goal.disks, goal.source, goal.target)
        if goal.roles:
            self.name_the_roles(goal.source, goal.target)

    @property
    def _all_by_hand(self) -> bool:
        made = self.player.moment.moves_made
        parts = self.player.game.parts
        return made == sum(part.by_hand and part.moves_before < made for part in parts)

    def review(self) -> None:
        player = self.player
        if self.block and player.refused and player.refused.disk:
            player.say("Disk 6 can't go on the block of smaller disks.", Tone.BAD)
        move = player.moment.move
        if self.by_the_middle and move and Peg.B not in (move.source, move.target):
            player.seek(player.moment.moves_made - 1)
            player.say(f"No disk may go straight from {move.source} to {move.target}.", Tone.BAD)
        if not self._all_by_hand:
            self.note_help()
        elif player.solved and not self.done and (player.total == 3 or not self.block):
            self.finish()

    def guidance(self) -> Remark | None:
        player = self.player
        if player.solved and not self._all_by_hand:
            return Remark("Some of those moves were made for you. Press r and make them yourself.")
        if self.by_the_middle and not player.held:
            return Remark("Press a, b or c to pick up a disk, and again to drop it. ← undoes.")
        if not self.block:
            return None
        if player.solved:
            made = player.moment.moves_made
            return Remark(f"That took {made} goes, and three are enough. Press r to try again.")
        if player.held:
            held = "the block" if player.towers.top(player.held.peg) == 1 else "disk 6"
            return Remark(f"Holding {held}. Press a, b or c to drop it.")
        if player.total > 3:
            return Remark("From here it takes more than three goes. ← takes one back.")
        return Remark("Press a, b or c to pick up the block or disk 6, and again to drop it.")

    def hint(self) -> None:
        super().hint()
        if not self.exercise.hints:
            hand.hint(self.player)
