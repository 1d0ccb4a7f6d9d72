"""What is said about one submission."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from hanoi_tui.homework.reading.reading import Reading
from hanoi_tui.playback.timeline import Fault
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Peg, Towers

FORM_THAT_WORKS = "One move a line, such as 'A->C' or 'Move disk 1 from A to C', always works."


class Verdict(str, Enum):
    OPTIMAL = "optimal"
    SOLVED = "solved"
    UNSOLVED = "unsolved"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"
    ERROR = "error"


class Task(NamedTuple):
    """What was asked of the program, as far as anyone has said."""

    disks: int | None = None
    source: str | None = None
    target: str | None = None
    disks_from: str = "given"


@dataclass
class Report:
    verdict: Verdict
    message: str
    fault: Fault | None = None
    slip: str = ""
    notes: list[str] = field(default_factory=list)
    file: str = ""

    # How it was read. These stay empty when it could not be.
    disks: int | None = None
    disks_from: str = ""
    moves: int = 0
    names: tuple[str, ...] = ()
    start: Peg = Peg.A
    goal: Peg = Peg.C
    towers: Towers | None = None  # after the last legal move
    skipped: int = 0
    first_skipped: str = ""
    route: Recorded | None = None
    reading: Reading | None = None

    @property
    def passed(self) -> bool:
        return self.verdict in (Verdict.OPTIMAL, Verdict.SOLVED)

    @property
    def end(self) -> Peg | None:
        """The peg that holds all the disks after the last move, if one does."""
        whole = (peg for peg in Peg if self.towers and not self.fault and self.towers.all_on(peg))
        return next(whole, None)


def unreadable(reason: object) -> Report:
    return Report(Verdict.UNREADABLE, str(reason), notes=[FORM_THAT_WORKS])


def usual_disks(reports: list[Report]) -> int | None:
    """The count that the batch agrees on. A tie goes to the larger."""
    counts = Counter(report.disks for report in reports if report.disks)
    return max(counts, key=lambda disks: (counts[disks], disks), default=None)
