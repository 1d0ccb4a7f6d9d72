"""Questions about the next step, until each kind is mastered."""

from hanoi_tui.course.exercise import Predict
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutor import Activity, Tutor
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.view import Remark, Tone, View
from hanoi_tui.puzzle.rules import PEGS

_KINDS = "call", "move", "return"
_FIRST_PLACE = 0, 0, 0, 0, 0, 0  # the round, the step, the misses, and each kind's streak
_IN_A_ROW = 3
_MOST_MISSES = 3  # before the example is shown again, which counts as help


class Predicting(Tutor):
    activity = Activity.PREDICTING
    view = View(("code", "stack"))
    counts = False

    def __init__(self, key: str, player: Player, progress: Progress, goal: Predict) -> None:
        super().__init__(key, player, progress)
        self._goal = goal
        self._quiz = Quiz(open_book=True)
        self._hinted = -1  # the step of the last hint
        place = [max(0, n) for n in progress.of(key).get("place", []) if type(n) is int]
        if len(place) < len(_FIRST_PLACE):
            place = list(_FIRST_PLACE)
        self._round, step, self._misses_before, *streaks = place
        self._quiz.streaks.update(dict(zip(_KINDS, streaks, strict=False)))
        self._open(step)
        self._kept = self._place

    def _open(self, step: int) -> None:
        source = PEGS[self._round % 3]  # each round has other pegs
        target = PEGS[(self._round + 2) % 3]
        self.open_a_tower(self._goal.disks, source, target)
        self.player.jump_to(min(step, self.player.game.last_step))
        self.player.quiz = self._quiz

    @property
    def _misses(self) -> int:
        return self._misses_before + self._quiz.missed.total()

    @property
    def _place(self) -> list[int]:
        streaks = (self._quiz.streaks[kind] for kind in _KINDS)
        return [self._round, self.player.moment.step, self._misses % _MOST_MISSES, *streaks]

    def review(self) -> None:
        player = self.player
        streaks = self._quiz.streaks
        if self.done or self.detour:
            return
        if self._quiz.revealed or self._misses >= _MOST_MISSES:
            self.note_help()
        counts = ", ".join(f"{kind}s {min(streaks[kind], _IN_A_ROW)}" for kind in _KINDS)
        self.task = f"Get {_IN_A_ROW} right in a row of each kind. So far: {counts}."
        if all(streaks[kind] >= _IN_A_ROW for kind in _KINDS):
            player.quiz = None
            self.finish({"place": []})
            return
        if player.moment.step == player.game.last_step and not self._quiz.correcting:
            said = player.remark
            self._round += 1
            self._open(0)
            player.remark = said if said and said.tone is Tone.GOOD else None
        if self._place != self._kept:
            self._kept = self._place
            self.progress.note(self.key, {"place": self._kept})
        if self._misses >= _MOST_MISSES:
            self.detour = self._goal.example
            self._quiz.resting = True
            self.task = "That is three misses. Enter shows the example again, and then you go on."

    def guidance(self) -> Remark:
        return Remark("Press 1, 2 or 3 to answer.")

    def hint(self) -> None:
        if not (question := self.player.question):
            return
        self.note_help()
        call = self.player.moment.stack[-1]
        step = self.player.moment.step
        names = ", ".join(map("{}={}".format, call.parameters, call.arguments))
        ahead = self.player.game.at(step + 1)
        line = ahead.call.site if ahead.call else ahead.line
        text = f"In this call, {names}. Put those into line {line}."
        if question.kind == "return":
            text = "A call returns to the call above it in the stack, at the line where that waits."
            if len(self.player.moment.stack) == 1:
                text = "No call waits for this one. The code outside every function made it."
        if self._hinted == step:
            self.player.say(f"The answer is {question.answer}.")
        else:
            self.player.say(f"{text} Press h again for the answer.")
        self._hinted = step
