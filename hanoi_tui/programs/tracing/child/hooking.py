"""Reading a program for what each statement can change, so that the tracer looks only there.

The syntax tree gets calls of the tracer's hooks. `rows[r][c] = 1` runs as
`stored(rows[r])[key(c)] = 1`, and `f(x)` as `called(f)(handed(x))`. hooks.py has the hooks.
"""

import ast
from collections.abc import Iterator
from itertools import count

HOOKS = "__hanoi_tui__"  # the name under which the builtins hold them

_BIND_ANY_NAME = {"exec", "eval", "globals", "locals", "vars", "setattr", "*"}
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_BLOCKS = "body", "orelse", "finalbody", "handlers", "cases"
_NO_LINE = ast.Constant(None, lineno=-1, end_lineno=-1, col_offset=-1, end_col_offset=-1)
_NOT_EVALUATED_HERE = "annotation", "returns", "pattern", "type_params"


class Effects:
    """What a statement may do. Statements that share a line share one."""

    def __init__(self) -> None:
        self.binds: set[str] = set()
        self.prints = False
        self.augments = False  # as += does, which may change an object in place


class HookedCode:
    def __init__(self, text: str, path: str, offset: int) -> None:
        self.tree = ast.parse(text, path)
        self.offset = offset
        self.effects: dict[int, Effects] = {}  # by line
        self.calls: list[tuple[str, ast.Call]] = []  # of its own functions, by name
        self.def_lines: dict[int, int] = {}  # by the line of the first decorator
        nodes = ast.walk(self.tree)
        self.nonlocals = {name for n in nodes if isinstance(n, ast.Nonlocal) for name in n.names}
        self._sites = count(1)
        self._lines = text.encode().split(b"\n")
        self._read_block(self.tree.body, set())

    def written(self, call: ast.Call) -> str:
        """The call as the source has it, on one line."""
        lines = self._lines[call.lineno - 1 : call.end_lineno]
        if len(lines) == 1:
            return lines[0][call.col_offset : call.end_col_offset].decode(errors="replace")
        return ""

    def _read_block(self, block: list[ast.stmt], caught: set[str]) -> None:
        """`caught` holds the names of exceptions, which Python deletes as a handler ends."""
        for statement in block:
            self._now = self._effects_of(statement)
            self._now.binds |= caught
            self._rewritten(statement, in_comprehension=False)
            if isinstance(statement, ast.ExceptHandler) and statement.name:
                caught = caught | {statement.name}
            for name in _BLOCKS:
                self._read_block(getattr(statement, name, []), caught)

    def _effects_of(self, statement: ast.AST) -> Effects:
        parts = [part for _, part in _parts_of(statement) if hasattr(part, "lineno")]
        parts += [item.context_expr for item in getattr(statement, "items", ())]
        parts += [item.optional_vars for item in getattr(statement, "items", ())]
        spans = [(part.lineno, part.end_lineno) for part in parts if part]  # type: ignore[attr-defined]
        if line := getattr(statement, "lineno", 0):
            is_compound = any(hasattr(statement, name) for name in _BLOCKS)
            spans.append((line, line if is_compound else statement.end_lineno))  # type: ignore[attr-defined]
        first = min(start for start, _ in spans)
        if isinstance(statement, _DEFINITIONS):
            self.def_lines[first] = statement.lineno
        effects = self.effects.get(first) or Effects()
        for number in range(first, max(end for _, end in spans) + 1):
            self.effects[number] = effects
        return effects

    def _rewritten(self, node: ast.AST, in_comprehension: bool) -> None:
        """Note what a node and its parts can do, and put the hooks in."""
        if not isinstance(node, ast.comprehension):
            self._now.binds.update(self._names_bound_by(node))
        for name, part in list(_parts_of(node)):
            is_loop_variable = isinstance(node, ast.comprehension) and name == "target"
            if name == "pattern":
                self._now.binds.update(filter(None, map(_bound_by, ast.walk(part))))
            elif name not in _NOT_EVALUATED_HERE and not is_loop_variable:
                self._rewritten(part, in_comprehension or isinstance(node, _COMPREHENSIONS))
        if isinstance(node, ast.Call):
            self._read_call(node)
        elif isinstance(node, ast.Subscript | ast.Attribute):
            self._read_access(node)
        elif isinstance(node, ast.AugAssign):
            self._read_augmentation(node)
        elif isinstance(node, ast.If | ast.While | ast.IfExp) and not in_comprehension:
            line = node.test.lineno if isinstance(node, ast.IfExp) else node.lineno
            node.test = self._noting_the_outcome(node.test, line + self.offset)
        elif isinstance(node, ast.Import | ast.ImportFrom | ast.With):
            self._now.prints = True

    def _names_bound_by(self, node: ast.AST) -> set[str]:
        if isinstance(node, ast.Name) and node.id in _BIND_ANY_NAME:
            return {"*"}
        return {_bound_by(node)} - {""}

    def _read_call(self, call: ast.Call) -> None:
        function = call.func
        if isinstance(function, ast.Name | ast.Attribute):
            self.calls.append((getattr(function, "id", "") or getattr(function, "attr", ""), call))
        site = next(self._sites)
        has_a_key = any(keyword.arg in ("key", None) for keyword in call.keywords)
        call.func = _hooked("called", function, site, len(call.args), has_a_key)
        for position, argument in enumerate(call.args):
            if isinstance(argument, ast.Starred):
                argument.value = _hooked("handed", argument.value, site, -1 - position)
            elif position == 0 or not isinstance(argument, ast.Constant):
                call.args[position] = _hooked("handed", argument, site, position)
        for position, keyword in enumerate(call.keywords, len(call.args)):
            keyword.value = _hooked("handed", keyword.value, site, -1 - position)

    def _read_access(self, node: ast.Subscript | ast.Attribute) -> None:
        site = next(self._sites)
        if isinstance(node, ast.Attribute):
            if not isinstance(node.ctx, ast.Load) or node.attr == "__dict__":
                node.value = _hooked("changed", node.value, site)
        elif isinstance(node.ctx, ast.Load):
            node.value = _read(node.value, site)
        elif isinstance(node.ctx, ast.Del) or _has_a_slice(node.slice):
            node.value = _hooked("stored", node.value, site, False)
        else:
            node.value = _hooked("stored", node.value, site, True)
            node.slice = _hooked("key", node.slice, site)

    def _read_augmentation(self, node: ast.AugAssign) -> None:
        self._now.augments = True
        if isinstance(target := node.target, ast.Attribute):
            [owner, _] = target.value.args  # type: ignore[attr-defined]  # in place of `changed`
            target.value = _hooked("augmented", owner, next(self._sites), target.attr)

    def _noting_the_outcome(self, test: ast.expr, line: int) -> ast.expr:
        """`tested(line) is None if test else tested(-line) is not None`. The hook gives None."""
        if isinstance(test, ast.Constant):
            return test
        # On a test of several lines, any line of ours would add a step that Python does not take.
        place = test if test.lineno == test.end_lineno else _NO_LINE

        def branch(number: int, operator: ast.cmpop) -> ast.expr:
            noted = _hooked("tested", _at(place, ast.Constant(number)))
            return _at(place, ast.Compare(noted, [operator], [_at(place, ast.Constant(None))]))

        return _at(place, ast.IfExp(test, branch(line, ast.Is()), branch(-line, ast.IsNot())))


