"""Reading a program for what each statement can change, so that the tracer looks only there.

The syntax tree gets calls of the tracer's hooks. `rows[r][c] = 1` runs as
`stored(rows[r])[key(c)] = 1`, in which each hook notes its argument and hands it back.
"""

import ast
import builtins
from collections.abc import Iterator

HOOKS = "__hanoi_tui__"  # the name under which the builtins hold them

_HARMLESS_FUNCTIONS = {
    *("abs", "all", "any", "bin", "bool", "chr", "dict", "divmod", "enumerate", "float"),
    *("frozenset", "id", "int", "isinstance", "len", "list", "max", "min", "ord", "pow", "range"),
    *("repr", "reversed", "round", "set", "sorted", "str", "sum", "super", "tuple", "type", "zip"),
}
_HARMLESS_METHODS = {*dir(str), "copy", "get", "items", "keys", "values"} - {*dir(object)}
_CHANGING_METHODS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem"),
    *("popleft", "remove", "reverse", "setdefault", "sort", "update"),
}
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
        self.nonlocals: set[str] = set()
        self._lines = text.encode().split(b"\n")
        self._reads_can_write = "defaultdict" in text
        self._learn_the_names()
        self._read_block(self.tree.body, set())

    def written(self, call: ast.Call) -> str:
        """The call as the source has it, on one line."""
        lines = self._lines[call.lineno - 1 : call.end_lineno]
        if len(lines) == 1:
            return lines[0][call.col_offset : call.end_col_offset].decode(errors="replace")
        return ""

    def _learn_the_names(self) -> None:
        defined: set[str] = set()
        assigned: set[str] = set()
        self._methods: set[str] = set()
        self._imported: set[str] = set()
        for node in ast.walk(self.tree):
            if isinstance(node, _DEFINITIONS):
                defined.add(node.name)
                if isinstance(node, ast.ClassDef):
                    self._methods.update(getattr(member, "name", "") for member in node.body)
            elif isinstance(node, ast.alias):
                self._imported.add(_bound_by(node))
            elif isinstance(node, ast.arg):
                assigned.add(node.arg)
            elif isinstance(node, ast.Nonlocal):
                self.nonlocals.update(node.names)
            else:
                assigned.add(_bound_by(node))
        self._harmless = (defined | _HARMLESS_FUNCTIONS) - assigned - self._imported
        self._libraries = self._imported | (vars(builtins).keys() - assigned)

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
            node.test = self._noting_the_outcome(node.test)
        elif isinstance(node, ast.Import | ast.ImportFrom | ast.With):
            self._now.prints = True

    def _names_bound_by(self, node: ast.AST) -> set[str]:
        if isinstance(node, ast.Name) and node.id in _BIND_ANY_NAME:
            return {"*"}
        return {_bound_by(node)} - {""}

    def _read_call(self, call: ast.Call) -> None:
        function = call.func
        if isinstance(function, ast.Name):
            self.calls.append((function.id, call))
            if function.id in self._harmless:
                return
            if function.id == "print":
                self._now.prints = True
                return
        elif isinstance(function, ast.Attribute):
            self.calls.append((function.attr, call))
            if self._read_method(function, call):
                return
        self._now.prints = True
        if isinstance(function, ast.Attribute):
            function.value = _hooked("handed", function.value)
        else:
            call.func = _hooked("handed", function)
        call.args = list(map(_handed, call.args))
        for keyword in call.keywords:
            keyword.value = _handed(keyword.value)

    def _read_method(self, method: ast.Attribute, call: ast.Call) -> bool:
        """Whether its name tells all that it can change."""
        name = method.attr
        if getattr(method.value, "id", "") in self._libraries:
            return False
        if name in _CHANGING_METHODS:
            at_the_end = name in ("append", "extend") or (name == "pop" and not call.args)
            method.value = _hooked("resized" if at_the_end else "changed", method.value)
            return True
        return name in _HARMLESS_METHODS or (name in self._methods and not name.startswith("__"))

    def _read_access(self, node: ast.Subscript | ast.Attribute) -> None:
        if isinstance(node, ast.Attribute):
            if not isinstance(node.ctx, ast.Load) or node.attr == "__dict__":
                node.value = _hooked("changed", node.value)
        elif isinstance(node.ctx, ast.Load):
            if self._reads_can_write:
                node.value = _hooked("read", node.value)
        elif isinstance(node.ctx, ast.Del) or _has_a_slice(node.slice):
            node.value = _hooked("changed", node.value)
        else:
            node.value = _hooked("stored", node.value)
            node.slice = _hooked("key", node.slice)

    def _read_augmentation(self, node: ast.AugAssign) -> None:
        """Adding a number changes no object in place, so the `key` hook sees the operand too."""
        self._now.augments = True
        if isinstance(node.target, ast.Name):
            return
        if isinstance(node.op, ast.Mult):
            node.target.value = _hooked("handed", node.target.value)
        else:
            node.value = _hooked("key", node.value)

    def _noting_the_outcome(self, test: ast.expr) -> ast.expr:
        """`tested(line) is None if test else tested(-line) is not None`. The hook gives None."""
        if isinstance(test, ast.Constant):
            return test
        line = test.lineno + self.offset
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


def _handed(argument: ast.expr) -> ast.expr:
    """Anything but a name, a field or an item is newly made, so we are not following it yet."""
    if isinstance(argument, ast.Name | ast.Attribute | ast.Subscript):
        return _hooked("handed", argument)
    return argument


def _hooked(hook: str, value: ast.expr) -> ast.expr:
    hooks = _at(value, ast.Name(HOOKS, ast.Load()))
    function = _at(value, ast.Attribute(hooks, hook, ast.Load()))
    function.end_lineno = value.lineno  # or Python would take the call to be on the last line
    function.end_col_offset = value.col_offset
    return _at(value, ast.Call(function, [value], []))


def _at(place: ast.expr, node: ast.expr) -> ast.expr:
    return ast.copy_location(node, place)
