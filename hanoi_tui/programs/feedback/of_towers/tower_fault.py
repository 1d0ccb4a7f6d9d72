"""The first fault of a solver's run: in its outermost call, or else in the recursion."""

import ast
from bisect import bisect_left

from hanoi_tui.programs.feedback.attempt import Attempt, Solver
from hanoi_tui.programs.feedback.blame import Blame, faults
from hanoi_tui.programs.feedback.of_towers.tower_call import SolverRun, TowerCall
from hanoi_tui.programs.feedback.of_towers.tower_terms import TowerTerms, shares_a_peg
from hanoi_tui.programs.feedback.roles import Roles
from hanoi_tui.programs.syntax import within
from hanoi_tui.puzzle.rules import Transfer
from hanoi_tui.puzzle.wording import counted, printable


def first_fault(attempt: Attempt, roles: Roles) -> Blame | None:
    root = attempt.root
    disks = attempt.report.disks
    if not root or not (job := roles.job(root)) or disks is None:
        return None
    run = SolverRun(attempt, roles.solver)
    in_the_recursion = faults(root, TowerTerms(run, roles))
    if not run.sees_moves and any(len(call.recursive_calls) == 1 for call in root.recursion()):
        return None if root.end else next(in_the_recursion, None)  # a cache skips calls
    if line := _unused_generator(roles.solver):
        reason = "this call makes a generator that nothing runs: it needs `yield from`."
        return Blame(line, reason, root.start + 1)
    if root.line and job.size != disks:
        reason = f"this call is for {counted(job.size, 'disk')}, but it has to be for {disks}."
        return Blame(root.line, reason, root.start)
    if blame := shares_a_peg(root, roles) or next(in_the_recursion, None):
        return blame if _is_true_of_the_towers(blame, run) else None
    return _goes_the_wrong_way(TowerCall(root, run, roles), job)


def _unused_generator(solver: Solver) -> int:
    statements = within(solver.node, ast.Expr)
    lines = (each.lineno for each in statements if ast.unparse(each).startswith(f"{solver.name}("))
    return next(lines, 0) if within(solver.node, ast.Yield) else 0


def _is_true_of_the_towers(blame: Blame, run: SolverRun) -> bool:
    """The roles are inferred, so a call's job may speak of disks that are somewhere else."""
    route = run.attempt.report.route
    if not blame.lifts or not route or not run.sees_moves:
        return True
    disk, peg = blame.lifts
    made = bisect_left(run.made_at, blame.event)
    return made <= route.length and disk in route.towers_after(made)[peg]


def _goes_the_wrong_way(call: TowerCall, job: Transfer) -> Blame | None:
    root = call.recorded
    report = call.run.attempt.report
    if not report.names or (job.source, job.target) == (report.start, report.goal):
        return None
    names = call.peg_names
    does = f"takes the tower from {names[job.source]} to {names[job.target]}"
    should = f"has to go from {names[report.start]} to {names[report.goal]}"
    if root.line:
        return Blame(root.line, f"this call {does}, but it {should}.", root.start)
    if not call.run.recording.supplied:
        return None  # we chose the order of its pegs, by a guess
    # The call is ours, so the function expects another order.
    ours = printable(f"{root.name}({', '.join(root.arguments.values())})")
    reason = f"values go by position, so `{ours}` {does}. It {should}."
    return Blame(call.function.lineno, reason, root.start)
