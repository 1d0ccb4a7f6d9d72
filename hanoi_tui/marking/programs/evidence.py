"""What one run shows. A pass proves itself; a failure counts only if we cannot have caused it."""

from dataclasses import dataclass

from hanoi_tui.marking.programs.argument_lines import prints_arguments
from hanoi_tui.marking.programs.move_channels import Medium
from hanoi_tui.marking.programs.program_outline import Outline
from hanoi_tui.marking.programs.questions import foreign_questions
from hanoi_tui.marking.programs.run_effects import stand_ins
from hanoi_tui.marking.programs.run_parts import Part
from hanoi_tui.marking.programs.run_readers import RunReader
from hanoi_tui.marking.programs.ways_to_ask import Way
from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.programs.tracing.child.protocol import ERROR, LIMIT, MISCALL, SYNTAX, TOO_DEEP, Stop
from hanoi_tui.puzzle.notation import Unreadable

_MOST_TITLES = 2  # lines outside the solver that may look like moves
NO_MOVES = "No moves were found in what it prints, returns or does to lists."


@dataclass
class Evidence:
    attempt: Attempt


class Solved(Evidence): ...


class Failure(Evidence): ...


class WrongMoves(Failure):
    """One is illegal, or they stop short."""


class Crashed(Failure): ...


class Inconclusive(Evidence):
    """Its report says why."""


class NothingShown(Inconclusive): ...


class InDoubt(Inconclusive):
    """Its moves could be read in another way."""


class Contradictory(Inconclusive):
    """It shows one thing and does another."""


def unread(part: Part, reason: str, disks: int | None = None) -> Attempt:
    report = Report(Verdict.UNREADABLE, reason, disks=disks)
    return Attempt(part.recording, report, (), part.solver, part.root)


def read(part: Part, reader: RunReader | None, task: Task) -> Evidence:
    """What its moves show, before asking who is to blame."""
    if not reader:
        return NothingShown(unread(part, NO_MOVES, task.disks))
    try:
        attempt = reader.read(part, task)
    except Unreadable as doubt:
        return InDoubt(unread(part, str(doubt), task.disks))
    root = part.root
    if attempt.report.passed:
        return Inconclusive(attempt) if root and root.end is None else Solved(attempt)
    if reader.medium is Medium.PRINTED and any(
        prints_arguments(part, at) for at in attempt.made_at
    ):
        reason = "It prints the arguments of its calls, and those are no moves."
        return InDoubt(unread(part, reason, task.disks))
    outside = [at for at in attempt.made_at if root and not root.holds(at)]
    if _MOST_TITLES < len(outside) < len(attempt.made_at):
        return InDoubt(unread(part, "It seems to hold several solutions.", task.disks))
    return WrongMoves(attempt)


def observe(
    part: Part,
    reader: RunReader | None,
    task: Task,
    way: Way,
    outline: Outline,
    own_stop: Stop | None,
) -> Evidence:
    """For a size that we asked for. `own_stop` is how the program ends if it is left alone."""
    assert task.disks
    found = read(part, reader, task)
    stop = part.recording.stop
    foreign = foreign_questions(part.recording, outline, way.question)
    if foreign and not isinstance(found, Solved):
        if not part.root or part.root.end is None or foreign[0] < part.root.end:
            return Inconclusive(unread(part, "It asks for more than the number of disks."))
        found = read(part._replace(span=range(part.span.start, foreign[0])), reader, task)
    if foreign or not stop:
        return found
    if isinstance(found, Solved) and not (way.is_its_own and is_a_crash(stop, part)):
        return found
    if stop.kind == LIMIT:
        ours = not _never_ends_for(task.disks, found.attempt)
    elif way.is_its_own or stop == own_stop:
        ours = not is_a_crash(stop, part)
    else:
        ours = not (is_a_crash(stop, part) and _in_any_call(stop, outline))
    return Inconclusive(unread(part, stop.reason)) if ours else Crashed(found.attempt.crashed())


def is_a_crash(stop: Stop, part: Part) -> bool:
    """Of its own making, on a line of its own, with nothing standing in for a module."""
    if stop.kind in (SYNTAX, TOO_DEEP):
        return True
    return stop.kind in (ERROR, MISCALL) and bool(stop.line) and not stand_ins(part.recording)


def _in_any_call(stop: Stop, outline: Outline) -> bool:
    """Whether no other size or pegs, and no statement that we skipped, would have avoided it."""
    if stop.error == "NameError":
        return not outline.assigns(stop.name)
    return stop.kind in (TOO_DEEP, MISCALL) or stop.error == "UnboundLocalError"


def _never_ends_for(disks: int, attempt: Attempt) -> bool:
    """A limit that is met at another size, or in a loop that we did not ask for, proves nothing."""
    root = attempt.root
    solver = attempt.solver
    if stand_ins(attempt.recording):
        return False
    if root and solver:
        return root.end is None and solver.size_of(root) == disks
    return len(attempt.pairs) > int(3**disks)  # there are only so many positions
