"""A draft as something to run: what it is asked, and what was last run."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hanoi_tui.playback.player import Player
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback.grade import Grade, Judge
from hanoi_tui.programs.feedback.judge_program import as_asked
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import LARGEST, Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.timeline.timeline import Timeline

CANNOT_BE_ASKED = "This program cannot be run with another number of disks."
_FEWER = 8  # in place of more disks than can be traced
_USUAL_NAME = "hanoi.py"


class Outcome(NamedTuple):
    source: Source
    grade: Grade
    timeline: Timeline
    disks: int  # that the run was for, even if it shows a size that fails
    notice: str = ""


def traceable(disks: int) -> int:
    return disks if disks <= LARGEST else _FEWER


@dataclass(eq=False)
class Program:
    draft: Draft
    task: Task
    judge: Judge
    opened: Source | None = None  # the file that it was read from, which is watched for changes
    at_home: bool = False  # it runs in its own world, and so only when the user asks
    title: str = ""  # in place of its file's name
    blaming: bool = True
    keeps_its_size: bool = True  # even where a smaller one fails too
    disks_at_rest: int = 0  # on the board while no run is shown
    warm_runner: Runner | None = None
    on_first_run: Callable[[Player], None] | None = None  # if given, it runs as the app opens
    on_graded: Callable[[Grade], object] = lambda grade: None
    on_forgotten: Callable[[], object] = lambda: None

    def __post_init__(self) -> None:
        self._path = self.opened.path if self.opened else Path(_USUAL_NAME).absolute()
        self.last_run = self.opened or self.source
        self.last_grade: Grade | None = None
        self.has_a_run = bool(self.opened and not self.on_first_run)  # on the screen
        self.text_shown: str | None = self.last_run.text  # that the screen stands for
        self._is_stale = False  # one of its modules has changed since it ran
        self._stamps: list[tuple[int, int]] = []

    @property
    def source(self) -> Source:
        return Source(self.draft.file or self._path, self.draft.text)

    @property
    def name(self) -> str:
        return self.title or self.source.path.name

    @property
    def not_run(self) -> bool:
        return self._is_stale or self.draft.text != self.text_shown

    def reload(self) -> bool:
        """Take up another editor's save, unless that would lose edits. Raises as Source.read."""
        if not self.opened or self.draft.unsaved:
            return False
        path = self.source.path
        modules = self.last_run.modules[1:]
        found = map(os.stat, [path, *(module.path for module in modules)])
        stamps = [(status.st_mtime_ns, status.st_size) for status in found]
        if stamps == self._stamps:
            return False
        self._stamps = stamps
        fresh = Source.read(path)
        changed = fresh.data != self.draft.on_disk
        if changed:
            self.draft.take(fresh.text, fresh.data)
        self._is_stale = any(Source.read(module.path).text != module.text for module in modules)
        return changed or self._is_stale

    def has_run(self, source: Source, grade: Grade) -> None:
        self.last_run = source
        self.text_shown = source.text
        self.last_grade = grade
        self._is_stale = False
        self.has_a_run = True

    def forget_the_run(self) -> None:
        self.last_grade = self.text_shown = None
        self.has_a_run = False
        self.on_forgotten()

    # Its three kinds of run. They take time, so they belong in a thread, and change nothing here.

    def run_first(self, source: Source, runner: Runner) -> Outcome:
        """Run it for the first time.

        Its own run is shown, unless another number of disks was asked for.
        """
        asked = self.task.disks or 0
        grade = as_asked(self.judge(source, self.task, runner), asked, runner)
        is_other = asked != grade.own_size and asked in grade.attempts
        grade = grade.at(asked, insist=True) if is_other else grade.as_it_ran()
        timeline = trace_of(grade, source.path.name)
        disks = timeline.route.start.disks
        notice = ""
        if asked and grade.has_disks and asked != disks:
            notice = (
                f"{asked} disks are too many to record." if asked > LARGEST else CANNOT_BE_ASKED
            )
        return Outcome(source, grade, timeline, disks, notice)

    def run_again(
        self, source: Source, wanted: int, written: int | None, runner: Runner
    ) -> Outcome:
        """Run the edited text for the wanted number of disks.

        If its text now asks for another number than the one `written` before, that one is used.
        """
        disks = traceable(wanted)
        grade = self.judge(source, self.task._replace(disks=disks), runner)
        was_typed = bool(grade.own and grade.own.recording.questions)
        if grade.own_size is not None and (grade.own_size != written or was_typed):
            wanted = grade.own_size
            if 0 < wanted <= LARGEST or wanted in grade.attempts:
                disks = wanted
            if grade.ask and grade.attempts and disks not in grade.attempts:
                grade = grade.ask(disks, runner)
        if self.keeps_its_size:
            grade = grade.at(disks)
        notice = ""
        if disks != wanted and grade.has_disks and grade.attempts:
            why = "too many to record" if wanted > LARGEST else "no tower"
            notice = f"{wanted} disks are {why}, so it ran with {disks}."
        return Outcome(source, grade, self._timeline_of(grade), disks, notice)

    def run_with_disks(self, disks: int, runner: Runner) -> Outcome:
        """Run the text that was last run, for exactly this number of disks."""
        source = self.last_run
        earlier = self.last_grade
        if earlier and earlier.ask:
            grade = earlier.ask(disks, runner)
        else:
            grade = self.judge(source, self.task._replace(disks=disks), runner)
        grade = grade.at(disks, insist=True)
        was_tried = disks in grade.report.sizes if grade.ask else grade.report.sizes
        notice = "" if was_tried else CANNOT_BE_ASKED
        return Outcome(source, grade, self._timeline_of(grade), disks, notice)

    def _timeline_of(self, grade: Grade) -> Timeline:
        return trace_of(grade, self.name, self.blaming)
