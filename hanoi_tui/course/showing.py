"""Pages to read, each with the towers at one place."""

from pathlib import Path

from hanoi_tui.course.exercise import Show
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutor import MAIN_PROGRAM, Activity, Tutor
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.view import Remark, View
from hanoi_tui.programs.feedback.grade import without_disks
from hanoi_tui.programs.feedback.judge_solver import recording_of
from hanoi_tui.programs.feedback.playable import not_yet_run, trace_of
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.move_list import MoveList, packed
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.replay import Replay
from hanoi_tui.timeline.timeline import Timeline


class Showing(Tutor):
    activity = Activity.READING

    def __init__(self, key: str, player: Player, progress: Progress, goal: Show) -> None:
        super().__init__(key, player, progress)
        self.view = View(goal.panes, chosen=True)
        self._goal = goal
        self._pages = goal.pages
        self._page = 0
        if goal.program:
            player.open(not_yet_run(goal.program, MAIN_PROGRAM))
        else:
            self.open_a_tower(goal.disks, goal.source, goal.target)
        if goal.moves:
            pairs = bytes(packed(Peg[move[0]], Peg[move[1]]) for move in goal.moves.split())
            player.open(Replay(MoveList(Towers.stacked(goal.disks), pairs), goal.target, About()))
        if goal.roles:
            self.name_the_roles(goal.source, goal.target)
        self.turn(0)

    @property
    def needs_a_recording(self) -> bool:
        return bool(self._goal.program)

    def record(self, runner: Runner) -> Timeline:
        """It waits for the run, so it belongs in a thread."""
        source = Source(Path("example.py").absolute(), self._goal.program)
        recording = recording_of(source, self._goal.call, runner)
        return trace_of(without_disks(source, recording), MAIN_PROGRAM)

    def show(self, recorded: Timeline) -> None:
        self.player.open(recorded)
        self.turn(0)

    def turn(self, pages: int) -> None:
        if pages > 0 and self.player.question:
            self.player.say("Press 1, 2 or 3 to answer. Enter goes on after that.")
            return
        if self._page + pages == len(self._pages):
            self.finish()
            return
        self._page = max(0, self._page + pages)
        page = self._pages[self._page]
        self.task = f"{self.exercise.task}  Page {self._page + 1} of {len(self._pages)}"
        game = self.player.game
        step = game.step_after(page.move) if page.step is None else page.step
        if step <= game.last_step:  # a recording may still be on its way
            self.player.glide_to(step, page.beat)
            self.player.quiz = Quiz(open_book=True) if page.asks else None

    def review(self) -> None:
        """A page has only one question."""
        if self.player.quiz and self.player.quiz.asked:
            self.player.quiz = None

    def guidance(self) -> Remark:
        return Remark(self._pages[self._page].text)
