"""A program's syntax tree, and the general questions that are put to it."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import TypeVar
from warnings import catch_warnings, simplefilter

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Node = TypeVar("_Node", bound=ast.AST)
_BLOCKS = "body", "orelse", "finalbody", "handlers", "cases"


class Syntax:
    """Ask for it as `source.syntax`. It is shared, so nobody may change its nodes."""

    def __init__(self, text: str, offsets: tuple[int, ...] = ()) -> None:
        """`offsets` are the lines that come before each of its modules."""
        self._lines = lines = text.split("\n")
        self._objection: SyntaxError | None = None  # to the main file
        self.trees: list[ast.Module] = []  # the main file's, then those of the readable modules
        for start, end in zip((0, *offsets), (*offsets, len(lines)), strict=True):
            try:
                self.trees.append(parse("\n" * start + "\n".join(lines[start:end])))
            except SyntaxError as error:
                if not start:
                    self._objection = error
                    break
        self.is_readable = len(self.trees) > len(offsets)  # every one of its files
        self.top_level = self.trees[0].body if self.trees else []  # of the main file
        self.nodes = [node for tree in self.trees for node in ast.walk(tree)]
        definitions = [node for node in self.nodes if isinstance(node, Definition)]
        self.functions = {node.lineno: node for node in reversed(definitions)}  # by their lines

    @cached_property
    def error(self) -> SyntaxError | None:
        """Why Python refuses the main file. Only the compiler sees a stray `return`."""
        try:
            with _without_warnings():
                for tree in self.trees[:1]:
                    compile(tree, "", "exec", dont_inherit=True)
        except SyntaxError as error:
            return error
        except RecursionError:
            pass  # the run has more room than we have, and will tell
        return self._objection

    def every(self, kind: type[_Node]) -> list[_Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    @cached_property
    def functions_by_name(self) -> dict[str, ast.FunctionDef]:
        """Methods and inner functions too. Of two with one name, it has the later or deeper."""
        return {node.name: node for node in self.every(ast.FunctionDef)}

    @cached_property
    def _statements(self) -> dict[int, list[ast.stmt]]:
        by_line: dict[int, list[ast.stmt]] = {}
        for statement in self.every(ast.stmt):
            for line in lines_of(statement):
                by_line.setdefault(line, []).append(statement)
        return by_line

    def statements_at(self, line: int) -> list[ast.stmt]:
        """There are two on a line such as `if n < 2: return n`, and the outer one is first."""
        return self._statements.get(line, [])

    def test_at(self, line: int) -> ast.expr | None:
        """The test whose `if` or `while` is on a line, if only one is."""
        nodes = {node for statement in self.statements_at(line) for node in parts_of(statement)}
        kinds = ast.If | ast.While | ast.IfExp
        tested = [node for node in nodes if isinstance(node, kinds)]
        tests = [
            n.test for n in tested if (n.test if isinstance(n, ast.IfExp) else n).lineno == line
        ]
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


syntax_of = lru_cache(maxsize=8)(Syntax)  # the editor, the judge and the timeline ask in turn


def parse(text: str) -> ast.Module:
    """Whatever keeps Python from reading the text is raised as a SyntaxError."""
    try:
        with _without_warnings():
            return ast.parse(text)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None


@contextmanager
def _without_warnings() -> Iterator[None]:
    with catch_warnings():
        simplefilter("ignore")
        yield


def within(node: ast.AST, kind: type[_Node]) -> list[_Node]:
    """All the nodes of one kind in a node, itself included."""
    return [part for part in ast.walk(node) if isinstance(part, kind)]


def name_of(call: ast.Call) -> str:
    """The `f` of `f()` or of `self.f()`."""
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def mentioned(*nodes: ast.AST) -> set[str]:
    """The names and the attributes in them."""
    parts = (part for node in nodes for part in ast.walk(node))
    return {getattr(part, "id", "") or getattr(part, "attr", "") for part in parts} - {""}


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


def edited(text: str, changes: dict[ast.expr, str]) -> str:
    """The text with some expressions replaced, and every line where it was."""
    lines = text.encode().split(b"\n")
    for node in sorted(changes, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        if node.lineno == node.end_lineno:
            line = lines[node.lineno - 1]
            new = changes[node].encode()
            lines[node.lineno - 1] = line[: node.col_offset] + new + line[node.end_col_offset :]
    return b"\n".join(lines).decode()
