"""The ways in which a program might be asked for n disks. Only an experiment tells if one works."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hanoi_tui.homework.running.child.protocol import ASK, SIZE, Request, Run
from hanoi_tui.homework.source import Source

_TOWER = f"[*range({SIZE}, 0, -1)]"
_ANSWERS = (
    f"{SIZE};A;B;C",
    f"{SIZE};1;3;2",
    f"{SIZE} 1 3",
    f"{SIZE} A B C",
    f"A;B;C;{SIZE}",
    f"1;{SIZE}",
    f"2;{SIZE}",
    f"{SIZE};1",
    f"y;{SIZE}",
)
_PEGS = ("'A'", "'B'", "'C'"), ("1", "3", "2"), ("0", "2", "1"), (_TOWER, "[]", "[]")
_MOST_CALLS = 6


class Way(NamedTuple):
    request: Request
    how: str  # "answered" or "called", or "made up" where we also chose the pegs

    @property
    def is_given(self) -> bool:
        """With --call we are told how to ask, whether it then responds or not."""
        return self.how == "called" and bool(self.request.call) and not self.request.call_line


class Function(NamedTuple):
    node: ast.FunctionDef | ast.Lambda
    parameters: list[str]
    size: str  # the parameter that looks most like a number of disks
    calls: frozenset[str]  # by bare name, or on itself
    owner: str  # its class, if it has one


class Outline:
    """What can be seen of a program without running it."""

    def __init__(self, source: Source, variables: bool) -> None:
        self.source = source
        self.nodes = [node for tree in source.trees for node in ast.walk(tree)]
        classes = [node for node in self.nodes if isinstance(node, ast.ClassDef)]
        owners = {member: node.name for node in classes for member in node.body}
        self.functions: dict[str, Function] = {}
        for node in self.nodes:
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name] = _function(node, owners.get(node, ""))
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                self.functions[ast.unparse(node.targets[0])] = _function(node.value, "")
        self.recursive = {
            name: function
            for name, function in self.functions.items()
            if name in function.calls
            or any(
                name in self.functions[other].calls for other in function.calls & {*self.functions}
            )
        }
        self._own = {*self.functions, *(node.name for node in classes)}
        names = set[str]().union(*map(_mentioned, source.trees))
        self.takes_arguments = bool(names & {"argv", "parse_args", "click", "typer"})
        modules = tuple((str(module.path), module.offset) for module in source.modules[1:])
        statements = (node.value for node in self.nodes if isinstance(node, ast.Expr))
        pauses = [s.lineno for s in statements if isinstance(s, ast.Call) and _name(s) == "input"]
        self.request = Request(
            str(source.path), source.text, modules, pauses=tuple(pauses), variables=variables
        )

    def ways(self, asked: Request, submitted: Run, call: str | None) -> Iterator[Way]:
        """The program's own ways first, since only those can show all of its mistakes."""
        if call:
            yield from self._by_call(ast.parse(call.strip(), mode="eval").body, asked, call.strip())
            return
        asks = any(event.kind == ASK for event in submitted.events)
        if asks:
            yield Way(self.request, "answered")
        for arguments in self._arguments() if self.takes_arguments else ():
            yield Way(self.request._replace(arguments=arguments, answers=()), "answered")
        for answers in _ANSWERS if asks else ():
            yield Way(self.request._replace(answers=tuple(answers.split(";"))), "made up")
        for node in self._own_calls()[:_MOST_CALLS]:
            yield from self._by_call(node, asked)
        functions = sorted(self.functions.items(), key=lambda item: item[0] not in self.recursive)
        for name, function in [item for item in functions if item[1].size][:_MOST_CALLS]:
            for made_up in dict.fromkeys(_made_up_calls(name, function)):
                yield Way(self.calling(made_up, {name}), "made up")

    def calling(self, call: str, names: Iterable[str] = ()) -> Request:
        """A request that makes one call, and skips the statements that would solve or ask."""
        busy = {"input", *self.recursive, *(set(names or _mentioned(ast.parse(call))) & self._own)}
        for _ in self.functions:
            busy |= {
                name
                for name, function in self.functions.items()
                if _mentioned(function.node) & busy
            }
        skipped = tuple(
            statement.lineno
            for tree in self.source.trees[:1]
            for statement in tree.body
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
            and not isinstance(getattr(statement, "value", None), ast.Lambda)
            and (isinstance(statement, ast.While) or _mentioned(statement) & busy)
        )
        return self.request._replace(call=call, skipped=skipped, answers=())

    def _arguments(self) -> Iterator[tuple[str, ...]]:
        yield (SIZE,)
        for node in self.nodes:
            if isinstance(node, ast.Call) and _name(node) in ("add_argument", "option"):
                option = next((a.value for a in node.args if isinstance(a, ast.Constant)), "")
                if str(option).startswith("-"):
                    yield str(option), SIZE

    def _own_calls(self) -> list[ast.Call]:
        """Those of the main file that no recursion makes, the recursion's first call first."""
        within = {node for f in self.recursive.values() for node in ast.walk(f.node)}
        calls = [
            node
            for tree in self.source.trees[:1]
            for node in ast.walk(tree)
            if isinstance(node, ast.Call) and _name(node) in self._own and node not in within
        ]
        return sorted(calls, key=lambda node: _name(node) not in self.recursive)

    def _by_call(self, call: ast.expr, submitted: Request, given: str = "") -> Iterator[Way]:
        """The whole program with a number changed, and then that one call by itself."""
        if not self.source.trees:
            return
        inner = [node for node in ast.walk(call) if isinstance(node, ast.Call)]
        sizes = [size for node in inner if (size := self._size_argument(node))]
        for size in sizes[:2]:
            literal = self._literal(size)
            twins = [other for other in sizes if ast.dump(other) == ast.dump(size)]
            changes = self._towers(literal and literal.value)
            if literal and not (given and literal is size):
                changes[literal] = SIZE
            if literal and not given:
                twinned = changes | {node: SIZE for node in twins if isinstance(node, ast.Constant)}
                text = _edited(self.source.text, twinned)
                yield Way(submitted._replace(text=text), "called")
            new = SIZE
            if isinstance(size, ast.List):  # it recurses on the disks themselves
                new = self._towers(len(size.elts), [size]).get(size, _TOWER)
            text = given or self.source.text
            own = self._towers(literal and literal.value, ast.walk(call))
            alone = _edited(text, own | dict.fromkeys(twins, new), call)
            request = self.calling(alone)._replace(text=_edited(self.source.text, changes))
            yield Way(request._replace(call_line=0 if given else call.lineno), "called")

    def _size_argument(self, call: ast.Call) -> ast.expr | None:
        function = self.functions.get(_name(call))
        if function and function.size:
            given = dict(zip(function.parameters, call.args, strict=False))
            return (given | {word.arg or "": word.value for word in call.keywords}).get(
                function.size
            )
        return call.args[0] if call.args and _name(call) in self._own else None

    def _literal(self, node: ast.expr) -> ast.Constant | None:
        """The number written in the program from which an argument comes."""
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        values = [
            statement.value
            for tree in self.source.trees[:1]
            for statement in ast.walk(tree)
            if isinstance(statement, ast.Assign | ast.AnnAssign)
            for target in getattr(statement, "targets", None) or [getattr(statement, "target", 0)]
            if getattr(target, "id", "") in names
        ]
        found = (v for v in [node, *values] if isinstance(v, ast.Constant) and type(v.value) is int)
        return next(found, None)

    def _towers(self, disks: object, nodes: Iterable[ast.AST] = ()) -> dict[ast.expr, str]:
        """Towers written out for the old size, such as [3, 2, 1], as they are for any size."""
        changes: dict[ast.expr, str] = {}
        for node in nodes or ast.walk(self.source.trees[0]):
            if isinstance(node, ast.List) and len(node.elts) == (disks or max(2, len(node.elts))):
                values = [getattr(item, "value", None) for item in node.elts]
                if values == [*range(len(values), 0, -1)]:
                    changes[node] = _TOWER
                elif values == [*range(1, len(values) + 1)] and disks:
                    changes[node] = f"{_TOWER}[::-1]"
            elif isinstance(node, ast.Call) and ast.unparse(node) == f"range({disks}, 0, -1)":
                changes[node.args[0]] = SIZE
        return changes


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def _mentioned(node: ast.AST) -> set[str]:
    return {getattr(part, "id", "") or getattr(part, "attr", "") for part in ast.walk(node)}


