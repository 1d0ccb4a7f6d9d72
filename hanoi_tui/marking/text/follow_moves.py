"""What a reading leaves open before its verdict: the start, the disks and their numbers."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import gcd, log2

from hanoi_tui.marking.text.reading.reading import Reading
from hanoi_tui.programs.feedback.pegs import start_and_goal
from hanoi_tui.programs.feedback.report import Report, Task
from hanoi_tui.programs.feedback.verdict import first_fault, verdict_on
from hanoi_tui.puzzle.move_list import MoveList, unpacked
from hanoi_tui.puzzle.rules import MAX_DISKS, Move, Peg, Towers
from hanoi_tui.timeline.about import Fault

_SAMPLE = 999  # moves that are enough to show which disk moves most often
_NO_SUCH_DISK = 255  # for a disk numbered 0 when the rest count from 1; 0 itself means no label


def follow(reading: Reading, task: Task, with_labels: bool = True) -> Report:
    start, goal = start_and_goal(reading.names, reading.start, task)
    named = _disks_named(reading) if with_labels else b""
    if disks := task.disks or reading.disks:
        route = _route(reading, start, disks)
    else:
        route = _route_of_unknown_size(reading, start, named)
    # Pegs are surer than a column taken for disk numbers, so a fault of the pegs is the one shown.
    fault = first_fault(route, reading.names)
    misnaming = _misnaming(reading, named, route)
    notes = []
    if fault and misnaming:
        notes = [f"Move {misnaming.move:,} is wrong already: {misnaming.reason}."]
    elif misnaming and misnaming.move:
        fault = misnaming
        route.length = misnaming.move - 1
    if fault and fault.move:
        fault = fault._replace(line=reading.line_of(fault.move - 1))
    return replace(
        verdict_on(route, reading.names, goal, fault),
        notes=notes,
        disks_from=_disks_from(reading, task),
        pegs_are_ordered=reading.conventional,
        skipped=reading.skipped,
        first_skipped=reading.first_skipped,
        quotes=reading,
    )


def _disks_from(reading: Reading, task: Task) -> str:
    if task.disks:
        return "given"
    return "shown" if reading.disks else "inferred"


def _disks_named(reading: Reading) -> bytes:
    """Renumber the disks from 1, the smallest. Programs count from 0, backwards or by tens."""
    if reading.disks:  # pictures show which disk it was
        return bytes(label - 1 for label in reading.labels)
    labels = reading.more_labels + reading.labels
    values = sorted(set(labels) - {0})
    if not values:
        return b""
    numbers = [value - 1 for value in values]
    steps = {b - a for a, b in pairwise(values)}
    # The smallest disk moves first, and most often.
    commonest, _ = Counter(labels[:_SAMPLE]).most_common(1)[0]
    counts_backwards = len(values) > 1 and labels[0] == commonest == values[-1]
    evenly_spread = len(steps) == 1 and min(steps) > 1
    counts_in_strides = evenly_spread and (len(values) > 2 or gcd(*numbers) > 1)
    counts_from_zero = labels[0] == 1  # a label is the printed number plus one
    if counts_backwards:
        disks = [values[-1] + 1 - value for value in values]
    elif counts_in_strides:
        disks = list(range(1, len(values) + 1))
    elif counts_from_zero:
        disks = values
    else:
        disks = [number or _NO_SUCH_DISK for number in numbers]
    return reading.labels.translate(bytes.maketrans(bytes(values), bytes(disks)))


def _misnaming(reading: Reading, named: bytes, route: MoveList) -> Fault | None:
    """Find the first legal move that names another disk than the one on top."""
    if not named or named.startswith(route.disks_moved):
        return None
    for index, (said, disk) in enumerate(zip(named, route.disks_moved, strict=False)):
        if said not in (0, disk):
            attempt = Move(said, *unpacked(reading.pairs[index]))
            number = reading.labels[index] - 1
            reason = str(route.towers_after(index).objection(attempt, reading.names))
            if number != said:
                peg = reading.names[attempt.source]
                reason = f"The top disk on {peg} is not the one numbered {number}"
            return Fault(index + 1, None, reason, attempt)
    return None


def _route(reading: Reading, start: Peg, disks: int) -> MoveList:
    return MoveList(Towers.stacked(disks, start), reading.pairs)


def _route_of_unknown_size(reading: Reading, start: Peg, named: bytes) -> MoveList:
    """Use as many disks as legal moves touch, or else as many as the moves seem meant for."""
    likely = max(1, round(log2(len(reading) + 1)))  # n disks take 2**n - 1 moves
    numbers = set(named) - {0}
    consecutive = len(numbers) > 1 and max(numbers) - min(numbers) < len(numbers)
    if consecutive and max(numbers) <= MAX_DISKS:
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
