"""Which variables index which, read from the code."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from hanoi_tui.programs.syntax import Definition, Syntax, name_of, within

_PASSES = 3  # over all functions, to follow an index through the calls that hand it on
_POSITION_OPERATORS = ast.Add, ast.Sub, ast.FloorDiv, ast.RShift


class Index(NamedTuple):
    holder: str  # a name, or a path such as "self.items"
    variable: str
    axis: int = 0  # 1 for the column of a grid
    shift: int = 0  # as in `items[n - 1]`
    is_direct: bool = True  # or else it bounds a slice, or an index is computed from it

    @property
    def text(self) -> str:
        return f"{self.variable}{self.shift:+}" if self.shift else self.variable


class Uses(NamedTuple):
    indexes: list[Index]
    subscripted: set[str]  # by an index or by a slice
    names: set[str]  # all that it mentions
    sure: set[tuple[Index, int]]  # each with a line that cannot run without using it


def uses_in(listing: Syntax) -> dict[int, Uses]:
    """For each function, by its line."""
    uses = {line: _own_uses(function) for line, function in listing.functions.items()}
    for _ in range(_PASSES):
        for line, function in listing.functions.items():
            indexes = uses[line].indexes
            for call in within(function, ast.Call):
                callee = listing.functions_by_name.get(name_of(call))
                if callee:
                    _extend(indexes, _handed_on(call, callee, uses[callee.lineno].indexes))
            _extend(indexes, _computed_from(function, indexes))
    return uses


def _extend(indexes: list[Index], more: list[Index]) -> None:
    for index in more:
        if all(index[:3] != known[:3] for known in indexes):
            indexes.append(index)


def _own_uses(function: Definition) -> Uses:
    found = []
    subscripted = set()
    sure = set()
    guarded = {
        node for each in ast.walk(function) for part in _guarded_by(each) for node in ast.walk(part)
    }
    for node in sorted(within(function, ast.Subscript), key=_is_only_read):
        inner = node.value.value if isinstance(node.value, ast.Subscript) else node.value
        holder = ast.unparse(inner)
        axis = int(inner is not node.value)
        subscripted.add(holder)
        is_a_slice = isinstance(node.slice, ast.Slice)
        for part in ast.iter_child_nodes(node.slice) if is_a_slice else [node.slice]:
            if place := _place(part):
                found.append(Index(holder, place[0], axis, place[1], is_direct=not is_a_slice))
                if node not in guarded:
                    sure.add((found[-1], node.lineno))
    indexes: list[Index] = []
    _extend(indexes, sorted(found, key=lambda index: (bool(index.shift), not index.is_direct)))
    names = {node.id for node in within(function, ast.Name)}
    return Uses(indexes, subscripted, names, sure)


def _guarded_by(node: ast.AST) -> Sequence[ast.AST]:
    """The parts of a line that run only if a test on that line lets them."""
    match node:
        case ast.BoolOp(_, [_, *later]):
            return later
        case ast.IfExp(_, body, otherwise):
            return body, otherwise
        case ast.If(_, body):
            return [each for each in body if each.lineno == node.lineno]
    return ()


def _is_only_read(node: ast.Subscript) -> bool:
    return isinstance(node.ctx, ast.Load)


def _place(node: ast.AST) -> tuple[str, int] | None:
    """Of `i`, `i + 1` or `i - 1`."""
    match node:
        case ast.Name(name):
            return name, 0
        case ast.BinOp(ast.Name(name), ast.Add(), ast.Constant(int(shift))):
            return name, shift
        case ast.BinOp(ast.Name(name), ast.Sub(), ast.Constant(int(shift))):
            return name, -shift
    return None


def _positions_in(node: ast.AST) -> list[str]:
    """The variables of a sum or a halving, which are positions too. A length or a hash is none."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.BinOp(left, operator, right) if isinstance(operator, _POSITION_OPERATORS):
            is_a_sum = isinstance(operator, ast.Add | ast.Sub)
            return _positions_in(left) + (_positions_in(right) if is_a_sum else [])
        case ast.Call(ast.Name("range"), arguments):
            return [name for argument in arguments[:2] for name in _positions_in(argument)]
    return []


def _computed_from(function: Definition, indexes: list[Index]) -> list[Index]:
    grids = {index.holder for index in indexes if index.axis}
    found = []
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.For(ast.Name(name), value):
                for index in indexes:
                    if index.variable == name and index.holder not in grids:
                        sources = _positions_in(value)
                        found += [Index(index.holder, each, is_direct=False) for each in sources]
    return found


def _handed_on(call: ast.Call, callee: Definition, indexes: list[Index]) -> list[Index]:
    """What is given for a parameter that is an index is an index of what is given as its row."""
    parameters = [each.arg for each in callee.args.posonlyargs + callee.args.args]
    is_a_method = isinstance(call.func, ast.Attribute) and parameters[:1] == ["self"]
    given = dict(zip(parameters[is_a_method:], call.args, strict=False))
    given |= {keyword.arg or "": keyword.value for keyword in call.keywords}
    grids = {index.holder for index in indexes if index.axis}
    found = []
    for index in indexes:
        holder = ast.unparse(given[index.holder]) if index.holder in given else index.holder
        argument = given.get(index.variable)
        is_exact = isinstance(argument, ast.Name) or index.holder not in grids
        for name in _positions_in(argument) if argument and is_exact else ():
            found.append(index._replace(holder=holder, variable=name, shift=0, is_direct=False))
    return found
