"""Code to read, finish, mend or write."""

from hanoi_tui.course.exercise import Code
from hanoi_tui.course.programs import SHUFFLED
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutor import Activity, Tutor
from hanoi_tui.draft import Draft
from hanoi_tui.feedback.grade import Grade
from hanoi_tui.feedback.playable import not_yet_run, trace_of
from hanoi_tui.feedback.program import Program
from hanoi_tui.feedback.report import Task, Verdict
from hanoi_tui.playback import keys
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import Remark, Tone, View
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.listings import MOVE

_BEFORE_THE_STACK = 2  # chapters
_TITLE = "main program"


class Coding(Tutor):
    activity, counts = Activity.CODING, False
    program: Program

    def __init__(self, key: str, player: Player, progress: Progress, goal: Code) -> None:
        super().__init__(key, player, progress)
        self.steps = self.chapter > _BEFORE_THE_STACK
        self.view = View(("code", "stack") if self.steps else ("code",), chosen=True)
        self.sorting = goal.starter == SHUFFLED
        tail = f"\n\n\n{MOVE}\n\n{goal.call}\n" if goal.disks else f"\n\n\nprint({goal.call})\n"
        draft = Draft(progress.of(key).get("code") or goal.starter, tail=tail)
        draft.original, self._kept, self._goal = goal.starter, draft.text, goal
        self.program = Program(draft, Task(None, "A", "C", goal.call), goal.judge)
        self.program.blaming = self._blamed = goal.blaming
        self.program.title = _TITLE
        self.program.keeps_its_size, self.program.on_graded = False, self._graded
        self.program.on_forgotten = self._forget
        self.program.disks_at_rest = goal.disks
        self._result: Grade | None = None
        player.open(not_yet_run(draft.text, _TITLE, goal.disks))
        player.stride = Stride.INTO

    def keep(self) -> None:
        if (text := self.program.draft.text) != self._kept:
            self._kept = text
            self.progress.note(self.key, {"code": text})

    def _graded(self, result: Grade) -> None:
        self._result, self._blamed, self.has_run = result, self.program.blaming, True
        if result.report.passed:
            self._kept = result.source.text
            self.finish({"code": "", "solution": self._kept})

    def _forget(self) -> None:
        self._result = None
        self.has_run = False

    def guidance(self) -> Remark | None:
        result = self._result
        if not result:
            return Remark(self._goal.intro)
        if self.player.between_moves and not self.player.game.opened.scene_of_the_fault:
            return None
        effect = result.outcome
        if result.shown.report.verdict is Verdict.UNSOLVED:  # the towers show where the disks are
            effect = "It ends, and the tower is not on its target."
        if self._blamed:
            notes = " ".join(result.report.notes).replace(result.outcome, effect)
            return Remark(result.report.message, Tone.BAD, notes)
        disks = counted(result.report.disks or 0, "disk")
        return Remark(f"With {disks}: {effect}", Tone.BAD)

    def praise(self) -> Remark | None:
        if not self._result or not self._result.report.passed:
            return self.guidance()
        return None if self.player.between_moves and not self.player.direction else super().praise()

    def hint(self) -> None:
        """The blamed line if it was held back, then the hints, and then the answer."""
        result, player = self._result, self.player
        self.note_help()
        if result and not self._blamed:
            self._blamed = True
            player.open(trace_of(result, _TITLE))
            player.jump_to(player.game.last_step)
        elif self._stage < len(self.exercise.hints):
            super().hint()
        else:
            self.shown_answer = self._goal.answer
            player.say(
                f"Compare your code with the answer above it, change yours, and press {keys.RUN}."
            )

    def earlier_hint(self) -> None:
        if self.shown_answer and self._stage:
            self._stage += 1
        self.shown_answer = ""
        super().earlier_hint()
