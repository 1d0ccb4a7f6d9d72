"""A program's text, read for its statements and its functions."""

import ast
from contextlib import suppress
from functools import cached_property
from warnings import catch_warnings, simplefilter

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_BLOCKS = "body", "orelse", "finalbody", "handlers", "cases"


class Syntax:
    def __init__(self, text: str, offsets: tuple[int, ...] = ()) -> None:
        """`offsets` are the lines that come before each of its modules."""
        self.nodes: list[ast.AST] = []
        self._lines = lines = text.split("\n")
        for start, end in zip((0, *offsets), (*offsets, len(lines)), strict=True):
            with suppress(SyntaxError, ValueError, RecursionError), catch_warnings():
                simplefilter("ignore")
                self.nodes += ast.walk(ast.parse("\n" * start + "\n".join(lines[start:end])))
        definitions = [node for node in self.nodes if isinstance(node, Definition)]
        self.functions = {node.lineno: node for node in reversed(definitions)}  # by their lines
        self._statements: dict[int, list[ast.stmt]] = {}
        for node in self.nodes:
            if isinstance(node, ast.stmt):
                for line in lines_of(node):
                    self._statements.setdefault(line, []).append(node)

    def statements_at(self, line: int) -> list[ast.stmt]:
        """There are two on a line such as `if n < 2: return n`, and the outer one is first."""
        return self._statements.get(line, [])

    def test_at(self, line: int) -> ast.expr | None:
        """The test that begins on a line, if only one does."""
        nodes = {node for statement in self.statements_at(line) for node in parts_of(statement)}
        kinds = ast.If | ast.While | ast.IfExp
        tests = [n.test for n in nodes if isinstance(n, kinds) and n.test.lineno == line]
        return tests[0] if len(tests) == 1 else None

    def function_at(self, line: int) -> Definition | None:
        """The one that a recording places at a line, which may be that of its decorator."""
        later = [start for start in self.functions if start >= line]
        return self.functions[min(later)] if later else None

    def text_of(self, line: int) -> list[str]:
        """The lines of the function that is defined there, without its docstring."""
        function = self.function_at(line)
        numbers = range(line, (function.end_lineno or line) + 1) if function else ()
        return [self._lines[n - 1] for n in numbers if n not in self.docstring_lines]

    @cached_property
    def docstring_lines(self) -> frozenset[int]:
        kinds = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
        owners = (node for node in self.nodes if isinstance(node, kinds))
        texts = (node.body[0] for node in owners if ast.get_docstring(node) is not None)
        lines = (line for text in texts for line in lines_of(text))
        return frozenset(line for line in lines if len(self.statements_at(line)) == 1)


def lines_of(statement: ast.stmt) -> range:
    """Its own lines, without those of the blocks under it."""
    if not any(hasattr(statement, block) for block in _BLOCKS):
        return range(statement.lineno, (statement.end_lineno or 0) + 1)
    ends = (getattr(part, "end_lineno", 0) for part in parts_of(statement)[1:])
    return range(statement.lineno, max([statement.lineno, *ends]) + 1)


def parts_of(statement: ast.stmt) -> list[ast.AST]:
    """Itself and all its nodes, but not those of the blocks under it."""
    parts: list[ast.AST] = [statement]
    for name, field in ast.iter_fields(statement):
        for child in field if isinstance(field, list) else [field]:
            if name not in _BLOCKS and isinstance(child, ast.AST):
                parts += ast.walk(child)
    return parts
