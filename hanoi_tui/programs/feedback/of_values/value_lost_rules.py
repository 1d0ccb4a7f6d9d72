"""The usual misconceptions about `return`, by which a value is lost."""

import ast

from hanoi_tui.programs.feedback.blame import Cause
from hanoi_tui.programs.feedback.function_outline import calls_of, names_in
from hanoi_tui.programs.feedback.of_values.value_call import ValueCall
from hanoi_tui.programs.feedback.shared_rules import line_never_runs
from hanoi_tui.programs.syntax import within
from hanoi_tui.programs.tracing.heap import is_object

_GIVE_NONE = {"print", "append", "extend", "insert", "reverse", "sort", "remove"}


def drops_an_answer(call: ValueCall) -> Cause | None:
    """A call that hands on more than the problem, such as a list to fill, may not need one."""
    for callee in call.callees:
        if any(map(is_object, callee.recorded.given[1:])) or callee.returns_a_global:
            continue
        line = callee.line
        answer = f"what {callee} returns"
        match statement := call.statement_at(line):
            case ast.Expr(ast.Call(ast.Attribute())):
                pass  # `found.extend(...)` keeps the value
            case ast.Expr() if calls_of("print", statement):
                return line, f"{answer} is only printed. To hand it back takes `return`."
            case ast.Expr(ast.Call()):
                own = [name for name in call.assignments if name not in call.recorded.values]
                more = f" Each call has its own `{own[0]}`." if own else " Keep it, or `return` it."
                return line, f"{answer} is thrown away here.{more}"
            case ast.Expr():
                return line, "this works out a value and drops it. It needs `return`."
            case ast.Assign([ast.Name(name), *_]) if call.recorded.result is not None:
                names = within(call.function, ast.Name)
                if not any(each.id == name and isinstance(each.ctx, ast.Load) for each in names):
                    line = call.last_line if call.recorded.end else line
                    return line, f"`{name}` holds {answer}, but it is never used."
    return None


def returns_none(call: ValueCall) -> Cause | None:
    if call.result is not None:
        return None
    return line_never_runs(call.function) or _why_none(call)


def _why_none(call: ValueCall) -> Cause:
    line = call.last_line
    should = f"{call} should return {call.expected!r}"
    match _last_statement(call):
        case ast.Return(None):
            return line, f"a bare `return` gives None, but {should}."
        case ast.Return(ast.Call(ast.Name(name) | ast.Attribute(attr=name))) if name in _GIVE_NONE:
            return line, f"`{name}` gives None, so that is what is returned. But {should}."
        case ast.Return():
            return call.origin, f"this gives None, but {should}."
        case ast.Expr(ast.Call(ast.Name("print"))):
            return line, f"`print` only shows a value. {should}, and that takes `return`."
        case ast.Expr(ast.Call(ast.Attribute())):
            pass  # `found.extend(...)` keeps the value
        case ast.Expr():
            return line, f"this works out a value and drops it. {should}, with `return`."
        case ast.For(body=[*_, ast.Return() as inside]):
            reason = "this `return` is inside the loop, so with no items it never runs."
            return inside.lineno, f"{reason} {should}."
        case ast.If() if call.tests and not call.tests[-1].held:
            return line, f"{call.tests[-1]} is False, and no line deals with that. {should}."
    return line, f"the call ends here without a `return`, so it gives None. But {should}."


def _last_statement(call: ValueCall) -> ast.stmt | None:
    """That ran. On a line such as `if n == 1: return 1`, the second statement may not have."""
    line = call.last_line
    outcomes = call.outcomes_before(call.end)
    for outer in call.source.syntax.statements_at(line):
        match outer:
            case ast.If(test) | ast.While(test) if (test.lineno, False) in outcomes:
                return outer
            case ast.For(target) if names_in(target).isdisjoint(call.assignments):
                return outer
    return call.statement_at(line)
