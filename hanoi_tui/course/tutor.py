"""One exercise under way: it sets the player up, watches for the goal, and gives hints."""

from enum import Enum, auto
from functools import partial
from itertools import pairwise

from hanoi_tui.course.chapters import CHAPTERS, EXERCISES, Answer, Code, Predict, Solve
from hanoi_tui.course.formula import agrees
from hanoi_tui.course.progress import Progress, Record
from hanoi_tui.draft import Draft
from hanoi_tui.feedback import supplied
from hanoi_tui.feedback.grade import Grade, Judge
from hanoi_tui.feedback.playable import trace_of
from hanoi_tui.feedback.program import Program
from hanoi_tui.feedback.report import Task
from hanoi_tui.playback import hand
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import Brief, Remark, Tone, View
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import PEGS, Peg, Towers
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.listings import AFTER_THE_SOLVER, SOLVER
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.timeline import About
from hanoi_tui.timeline.trace import Marks, Trace
from hanoi_tui.tracing.recording import Recording

_CALL = 'hanoi(3, "A", "B", "C")'


class Activity(Enum):
    """What the student does, which decides the keys."""

    MOVING = auto()
    PREDICTING = auto()
    CODING = auto()
    COUNTING = auto()
    EXPLORING = auto()  # counting, with disks to move


class Tutor:
    """What every kind of goal has in common."""

    activity = Activity.MOVING
    view = View((), by_hand=True)
    counts = True  # whether the number of moves may be shown
    block = 0
    program: Program | None = None
    shown_answer = ""

    def __init__(self, key: str, player: Player, progress: Progress) -> None:
        self.key, self.player, self.progress = key, player, progress
        self.chapter, self.exercise = EXERCISES[key]
        self.done, self._stage = False, 0
        progress.go_to(key)
        self._helped = progress.of(key).get("helped", False)

    def open_a_tower(self, disks: int) -> None:
        self.player.open(Recursion(Towers.stacked(disks), Peg.C))

    def review(self) -> None:
        """Notice whether the goal is reached."""

    def keep(self) -> None:
        """Put the student's code into the progress."""

    def answer(self, text: str) -> None:
        """Take what was typed."""

    def guidance(self) -> Remark | None:
        """What is said in place of the narration, until the goal is reached."""
        return None

    def praise(self) -> Remark | None:
        return Remark(self.exercise.praise, Tone.GOOD)

    def brief(self) -> Brief:
        return Brief(
            (f"Chapter {self.chapter} of {len(CHAPTERS)}", CHAPTERS[self.chapter - 1].title),
            self.exercise.task,
            self.praise() if self.done else self.guidance(),
            self.done,
            self.counts or self.done,
            self.block,
            self.shown_answer,
            self.progress.warning,
        )

    def finish(self, news: Record | None = None) -> None:
        self.done, self.player.notice = True, ""
        self.player.hush()
        done: Record = {"done": "helped" if self._helped else "alone", "helped": False}
        self.progress.note(self.key, done | (news or {}))
        self.progress.go_to(after(self.key) or self.key)

    def note_help(self) -> None:
        if not self._helped and not self.done:
            self._helped = True
            self.progress.note(self.key, {"helped": True})

    def hint(self) -> None:
        self.note_help()
        if hints := self.exercise.hints:
            self._stage = min(self._stage + 1, len(hints))
            self.player.say(f"Hint {self._stage} of {len(hints)}: {hints[self._stage - 1]}")


class Solving(Tutor):
    def __init__(self, key: str, player: Player, progress: Progress, goal: Solve) -> None:
        super().__init__(key, player, progress)
        self.block = goal.block
        self.open_a_tower(goal.disks)

    @property
    def _all_by_hand(self) -> bool:
        made, parts = self.player.moment.moves_made, self.player.game.parts
        return made == sum(part.by_hand and part.moves_before < made for part in parts)

    def review(self) -> None:
        player = self.player
        if self.block and player.refused and player.refused.disk:
            player.say("Disk 6 can't go on the block of smaller disks.", Tone.BAD)
        if not self._all_by_hand:
            self.note_help()
        elif player.solved and not self.done and (player.total == 3 or not self.block):
            self.finish()

    def guidance(self) -> Remark | None:
        player = self.player
        if player.solved and not self._all_by_hand:
            return Remark("Some of those moves were made for you. Press r and make them yourself.")
        if not self.block:
            return None
        if player.solved:
            made = player.moment.moves_made
            return Remark(f"That took {made} moves, and three are enough. Press r to try again.")
        if player.held:
            held = "the block" if player.towers.top(player.held.peg) == 1 else "disk 6"
            return Remark(f"Holding {held}. Press a, b or c to drop it.")
        if player.total > 3:
            return Remark("From here it takes more than three moves. ← takes a move back.")
        return Remark("Press a, b or c to pick up the block or disk 6, and again to drop it.")

    def hint(self) -> None:
        super().hint()
        if not self.exercise.hints:
            hand.hint(self.player)


