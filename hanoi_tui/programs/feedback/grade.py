"""A program's attempts at each size become one report, with the line to blame."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.blame import DEEPEST, Blame
from hanoi_tui.programs.feedback.of_towers.tower_fault import first_fault
from hanoi_tui.programs.feedback.problem import ExampleCall
from hanoi_tui.programs.feedback.report import SIZES, USUAL_DISKS, Report, Task, Verdict
from hanoi_tui.programs.feedback.role_finding import find_roles
from hanoi_tui.programs.feedback.roles import Roles
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import LIMIT, TOO_DEEP
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.wording import counted, printable

Attempts = Mapping[int, Attempt]  # by the number of disks
_NOT_ASKED: Attempts = {}


class Grade(NamedTuple):
    source: Source
    report: Report
    shown: Attempt  # the run that the report describes
    attempts: Attempts = _NOT_ASKED
    blame: Blame | None = None
    own_size: int | None = None  # that its text asks for
    has_disks: bool = True
    cause: Blame | None = None  # one that holds for every size
    ask: "Callable[[int, Runner], Grade] | None" = None  # the same program for one more size
    can_vary: bool = False  # even if no size has been tried yet
    own: Attempt | None = None  # its run in its own world, if it has had one
    recurses_apart: bool = False  # it also has a recursion that moves no disks
    notice: str = ""  # what the user should know about how it was run
    cases: tuple[ExampleCall, ...] = ()  # the examples of a task that returns values

    @property
    def outcome(self) -> str:
        """What went wrong, without where or why."""
        return _outcome(self.shown.report)

    def at(self, disks: int, insist: bool = False) -> "Grade":
        """As seen at one size; but unless we insist, a size that is solved hides no failure."""
        attempt = self.attempts.get(disks)
        if not attempt or (self.shown.report.disks == disks and attempt.report.passed):
            return self
        if attempt.report.passed and not self.report.passed and not insist:
            return self
        return self._showing(attempt, self.attempts)

    def as_it_ran(self) -> "Grade":
        """With its own run in front, whatever the other sizes have shown."""
        if not self.own or self.own is self.shown:
            return self
        is_a_size = any(attempt is self.own for attempt in self.attempts.values())
        return self._showing(self.own, self.attempts if is_a_size else _NOT_ASKED)

    def _showing(self, attempt: Attempt, attempts: Attempts) -> "Grade":
        cause = self.cause and self.cause._replace(event=attempt.recording.ticks)
        other = explained(self.source, attempt, attempts, "", cause)
        report = replace(other.report, sizes=self.report.sizes, recursive=self.report.recursive)
        return self._replace(report=report, shown=attempt, blame=other.blame)

    def caused_by(self, cause: Blame) -> "Grade":
        asked = self.attempts if self.shown in self.attempts.values() else _NOT_ASKED
        other = explained(self.source, self.shown, asked, "", cause)
        report = replace(other.report, sizes=self.report.sizes, recursive=self.report.recursive)
        return self._replace(report=report, blame=other.blame, cause=cause)


Judge = Callable[[Source, Task, Runner], Grade]


def without_disks(source: Source, recording: Recording, cause: Blame | None = None) -> Grade:
    attempt = Attempt(recording, Report(Verdict.UNREADABLE, "It moves no disks."))
    grade = explained(
        source, attempt.crashed() if recording.stop else attempt, lead="", cause=cause
    )
    return grade._replace(has_disks=False)


def concluded(source: Source, attempts: Attempts, task: Task, own: Attempt | None = None) -> Grade:
    """About the smallest size that fails; or else about the program's own run, or a usual one."""
    if failed := [attempt for attempt in attempts.values() if not attempt.report.passed]:
        grade = explained(source, failed[0], attempts)
        first = next(iter(attempts.values())).report
        end = grade.report.end
        if first.passed and end not in (None, first.start) and task.target is None:
            earlier = (
                f"With {counted(first.disks or 0, 'disk')} it ends on {first.names[first.goal]}"
            )
            grade.report.notes.append(f"{earlier}, and every size has to end on the same peg.")
    elif own and own.report.verdict.accuses:
        grade = explained(source, own)._replace(attempts=attempts)
    else:
        shown = attempts.get(task.usual) or attempts[USUAL_DISKS]
        if own and own.report.passed and task.disks in (None, own.report.disks):
            shown = own
        grade = explained(source, shown, attempts)
        grade = grade._replace(report=_passing(attempts, shown.report, task))
    grade.report.sizes = {disks: attempt.report.verdict for disks, attempt in attempts.items()}
    grade.report.recursive = _recurses(attempts[max(set(attempts) & set(SIZES))])
    return grade


