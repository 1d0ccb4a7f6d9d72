"""What is said about one submission."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from hanoi_tui.puzzle.move_list import MoveList
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.timeline.about import Fault, Quotes

SIZES = range(1, 7)
USUAL_DISKS = 3
LARGEST = 14  # that fits the limits of a recording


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
    call: str | None = None  # an example, whose size is varied
    arguments: tuple[str, ...] = ()  # on its command line

    @property
    def sizes(self) -> list[int]:
        return sorted({*SIZES, self.usual})

    @property
    def usual(self) -> int:
        return self.disks if self.disks and self.disks <= LARGEST else USUAL_DISKS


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
    pegs_are_ordered: bool = True  # as A, B and C are, and words are not
    start: Peg = Peg.A
    goal: Peg = Peg.C
    towers: Towers | None = None  # after the last legal move
    skipped: int = 0
    first_skipped: str = ""
    route: MoveList | None = None
    quotes: Quotes = ()

    @property
    def passed(self) -> bool:
        return self.verdict.passes

    @property
    def end(self) -> Peg | None:
        """The peg that holds all the disks after the last move, if one does."""
        whole = (peg for peg in Peg if self.towers and not self.fault and self.towers.all_on(peg))
        return next(whole, None)
