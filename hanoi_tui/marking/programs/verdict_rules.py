"""From the evidence on a program to its verdict. The first rule that applies decides."""

import re
from dataclasses import replace

from hanoi_tui.marking.caution import Caution
from hanoi_tui.marking.programs.evidence import (
    NO_MOVES,
    Contradictory,
    Failure,
    InDoubt,
    NothingShown,
    Solved,
    unread,
)
from hanoi_tui.marking.programs.evidence_table import EvidenceTable
from hanoi_tui.marking.programs.run_effects import stand_ins
from hanoi_tui.marking.programs.size_series import Series
from hanoi_tui.marking.programs.ways_to_ask import Alteration
from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.grade import Grade, concluded, explained, sizes_of
from hanoi_tui.programs.feedback.report import SIZES, Task, Verdict
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import ERROR, MISCALL, SYNTAX
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.wording import counted, printable

_FOR_DISKS = re.compile(r"(?i)int\(.*\b(dis[kcq]|rings)|^n *= *int\(")
_UNREFUSED_SIZES = 3, 4, 5  # that any program's input accepts
_TRY_A_CALL = "If one of its functions takes the number of disks, give an example with --call."


def grade(source: Source, task: Task, runner: Runner, for_viewing: bool = False) -> Grade:
    return verdict_of(EvidenceTable(source, task, runner, for_viewing))


def verdict_of(table: EvidenceTable) -> Grade:
    result = next(result for rule in RULES if (result := rule(table)))
    report = result.report
    if report.recursive is None:
        report.recursive = bool(table.outline.recursive)
    if not table.outline.recursive:
        report.slip = ""  # those are the mistakes of recursions
    recordings = table.recording, *(attempt.recording for attempt in result.attempts.values())
    missing = [printable(name) for name in stand_ins(*recordings)]
    if missing and report.passed:
        modules = "module" if len(missing) == 1 else "modules"
        dummy = f"It ran with a dummy in place of the {modules} {', '.join(missing)}."
        report.notes.append(Caution(dummy))
    elif missing and report.verdict is Verdict.UNREADABLE:
        report.notes.insert(0, report.message)
        report.message = f"It needs the module {missing[0]}, which we cannot give it."
    return result


def is_not_python(table: EvidenceTable) -> Grade | None:
    stop = table.recording.stop
    if stop and stop.kind == SYNTAX:
        return explained(table.source, unread(table.whole, "").crashed())
    return None


def is_wrong_when_asked(table: EvidenceTable) -> Grade | None:
    """Through its own input, which no other way can excuse."""
    own = [series for series in table.series if series.way.is_its_own]
    if any(series.passes for series in own):
        return None
    return next((_conclusion(table, series) for series in own if series.fails), None)


def contradicts_itself(table: EvidenceTable) -> Grade | None:
    found = (s.obstacle for s in table.series if isinstance(s.obstacle, Contradictory))
    return next((explained(table.source, evidence.attempt) for evidence in found), None)


def ignores_the_answer(table: EvidenceTable) -> Grade | None:
    """It asks how many disks, and then solves the same number whatever it is told."""
    if any(series.way.is_its_own and series.attempts for series in table.series):
        return None
    for question, way in table.sole_questions():
        if _FOR_DISKS.search(question):
            told = [table.told(way, disks) for disks in _UNREFUSED_SIZES]
            sizes = {found.attempt.report.disks for found in told}
            if len(sizes) == 1 and all(isinstance(found, Solved) for found in told):
                return _fixed(table, told[0].attempt, "whatever it is told")
    return None


def is_wrong_as_submitted(table: EvidenceTable) -> Grade | None:
    """If asking shows the mistake too, the report is about the smallest size."""
    if not isinstance(table.own, Failure):
        return None
    failing = [series for series in table.series if series.fails]
    passing = [series for series in table.series if series.passes]
    if passing:
        failing = [series for series in failing if series.way.change is Alteration.CONSTANT]
    if failing or passing:
        return _conclusion(table, [*failing, *passing][0])
    return explained(table.source, table.own.attempt)


def never_shows_its_moves(table: EvidenceTable) -> Grade | None:
    """Asked in its own way it runs to its end in silence, whatever it does for a call of ours."""
    called_by_us = [s.way.function for s in table.series if s.way.change is Alteration.MADE_UP_CALL]
    if not called_by_us:
        return None
    ways = [
        list(s.sizes.values()) for s in table.series if s.way.change is not Alteration.MADE_UP_CALL
    ]
    own_root = table.whole.root
    if own_root and own_root.end and table.whole.prints:
        ways.append([table.own])
    for evidence in ways:
        root = evidence[0].attempt.root
        is_silent = all(isinstance(each, NothingShown) for each in evidence)
        if is_silent and root and root.name in called_by_us:
            return explained(table.source, unread(table.whole, NO_MOVES))
    if table.recording.stop or own_root:
        return None
    for question, way in table.sole_questions():
        is_for_disks = _FOR_DISKS.search(question) or any(name in question for name in called_by_us)
        if is_for_disks and isinstance(table.told(way, 3), NothingShown):
            reason = f"Told 3 disks, it ends. {NO_MOVES}"
            return explained(table.source, unread(table.whole, reason))
    return None


