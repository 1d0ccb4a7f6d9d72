"""What can be seen of a program without running it."""

import ast
import re
from typing import NamedTuple

from hanoi_tui.feedback.attempt import Solver
from hanoi_tui.tracing.source import Source

_OF_TOWERS = re.compile(r"(?i)hano[iy]|tower|dis[kc]s?\b|\bpegs?\b|\brods?\b|汉诺|ハノイ|ханой")


class Function(NamedTuple):
    solver: Solver  # if it should be one
    parameters: list[str]
    calls: frozenset[str]  # by bare name, or on itself
    owner: str  # its class, if it has one


class Outline:
    def __init__(self, source: Source) -> None:
        self.source = source
        classes = [node for node in source.nodes if isinstance(node, ast.ClassDef)]
        owners = {member: node.name for node in classes for member in node.body}
        self.functions: dict[str, Function] = {}
        for node in source.nodes:
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name] = _function(node.name, node, owners.get(node, ""))
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                name = ast.unparse(node.targets[0])
                self.functions[name] = _function(name, node.value, "")
        self.recursive = [name for name in self.functions if self._calls_itself(name)]
        self.own_names = {*self.functions, *(node.name for node in classes)}
        names = set[str]().union(*map(mentioned, source.trees))
        self.takes_arguments = bool(names & {"argv", "parse_args", "click", "typer"})

    def _calls_itself(self, name: str) -> bool:
        callees = self.functions[name].calls & self.functions.keys()
        return name in callees or any(name in self.functions[other].calls for other in callees)

    def assigns(self, name: str) -> bool:
        names = (node for node in self.source.nodes if isinstance(node, ast.Name))
        return any(node.id == name and isinstance(node.ctx, ast.Store) for node in names)

    @property
    def speaks_of_towers(self) -> bool:
        return bool(_OF_TOWERS.search(self.source.listing.replace("_", " ")))

    @property
    def looks_like_a_solver(self) -> bool:
        """A function of a size and pegs, by its words or by passing the pegs in another order."""
        wide = [function for function in self.functions.values() if function.parameters[2:]]
        return any(self.speaks_of_towers or _swaps_its_parameters(function) for function in wide)


def name_of(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def mentioned(node: ast.AST) -> set[str]:
    return {getattr(part, "id", "") or getattr(part, "attr", "") for part in ast.walk(node)}


def _swaps_its_parameters(function: Function) -> bool:
    """And works out nothing else, as a recursion on numbers would."""
    nodes, smaller = list(ast.walk(function.solver.node)), f"{function.solver.size} - 1"
    if any(isinstance(node, ast.Return) and node.value for node in nodes):
        return False
    for call in nodes:
        if isinstance(call, ast.Call) and name_of(call) == function.solver.name:
            given = [ast.unparse(each).replace(smaller, function.solver.size) for each in call.args]
            if given != function.parameters and sorted(given) == sorted(function.parameters):
                return True
    return False


def _function(name: str, node: ast.FunctionDef | ast.Lambda, owner: str) -> Function:
    """Its size is the parameter that is most often made smaller, counted up to, or compared."""
    names = [p.arg for p in node.args.posonlyargs + node.args.args if p.arg not in ("self", "cls")]
    shrunk, counted, compared, calls = [], [], [], set()
    for part in ast.walk(node):
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Sub):
            if isinstance(part.right, ast.Constant):
                counted.append(part.left)
        elif isinstance(part, ast.BinOp) and isinstance(part.op, ast.Pow | ast.LShift):
            counted.append(part.right)
        elif isinstance(part, ast.Compare):
            compared.append(part.left)
        elif isinstance(part, ast.Call) and name_of(part) in ("range", "pow"):
            counted += part.args
        elif isinstance(part, ast.Call):
            receiver = part.func.value if isinstance(part.func, ast.Attribute) else None
            if not receiver or getattr(receiver, "id", None) in ("self", "cls", owner):
                calls.add(name_of(part))
            if name_of(part) == name:
                given = [*part.args, *(word.value for word in part.keywords)]
                sums = (each for each in given if isinstance(each, ast.BinOp))
                shrunk += [each.left for each in sums if isinstance(each.op, ast.Sub)]
    used = [getattr(part, "id", "") for part in counted + counted + compared]
    passed_on = [getattr(part, "id", "") for part in shrunk]
    size = max(names, key=lambda each: (each in passed_on, used.count(each)), default="")
    solver = Solver(name, node, size)
    return Function(solver, names, frozenset(calls), owner)
