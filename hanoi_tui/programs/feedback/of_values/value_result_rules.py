"""Why a call returns the wrong value. The first rule that applies decides."""

import ast

from hanoi_tui.programs.feedback.blame import Blame, Cause, first_that_applies
from hanoi_tui.programs.feedback.function_outline import (
    calls_of,
    is_a_return_before_more,
    loop_around,
    names_in,
)
from hanoi_tui.programs.feedback.of_values.value_call import ValueCall
from hanoi_tui.programs.feedback.of_values.value_lost_rules import drops_an_answer, returns_none
from hanoi_tui.programs.syntax import within
from hanoi_tui.programs.tracing.heap import is_object

_KINDS = {int: "a number", float: "a number", str: "text", list: "a list"}


def explain_result(call: ValueCall) -> Blame:
    if cause := first_that_applies(RULES, call):
        return Blame(*cause, call.end)
    advice = "Look at what it does with the smaller call's answer."
    if len(call.callees) > 1:
        advice = "Look at which calls it makes, and at what it does with their answers."
    return Blame(call.origin, f"{call.fact} {advice}", call.end, is_vague=True)


def drops_a_sum(call: ValueCall) -> Cause | None:
    for statement in within(call.function, ast.Expr):
        if isinstance(statement.value, ast.BinOp):
            return statement.lineno, f"{call.fact} This line works out a value and drops it."
    return None


def returns_a_global(call: ValueCall) -> Cause | None:
    if call.returns_a_global:
        return call.last_line, f"{call.fact} That variable is global, so all the calls share it."
    return None


def leaves_it_to_a_helper(call: ValueCall) -> Cause | None:
    """Whose job is not known, so no line can be blamed."""
    if call.recorded.children and not call.callees and not calls_of(call.name, call.function):
        return 0, call.fact
    return None


def takes_a_caret_for_a_power(call: ValueCall) -> Cause | None:
    statement = call.statement_at(call.last_line)
    if statement and within(statement, ast.BitXor):
        advice = "In Python `^` is no power. Use a smaller call instead."
        return call.last_line, f"{call.fact} {advice}"
    return None


def returns_another_kind(call: ValueCall) -> Cause | None:
    kind = _KINDS.get(type(call.result))
    wanted = _KINDS.get(type(call.expected))
    if kind and wanted and kind != wanted:
        return call.last_line, f"{call.fact} That is {kind}, and the answer is {wanted}."
    return None


def returns_too_soon(call: ValueCall) -> Cause | None:
    line = call.last_line
    if loop_around(call.function, line):
        return line, f"{call.fact} `return` ends the call at once, in the middle of the loop."
    if is_a_return_before_more(call.function, line):
        return line, f"{call.fact} `return` ends the call at once, so the next line never runs."
    return None


def makes_no_call(call: ValueCall) -> Cause | None:
    if call.callees:
        return None
    line = call.origin
    if not call.problem.is_asked(call.given):
        return line, f"{call.fact} {call.problem.about_the_allowed}".rstrip()
    if call.is_the_smallest:
        return line, call.fact
    if not calls_of(call.name, call.function):
        return line, f"{call.fact} It never calls `{call.name}` for a smaller case."
    if not call.tests or line != call.last_line:
        return line, call.fact
    test = call.tests[-1]
    # A line that has been right for several inputs is likelier to be reached wrongly.
    if test.flaw or call.exits.count(line) > 1:
        line = test.line
    return line, f"{call.fact} {test} is {test.held}, so it makes no call.{test.flaw}"


def has_parameters_of_its_own(call: ValueCall) -> Cause | None:
    """So the jobs of the smaller calls are not known, and no more can be said."""
    return (call.origin, call.fact) if len(call.recorded.values) > 1 else None


def replaces_its_total(call: ValueCall) -> Cause | None:
    returned = call.statement_at(call.last_line)
    for callee in call.callees:
        statement = call.statement_at(callee.line)
        if isinstance(statement, ast.Assign) and loop_around(call.function, callee.line):
            name = ast.unparse(statement.targets[0])
            if returned and name in names_in(returned) - names_in(statement.value):
                return callee.line, f"{call.fact} This line replaces what `{name}` held before."
    return None


def nests_the_smaller_list(call: ValueCall) -> Cause | None:
    result = call.recording.heap.get(call.recorded.result)
    items = result.items(call.end) if result else ()
    if any(is_object(c.result) and c.result in items for c in call.recorded.recursive_calls):
        advice = "The smaller list has gone in whole, as one item. Join it with `+`."
        return call.origin, f"{call.fact} {advice}"
    return None


def chooses_an_unhelpful_problem(call: ValueCall) -> Cause | None:
    if any(call.problem.is_a_part(callee.given, call.given) for callee in call.callees):
        return None
    first = call.callees[0]
    question = f"Is {first} the smaller problem that helps here?"
    return call.line_that_chose(first), f"{call.fact} {question}"


def returns_a_constant(call: ValueCall) -> Cause | None:
    match call.statement_at(call.origin):
        case ast.Return(ast.Constant()):
            return call.origin, f"{call.fact} It leaves out what {call.callees[0]} returned."
    return None


def has_made_a_choice(call: ValueCall) -> Cause | None:
    """Either the test or its branch may be at fault, so neither line is blamed."""
    for test in reversed(call.tests):
        if _is_a_choice(call, test.line):
            choice = f"{test} was {test.held}, and line {call.last_line} gave the answer."
            return 0, f"{call.fact} {choice}"
    return None


def _is_a_choice(call: ValueCall, line: int) -> bool:
    """Whether a test chooses how to go on, and is not that of a base case."""
    if any(callee.line < line for callee in call.callees):
        return True
    test = call.statement_at(line)
    branch = test.body if isinstance(test, ast.If) else []
    return line != call.tests[0].line and any(calls_of(call.name, each) for each in branch)


RULES = (
    drops_an_answer,
    returns_none,
    drops_a_sum,
    takes_a_caret_for_a_power,
    returns_another_kind,
    leaves_it_to_a_helper,
    returns_a_global,
    returns_too_soon,
    makes_no_call,  # so the rules below can count on a smaller call
    has_parameters_of_its_own,
    replaces_its_total,
    nests_the_smaller_list,
    chooses_an_unhelpful_problem,
    returns_a_constant,
    has_made_a_choice,
)
