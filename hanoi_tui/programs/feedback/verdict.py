"""The one verdict on moves: following them on the towers, to the end or to an illegal one."""

from collections.abc import Sequence

from hanoi_tui.programs.feedback.report import Report, Verdict
from hanoi_tui.puzzle.move_list import MoveList, unpacked
from hanoi_tui.puzzle.rules import PEGS, Move, Peg
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.about import Fault


def first_fault(route: MoveList, names: Sequence[str]) -> Fault | None:
    if route.length == len(route.pairs):
        return None
    towers = route.towers_after(route.length)
    source, target = unpacked(route.pairs[route.length])
    attempt = Move(towers.top(source), source, target)
    return Fault(route.length + 1, None, str(towers.objection(attempt, names)), attempt)


def verdict_on(
    route: MoveList, names: tuple[str, ...], goal: Peg | None, fault: Fault | None
) -> Report:
    """Without a goal, either other peg will do."""
    towers = route.towers_after(route.length)
    start = route.start.places[0]
    others = [peg for peg in PEGS[::-1] if peg != start]
    end = max(others, key=lambda peg: towers.disks in towers[peg]) if goal is None else goal
    made = len(route.pairs)
    best = 2**towers.disks - 1
    solves = f"It solves {counted(towers.disks, 'disk')} in {counted(made, 'move')}"
    if fault:
        where = f", on output line {fault.line:,}" if fault.line else ""
        verdict = Verdict.ILLEGAL
        message = f"Move {fault.move:,}{where}: {fault.reason}."
    elif not towers.all_on(end):
        position = ", ".join(f"{names[peg]} {list(towers[peg])}" for peg in PEGS)
        wanted = "one other peg" if goal is None else names[goal]
        message = f"It ends after {counted(made, 'move')} with {position}, not all on {wanted}."
        verdict = Verdict.UNSOLVED
    elif made == best:
        verdict = Verdict.OPTIMAL
        message = f"{solves}, the fewest possible."
    else:
        extra = f"{made - best:,} more than the best possible ({best:,})"
        verdict = Verdict.SOLVED
        message = f"{solves}, {extra}."
    return Report(
        verdict,
        message,
        fault,
        disks=towers.disks,
        moves=made,
        names=names,
        start=start,
        goal=end,
        towers=towers,
        route=route,
    )
