"""Questions that are answered with a number or a formula."""

from hanoi_tui.course.exercise import Calculate
from hanoi_tui.course.formula import uses_f, values_of
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutor import Activity, Tutor
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import Remark, Tone, View


class Answering(Tutor):
    def __init__(self, key: str, player: Player, progress: Progress, goal: Calculate) -> None:
        super().__init__(key, player, progress)
        self.open_a_tower(goal.disks)
        self.activity = Activity.EXPLORING if "map" in goal.panes else Activity.COUNTING
        self.view = View(goal.panes, by_hand=True, chosen=True)
        self._goal = goal
        if not goal.truth:
            self._celebrate()

    def _celebrate(self) -> None:
        self.player.restart()
        self.counts = True
        self.finish()
        self.player.play()

    def guidance(self) -> Remark | None:
        return None if self.player.held else Remark("Type your answer, and press Enter.")

    def answer(self, text: str) -> None:
        """A wrong one is told what it would mean."""
        goal = self._goal
        assert goal.truth
        values = values_of(text)
        wrong = [(n, value) for n, value in values.items() if value != goal.truth(n)]
        if not wrong and uses_f(text):
            self.player.say("That is true! But it still needs f itself. Now give it without f.")
            return
        if not wrong:
            self._celebrate()
            return
        n, value = wrong[0]
        meaning = f"For n = {n} that gives {value:g}, but f({n}) is {goal.truth(n)}."
        if goal.otherwise:
            usual = goal.otherwise.format(f"{value:g}", half=f"{(value - 1) / 2:g}")
            meaning = goal.meanings.get(int(value), usual) if value.is_integer() else usual
        self.player.say(f"No. {meaning} Try again; h gives a hint.", Tone.BAD)
