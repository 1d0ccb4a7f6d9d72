"""One exercise under way: it sets the player up, watches for the goal, and gives hints."""

from itertools import pairwise

from hanoi_tui.course.chapters import CHAPTERS, EXERCISES, Answer, Predict, Program, Solve
from hanoi_tui.course.formula import agrees
from hanoi_tui.course.progress import Progress, Record
from hanoi_tui.homework.grade import Grade
from hanoi_tui.homework.judging.trials import NO_MOVES
from hanoi_tui.homework.playable import trace_of
from hanoi_tui.playback import hand
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import Brief, Remark, Tone, View
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import PEGS, Peg, Towers
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.timeline import About, Event
from hanoi_tui.timeline.trace import Step, Trace


class Tutor:
    """What every kind of goal has in common."""

    view = View((), by_hand=True)
    counts = True  # whether the number of moves may be shown

    def __init__(self, key: str, player: Player, progress: Progress) -> None:
        self.key, self.player, self.progress = key, player, progress
        self.chapter, self.exercise = EXERCISES[key]
        self.done, self._stage = False, 0
        progress.go_to(key)
        self._helped = progress.of(key).get("helped", False)
        self.set_up()

    def set_up(self) -> None:
        assert not isinstance(self.exercise.goal, Program)
        self.player.open(Recursion(Towers.stacked(self.exercise.goal.disks), Peg.C))

    def review(self) -> Remark | None:
        """Notice whether the goal is reached. What it gives is said in place of the narration."""
        return None

    def brief(self) -> Brief:
        remark = self.review() if not self.done else None
        stepping = self.player.between_moves and not self.player.direction
        if self.done and not (stepping and isinstance(self, Programming)):
            remark = Remark(self.exercise.praise, Tone.GOOD)
        heading = f"Chapter {self.chapter} of {len(CHAPTERS)}", CHAPTERS[self.chapter - 1].title
        block = getattr(self.exercise.goal, "block", 0)
        return Brief(
            heading, self.exercise.task, remark, self.done, self.counts or self.done, block
        )

    def finish(self, news: Record | None = None) -> Remark:
        self.done, self.player.remark, self.player.notice = True, None, ""
        done: Record = {"done": "helped" if self._helped else "alone", "helped": False}
        self.progress.note(self.key, done | (news or {}))
        self.progress.go_to(after(self.key) or self.key)
        return Remark(self.exercise.praise, Tone.GOOD)

    def note_help(self) -> None:
        if not self._helped and not self.done:
            self._helped = True
            self.progress.note(self.key, {"helped": True})

    def hint(self) -> None:
        self.note_help()
        if hints := self.exercise.hints:
            self._stage = min(self._stage + 1, len(hints))
            self.player.remark = Remark(
                f"Hint {self._stage} of {len(hints)}: {hints[self._stage - 1]}"
            )


class Solving(Tutor):
    def review(self) -> Remark | None:
        player, goal = self.player, self.exercise.goal
        made = player.moment.moves_made
        own = sum(part.by_hand and part.moves_before < made for part in player.game.parts)
        if own < made:
            self.note_help()
        if player.solved and own < made:
            return Remark("Some of those moves were made for you. Press r and make them yourself.")
        if not getattr(goal, "block", 0):
            return self.finish() if player.solved else None
        if player.solved and made == 3:
            return self.finish()
        if player.solved:
            return Remark(f"That took {made} moves, and three are enough. Press r to try again.")
        if player.remark and player.remark.tone is Tone.BAD and "smaller" in player.remark.text:
            player.remark = Remark("Disk 6 can't go on the block of smaller disks.", Tone.BAD)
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
    view = View(("code", "stack"))

    def set_up(self) -> None:
        super().set_up()
        self.player.quiz = self._quiz = Quiz()
        self._rounds, self._hinted = 0, -1

    def review(self) -> Remark | None:
        player, owed = self.player, self._quiz.owed
        if self._quiz.revealed:
            self.note_help()
        if not owed and (self._rounds or not player.question):
            player.quiz = None
            return self.finish()
        said = player.remark
        while not player.question or (self._rounds and player.question.kind not in owed):
            if player.question:
                player.jump_to(player.moment.step + 1)
            else:
                self._rounds += 1
                source, target = PEGS[self._rounds % 3], PEGS[(self._rounds + 2) % 3]
                player.open(Recursion(Towers.stacked(3, source), target))
            player.quiz, player.remark = self._quiz, said
            player.notice = f"Once more, until you have them: {'s, '.join(sorted(owed))}s."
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
            text = (
                "A call returns to the line that made it, in the call just above it in the stack."
            )
        answer = f"The answer is {question.answer}."
        self.player.remark = Remark(
            answer if self._hinted == step else f"{text} Press h again for the answer."
        )
        self._hinted = step


