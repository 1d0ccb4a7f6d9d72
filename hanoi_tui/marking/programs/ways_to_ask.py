"""The ways in which a program might be asked for n disks. Only an experiment tells if one works."""

import ast
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from hanoi_tui.marking.programs.program_outline import Candidate, Outline
from hanoi_tui.programs.syntax import edited, mentioned, name_of, within
from hanoi_tui.programs.tracing.child.protocol import Request

SIZE = "__disks__"  # stands for the number of disks, anywhere in a request
_TOWER = f"[*range({SIZE}, 0, -1)]"
_PEGS = ("'A'", "'B'", "'C'"), ("1", "3", "2"), ("0", "2", "1"), (_TOWER, "[]", "[]")
_MOST_CALLS = 6  # each one that is tried costs a run of the program
_EARLIER_ANSWER = "1"  # before the size is asked for; it will do for a name, an age or a menu


class Alteration(Enum):
    """What a way changes, and so what it can prove."""

    INPUT = auto()  # nothing: it is used as its author meant
    ARGUMENT = auto()  # nothing either
    CONSTANT = auto()  # one number, on which others may depend
    GIVEN_CALL = auto()  # the main program, as --call says
    MADE_UP_CALL = auto()  # the main program and the pegs


class Way(NamedTuple):
    change: Alteration
    request: Request
    function: str = ""  # that is given the number
    own_size: int | None = None  # the number that was there before
    question: int | None = None  # the index of the one that is answered with the number

    @property
    def is_its_own(self) -> bool:
        return self.change in (Alteration.INPUT, Alteration.ARGUMENT)

    def request_for(self, disks: int) -> Request:
        def put(text: str) -> str:
            return text.replace(SIZE, str(disks))

        request = self.request
        return request._replace(
            text=put(request.text),
            call=put(request.call),
            answers=tuple(map(put, request.answers)),
            arguments=tuple(map(put, request.arguments)),
        )


def by_question(outline: Outline, index: int) -> Way:
    answers = *[_EARLIER_ANSWER] * index, SIZE
    return Way(Alteration.INPUT, outline.source.request._replace(answers=answers), question=index)


def other_ways(outline: Outline) -> Iterator[Way]:
    """Those that change least come first, since only they can show all of its mistakes."""
    request = outline.source.request
    if outline.takes_arguments:
        for arguments in _arguments(outline):
            yield Way(Alteration.ARGUMENT, request._replace(arguments=arguments))
    for call in _own_calls(outline)[:_MOST_CALLS]:
        if changes := _resized(outline, call):
            text = edited(request.text, changes)
            yield Way(
                Alteration.CONSTANT, request._replace(text=text), name_of(call), _old_size(changes)
            )
    sized = [function for function in outline.functions.values() if function.solver.size]
    sized.sort(key=lambda function: function.solver.name not in outline.recursive)
    for function in sized[:_MOST_CALLS]:
        name = function.solver.name
        for made_up in dict.fromkeys(_made_up_calls(function)):
            yield Way(Alteration.MADE_UP_CALL, _calling(outline, made_up, {name}), name)


def given_way(outline: Outline, example: str) -> Way:
    call = ast.parse(example, mode="eval").body
    changes = _resized(outline, call) if outline.source.syntax.is_readable else {}
    of_the_call = set(ast.walk(call))
    in_call = {node: new for node, new in changes.items() if node in of_the_call}
    in_program = {node: new for node, new in changes.items() if node not in of_the_call}
    example = edited(example, in_call)
    text = edited(outline.source.text, in_program)
    request = _calling(outline, example, mentioned(call) & outline.own_names)
    name = name_of(call) if isinstance(call, ast.Call) else ""
    return Way(Alteration.GIVEN_CALL, request._replace(text=text), name, _old_size(changes))


def _calling(outline: Outline, call: str, names: set[str]) -> Request:
    """Build a request that makes one call, and skips the statements that would solve or ask."""
    busy = {"input", *outline.recursive, *names}
    mentions = {name: mentioned(each.solver.node) for name, each in outline.functions.items()}
    # Whatever mentions a busy function is busy too. No chain is longer than the list of them.
    for _ in mentions:
        busy |= {name for name in mentions if mentions[name] & busy}
    main_file = outline.source.syntax.top_level
    skipped = tuple(statement.lineno for statement in main_file if _is_busy(statement, busy))
    return outline.source.request._replace(call=call, skipped=skipped)


