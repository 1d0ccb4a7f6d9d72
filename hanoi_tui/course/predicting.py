"""Questions about the next step, until each kind is mastered."""

from hanoi_tui.course.exercise import Predict
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutor import Activity, Tutor
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.question import Question
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.view import Remark, Tone, View
from hanoi_tui.puzzle.rules import PEGS

_KINDS = "call", "move", "return"
_FIRST_PLACE = 0, 0, 0, 0, 0, 0  # the round, the step, the misses, and each kind's streak
_IN_A_ROW = 3
_MOST_MISSES = 3  # from then on hints come unasked, which counts as help


class Predicting(Tutor):
    activity = Activity.PREDICTING
    view = View(("code", "stack"))

    def __init__(self, key: str, player: Player, progress: Progress, goal: Predict) -> None:
        super().__init__(key, player, progress)
        self.example = goal.example
        self._goal = goal
        self._quiz = Quiz(open_book=True)
        self._hinted = -1  # the step of the last hint
        place = [max(0, n) for n in progress.of(key).get("place", []) if type(n) is int]
        if len(place) != len(_FIRST_PLACE):
            place = list(_FIRST_PLACE)
        self._round, step, self._misses_before, *streaks = place
        self._quiz.streaks.update(dict(zip(_KINDS, streaks, strict=True)))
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
        return [self._round, self.player.moment.step, self._misses, *streaks]

    def review(self) -> None:
        player = self.player
        streaks = self._quiz.streaks
        if self.done:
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

    def turn(self, pages: int) -> None:
        if self._quiz.correcting:
            self.player.answer(None)

    def guidance(self) -> Remark:
        if self._misses >= _MOST_MISSES and (question := self.player.question):
            return Remark(self._hint_for(question))
        return Remark("Press 1, 2 or 3 to answer. ← goes back to the example.")

    def hint(self) -> None:
        if not (question := self.player.question):
            return
        self.note_help()
        step = self.player.moment.step
        if self._hinted == step:
            self.player.say(f"The answer is {question.answer}.")
        else:
            self.player.say(f"{self._hint_for(question)} Press h again for the answer.")
        self._hinted = step

    def _hint_for(self, question: Question) -> str:
        moment = self.player.moment
        if question.kind == "return" and len(moment.stack) == 1:
            return "No call waits for this one. The code outside every function made it."
        if question.kind == "return":
            return "A call returns to the call above it in the stack, at the line where that waits."
        call = moment.stack[-1]
        values = ", ".join(map("{}={}".format, call.parameters, call.arguments))
        ahead = self.player.game.at(moment.step + 1)
        line = ahead.call.site if ahead.call else ahead.line
        return f"In this call, {values}. Put those into line {line}."
