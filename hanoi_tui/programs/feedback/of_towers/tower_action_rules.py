"""Why a call or a move is not the next part of the job. The first rule that applies decides."""

import ast

from hanoi_tui.programs.feedback.blame import Blame, first_that_applies
from hanoi_tui.programs.feedback.function_outline import calls_of, flaw_in, holds, statement_at
from hanoi_tui.programs.feedback.of_towers.tower_call import CallOrMove, JobPart, TowerCall
from hanoi_tui.programs.syntax import within
from hanoi_tui.programs.tracing.recording import RecordedCall
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.puzzle.wording import counted


def explain_action(call: TowerCall, action: CallOrMove, part: JobPart) -> Blame:
    line = action.line
    wanted = part.job
    given = action.helper.arguments.values() if action.helper else ()
    asked_for = [call.roles.pegs[peg] for peg in given if peg in call.roles.pegs]
    if wanted.size == 1 and asked_for == [wanted.source, wanted.target]:
        line = call.run.recording.lines[action.event]  # the helper was asked for the right move
    if action.call:
        reason = first_that_applies(CALL_RULES, call, action.call, part)
    elif part.disk:
        reason = None
    elif reason := is_the_base_case_too_soon(call, action, part):
        line = call.test_above(line)
    else:
        reason = _move_in_place_of_a_call(call, action, part)
    reason = reason or _wrong_pegs(call, action, part)
    return Blame(line, reason + _on_fixed_pegs(call, line), action.event, lifts=part.lifts)


def has_values_out_of_place(call: TowerCall, callee: RecordedCall, part: JobPart) -> str | None:
    if call.solver.size_of(callee) is None:
        order = ", ".join(call.recorded.arguments)
        return f"values are matched by position: `{order}`. The number is out of place."
    return None


def has_no_place_here(call: TowerCall, callee: RecordedCall, part: JobPart) -> str | None:
    did = call.roles.job(callee)
    errand = call.errand(part)
    if not did:
        return f"this call is given something that is no peg, where {errand}."
    if call.solver.keeps_to_the_middle and Peg.B in did[1:] and did.source != did.target:
        middle = call.peg_names[did.spare]
        return f"this call makes {middle} the middle, but the middle is always B."
    if part.disk > 1 and did[1:] != part.job[1:]:
        return f"this call comes too soon: first {errand}."
    return None


def has_the_wrong_size(call: TowerCall, callee: RecordedCall, part: JobPart) -> str | None:
    size = call.solver.size_of(callee) or 0
    if part.disk > 1 and size > 1:
        errand = call.errand(part)
        return f"this call carries {size} disks, but here only {errand}. That takes a move."
    if size != part.job.size:
        return f"this call is for {counted(size, 'disk')}, but it has to be for {part.job.size}."
    return None


CALL_RULES = has_values_out_of_place, has_no_place_here, has_the_wrong_size


def is_the_base_case_too_soon(call: TowerCall, action: CallOrMove, part: JobPart) -> str | None:
    """It makes only moves, in a branch that has no calls, although another branch has."""
    test = call.base_case
    name = call.recorded.name
    if not isinstance(test, ast.If) or not holds(test, action.line):
        return None
    branch = test.body if holds(test.body, action.line) else test.orelse
    has_calls = call.recorded.recursive_calls or any(calls_of(name, each) for each in branch)
    if has_calls or not calls_of(name, call.function):
        return None
    reason = f"this test leads to the base case for {call.size} disks"
    return f"{reason}, but first {call.errand(part)}.{flaw_in(test.test)}"


def _move_in_place_of_a_call(call: TowerCall, action: CallOrMove, part: JobPart) -> str:
    name = call.recorded.name
    errand = call.errand(part)
    if action.move and part.job.size > 1 and action.move[1:] == part.job[1:]:
        return f"this moves one disk, but {errand}. That takes a call of `{name}`."
    if not calls_of(name, call.function) and not call.recorded.recursive_calls:
        return f"first {errand}. That takes a call of `{name}`, and there is none."
    return f"this move comes too soon: first {errand}."


def _wrong_pegs(call: TowerCall, action: CallOrMove, part: JobPart) -> str:
    did = call.done_by(action)
    assert did
    if did.source != part.job.source:
        return f"this {action.kind} goes {call.way(did)}, but {call.errand(part)}."
    went = f"from {call.peg_names[did.source]} to {call.peg(did.target)}"
    should = (
        f"{'they have' if part.job.size > 1 else 'it has'} to go to {call.peg(part.job.target)}"
    )
    return f"this {action.kind} takes {part.disks} {went}, but {should}."


def _on_fixed_pegs(call: TowerCall, line: int) -> str:
    statement = statement_at(call.function, line)
    parts = within(statement, ast.Constant) if isinstance(statement, ast.Expr) else ()
    texts = {part.value for part in parts}
    return (
        " Use a name from the `def` line, not a fixed peg." if texts & set(call.peg_names) else ""
    )
