"""The mistakes that a solver and a function that returns a value have in common."""

import ast
from collections.abc import Container, Iterable

from hanoi_tui.programs.feedback.blame import Cause
from hanoi_tui.programs.feedback.function_outline import holds, returns_before_more
from hanoi_tui.programs.syntax import Definition


def line_never_runs(function: Definition) -> Cause | None:
    for _, later in returns_before_more(function):
        return later.lineno, "this line never runs: its indentation puts it after a `return`."
    return None


def base_case_runs_on(
    tests: Iterable[ast.AST], passed: Container[tuple[int, bool]], line: int, effect: str
) -> Cause | None:
    """One of the tests has held, and yet the call has come to a line outside its `if`."""
    for test in tests:
        if isinstance(test, ast.If) and (test.lineno, True) in passed and not holds(test, line):
            return test.body[-1].lineno, f"the base case has no `return`, so {effect}."
    return None