def _function(node: ast.FunctionDef | ast.Lambda, owner: str) -> Function:
    names = [p.arg for p in node.args.posonlyargs + node.args.args if p.arg not in ("self", "cls")]
    shrunk, others = [], []
    for part in ast.walk(node):
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Sub):
            if isinstance(part.right, ast.Constant):
                shrunk.append(part.left)
        elif isinstance(part, ast.BinOp) and isinstance(part.op, ast.Pow | ast.LShift):
            shrunk.append(part.right)
        elif isinstance(part, ast.Call) and _name(part) in ("range", "pow"):
            shrunk += part.args
        elif isinstance(part, ast.Compare):
            others.append(part.left)
    used = [getattr(part, "id", "") for part in shrunk + shrunk + others]
    calls = frozenset(
        _name(part)
        for part in ast.walk(node)
        if isinstance(part, ast.Call)
        and ast.unparse(part.func).rpartition(".")[0] in ("", "self", "cls", owner)
    )
    return Function(node, names, max(names, key=used.count, default=""), calls, owner)


def _made_up_calls(called: str, function: Function) -> Iterator[str]:
    """With pegs of each usual kind, and a list, a zero or `print` for whatever else it needs."""
    node, names, size, _, owner = function
    needed = max(len(names) - len(node.args.defaults), names.index(size) + 1)
    for receiver in (f"{owner}().", f"{owner}({SIZE}).") if owner else ("",):
        for pegs in _PEGS:
            for extra in "[]", "0", "print":
                fillers = iter([*pegs, *[extra] * needed])
                arguments = (SIZE if name == size else next(fillers) for name in names[:needed])
                yield f"{receiver}{called}({', '.join(arguments)})"


def _edited(text: str, changes: dict[ast.expr, str], part: ast.expr | None = None) -> str:
    """The text, or one part of it, with some expressions replaced and every line where it was."""
    data, starts = text.encode(), [0, 0]
    for line in data.split(b"\n"):
        starts.append(starts[-1] + len(line) + 1)

    def span(node: ast.expr) -> tuple[int, int]:
        end = starts[node.end_lineno or 0] + (node.end_col_offset or 0)
        return starts[node.lineno] + node.col_offset, end

    (done, last), pieces = span(part) if part else (0, len(data)), []
    for (start, end), new in sorted((span(node), new) for node, new in changes.items()):
        if start >= done:
            breaks = b"\n" * data.count(b"\n", start, end)
            pieces += [
                data[done:start],
                b"(%s%s)" % (new.encode(), breaks) if breaks else new.encode(),
            ]
            done = end
    return b"".join([*pieces, data[done:last]]).decode()
