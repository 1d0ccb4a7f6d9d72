"""Lines that tell of a call, and not of a move. They can show a solution, but cannot accuse."""

import ast
from functools import lru_cache

from hanoi_tui.marking.programs.run_parts import Part
from hanoi_tui.programs.feedback.attempt import Solver
from hanoi_tui.programs.feedback.function_outline import holds
from hanoi_tui.programs.syntax import lines_of, mentioned, name_of, within


def prints_arguments(part: Part, tick: int) -> bool:
    """Whether the solver prints them at this tick, itself or through a helper or a decorator."""
    if not part.solver:
        return False
    telling, recursing = _lines_with_arguments(part.solver)
    line = part.recording.lines[tick]
    if holds(part.solver.node, line):
        return line in telling
    call = part.recording.calls.running_after(tick)
    while call.parent and not holds(part.solver.node, call.line):
        call = call.parent
    return call.line in telling or call.line in recursing


@lru_cache(maxsize=1)
def _lines_with_arguments(solver: Solver) -> tuple[set[int], set[int]]:
    """Those that only use them, and those that pass them on to the next call.

    A move needs two pegs, so a line with three is about the call. So is one that has all the
    parameters and comes before any test.
    """
    parameters = [each.arg for each in solver.node.args.args if each.arg not in ("self", "cls")]
    pegs = _changing_places(solver, parameters)
    first = solver.node.body[0] if isinstance(solver.node, ast.FunctionDef) else None
    telling: set[int] = set()
    recursing: set[int] = set()
    for statement in within(solver.node, ast.Expr):
        names = mentioned(statement)
        opens_the_call = statement is first and names >= {*parameters}
        if len(names & pegs) >= 3 or opens_the_call:
            (recursing if solver.name in names else telling).update(lines_of(statement))
    return telling, recursing


def _changing_places(solver: Solver, parameters: list[str]) -> set[str]:
    given: list[tuple[str | None, ast.expr]] = []
    for call in within(solver.node, ast.Call):
        if name_of(call) == solver.name:
            given += zip(parameters, call.args, strict=False)
            given += [(word.arg, word.value) for word in call.keywords]
    return {value.id for name, value in given if isinstance(value, ast.Name) and value.id != name}
