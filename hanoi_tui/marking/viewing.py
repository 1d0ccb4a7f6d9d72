"""The judge for a program that is to be stepped through."""

from hanoi_tui.feedback.grade import Grade
from hanoi_tui.feedback.report import Task
from hanoi_tui.marking.rules import verdict_of
from hanoi_tui.marking.table import Table
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import Source


def judge(source: Source, task: Task, runner: Runner) -> Grade:
    return verdict_of(Table(source, task, runner, detailed=True))
