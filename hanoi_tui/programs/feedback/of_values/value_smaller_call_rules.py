"""What is wrong with a problem that a call hands on. The first rule that applies decides."""

import ast

from hanoi_tui.programs.feedback.blame import Cause, first_that_applies
from hanoi_tui.programs.feedback.of_values.value_call import ValueCall
from hanoi_tui.programs.feedback.shared_rules import base_case_runs_on
from hanoi_tui.programs.syntax import within


def objection_to(call: ValueCall, callee: ValueCall) -> Cause | None:
    objection = first_that_applies(RULES, call, callee)
    if not objection:
        return None
    start = callee.recorded.start
    earlier = (each for each in call.recorded.recursive_calls if each.start < start)
    has_a_base_case = call.exits or any(each.end and not each.recursive_calls for each in earlier)
    if call.is_the_smallest and not has_a_base_case:
        return _misses_the_base_case(call, callee)
    return call.line_that_chose(callee), f"{call} calls {callee}, {objection}"


def is_another_kind_of_problem(call: ValueCall, callee: ValueCall) -> str | None:
    if callee.has_a_known_answer:
        return None
    if type(callee.given) is int is type(call.given):
        return "which goes past the base case."
    objection = f"but `{call.name}` takes {call.problem.takes}."
    if type(callee.given) is float:
        objection += " `/` gives a fraction, and `//` a whole number."
    return objection


def is_no_smaller(call: ValueCall, callee: ValueCall) -> str | None:
    if call.problem.size(callee.given) < call.problem.size(call.given):
        return None
    if callee.recorded.end:
        return "which is no smaller."
    return "which is no smaller, so the calls never end."


def is_not_dealt_with(call: ValueCall, callee: ValueCall) -> str | None:
    """The task allows such a problem without asking for it, and the run stops inside it."""
    stop = call.recording.stop
    if call.problem.is_asked(callee.given) or callee.recorded.end or not stop:
        return None
    if callee.callees:
        return (
            "and no base case stops that. Either this call goes too far, or a base case is missing."
        )
    if type(callee.given) is not type(call.given) and stop.error == "TypeError":
        return (
            "and no line deals with a plain number. "
            f"For that, it should return {callee.expected!r}."
        )
    return None


RULES = is_another_kind_of_problem, is_no_smaller, is_not_dealt_with


def _misses_the_base_case(call: ValueCall, callee: ValueCall) -> Cause:
    smallest = f"{call} is the smallest case"
    goes_on = "it calls itself for ever" if str(callee) == str(call) else f"it goes on to {callee}"
    tests = call.tests_before(callee.recorded.start)
    choices = within(call.function, ast.If)
    passed = call.outcomes_before(callee.recorded.start)
    if cause := base_case_runs_on(choices, passed, callee.line, goes_on):
        return cause
    if tests:
        test = tests[0]
        return test.line, f"{smallest}, but {test} is {test.held}, so {goes_on}.{test.flaw}"
    if any(choice.lineno > callee.line for choice in choices):
        return callee.line, f"{smallest}, but this call comes before any test, so {goes_on}."
    return callee.line, f"{smallest}, but there is no base case, so {goes_on}."