def is_right_at_every_size(table: EvidenceTable) -> Grade | None:
    return next((_conclusion(table, series) for series in table.series if series.passes), None)


def is_wrong_at_some_size(table: EvidenceTable) -> Grade | None:
    return next((_conclusion(table, series) for series in table.series if series.fails), None)


def is_right_for_one_size(table: EvidenceTable) -> Grade | None:
    """Only where no function could have been given another: `fixed` is an accusation too."""
    recording, report, made_at, _, root = table.own.attempt
    if not isinstance(table.own, Solved) or table.outline.takes_arguments or root:
        return None
    for entry in range(recording.entry_count):
        call = recording.calls.node(entry)
        makes_them_all = len(made_at) > 1 and call.holds(made_at[0]) and call.holds(made_at[-1])
        is_told_the_size = call.start < made_at[0] and str(report.disks) in call.arguments.values()
        if is_told_the_size or (makes_them_all and call.arguments):
            return None
    return _fixed(table, table.own.attempt, "but it cannot be asked for any other number")


def look_at_it_yourself(table: EvidenceTable) -> Grade:
    message, notes = _why_there_is_no_verdict(table)
    attempt = table.own.attempt if isinstance(table.own, Solved) else unread(table.whole, "")
    report = replace(attempt.report, verdict=Verdict.UNREADABLE, message=message, notes=notes)
    return explained(table.source, attempt._replace(report=report))


def _why_there_is_no_verdict(table: EvidenceTable) -> tuple[str, list[str]]:
    """A doubt may quote a line, so none is passed on from a call that we made up."""
    own = table.own
    recording = table.recording
    asked = [s.obstacle for s in table.series if s.way.change is not Alteration.MADE_UP_CALL]
    for evidence in *asked, own:
        if isinstance(evidence, InDoubt):
            return evidence.attempt.report.message, []
    if any(isinstance(series.obstacle, InDoubt) for series in table.series):
        return "We called its functions ourselves, and are not sure of their moves.", [_TRY_A_CALL]
    if isinstance(own, Solved):
        size = counted(own.attempt.report.disks or 0, "disk")
        no_way = "we found no way to run it with other numbers of disks"
        return f"It is right for {size}, and {no_way}.", [_TRY_A_CALL]
    was_asked = any(series.way.change is Alteration.ARGUMENT for series in table.series)
    if (recording.stop or recording.questions) and not was_asked:
        reason = f" {recording.stop.reason}" if recording.stop else ""
        return f"We found no way to choose its number of disks.{reason}", [_TRY_A_CALL]
    return NO_MOVES, []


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


def _conclusion(table: EvidenceTable, series: Series) -> Grade:
    task = table.task
    if task.call and not task.disks and series.way.own_size in SIZES:
        task = task._replace(disks=series.way.own_size)
    result = concluded(table.source, series.attempts, task, table.own.attempt)
    report = result.report
    right = [other for other in table.series if other.passes]
    report.pegs_are_ours = series.way.change is Alteration.MADE_UP_CALL
    recording = result.shown.recording
    stop = recording.stop
    if report.pegs_are_ours:
        ours = f"We called `{series.way.function}` ourselves, with pegs that we chose."
        report.notes.append(Caution(f"{ours} The rest may be wrong.") if report.passed else ours)
    elif report.passed and recording.questions and stop and stop.kind in (ERROR, MISCALL):
        place = f" on {table.source.place(stop.line)}" if stop.line else ""
        crash = f"After its solution it crashes{place}, perhaps on something that we made up."
        report.notes.append(Caution(printable(f"{crash} {stop.reason}")))
    report.disks_from = "answered" if series.way.is_its_own else "called"
    if right and not report.passed:
        sizes = sizes_of(right[0].attempts)
        note = f"The solver itself is right for {sizes}: the mistake is in the code around it."
        report.notes.append(note)
        report.slip = ""
    return result


def _fixed(table: EvidenceTable, attempt: Attempt, remark: str) -> Grade:
    message = f"It is right for {counted(attempt.report.disks or 0, 'disk')}, {remark}."
    report = replace(attempt.report, verdict=Verdict.FIXED, message=message)
    return explained(table.source, attempt._replace(report=report))
