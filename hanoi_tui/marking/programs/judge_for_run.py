"""The judge for a program that is to be stepped through, which may not be about disks at all."""

from hanoi_tui.marking.programs.evidence_table import EvidenceTable
from hanoi_tui.marking.programs.program_outline import Outline
from hanoi_tui.marking.programs.run_effects import stand_ins
from hanoi_tui.marking.programs.verdict_rules import verdict_of
from hanoi_tui.programs.feedback.errors import in_plain_words
from hanoi_tui.programs.feedback.grade import Grade, without_disks
from hanoi_tui.programs.feedback.judge_solver import has_our_move
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import PROGRAM
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.runner import Runner

_BY_ACCIDENT = 2  # legal moves


def judge(source: Source, task: Task, runner: Runner) -> Grade:
    result = _judged(source, task, runner)
    return result._replace(
        ask=lambda disks, runner: judge(source, task._replace(disks=disks), runner),
        notice=made_up_in(result.shown.recording),
    )


def made_up_in(recording: Recording) -> str:
    """What `run` has put in place of the real thing."""
    things = [f"the module {name}" for name in stand_ins(recording)][:2]
    if questions := len(recording.questions):
        things.append("the answer to its question" if questions == 1 else f"{questions} answers")
    return f"For this run, hanoi-tui made up {', '.join(things)}." if things else ""


def _judged(source: Source, task: Task, runner: Runner) -> Grade:
    table = EvidenceTable(source, task, runner, for_viewing=True)
    recording = table.recording
    size = table.whole.size
    if not _may_have_disks(table):
        return without_disks(source, recording)
    result = verdict_of(table)
    if has_our_move(source):
        result = in_plain_words(result)
    if recording.questions or task.call:
        return result
    is_for_no_disks = size is not None and size < 1
    if is_for_no_disks and result.report.passed:
        result = without_disks(source, recording)
    has_no_tower = is_for_no_disks and result.shown.recording is recording
    return result._replace(own_size=size, has_disks=not has_no_tower)


def _may_have_disks(table: EvidenceTable) -> bool:
    outline = table.outline
    recording = table.recording
    is_python = table.source.syntax.is_readable
    if outline.looks_like_a_solver or (outline.speaks_of_towers and not is_python):
        return True
    needs_input = recording.questions or outline.takes_arguments
    has_shown_itself = recording.children_of(PROGRAM) and not needs_input
    report = table.own.attempt.report if has_shown_itself else verdict_of(table).report
    return _shows_disks(report, outline)


def _shows_disks(report: Report, outline: Outline) -> bool:
    """A few lines of small numbers or of letters can look like moves by accident."""
    legal = report.route.length if report.route else 0
    if report.passed or report.verdict is Verdict.FIXED:
        return legal > _BY_ACCIDENT or outline.speaks_of_towers
    return bool(report.moves) and (outline.speaks_of_towers or legal > _BY_ACCIDENT)