def _is_busy(statement: ast.stmt, busy: set[str]) -> bool:
    """A definition runs nothing yet, while a `while` loop may be a menu that never ends."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    if isinstance(getattr(statement, "value", None), ast.Lambda):
        return False
    return isinstance(statement, ast.While) or bool(mentioned(statement) & busy)


def _arguments(outline: Outline) -> Iterator[tuple[str, ...]]:
    yield (SIZE,)
    for node in outline.source.syntax.every(ast.Call):
        if name_of(node) in ("add_argument", "option"):
            option = next((a.value for a in node.args if isinstance(a, ast.Constant)), "")
            if str(option).startswith("-"):
                yield str(option), SIZE


def _own_calls(outline: Outline) -> list[ast.Call]:
    """List the main file's calls outside any recursion. Those that start one come first."""
    recursions = (outline.functions[name].solver.node for name in outline.recursive)
    inner = {node for recursion in recursions for node in within(recursion, ast.Call)}
    calls = [
        node
        for tree in outline.source.syntax.trees[:1]
        for node in within(tree, ast.Call)
        if name_of(node) in outline.own_names and node not in inner
    ]
    return sorted(calls, key=lambda node: name_of(node) not in outline.recursive)


def _resized(outline: Outline, call: ast.expr) -> dict[ast.expr, str]:
    """Replace the number from which a call's size comes, and the towers written out for it."""
    sizes = [size for node in within(call, ast.Call) if (size := _size_argument(outline, node))]
    if not sizes:
        return {}
    numbers = [number for size in sizes if (number := _number_behind(outline, size))]
    disks = numbers[0].value if numbers else None
    changes = _towers([*ast.walk(outline.source.syntax.trees[0]), *ast.walk(call)], disks)
    return changes | {number: SIZE for number in numbers if number.value == disks}


def _old_size(changes: dict[ast.expr, str]) -> int | None:
    numbers = (node.value for node in changes if isinstance(node, ast.Constant))
    return next((number for number in numbers if type(number) is int), None)


def _size_argument(outline: Outline, call: ast.Call) -> ast.expr | None:
    function = outline.functions.get(name_of(call))
    if function and function.solver.size:
        given = dict(zip(function.parameters, call.args, strict=False))
        given |= {word.arg or "": word.value for word in call.keywords}
        return given.get(function.solver.size)
    return call.args[0] if call.args and name_of(call) in outline.own_names else None


def _number_behind(outline: Outline, argument: ast.expr) -> ast.Constant | None:
    """Find the number that the argument is, or that is assigned to a name in it."""
    names = mentioned(argument)
    values = [argument]
    for node in ast.walk(outline.source.syntax.trees[0]):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(getattr(target, "id", "") in names for target in targets):
                values.append(node.value)
    for value in values:
        if isinstance(value, ast.Constant) and type(value.value) is int:
            return value
    return None


def _towers(nodes: Iterable[ast.AST], disks: object) -> dict[ast.expr, str]:
    """Rewrite towers of the old size, such as [3, 2, 1], so that they suit any size."""
    changes: dict[ast.expr, str] = {}
    for node in nodes:
        if isinstance(node, ast.List):
            could_be_tower = len(node.elts) == disks if disks else len(node.elts) > 1
            if not could_be_tower:
                continue
            values = [getattr(item, "value", None) for item in node.elts]
            if values == [*range(len(values), 0, -1)]:
                changes[node] = _TOWER
            elif values == [*range(1, len(values) + 1)] and disks:
                changes[node] = f"{_TOWER}[::-1]"
        elif isinstance(node, ast.Call) and ast.unparse(node) == f"range({disks}, 0, -1)":
            changes[node.args[0]] = SIZE
    return changes


def _made_up_calls(function: Candidate) -> Iterator[str]:
    """Pass pegs of each usual kind, and a list, a zero or `print` for whatever else it needs."""
    called = function.solver.name
    size = function.solver.size
    names = function.parameters
    required = len(names) - len(function.solver.node.args.defaults)
    needed = max(required, names.index(size) + 1)
    receivers = [""]
    if function.owner:
        receivers = [f"{function.owner}().", f"{function.owner}({SIZE})."]
    for receiver in receivers:
        for pegs in _PEGS:
            for extra in "[]", "0", "print":
                fillers = iter([*pegs, *[extra] * needed])
                arguments = (SIZE if name == size else next(fillers) for name in names[:needed])
                yield f"{receiver}{called}({', '.join(arguments)})"
