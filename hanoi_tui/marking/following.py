"""What a reading leaves open before its verdict: the start, the disks and their numbers."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import gcd, log2

from hanoi_tui.feedback.pegs import start_and_goal
from hanoi_tui.feedback.report import Report, Task
from hanoi_tui.feedback.verdict import first_fault, verdict_on
from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.puzzle.recorded import Recorded, unpacked
from hanoi_tui.puzzle.rules import MAX_DISKS, Move, Peg, Towers
from hanoi_tui.timeline.timeline import Fault


def follow(reading: Reading, task: Task, with_labels: bool = True) -> Report:
    start, goal = start_and_goal(reading.names, reading.start, task)
    named = _disks_named(reading) if with_labels else b""
    if disks := task.disks or reading.disks:
        route = _route(reading, start, disks)
    else:
        route = _route_of_unknown_size(reading, start, named)
    # Pegs are surer than a column taken for disk numbers, so a fault of the pegs is the one shown.
    fault, misnaming = first_fault(route, reading.names), _misnaming(reading, named, route)
    notes = []
    if fault and misnaming:
        notes = [f"Move {misnaming.move:,} is wrong already: {misnaming.reason}."]
    elif misnaming and misnaming.move:
        fault, route.length = misnaming, misnaming.move - 1
    if fault and fault.move:
        fault = fault._replace(line=reading.line_of(fault.move - 1))
    return replace(
        verdict_on(route, reading.names, goal, fault),
        notes=notes,
        disks_from="given" if task.disks else "shown" if reading.disks else "inferred",
        pegs_are_ordered=reading.conventional,
        skipped=reading.skipped,
        first_skipped=reading.first_skipped,
        quotes=reading,
    )


def _disks_named(reading: Reading) -> bytes:
    """The labels as disks from 1, the smallest. Programs count from 0, backwards, or by tens."""
    if reading.disks:  # pictures show which disk it was
        return bytes(label - 1 for label in reading.labels)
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


def _misnaming(reading: Reading, named: bytes, route: Recorded) -> Fault | None:
    """The first legal move that names another disk than the one on top."""
    if not named or named.startswith(route.disks_moved):
        return None
    for index, (said, disk) in enumerate(zip(named, route.disks_moved, strict=False)):
        if said not in (0, disk):
            attempt, number = Move(said, *unpacked(reading.pairs[index])), reading.labels[index] - 1
            reason = str(route.towers_after(index).objection(attempt, reading.names))
            if number != said:
                peg = reading.names[attempt.source]
                reason = f"The top disk on {peg} is not the one numbered {number}"
            return Fault(index + 1, None, reason, attempt)
    return None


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
