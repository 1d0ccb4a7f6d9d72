"""From the evidence on a program to its verdict. The first rule that applies decides."""

import re
from dataclasses import replace

from hanoi_tui.feedback.attempt import Attempt
from hanoi_tui.feedback.grade import Grade, concluded, explained, sizes_of
from hanoi_tui.feedback.report import SIZES, Task, Verdict
from hanoi_tui.marking.effects import stand_ins
from hanoi_tui.marking.evidence import (
    NO_MOVES,
    Contradictory,
    Failure,
    InDoubt,
    NothingShown,
    Solved,
    unread,
)
from hanoi_tui.marking.series import Series
from hanoi_tui.marking.table import Table
from hanoi_tui.marking.ways import Change
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.tracing.child.protocol import SYNTAX
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import Source

_FOR_DISKS = re.compile(r"(?i)int\(.*\b(dis[kcq]|rings)|^n *= *int\(")
_TRY_A_CALL = "If one of its functions takes the number of disks, give an example with --call."


def grade(source: Source, task: Task, runner: Runner, for_viewing: bool = False) -> Grade:
    return verdict_of(Table(source, task, runner, for_viewing))


def verdict_of(table: Table) -> Grade:
    result = next(result for rule in RULES if (result := rule(table)))
    if result.report.recursive is None:
        result.report.recursive = bool(table.outline.recursive)
    return result


def is_not_python(table: Table) -> Grade | None:
    stop = table.recording.stop
    if stop and stop.kind == SYNTAX:
        return explained(table.source, unread(table.whole, "").crashed())
    return None


def is_wrong_when_asked(table: Table) -> Grade | None:
    """Through its own input, which no other way can excuse."""
    own = [series for series in table.series if series.way.is_its_own]
    if not any(series.passes for series in own):
        return next((_conclusion(table, series) for series in own if series.fails), None)
    return None


def contradicts_itself(table: Table) -> Grade | None:
    found = (s.obstacle for s in table.series if isinstance(s.obstacle, Contradictory))
    return next((explained(table.source, evidence.attempt) for evidence in found), None)


def ignores_the_answer(table: Table) -> Grade | None:
    """It asks how many disks, and then solves the same number whatever it is told."""
    if not _FOR_DISKS.search(table.question) or any(s.way.is_its_own for s in table.series):
        return None
    told = [table.told(disks) for disks in (3, 4, 5)]
    if {isinstance(found, Solved) for found in told} == {True}:
        sizes = {found.attempt.report.disks for found in told}
        return _fixed(table, told[0].attempt, "whatever it is told") if len(sizes) == 1 else None
    return None


def is_wrong_as_submitted(table: Table) -> Grade | None:
    """If asking shows the mistake too, the report is about the smallest size."""
    if not isinstance(table.own, Failure):
        return None
    failing = [series for series in table.series if series.fails]
    passing = [series for series in table.series if series.passes]
    if passing:
        failing = [series for series in failing if series.way.change is Change.CONSTANT]
    if failing or passing:
        return _conclusion(table, [*failing, *passing][0])
    return explained(table.source, table.own.attempt)


def never_shows_its_moves(table: Table) -> Grade | None:
    """Asked in its own way it runs to its end in silence, whatever it does for a call of ours."""
    ours = [s.way.function for s in table.series if s.way.change is Change.MADE_UP_CALL]
    for series in table.series:
        silent = all(isinstance(evidence, NothingShown) for evidence in series.sizes.values())
        root = next(iter(series.sizes.values())).attempt.root
        if silent and series.way.change is not Change.MADE_UP_CALL and root and root.name in ours:
            return explained(table.source, unread(table.whole, NO_MOVES))
    for_disks = _FOR_DISKS.search(table.question) or any(name in table.question for name in ours)
    in_vain = ours and for_disks and not table.recording.stop and not table.whole.root
    if in_vain and isinstance(table.told(3), NothingShown):
        return explained(table.source, unread(table.whole, f"Told 3 disks, it ends. {NO_MOVES}"))
    return None


def is_right_at_every_size(table: Table) -> Grade | None:
    return next((_conclusion(table, series) for series in table.series if series.passes), None)


def is_wrong_at_some_size(table: Table) -> Grade | None:
    return next((_conclusion(table, series) for series in table.series if series.fails), None)


def is_right_for_one_size(table: Table) -> Grade | None:
    """Only where no function could have been given another: `fixed` is an accusation too."""
    if not isinstance(table.own, Solved) or table.outline.takes_arguments:
        return None
    recording, report, made_at, _, root = table.own.attempt
    for call in map(recording.calls.node, range(len(recording.entries.starts))):
        makes_them_all = call.holds(made_at[0]) and call.holds(made_at[-1]) and made_at[1:]
        told_the_size = str(report.disks) in call.arguments.values() and call.start < made_at[0]
        if root or told_the_size or (makes_them_all and call.arguments):
            return None
    return _fixed(table, table.own.attempt, "but it cannot be asked for any other number")


def look_at_it_yourself(table: Table) -> Grade:
    own, recording = table.own, table.recording
    found = [series.obstacle for series in table.series]
    doubts = [each.attempt.report.message for each in [*found, own] if isinstance(each, InDoubt)]
    attempt, notes = unread(table.whole, NO_MOVES), []
    if isinstance(own, Solved):
        attempt, size = own.attempt, counted(own.attempt.report.disks or 0, "disk")
        message = f"It is right for {size}, and we found no way to ask it for another number."
        notes = [_TRY_A_CALL]
    elif doubts:
        message = doubts[0]
    elif stand_ins(recording):
        message = f"It cannot be judged without the module {stand_ins(recording)[0]}."
    elif recording.stop or recording.questions:
        reason = recording.stop.reason if recording.stop else "It asks for something else."
        message, notes = f"We found no way to ask it for n disks. {reason}", [_TRY_A_CALL]
    else:
        message = NO_MOVES
    report = replace(attempt.report, verdict=Verdict.UNREADABLE, message=message, notes=notes)
    return explained(table.source, attempt._replace(report=report))


RULES = (
    is_not_python,
    is_wrong_when_asked,
    contradicts_itself,
    ignores_the_answer,
    is_wrong_as_submitted,
    never_shows_its_moves,
    is_right_at_every_size,
    is_wrong_at_some_size,
    is_right_for_one_size,
    look_at_it_yourself,
)


def _conclusion(table: Table, series: Series) -> Grade:
    task = table.task
    if task.call and not task.disks and series.way.own_size in SIZES:
        task = task._replace(disks=series.way.own_size)
    result = concluded(table.source, series.attempts, task, table.own.attempt)
    report, right = result.report, [other for other in table.series if other.passes]
    report.pegs_are_ours = series.way.change is Change.MADE_UP_CALL
    report.disks_from = "answered" if series.way.is_its_own else "called"
    if right and not report.passed:
        sizes = sizes_of(right[0].attempts)
        note = f"The solver itself is right for {sizes}: the mistake is in the code around it."
        report.notes.append(note)
    return result


def _fixed(table: Table, attempt: Attempt, remark: str) -> Grade:
    message = f"It is right for {counted(attempt.report.disks or 0, 'disk')}, {remark}."
    report = replace(attempt.report, verdict=Verdict.FIXED, message=message)
    return explained(table.source, attempt._replace(report=report))
