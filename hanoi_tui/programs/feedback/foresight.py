"""What a program's syntax tree tells before it is run, so that it runs only as often as asked."""

import ast

from hanoi_tui.programs.source import Source
from hanoi_tui.programs.syntax import mentioned, within

_DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
_SAFE_CALLS = {"list", "dict", "set", "range", "len", "int", "str", "tuple"}
_WAYS_OUT = {"open", "exec", "eval", "__import__", "__builtins__"}
_SIGNS_OF_A_SCRIPT = {"print", "input", "stdout"}


def is_harmless(source: Source) -> bool:
    """It has no way to reach a file, so it may be run unasked."""
    imports = any(isinstance(node, ast.Import | ast.ImportFrom) for node in source.syntax.nodes)
    return not imports and not mentioned(*source.syntax.trees) & _WAYS_OUT


def only_defines_functions(source: Source) -> bool:
    """Outside its definitions, nothing uses them, prints or asks."""
    if source.syntax.error or _ends_with_an_action(source):
        return False
    kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    own = {node.name for node in source.syntax.nodes if isinstance(node, kinds)}
    aliases = source.syntax.every(ast.alias)
    own |= {alias.asname for alias in aliases if alias.asname and alias.name in own}
    rest = [
        each for tree in source.syntax.trees for each in tree.body if not isinstance(each, kinds)
    ]
    nodes = [node for statement in rest for node in ast.walk(statement)]
    may_do_more = any(isinstance(node, ast.If | ast.Lambda) for node in nodes)  # as `if __name__`
    return not may_do_more and not mentioned(*rest) & (own | _SIGNS_OF_A_SCRIPT)


def _ends_with_an_action(source: Source) -> bool:
    """Such as `doctest.testmod()`, which calls the functions without naming them."""
    return any(isinstance(last, ast.Expr) for last in source.syntax.top_level[-1:])


def statements_that_act(source: Source) -> tuple[int, ...]:
    """The lines of all but its imports, its definitions and its plain assignments."""

    def is_plain(statement: ast.stmt) -> bool:
        calls = within(statement, ast.Call)
        is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
        return is_assignment and {ast.unparse(call.func) for call in calls} <= _SAFE_CALLS

    return tuple(
        statement.lineno
        for statement in source.syntax.top_level
        if not isinstance(statement, _DEFINITIONS) and not is_plain(statement)
    )
