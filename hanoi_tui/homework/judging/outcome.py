"""Following one reading's moves on the towers, to the end or to the first that is illegal."""

from collections import Counter
from itertools import pairwise
from math import gcd, log2

from hanoi_tui.homework.reading.moves import Reading
from hanoi_tui.homework.reading.text import Unreadable
from hanoi_tui.homework.report import Report, Task, Verdict
from hanoi_tui.puzzle.recorded import Recorded, unpacked
from hanoi_tui.puzzle.rules import MAX_DISKS, PEGS, Move, Peg, Towers
from hanoi_tui.puzzle.wording import counted, quoted
from hanoi_tui.timeline.timeline import Fault


def follow(reading: Reading, task: Task, with_labels: bool = True) -> Report:
    start, goals = start_and_goals(reading, task)
    named = _disks_named(reading) if with_labels else b""
    disks = task.disks or reading.disks
    route = (
        _route(reading, start, disks) if disks else _route_of_unknown_size(reading, start, named)
    )
    disks = route.start.disks
    # Pegs are surer than a column taken for disk numbers, so a fault of the pegs is the one shown.
    misnamed = _first_misnamed(named, route)
    fault = None if misnamed is None else _fault(reading, named, misnamed, route)
    notes = []
    if route.length < len(reading):
        notes = [f"Move {fault.move:,} is wrong already: {fault.reason}."] if fault else []
        fault = _fault(reading, b"", route.length, route)
    elif misnamed is not None:
        route.length = misnamed
    towers = route.towers_after(route.length)
    goal = max(goals, key=lambda peg: disks in towers[peg])
    verdict, message = _outcome(reading, towers, goal, fault)
    return Report(
        verdict,
        message,
        fault,
        notes=notes,
        disks=disks,
        disks_from=task.disks_from if task.disks else "shown" if reading.disks else "inferred",
        moves=len(reading),
        names=reading.names,
        start=start,
        goal=goal,
        towers=towers,
        skipped=reading.skipped,
        first_skipped=reading.first_skipped,
        route=route,
        reading=reading,
    )


def start_and_goals(reading: Reading, task: Task) -> tuple[Peg, list[Peg]]:
    """The start is the first peg unless said otherwise, and never what a first move suggests."""
    start = _peg(reading, task.source)
    start = PEGS[reading.start] if start is None else start
    goal = _peg(reading, task.target)
    if goal == start:
        raise Unreadable(f"It starts on its goal, {quoted(reading.names[start])}; give --from too.")
    return start, [peg for peg in PEGS[::-1] if peg != start] if goal is None else [goal]


def _peg(reading: Reading, name: str | Peg | None) -> Peg | None:
    """A, B and C also stand for 1, 2, 3 and the like. Among words they stand for nothing."""
    if not isinstance(name, str):
        return name
    if name.upper() in Peg.__members__:
        return Peg[name.upper()] if reading.conventional else None
    for peg in PEGS:
        if reading.names[peg].casefold() == name.casefold():
            return peg
    raise Unreadable(f"It has no peg {quoted(name)}: its pegs are {', '.join(reading.names)}.")


def _disks_named(reading: Reading) -> bytes:
    """The labels as disks from 1, the smallest. Programs count from 0, backwards, or by tens."""
    labels = reading.more_labels + reading.labels
    values = sorted(set(labels) - {0})
    if not values:
        return b""
    numbers = [value - 1 for value in values]
    steps = {b - a for a, b in pairwise(values)}
    if len(values) > 1 and labels[0] == values[-1] == Counter(labels[:999]).most_common(1)[0][0]:
        disks = [values[-1] + 1 - value for value in values]
    elif len(steps) == 1 and min(steps) > 1 and (len(values) > 2 or gcd(*numbers) > 1):
        disks = list(range(1, len(values) + 1))
    else:
        disks = values if labels[0] == 1 else [number or 255 for number in numbers]
    return reading.labels.translate(bytes.maketrans(bytes(values), bytes(disks)))


def _first_misnamed(named: bytes, route: Recorded) -> int | None:
    if not named or named.startswith(route.disks_moved):
        return None
    moved = enumerate(zip(named, route.disks_moved, strict=False))
    return next((index for index, (said, disk) in moved if said not in (0, disk)), None)


def _route(reading: Reading, start: Peg, disks: int) -> Recorded:
    return Recorded(Towers.stacked(disks, start), reading.pairs)


def _route_of_unknown_size(reading: Reading, start: Peg, named: bytes) -> Recorded:
    """As many disks as legal moves touch. If they are not legal, as many as they seem meant for."""
    likely = max(1, round(log2(len(reading) + 1)))
    numbers = set(named) - {0}
    if (
        len(numbers) > 1
        and max(numbers) - min(numbers) < len(numbers)
        and max(numbers) <= MAX_DISKS
    ):
        likely = max(numbers)
    route = _route(reading, start, likely)
    if route.length == len(reading) and likely in route.disks_moved:
        return route
    # More disks change nothing unless the moves ran out of them.
    ran_out = route.length < len(reading) and not route.towers_after(route.length)[start]
    bottomless = _route(reading, start, MAX_DISKS) if ran_out else route
    touched = max(bottomless.disks_moved, default=1)
    if bottomless.length < len(reading) or len(numbers) > 1:
        touched = max(touched, likely)
    return route if touched == likely else _route(reading, start, touched)


def _fault(reading: Reading, named: bytes, index: int, route: Recorded) -> Fault:
    towers = route.towers_after(index)
    source, target = unpacked(reading.pairs[index])
    said = named[index] if named else 0
    attempt = Move(said or towers.top(source), source, target)
    reason = str(towers.objection(attempt, reading.names))
    if towers.top(source) not in (0, attempt.disk) and source != target:
        number = reading.labels[index] - 1
        if number != said:
            reason = f"The top disk on {reading.names[source]} is not the one numbered {number}"
    return Fault(index + 1, reading.line_of(index), reason, attempt)


def _outcome(
    reading: Reading, towers: Towers, goal: Peg, fault: Fault | None
) -> tuple[Verdict, str]:
    disks, moves, names = (
        counted(towers.disks, "disk"),
        counted(len(reading), "move"),
        reading.names,
    )
    best = 2**towers.disks - 1
    if fault:
        return (
            Verdict.ILLEGAL,
            f"Move {fault.move:,}, on output line {fault.line:,}: {fault.reason}.",
        )
    if not towers.all_on(goal):
        position = ", ".join(f"{names[peg]} {list(towers[peg])}" for peg in PEGS)
        return Verdict.UNSOLVED, f"It ends after {moves} with {position}, not all on {names[goal]}."
    if len(reading) == best:
        return Verdict.OPTIMAL, f"It solves {disks} in {moves}, the fewest possible."
    extra = f"{len(reading) - best:,} more than the best possible ({best:,})"
    return Verdict.SOLVED, f"It solves {disks} in {moves}, {extra}."