def _parts_of(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Its children with their fields' names, but not the blocks of a compound statement."""
    for name, field in ast.iter_fields(node):
        if not isinstance(field, list):
            if isinstance(field, ast.AST) and field._fields:
                yield name, field
        elif name not in _BLOCKS:
            yield from ((name, part) for part in field if isinstance(part, ast.AST))


def _bound_by(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return "" if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    name = getattr(node, "name", None) or getattr(node, "rest", None)  # as in `def` and `case`
    return name if isinstance(name, str) else ""


def _has_a_slice(index: ast.expr) -> bool:
    return any(isinstance(part, ast.Slice) for part in [index, *getattr(index, "elts", ())])


def _read(value: ast.expr, site: int) -> ast.expr:
    """`hooks[value, site]`. Unlike a call, this chooses its hook after the value is worked out."""
    pair = _at(value, ast.Tuple([value, _at(value, ast.Constant(site))], ast.Load()))
    return _at(value, ast.Subscript(_at(value, ast.Name(HOOKS, ast.Load())), pair, ast.Load()))


def _hooked(hook: str, value: ast.expr, *facts: int | str) -> ast.expr:
    hooks = _at(value, ast.Name(HOOKS, ast.Load()))
    function = _at(value, ast.Attribute(hooks, hook, ast.Load()))
    function.end_lineno = value.lineno  # or Python would take the call to be on the last line
    function.end_col_offset = value.col_offset
    return _at(
        value, ast.Call(function, [value, *(_at(value, ast.Constant(f)) for f in facts)], [])
    )


def _at(place: ast.expr, node: ast.expr) -> ast.expr:
    return ast.copy_location(node, place)