class Programming(Tutor):
    view, counts = View(("code", "stack")), False

    def set_up(self) -> None:
        goal = self.exercise.goal
        assert isinstance(goal, Program)
        self.starter, self.blaming = goal
        self.text = self.progress.of(self.key).get("code") or self.starter
        self._result: Grade | None = None
        self._blamed = self.blaming
        towers = Recorded(Towers.stacked(3), b"")
        self.player.open(Trace([Step(Event.CALL, name="")], towers, Peg.C, About(source=self.text)))
        self.player.stride = Stride.INTO

    def keep(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.progress.note(self.key, {"code": text})

    def graded(self, result: Grade, text: str) -> None:
        self._result, self._blamed, self.counts = result, self.blaming, True
        self.text = text
        if result.report.passed:
            self.finish({"code": "", "solution": text})

    def review(self) -> Remark | None:
        player, result = self.player, self._result
        if not result:
            return Remark("e opens the editor, and F5 runs the code.")
        if player.moment.step < player.game.last_step or player.flight:
            return None
        if result.report.message == NO_MOVES:
            return Remark("It makes no moves yet. move(source, target) makes one.", Tone.BAD)
        disks = counted(result.report.disks or 0, "disk")
        words = (
            result.report.message
            if self._blamed or not result.report.sizes
            else f"With {disks}: {result.outcome}"
        )
        return Remark(words, Tone.BAD)

    @property
    def out_of_hints(self) -> bool:
        return self._stage > len(self.exercise.hints)

    def hint(self) -> None:
        """The blamed line if it was held back, then the hints, and then the solver."""
        result, hints = self._result, self.exercise.hints
        self.note_help()
        if result and not self._blamed and not self.done:
            self._blamed = True
            self.player.open(trace_of(result, ""))
            self.player.jump_to(self.player.game.last_step)
            self.player.remark = Remark(result.report.message, Tone.BAD)
            return
        self._stage += 1
        text = "The answer is in the editor. Read it, and run it. Ctrl+Z brings yours back."
        if not self.out_of_hints:
            last = " The next is the answer." * (self._stage == len(hints))
            text = f"Hint {self._stage}: {hints[self._stage - 1]}{last}"
        self.player.remark = Remark(text)


class Answering(Tutor):
    counts = False

    def set_up(self) -> None:
        goal = self.exercise.goal
        assert isinstance(goal, Answer)
        super().set_up()
        self.view, self._truth = View((goal.pane,), by_hand=True, chosen=True), goal.truth
        if not goal.truth:
            self.finish()
            self.player.play()

    def review(self) -> Remark | None:
        return None if self.player.held else Remark("Type your answer, and press Enter.")

    def answer(self, text: str) -> None:
        assert self._truth
        if agrees(text, self._truth):
            self.player.restart()
            self.finish()
            self.player.play()
        else:
            self.player.remark = Remark(
                f"No, it is not {text.strip()}. Try again; h gives a hint.", Tone.BAD
            )


_TUTORS = {Solve: Solving, Predict: Predicting, Program: Programming, Answer: Answering}


def tutor_for(key: str, player: Player, progress: Progress) -> Tutor:
    return _TUTORS[type(EXERCISES[key][1].goal)](key, player, progress)


def after(key: str) -> str | None:
    return dict(pairwise(EXERCISES)).get(key)


def opening_of(chapter: int, progress: Progress) -> str:
    """Its first exercise that is not done; or its very first, to do it all again."""
    keys = [exercise.key for exercise in CHAPTERS[chapter - 1].exercises]
    return next((key for key in keys if "done" not in progress.of(key)), keys[0])


def standing_in(chapter: int, progress: Progress) -> str:
    done = {progress.of(exercise.key).get("done") for exercise in CHAPTERS[chapter - 1].exercises}
    return "not done" if None in done else "done with help" if "helped" in done else "done alone"
