"""A draft as something to run: what it is asked, and what was last run."""

import os
from collections.abc import Callable
from pathlib import Path

from hanoi_tui.playback.player import Player
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback.grade import Grade, Judge
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner

_USUAL_NAME = "hanoi.py"


class Program:
    def __init__(
        self, draft: Draft, task: Task, judge: Judge, opened: Source | None = None
    ) -> None:
        self.draft = draft
        self.task = task
        self.judge = judge
        self._path = opened.path if opened else Path(_USUAL_NAME).absolute()
        self.last_run = opened or self.source
        self.last_grade: Grade | None = None
        self.has_a_run = bool(opened)  # whether the screen shows one
        self.disks_at_rest = 0  # on the board while it does not
        self.watched = bool(opened)
        self.at_home = False  # it runs in its own world, and so only when the user asks
        self.blaming = True
        self.title = ""  # in place of its file's name
        self.keeps_its_size = True  # even where a smaller one fails too
        self.on_graded: Callable[[Grade], object] = lambda result: None
        self.on_forgotten: Callable[[], object] = lambda: None
        self.runner: Runner | None = None  # that is warm already
        self.first_run: Callable[[Player], None] | None = None  # is due, and then opens so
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
        return self._is_stale or self.source.text != self.last_run.text

    def reload(self) -> bool:
        """Take up another editor's save, unless that would lose edits. Raises as Source.read."""
        if not self.watched or self.draft.unsaved:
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
        self.last_grade = grade
        self._is_stale = False
        self.has_a_run = True

    def forget_the_run(self) -> None:
        self.last_grade = None
        self.has_a_run = False
        self.on_forgotten()
