"""The verdict on a text: never pass a wrong one, never accuse a right one, and in doubt say so."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import BinaryIO

from hanoi_tui.marking.text.decoding import NoOutput, read_text
from hanoi_tui.marking.text.doubts import raise_any_doubt
from hanoi_tui.marking.text.follow_moves import follow
from hanoi_tui.marking.text.known_mistakes import find_slips
from hanoi_tui.marking.text.reading.columns import is_a_solutions_length
from hanoi_tui.marking.text.reading.reading import Reading
from hanoi_tui.marking.text.reading.text_reader import read_moves
from hanoi_tui.marking.text.text_case import TextCase
from hanoi_tui.programs.feedback.pegs import start_and_goal
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.rules import MAX_DISKS, PEGS, Peg
from hanoi_tui.puzzle.wording import cleaned, counted

_FORM_THAT_WORKS = "One move a line, such as 'A->C' or 'Move disk 1 from A to C', always works."


def check(stream: BinaryIO, task: Task, advise: bool = True) -> Report:
    """Raises Unreadable if there is no text to judge."""
    text = cleaned(read_text(stream))
    try:
        reading = read_moves(text)
        report = judge(reading, task)
    except Unreadable as reason:
        notes = [_FORM_THAT_WORKS] if advise and not isinstance(reason, NoOutput) else []
        return Report(Verdict.UNREADABLE, str(reason), notes=notes)
    if task.disks and not report.passed and is_a_solutions_length(len(reading)):
        with suppress(Unreadable):
            if (other := judge(reading, task._replace(disks=None))).passed:
                report.notes.append(
                    f"These moves are right for {counted(other.disks or 0, 'disk')}."
                )
    return report


def judge(reading: Reading, task: Task, asked: bool = False) -> Report:
    """Raises Unreadable where another reading of the text would change the verdict."""
    as_read = follow(reading, task)
    report = as_read if as_read.verdict is Verdict.OPTIMAL else _with_slip(reading, task, as_read)
    raise_any_doubt(TextCase(reading, task, as_read, bool(report.slip), asked))
    given = {name.upper() for name in (task.source, task.target) if isinstance(name, str)}
    if given & set(Peg.__members__) and not reading.conventional:
        report.notes.append("Its pegs have names of their own, so --from and --to were ignored.")
    return report


def _with_slip(reading: Reading, task: Task, report: Report) -> Report:
    """A slip also tells how many disks were meant, where nothing else does."""
    assert report.disks
    sizes = [report.disks]
    if report.disks_from == "inferred":
        with_two_calls = len(reading).bit_length()
        with_one_call = len(reading)
        sizes += [n for n in (with_two_calls, with_one_call) if n <= MAX_DISKS]
    start, given = start_and_goal(reading.names, reading.start, task)
    goals = [peg for peg in PEGS[::-1] if peg != start and given in (None, peg)]
    for goal, disks in product(goals, dict.fromkeys(sizes)):
        if slips := find_slips(reading.pairs, disks, start, goal):
            # A silent base case is judged by what it leaves undone, whatever disks it names.
            by_pegs = slips[0].silent and task.disks is not None
            if disks != report.disks or by_pegs:
                meant = follow(reading, task._replace(disks=disks), with_labels=not by_pegs)
                report = replace(meant, disks_from=report.disks_from)
            causes = ", or whose ".join(map(str, slips[:3]))
            report.slip = (
                f"These are exactly the moves, for {counted(disks, 'disk')}, "
                f"of a recursion whose {causes}."
            )
            break
    return report
