"""Telling from a run which of a solver's parameters are its source and its target."""

from itertools import islice, permutations

from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.blame import faults
from hanoi_tui.programs.feedback.of_towers.tower_call import SolverRun
from hanoi_tui.programs.feedback.of_towers.tower_terms import TowerTerms
from hanoi_tui.programs.feedback.roles import Roles
from hanoi_tui.puzzle.rules import PEGS, Peg

_MOST_FAULTS = 100  # that are counted; an endless loop makes any number of them
_TELLING_DEPTH = 3  # levels of calls that are enough to tell the roles by


def find_roles(attempt: Attempt) -> Roles | None:
    """Argument order says nothing, so take the roles under which the fewest lines are wrong."""
    _, report, _, solver, root = attempt
    if not solver or not root or (size := solver.size_of(root)) is None:
        return None
    if solver.keeps_to_the_middle:  # its task has named its parameters
        parameters = [name for name in root.arguments if name != solver.size]
        pegs = dict(zip(report.names, PEGS, strict=True))
        return Roles(solver, parameters[0], parameters[-1], parameters, pegs)
    parameters, values = solver.pegs_of(root)
    names = report.names or values
    if not {root.arguments[name] for name in parameters} <= set(names):
        # Pegs may be passed as numbers, and printed as names.
        names = tuple(sorted(values)) if all(map(str.isdecimal, values)) else ()
    halves = [copy for copy in root.recursive_calls if solver.size_of(copy) == size - 1]
    has_another_shape = len(halves) > 2 and size != 2 and not attempt.recording.ran_away
    is_the_courses = bool(attempt.recording.supplied)  # whose task has the usual shape
    if len(names) != 3 or (has_another_shape and not is_the_courses):
        return None
    pegs = dict(zip(names, PEGS, strict=True))
    options = [Roles(solver, a, b, parameters, pegs) for a, b in permutations(parameters, 2)]
    if not options:
        return None
    run = SolverRun(attempt, solver)

    usual_goal = Peg.C if report.pegs_are_ordered else report.goal

    def oddness(roles: Roles) -> tuple[bool, bool]:
        job = roles.job(root)
        assert job
        return job.source != report.start, job.target != usual_goal

    def wrong_lines(roles: Roles) -> int:
        found = islice(faults(root, TowerTerms(run, roles), _TELLING_DEPTH), _MOST_FAULTS)
        return len({blame.line for blame in found})

    options.sort(key=oddness)
    return min(options, key=wrong_lines) if wrong_lines(options[0]) else options[0]
