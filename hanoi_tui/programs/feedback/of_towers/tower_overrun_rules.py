"""Why a call goes on when it has nothing left to do. The first rule that applies decides."""

import ast

from hanoi_tui.programs.feedback.blame import Blame, Cause, first_that_applies
from hanoi_tui.programs.feedback.function_outline import flaw_in, loop_around
from hanoi_tui.programs.feedback.of_towers.tower_call import CallOrMove, JobPart, TowerCall
from hanoi_tui.programs.feedback.shared_rules import base_case_runs_on
from hanoi_tui.programs.variables import tests_passed


def explain_one_too_many(call: TowerCall, action: CallOrMove) -> Blame:
    plain = action.line, f"this {action.kind} is one too many: the job is done already."
    return Blame(*(first_that_applies(RULES, call, action) or plain), action.event)


def explain_extra_move(call: TowerCall, action: CallOrMove, part: JobPart) -> Blame:
    reason = (
        f"this move is one too many here: the next call takes {part.disks} {call.way(part.job)}."
    )
    return Blame(action.line, reason, action.event)


def loops_on(call: TowerCall, action: CallOrMove) -> Cause | None:
    for each in call.actions:
        if each.event <= action.event and (loop := loop_around(call.function, each.line)):
            reason = "this loop goes on when the job is done. Each call has to do its job once."
            if isinstance(loop, ast.While):
                reason = "`while` goes on when the job is done. A choice is made once, with `if`."
            return loop.lineno, reason
    return None


def runs_on_after_one_disk(call: TowerCall, action: CallOrMove) -> Cause | None:
    if call.size != 1 or not call.has_run_on(action):
        return None
    reason = "after the base case, the call runs on into this line. It has to stop there."
    if call.base_case and call.base_case.orelse:
        reason = "this line is outside the `else`, so it runs after the base case too."
    return action.line, reason


RULES = loops_on, runs_on_after_one_disk


def explain_work_without_disks(call: TowerCall, action: CallOrMove) -> Blame:
    """A call for no disks has done something."""
    size = f"`{call.solver.size}` is {call.size}"
    if not action.call:
        reason = f"it moves a disk when {size}, and there is none."
        return Blame(call.test_above(action.line), reason, action.event)
    endless = action.call.end is None
    return Blame(*_why_nothing_stops(call, action, size, endless), action.event, endless)


def _why_nothing_stops(call: TowerCall, action: CallOrMove, size: str, endless: bool) -> Cause:
    base_case = call.base_case
    line = action.line
    if not base_case:
        return line, f"there is no base case, so the calls go on when {size}."
    test = ast.unparse(base_case.test)
    if line < base_case.lineno:
        return line, f"this call comes before the test `{test}`, so nothing stops it when {size}."
    passed = tests_passed(call.run.recording, call.recorded.entry, action.event - 1)
    if cause := base_case_runs_on([base_case], passed, line, f"the calls go on when {size}"):
        return cause
    reason = f"`{test}` does not stop the calls: they go on when {size}."
    if endless and call.recorded is call.run.attempt.root:
        reason = f"{size} at the start and only gets smaller, so `{test}` never stops it."
    return base_case.lineno, reason + flaw_in(base_case.test)
