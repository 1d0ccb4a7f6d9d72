"""What is said about one submission."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from hanoi_tui.homework.reading import Reading
from hanoi_tui.homework.reading.columns import CONVENTIONAL
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.timeline.timeline import Fault


class Verdict(str, Enum):
    OPTIMAL = "optimal"
    SOLVED = "solved"
    FIXED = "fixed"
    UNSOLVED = "unsolved"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"
    ERROR = "error"

    @property
    def passes(self) -> bool:
        return self in (Verdict.OPTIMAL, Verdict.SOLVED)

    @property
    def accuses(self) -> bool:
        return self in (Verdict.UNSOLVED, Verdict.ILLEGAL, Verdict.ERROR)


class Task(NamedTuple):
    """What was asked of the program, as far as anyone has said."""

    disks: int | None = None
    source: str | Peg | None = None
    target: str | Peg | None = None
    disks_from: str = "given"


@dataclass
class Report:
    verdict: Verdict
    message: str
    fault: Fault | None = None
    slip: str = ""
    notes: list[str] = field(default_factory=list)
    file: str = ""

    # Only a program has these.
    sizes: dict[int, Verdict] = field(default_factory=dict)
    recursive: bool | None = None
    source_line: int | None = None
    quote: str = ""  # that line
    pegs_are_ours: bool = False  # so its goal says nothing about the program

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
        return self.verdict.passes

    @property
    def end(self) -> Peg | None:
        """The peg that holds all the disks after the last move, if one does."""
        whole = (peg for peg in Peg if self.towers and not self.fault and self.towers.all_on(peg))
        return next(whole, None)


class Usual(NamedTuple):
    """What a batch was asked for or, failing that, agrees on."""

    disks: int | None
    goal: Peg | None

    @classmethod
    def of(cls, reports: list[Report], task: Task) -> "Usual":
        counts = Counter(report.disks for report in reports if report.disks and not report.sizes)
        goals = Counter(report.goal for report in reports if _has_own_goal(report))
        disks = max(counts, key=lambda disks: (counts[disks], disks), default=None)
        return cls(task.disks or disks, max(goals, key=lambda g: (goals[g], g), default=None))

    def disks_differ(self, report: Report) -> bool:
        """A program that can be asked has no count of its own."""
        return not report.sizes and report.disks not in (None, self.disks)

    def goal_differs(self, report: Report) -> bool:
        return _has_own_goal(report) and report.goal != self.goal


def _has_own_goal(report: Report) -> bool:
    """Among words, no peg is the second or the third."""
    return report.passed and not report.pegs_are_ours and report.names in CONVENTIONAL
