"""The judge for a program that is to be stepped through, which may not be about disks at all."""

from hanoi_tui.feedback.grade import Grade, without_disks
from hanoi_tui.feedback.mending import diagnosed
from hanoi_tui.feedback.report import Report, Task, Verdict
from hanoi_tui.feedback.supplied import has_our_move
from hanoi_tui.marking.effects import stand_ins
from hanoi_tui.marking.outline import Outline
from hanoi_tui.marking.rules import verdict_of
from hanoi_tui.marking.table import Table
from hanoi_tui.tracing.recording import Recording
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import Source


def judge(source: Source, task: Task, runner: Runner) -> Grade:
    result = _judged(source, task, runner)
    return result._replace(
        ask=lambda disks, runner: judge(source, task._replace(disks=disks), runner),
        notice=made_up_in(result.shown.recording),
    )


def made_up_in(recording: Recording) -> str:
    """What `run` has put in place of the real thing."""
    things = [f"the module {name}" for name in dict.fromkeys(stand_ins(recording))][:2]
    if questions := len(recording.questions):
        things.append("the answer to its question" if questions == 1 else f"{questions} answers")
    return f"Made up for this run: {', '.join(things)}." if things else ""


def _judged(source: Source, task: Task, runner: Runner) -> Grade:
    table = Table(source, task, runner, for_viewing=True)
    outline, recording = table.outline, table.recording
    if not outline.looks_like_a_solver and not (outline.speaks_of_towers and not source.trees):
        ran = (
            recording.calls.program.children
            and not recording.questions
            and not outline.takes_arguments
        )
        report = table.own.attempt.report if ran else verdict_of(table).report
        if not _shows_disks(report, outline):
            return without_disks(source, recording)
    result, size = verdict_of(table), table.whole.size
    if has_our_move(source):
        result = diagnosed(result, runner)
    if recording.questions or task.call:
        return result
    if size is not None and size < 1 and result.report.passed:
        result = without_disks(source, recording)
    no_tower = size is not None and size < 1 and result.shown.recording is recording
    return result._replace(own_size=size, has_disks=not no_tower)


def _shows_disks(report: Report, outline: Outline) -> bool:
    """A few lines of small numbers or of letters can look like moves by accident."""
    legal = report.route.length if report.route else 0
    if report.passed or report.verdict is Verdict.FIXED:
        return legal > 2 or outline.speaks_of_towers
    return bool(report.moves) and (outline.speaks_of_towers or legal > 2)