class Predicting(Tutor):
    activity, view = Activity.PREDICTING, View(("code", "stack"))

    def __init__(self, key: str, player: Player, progress: Progress, goal: Predict) -> None:
        super().__init__(key, player, progress)
        self.open_a_tower(goal.disks)
        player.quiz = self._quiz = Quiz()
        self._rounds, self._hinted = 0, -1

    def review(self) -> None:
        player, owed = self.player, self._quiz.owed
        if self.done:
            return
        if self._quiz.revealed:
            self.note_help()
        if not owed and (self._rounds or not player.question):
            player.quiz = None
            self.finish()
            return
        said = player.remark
        while not player.question or (self._rounds and player.question.kind not in owed):
            if player.question:
                player.jump_to(player.moment.step + 1)
            else:
                self._rounds += 1
                source, target = PEGS[self._rounds % 3], PEGS[(self._rounds + 2) % 3]
                player.open(Recursion(Towers.stacked(3, source), target))
            player.quiz = self._quiz
            player.notice = f"Once more, until you have them: {'s, '.join(sorted(owed))}s."
        if said:
            player.remark = said

    def guidance(self) -> Remark:
        return Remark("▶ marks the line that is running. Press 1, 2 or 3 to answer.")

    def hint(self) -> None:
        if not (question := self.player.question):
            return
        self.note_help()
        call, step = self.player.moment.stack[-1], self.player.moment.step
        names = ", ".join(map("{}={}".format, call.parameters, call.arguments))
        ahead = self.player.game.at(step + 1)
        line = ahead.call.site if ahead.call else ahead.line
        text = f"In this call, {names}. Put those into line {line}."
        if question.kind == "return":
            text = "A call returns to the line that made it, in the call above it in the stack."
        if self._hinted == step:
            self.player.say(f"The answer is {question.answer}.")
        else:
            self.player.say(f"{text} Press h again for the answer.")
        self._hinted = step


class Coding(Tutor):
    activity, view, counts = Activity.CODING, View(("code", "stack")), False
    program: Program

    def __init__(
        self, key: str, player: Player, progress: Progress, goal: Code, judge: Judge
    ) -> None:
        super().__init__(key, player, progress)
        draft = Draft(progress.of(key).get("code") or goal.starter, tail=AFTER_THE_SOLVER)
        draft.original, self._kept = goal.starter, draft.text
        self.program = Program(
            draft, Task(None, "A", "C", _CALL), partial(supplied.judge, otherwise=judge)
        )
        self.program.blaming = self._blamed = goal.blaming
        self.program.keeps_its_size = False
        self.program.on_graded = self._graded
        self._result: Grade | None = None
        towers = Recorded(Towers.stacked(3), b"")
        player.open(Trace(Recording(""), Marks(), towers, Peg.C, About("", source=draft.text)))
        player.stride = Stride.INTO

    def keep(self) -> None:
        if (text := self.program.draft.text) != self._kept:
            self._kept = text
            self.progress.note(self.key, {"code": text})

    def _graded(self, result: Grade) -> None:
        self._result, self._blamed, self.counts = result, self.program.blaming, True
        if result.report.passed:
            self._kept = result.source.text
            self.finish({"code": "", "solution": self._kept})

    def guidance(self) -> Remark | None:
        player, result = self.player, self._result
        if not result:
            return Remark("e opens the editor, and F5 runs the code.")
        if player.moment.step < player.game.last_step or player.flight:
            return None
        if not result.report.fault and not any(a.made_at for a in result.attempts.values()):
            return Remark("It makes no moves yet. move(source, target) makes one.", Tone.BAD)
        if self._blamed or not result.report.sizes:
            return Remark(result.report.message, Tone.BAD)
        disks = counted(result.report.disks or 0, "disk")
        return Remark(f"With {disks}: {result.outcome}", Tone.BAD)

    def praise(self) -> Remark | None:
        stepping = self.player.between_moves and not self.player.direction
        still_right = self._result and self._result.report.passed
        return super().praise() if still_right and not stepping else None

    def hint(self) -> None:
        """The blamed line if it was held back, then the hints, and then the solver."""
        result, hints, player = self._result, self.exercise.hints, self.player
        self.note_help()
        if result and not self._blamed:
            self._blamed = True
            player.open(trace_of(result, ""))
            player.jump_to(player.game.last_step)
            player.say(result.report.message, Tone.BAD)
        elif self._stage < len(hints):
            self._stage += 1
            last = " The next is the answer." if self._stage == len(hints) else ""
            player.say(f"Hint {self._stage}: {hints[self._stage - 1]}{last}")
        else:
            self.shown_answer = SOLVER
            player.say("Compare your code with the answer above it, change yours, and press F5.")


class Answering(Tutor):
    counts = False

    def __init__(self, key: str, player: Player, progress: Progress, goal: Answer) -> None:
        super().__init__(key, player, progress)
        self.open_a_tower(goal.disks)
        self.activity = Activity.EXPLORING if goal.pane == "map" else Activity.COUNTING
        self.view, self._truth = View((goal.pane,), by_hand=True, chosen=True), goal.truth
        if not goal.truth:
            self.finish()
            player.play()

    def guidance(self) -> Remark | None:
        return None if self.player.held else Remark("Type your answer, and press Enter.")

    def answer(self, text: str) -> None:
        assert self._truth
        if agrees(text, self._truth):
            self.player.restart()
            self.finish()
            self.player.play()
        else:
            self.player.say(f"No, it is not {text.strip()}. Try again; h gives a hint.", Tone.BAD)


def tutor_for(key: str, player: Player, progress: Progress, judge: Judge) -> Tutor:
    match goal := EXERCISES[key][1].goal:
        case Solve():
            return Solving(key, player, progress, goal)
        case Predict():
            return Predicting(key, player, progress, goal)
        case Code():
            return Coding(key, player, progress, goal, judge)
        case Answer():
            return Answering(key, player, progress, goal)


def after(key: str) -> str | None:
    return dict(pairwise(EXERCISES)).get(key)


def opening_of(chapter: int, progress: Progress) -> str:
    """Its first exercise that is not done; or its very first, to do it all again."""
    keys = [exercise.key for exercise in CHAPTERS[chapter - 1].exercises]
    return next((key for key in keys if "done" not in progress.of(key)), keys[0])


def standing_in(chapter: int, progress: Progress) -> str:
    done = {progress.of(exercise.key).get("done") for exercise in CHAPTERS[chapter - 1].exercises}
    return "not done" if None in done else "done with help" if "helped" in done else "done alone"
