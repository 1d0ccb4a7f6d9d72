"""Why a call ends before its job is done. The first rule that applies decides."""

import ast

from hanoi_tui.programs.feedback.blame import Cause, first_that_applies
from hanoi_tui.programs.feedback.function_outline import (
    holds,
    is_a_return_before_more,
    statement_at,
)
from hanoi_tui.programs.feedback.of_towers.tower_call import TowerCall
from hanoi_tui.programs.feedback.shared_rules import line_never_runs


def explain_early_stop(call: TowerCall, line: int, effect: str) -> Cause:
    """`line` is the last that ran, and `effect` says what is left undone."""
    return first_that_applies(RULES, call, line, effect) or (call.test_above(line), effect)


def returns_too_early(call: TowerCall, line: int, effect: str) -> Cause | None:
    if is_a_return_before_more(call.function, line):
        return line, "`return` ends this call at once, so the lines after it never run."
    return line_never_runs(call.function)


def stops_halfway(call: TowerCall, line: int, effect: str) -> Cause | None:
    return (line, f"after this line, {effect}") if call.actions else None


def makes_no_move(call: TowerCall, line: int, effect: str) -> Cause | None:
    if isinstance(statement_at(call.function, line), ast.Expr):
        return line, f"this line makes no move, so {effect}"
    return None


def fails_its_test(call: TowerCall, line: int, effect: str) -> Cause | None:
    test = call.base_case
    if isinstance(test, ast.If) and line == test.lineno and not holds(test.body, line):
        return line, f"`{ast.unparse(test.test)}` is False, so {effect}"
    return None


RULES = returns_too_early, stops_halfway, makes_no_move, fails_its_test
