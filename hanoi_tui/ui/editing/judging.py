"""The three kinds of run, as far as they happen in a thread, away from the screen."""

from typing import NamedTuple

from hanoi_tui.programs.feedback.grade import Grade
from hanoi_tui.programs.feedback.judge_program import as_asked
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import LARGEST
from hanoi_tui.programs.program import Program
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.timeline.timeline import Timeline

CANNOT_BE_ASKED = "This program cannot be run with another number of disks."
_FEWER = 8  # in place of more disks than can be traced


class Outcome(NamedTuple):
    source: Source
    grade: Grade
    timeline: Timeline
    disks: int  # that the run was for, even if it shows a size that fails
    notice: str = ""


def traceable(disks: int) -> int:
    return disks if disks <= LARGEST else _FEWER


def first_run(program: Program, source: Source, runner: Runner) -> Outcome:
    """Run a program for the first time.

    Its own run is shown, unless another number of disks was asked for.
    """
    asked = program.task.disks or 0
    grade = as_asked(program.judge(source, program.task, runner), asked, runner)
    is_other = asked != grade.own_size and asked in grade.attempts
    grade = grade.at(asked, insist=True) if is_other else grade.as_it_ran()
    timeline = trace_of(grade, source.path.name)
    disks = timeline.route.start.disks
    notice = ""
    if asked and grade.has_disks and asked != disks:
        notice = f"{asked} disks are too many to record." if asked > LARGEST else CANNOT_BE_ASKED
    return Outcome(source, grade, timeline, disks, notice)


def run_again(
    program: Program, source: Source, wanted: int, written: int | None, runner: Runner
) -> Outcome:
    """Run an edited program for the wanted number of disks.

    If its text now asks for another number than the one `written` before, that one is used.
    """
    disks = traceable(wanted)
    grade = program.judge(source, program.task._replace(disks=disks), runner)
    was_typed = bool(grade.own and grade.own.recording.questions)
    if grade.own_size is not None and (grade.own_size != written or was_typed):
        wanted = grade.own_size
        if 0 < wanted <= LARGEST or wanted in grade.attempts:
            disks = wanted
        if grade.ask and grade.attempts and disks not in grade.attempts:
            grade = grade.ask(disks, runner)
    if program.keeps_its_size:
        grade = grade.at(disks)
    notice = ""
    if disks != wanted and grade.has_disks and grade.attempts:
        why = "too many to record" if wanted > LARGEST else "no tower"
        notice = f"{wanted} disks are {why}, so it ran with {disks}."
    return Outcome(source, grade, _timeline_of(program, grade), disks, notice)


def other_size(program: Program, disks: int, runner: Runner) -> Outcome:
    """Run the program that was last run, for exactly this number of disks."""
    source = program.last_run
    earlier = program.last_grade
    if earlier and earlier.ask:
        grade = earlier.ask(disks, runner)
    else:
        grade = program.judge(source, program.task._replace(disks=disks), runner)
    grade = grade.at(disks, insist=True)
    was_tried = disks in grade.report.sizes if grade.ask else grade.report.sizes
    notice = "" if was_tried else CANNOT_BE_ASKED
    return Outcome(source, grade, _timeline_of(program, grade), disks, notice)


def _timeline_of(program: Program, grade: Grade) -> Timeline:
    return trace_of(grade, program.name, program.blaming)