def _recurses(attempt: Attempt) -> bool:
    """Whether the moves come from a recursion, and not from a loop beside one."""
    solver = attempt.solver
    if not solver:
        return False
    copies = list(islice(attempt.recording.calls.named(solver.name), attempt.report.moves + 2))
    if attempt.report.passed:
        return 3 * len(copies) > attempt.report.moves
    return (
        any(call.recursive_calls for call in copies)
        or ast.unparse(solver.node).count(f"{solver.name}(") > 1
    )


def _passing(attempts: Attempts, shown: Report, task: Task) -> Report:
    way = f"from {shown.names[shown.start]} to {shown.names[shown.goal]}"
    verdict = Verdict.OPTIMAL
    message = f"It solves {sizes_of(attempts)} {way} in the fewest moves."
    if longer := [a.report for a in attempts.values() if a.report.verdict is Verdict.SOLVED]:
        message = f"It solves {sizes_of(attempts)} {way}, but with more moves than it needs."
        message += f" {longer[0].message}"
        verdict = Verdict.SOLVED
    notes = list(shown.notes)
    if task.disks and task.disks not in attempts:
        notes.append(f"{task.disks} disks could not be traced, so they were not tried.")
    return replace(shown, verdict=verdict, message=message, notes=notes)


def sizes_of(attempts: Attempts) -> str:
    *usual, last = attempts
    if last == usual[-1] + 1:
        return f"{usual[0]} to {last} disks"
    return f"{usual[0]} to {usual[-1]} and {last} disks"


def explained(
    source: Source,
    attempt: Attempt,
    attempts: Attempts = _NOT_ASKED,
    lead: str = "as submitted",
    cause: Blame | None = None,
) -> Grade:
    """Blame the cause where the recursion has the usual shape, and otherwise the first bad move."""
    report = replace(attempt.report, notes=list(attempt.report.notes))
    if not report.verdict.accuses:
        return Grade(source, report, attempt, attempts)
    roles = roles_in(attempt, attempts)
    blame = cause or _cause(attempt, roles)
    if blame and blame.within and not cause:
        report.notes.insert(0, f"The mistake is in the call {_in_words(blame.within)}.")
    if blame and not blame.endless and not (cause and report.verdict is Verdict.ERROR):
        report.notes.insert(0, _outcome(report))
    blame = blame or _symptom(attempt)
    places = [f"with {counted(report.disks or 0, 'disk')}" if attempts else lead]
    if blame.line:
        places.append(source.place(blame.line))
        report.source_line = source.own_line(blame.line)
        report.quote = source.quote(blame.line)
    message = ": ".join(filter(None, [", ".join(filter(None, places)), blame.reason]))
    report.message = message[0].upper() + message[1:]
    return Grade(source, report, attempt, attempts, blame)


def roles_in(attempt: Attempt, attempts: Attempts) -> Roles | None:
    """The smallest run that fails may be too small to tell the roles by."""
    telling = attempts.get(USUAL_DISKS, attempt)
    return find_roles(telling if telling.report.names == attempt.report.names else attempt)


def _cause(attempt: Attempt, roles: Roles | None) -> Blame | None:
    """An error that has nothing to do with the recursion is its own cause."""
    stop = attempt.recording.stop
    if not roles or not attempt.root:
        return None
    if attempt.report.verdict is Verdict.ERROR and stop:
        is_garbled = not all(map(roles.job, islice(attempt.root.recursion(), DEEPEST)))
        if not (stop.kind in (TOO_DEEP, LIMIT) or stop.error == "IndexError" or is_garbled):
            return None
    return first_fault(attempt, roles)


def _symptom(attempt: Attempt) -> Blame:
    recording = attempt.recording
    fault = attempt.report.fault
    sentence = _outcome(attempt.report)
    reason = sentence[:1].lower() + sentence[1:]
    if fault and fault.move:
        at = attempt.made_at[fault.move - 1]
        return Blame(recording.lines[at], reason, at)
    return Blame(fault.line or 0 if fault else 0, reason, recording.ticks)


def _in_words(call: RecordedCall) -> str:
    return printable(f"{call.name}({', '.join(call.arguments.values())})")


def _outcome(report: Report) -> str:
    if report.fault and report.fault.move:
        return f"Move {report.fault.move:,} is illegal. {report.fault.reason}."
    return report.message
