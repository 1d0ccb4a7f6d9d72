"""Pages to read, each with the towers at one place."""

from hanoi_tui.course.exercise import Show
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutor import Activity, Tutor
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import Remark, View
from hanoi_tui.puzzle.recorded import Recorded, packed
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.timeline.replay import Replay
from hanoi_tui.timeline.timeline import About


class Showing(Tutor):
    activity, counts = Activity.READING, False

    def __init__(self, key: str, player: Player, progress: Progress, goal: Show) -> None:
        super().__init__(key, player, progress)
        self.view, self._pages, self._page = View(goal.panes, chosen=True), goal.pages, 0
        self.open_a_tower(goal.disks, goal.source, goal.target)
        if goal.moves:
            pairs = bytes(packed(Peg[move[0]], Peg[move[1]]) for move in goal.moves.split())
            player.open(Replay(Recorded(Towers.stacked(goal.disks), pairs), goal.target, About()))
        if goal.roles:
            self.name_the_roles(goal.source, goal.target)
        self.turn(0)

    def turn(self, pages: int) -> None:
        if self._page + pages == len(self._pages):
            self.finish()
            return
        self._page = max(0, self._page + pages)
        _, move, step, beat = self._pages[self._page]
        self.task = f"{self.exercise.task}  Page {self._page + 1} of {len(self._pages)}"
        self.player.glide_to(self.player.game.step_after(move) if step is None else step, beat)

    def guidance(self) -> Remark:
        return Remark(self._pages[self._page].text)
