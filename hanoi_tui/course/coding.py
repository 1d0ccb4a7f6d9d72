"""Code to read, finish, mend or write."""

from hanoi_tui.course.exercise import Code
from hanoi_tui.course.exercise_code import SHUFFLED
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.route import can_skip
from hanoi_tui.course.tutor import MAIN_PROGRAM, Activity, Tutor
from hanoi_tui.playback import key_names
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import Brief, Example, Remark, Tone, View
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback.grade import Grade
from hanoi_tui.programs.feedback.playable import not_yet_run, trace_of
from hanoi_tui.programs.feedback.report import Task, Verdict
from hanoi_tui.programs.program import Program
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.solver_code import MOVE

_BEFORE_THE_STACK = 2  # chapters


class Coding(Tutor):
    activity = Activity.CODING
    program: Program

    def __init__(self, key: str, player: Player, progress: Progress, goal: Code) -> None:
        super().__init__(key, player, progress)
        self.can_step = self.chapter > _BEFORE_THE_STACK
        self.view = View(("code", "stack") if self.can_step else ("code",), chosen=True)
        self.sorting = goal.starter == SHUFFLED
        self.read_only = goal.read_only
        self.instructions = goal.intro
        self._goal = goal
        self._set_aside_another_tasks_code()
        tail = f"\n\n\n{MOVE}\n\n{goal.call}\n" if goal.disks else f"\n\n\nprint({goal.call})\n"
        unfinished = "" if goal.read_only else progress.of(key).get("code")
        draft = Draft(unfinished or goal.starter, tail=tail)
        draft.original = goal.starter
        self._kept = draft.text
        self._blamed = goal.blaming
        self.program = Program(
            draft,
            Task(None, "A", "C", goal.call),
            goal.judge,
            title=MAIN_PROGRAM,
            blaming=goal.blaming,
            keeps_its_size=False,
            disks_at_rest=goal.disks,
            on_graded=self._graded,
            on_forgotten=self._forget,
        )
        self._result: Grade | None = None
        player.open(not_yet_run(draft.text, MAIN_PROGRAM, goal.disks))
        player.stride = Stride.INTO

    def _set_aside_another_tasks_code(self) -> None:
        """Version 2.0 had broken copies of `hanoi` under the keys of today's repairs."""
        record = self.progress.of(self.key)
        code = record.get("code", "")
        own_heading = "def " + self._goal.call.partition("(")[0]
        if self.key.startswith("repair-") and "def hanoi" in code and own_heading not in code:
            earlier = [*record.get("earlier", []), code]
            self.progress.note(self.key, {"earlier": earlier, "code": "", "helped": False})
            self._helped = False

    def brief(self) -> Brief:
        problem = self._goal.problem
        cases = tuple(map(problem.case, problem.shown)) if problem else ()
        if self._result and self._result.cases:
            cases = self._result.cases
        examples = tuple(Example(c.call, c.expected, c.actual, c.is_right) for c in cases)
        lines = 0 if self.read_only else len(self.program.draft.text.rstrip().split("\n"))
        return super().brief()._replace(examples=examples, code_lines=lines)

    def keep(self) -> None:
        if (text := self.program.draft.text) != self._kept:
            self._kept = text
            self.progress.note(self.key, {"code": text})

    def _graded(self, result: Grade) -> None:
        self._result = result
        self._blamed = self.program.blaming
        self.has_run = True
        if result.report.passed:
            self._kept = result.source.text
            self.finish(None if self.read_only else {"code": "", "solution": self._kept})

    def _forget(self) -> None:
        self._result = None
        self.has_run = False

    def guidance(self) -> Remark | None:
        result = self._result
        if not result and not self.editing and not self.read_only:
            return Remark(
                f"The editor is closed. Enter opens it, and {key_names.RUN} runs the code."
            )
        if not result:
            return Remark(self.instructions, detail=self._why_another())
        if self._is_stepping():
            return None
        effect = result.outcome
        if result.shown.report.verdict is Verdict.UNSOLVED:  # the towers show where the disks are
            effect = "It ends, and the tower is not on its target."
        if self._blamed:
            notes = " ".join(result.report.notes).replace(result.outcome, effect)
            return Remark(result.report.message, Tone.BAD, notes)
        disks = counted(result.report.disks or 0, "disk")
        return Remark(f"With {disks}: {effect}", Tone.BAD)

    def _why_another(self) -> str:
        is_new = "done" not in self.progress.of(self.key)
        if self.exercise.drawn and is_new and can_skip(self.key, self.progress):
            return (
                "This is a fresh problem of the same kind, to try alone. "
                f"{key_names.SKIP} skips it."
            )
        return ""

    def _is_stepping(self) -> bool:
        """Then each step is narrated, in place of the verdict."""
        player = self.player
        if self._goal.problem:
            return not self.editing and player.moment.step < player.game.last_step
        return player.between_moves and (player.moment.step, player.moment.beat) != (
            player.game.opened.scene_of_the_fault,
            0,
        )

    def praise(self) -> Remark | None:
        if not self._result or not self._result.report.passed:
            return self.guidance()
        player = self.player
        is_at_the_start = (player.moment.step, player.moment.beat) == (player.part.opening_step, 0)
        if player.between_moves and not player.direction and not is_at_the_start:
            return None
        return super().praise()

    def hint(self) -> None:
        """The blamed line if it was held back, then the hints, and then the answer."""
        result = self._result
        player = self.player
        self.note_help()
        if result and not self._blamed:
            self._blamed = True
            player.open(trace_of(result, MAIN_PROGRAM))
            player.jump_to(player.game.last_step)
        elif self._hint_number < len(self.exercise.hints):
            super().hint()
        else:
            self.shown_answer = self._goal.answer
            self.progress.note(self.key, {"saw_answer": True})
            player.announce(
                "Compare your code with the answer above it, change yours, "
                f"and press {key_names.RUN}."
            )

    def earlier_hint(self) -> None:
        """The answer makes way, so that the examples or the towers are back."""
        if self.shown_answer and not self.done and self.exercise.hints:
            self._say_hint(self._hint_number)
        else:
            super().earlier_hint()
        self.shown_answer = ""
