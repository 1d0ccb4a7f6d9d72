"""What can be seen of a program without running it."""

import ast
import re
from typing import NamedTuple

from hanoi_tui.programs.feedback.attempt import Solver
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.syntax import mentioned, name_of

_OF_TOWERS = re.compile(r"(?i)hano[iy]|tower|dis[kc]s?\b|\bpegs?\b|\brods?\b|汉诺|ハノイ|ханой")
_SOLVERS_PARAMETERS = 3  # at the least: a size, a source and a target
_COUNTING_WEIGHT = 2  # pegs are compared too, but only a size is counted with


class Candidate(NamedTuple):
    solver: Solver  # if it should be one
    parameters: list[str]
    calls: frozenset[str]  # by bare name, or on itself
    owner: str  # its class, if it has one


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        classes = source.syntax.every(ast.ClassDef)
        owners = {member: node.name for node in classes for member in node.body}
        self.functions: dict[str, Candidate] = {}
        for node in source.syntax.nodes:
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name] = _function(node.name, node, owners.get(node, ""))
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                name = ast.unparse(node.targets[0])
                self.functions[name] = _function(name, node.value, "")
        self.recursive = [name for name in self.functions if self._calls_itself(name)]
        self.own_names = {*self.functions, *(node.name for node in classes)}
        names = mentioned(*source.syntax.trees)
        self.takes_arguments = bool(names & {"argv", "parse_args", "click", "typer"})

    def _calls_itself(self, name: str) -> bool:
        callees = self.functions[name].calls & self.functions.keys()
        return name in callees or any(name in self.functions[other].calls for other in callees)

    def assigns(self, name: str) -> bool:
        names = self.source.syntax.every(ast.Name)
        return any(node.id == name and isinstance(node.ctx, ast.Store) for node in names)

    @property
    def speaks_of_towers(self) -> bool:
        return bool(_OF_TOWERS.search(self.source.listing.replace("_", " ")))

    @property
    def looks_like_a_solver(self) -> bool:
        """Look for a function of a size and pegs, by its words or by how it reorders the pegs."""
        functions = self.functions.values()
        wide = [each for each in functions if len(each.parameters) >= _SOLVERS_PARAMETERS]
        return any(self.speaks_of_towers or _swaps_its_parameters(function) for function in wide)


def _swaps_its_parameters(function: Candidate) -> bool:
    """Tell whether it calls itself with its parameters reordered, and returns no result."""
    nodes = list(ast.walk(function.solver.node))
    smaller = f"{function.solver.size} - 1"
    # A recursion on numbers may swap its parameters too, but it returns what it works out.
    if any(isinstance(node, ast.Return) and node.value for node in nodes):
        return False
    for call in nodes:
        if isinstance(call, ast.Call) and name_of(call) == function.solver.name:
            given = [ast.unparse(each).replace(smaller, function.solver.size) for each in call.args]
            if given != function.parameters and sorted(given) == sorted(function.parameters):
                return True
    return False


def _function(name: str, node: ast.FunctionDef | ast.Lambda, owner: str) -> Candidate:
    arguments = node.args.posonlyargs + node.args.args
    parameters = [each.arg for each in arguments if each.arg not in ("self", "cls")]
    parts = list(ast.walk(node))
    calls = [part for part in parts if isinstance(part, ast.Call) and not _is_counting(part)]
    recursive_calls = [call for call in calls if name_of(call) == name]
    size = _size_parameter(parameters, parts, recursive_calls)
    callees = frozenset(name_of(call) for call in calls if _is_direct(call, owner))
    return Candidate(Solver(name, node, size), parameters, callees, owner)


def _is_counting(call: ast.Call) -> bool:
    return name_of(call) in ("range", "pow")


def _is_direct(call: ast.Call, owner: str) -> bool:
    """Tell whether the call is by a bare name, or on the caller's own object or class."""
    if not isinstance(call.func, ast.Attribute):
        return True
    receiver = call.func.value
    return isinstance(receiver, ast.Name) and receiver.id in ("self", "cls", owner)


def _size_parameter(
    parameters: list[str], parts: list[ast.AST], recursive_calls: list[ast.Call]
) -> str:
    """Choose the parameter that the recursion makes smaller, or else the most number-like."""
    shrunk = []
    for call in recursive_calls:
        for given in [*call.args, *(word.value for word in call.keywords)]:
            if isinstance(given, ast.BinOp) and isinstance(given.op, ast.Sub):
                shrunk.append(given.left)
    passed_on = _bare_names(shrunk)
    counted = _bare_names([each for part in parts for each in _counted_with(part)])
    compared = _bare_names([part.left for part in parts if isinstance(part, ast.Compare)])

    def likelihood(name: str) -> tuple[bool, int]:
        return name in passed_on, _COUNTING_WEIGHT * counted.count(name) + compared.count(name)

    return max(parameters, key=likelihood, default="")


def _counted_with(part: ast.AST) -> list[ast.expr]:
    """Return the n of `n - 1`, `2**n`, `1 << n`, `range(n)` or `pow(2, n)`."""
    if isinstance(part, ast.BinOp):
        if isinstance(part.op, ast.Sub) and isinstance(part.right, ast.Constant):
            return [part.left]
        if isinstance(part.op, ast.Pow | ast.LShift):
            return [part.right]
    if isinstance(part, ast.Call) and _is_counting(part):
        return part.args
    return []


def _bare_names(expressions: list[ast.expr]) -> list[str]:
    return [each.id for each in expressions if isinstance(each, ast.Name)]
