"""How a student's function is built: what the words for a mistake need to know of its code."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from hanoi_tui.programs.syntax import Definition, within


def holds(node: ast.AST | list[ast.stmt], line: int) -> bool:
    parts = node if isinstance(node, list) else [node]
    ranges = ((getattr(part, "lineno", 0), getattr(part, "end_lineno", 0)) for part in parts)
    return any(first <= line <= last for first, last in ranges)


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in within(node, ast.Name)}


@lru_cache(maxsize=256)
def calls_of(name: str, node: ast.AST) -> list[ast.Call]:
    return [call for call in within(node, ast.Call) if ast.unparse(call.func) == name]


@lru_cache(maxsize=256)
def statement_at(function: Definition, line: int) -> ast.stmt | None:
    """The innermost one."""
    statements = within(function, ast.stmt)
    return next((each for each in reversed(statements) if holds(each, line)), None)


def returns_before_more(function: Definition) -> Iterator[tuple[ast.Return, ast.stmt]]:
    """Each `return` that is not the last of its block, with the statement that it cuts off."""
    for part in ast.walk(function):
        for name in "body", "orelse":
            block = getattr(part, name, None)
            for earlier, later in pairwise(block if isinstance(block, list) else []):
                if isinstance(earlier, ast.Return):
                    yield earlier, later


def is_a_return_before_more(function: Definition, line: int) -> bool:
    """Whether the line returns, and so keeps the next line of its block from ever running."""
    return any(holds(statement, line) for statement, _ in returns_before_more(function))


@lru_cache(maxsize=256)
def loop_around(function: Definition, line: int) -> ast.While | ast.For | None:
    loops = (part for part in ast.walk(function) if isinstance(part, ast.While | ast.For))
    return next((loop for loop in loops if holds(loop, line)), None)


def flaw_in(test: ast.expr) -> str:
    """A sentence, after a space, about a test that cannot mean what it seems to; or nothing."""
    for part in ast.walk(test):
        match part:
            case ast.BoolOp(ast.Or(), [ast.Compare(), *_, ast.Constant(value)]) if value:
                return f" `or {value!r}` is always true, so write out both comparisons."
            case ast.Compare(comparators=[ast.Constant(str(text))]) if text.isdecimal():
                return f" In quotes, `{text!r}` is text, and equals no number."
    return ""


def print_between(function: Definition, first: int, last: int, names: set[str]) -> int:
    """The line of a `print` of all those names; or 0."""
    prints = (call for call in calls_of("print", function) if names <= names_in(call))
    return next((call.lineno for call in prints if first <= call.lineno <= last), 0)
