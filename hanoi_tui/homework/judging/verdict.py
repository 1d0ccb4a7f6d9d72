"""The verdict: never pass a wrong program, never accuse a right one, and in doubt say so."""

from collections.abc import Iterator
from itertools import product
from typing import BinaryIO

from hanoi_tui.homework.judging.following import follow, start_and_goals
from hanoi_tui.homework.judging.slips import Slip, find_slips
from hanoi_tui.homework.reading.reader import read_moves
from hanoi_tui.homework.reading.reading import Reading
from hanoi_tui.homework.reading.text import Unreadable, cleaned, read_text
from hanoi_tui.homework.report import Report, Task, Verdict, unreadable
from hanoi_tui.puzzle.recorded import unpacked
from hanoi_tui.puzzle.rules import MAX_DISKS, Peg
from hanoi_tui.puzzle.wording import counted


def check(stream: BinaryIO, task: Task) -> Report:
    try:
        return judge(read_moves(cleaned(read_text(stream))), task)
    except Unreadable as reason:
        return unreadable(reason)


def judge(reading: Reading, task: Task) -> Report:
    """Raises Unreadable where another reading of the text would change the verdict."""
    report = follow(reading, task)
    if report.passed:
        ends = {reading.names[report.start], reading.names[report.goal]}
        for pegs, line in reading.summaries:
            if pegs != ends:
                raise Unreadable(f"It is not clear whether {line} is a move.")
    else:
        for doubt in _doubts(reading, task, report):
            raise Unreadable(doubt)
    if report.verdict is not Verdict.OPTIMAL:
        report = _with_slip(reading, task, report)
    if report.verdict is Verdict.SOLVED and (report.disks, report.disks_from) == (1, "inferred"):
        raise Unreadable("Its moves only carry one disk about. --disks N says how many were meant.")
    letters = [
        name for name in (task.source, task.target) if (name or "").upper() in Peg.__members__
    ]
    if letters and not reading.conventional:
        report.notes.append("Its pegs have names of their own, so A, B and C were not applied.")
    return report


def _doubts(reading: Reading, task: Task, report: Report) -> Iterator[str]:
    """Reasons to think that the moves fail only as we have read them."""
    if reading.doubt:
        yield reading.doubt
    for question, rival in reading.rivals():
        if 4 * len(rival) >= len(reading) and follow(rival, task).verdict is Verdict.OPTIMAL:
            yield question
    if report.verdict is not Verdict.ILLEGAL:
        return
    first = unpacked(reading.pairs[0])[0]
    if task.source is None and first != report.start and not reading.disks:
        elsewhere = Task(task.disks, str(first))
        if reading.conventional and follow(reading, elsewhere).verdict is Verdict.OPTIMAL:
            name = reading.names[first]
            yield f"It solves the puzzle from {name}. If that was the start, give --from {name}."
    misnamed = report.route and len(report.route.disks_moved) == len(reading)  # and nothing worse
    if misnamed and not reading.disks and (bare := follow(reading, task, False)).passed:
        assert bare.route
        pairings = set(zip(bare.route.disks_moved, reading.labels, strict=True))
        erratic = len(pairings) > len({disk for disk, _ in pairings}) + 2
        if erratic or (reading.label_may_be_a_count and set(reading.labels) == {2}):
            yield "The moves are right, but a number in each line does not match the disk moved."
    if reading.names[0].isdecimal() and len(reading) > 2:
        sources = [int(reading.names[pair // 3]) for pair in reading.pairs[:7]]
        if sources == [1, 2, 1, 3, 1, 2, 1][: len(sources)]:
            yield "Its lines seem to name a disk and one peg, but not both pegs."
    if _is_several_solutions(reading, report.start):
        yield "It holds several solutions, one after another. Check one at a time."


def _is_several_solutions(reading: Reading, start: Peg) -> bool:
    """Whether the moves are two or more perfect solutions, each set apart from the one before."""
    pairs, ends = reading.pairs, [0]
    while (done := ends[-1]) < len(pairs) and len(ends) <= MAX_DISKS:
        if done and not reading.is_set_apart(done):
            return False
        # A solution begins with solutions for all smaller towers, so take the largest.
        sizes = range((len(pairs) - done + 1).bit_length() - 1, 0, -1)
        perfect = (Slip().moves(n, start, goal) for n in sizes for goal in Peg if goal != start)
        if not (found := next((moves for moves in perfect if pairs.startswith(moves, done)), None)):
            return False
        ends.append(done + len(found))
    return len(ends) > 2 and done == len(pairs) and len(set(pairs)) > 2


def _with_slip(reading: Reading, task: Task, report: Report) -> Report:
    """A slip also tells how many disks were meant, where nothing else does."""
    assert report.disks
    sizes = [report.disks]
    if report.disks_from == "inferred":
        sizes += [len(reading).bit_length()] + [len(reading)] * (len(reading) <= MAX_DISKS)
    start, goals = start_and_goals(reading, task)
    for goal, disks in product(goals, dict.fromkeys(sizes)):
        if slips := find_slips(reading.pairs, disks, start, goal):
            # A silent base case is judged by what it leaves undone, whatever disks it names.
            by_pegs = slips[0].silent and task.disks is not None
            if disks != report.disks or by_pegs:
                meant = task._replace(disks=disks, disks_from=report.disks_from)
                report = follow(reading, meant, with_labels=not by_pegs)
            causes = ", or whose ".join(map(str, slips[:3]))
            report.slip = (
                f"These are exactly the moves, for {counted(disks, 'disk')}, "
                f"of a recursion whose {causes}."
            )
            break
    return report
