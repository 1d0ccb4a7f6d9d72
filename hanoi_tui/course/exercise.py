"""The kinds of step that a chapter is made of."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from hanoi_tui.course.judges import recursive_solver
from hanoi_tui.programs.feedback.grade import Judge
from hanoi_tui.programs.feedback.problem import Problem
from hanoi_tui.puzzle.rules import Peg


class Page(NamedTuple):
    """What is said, and where the towers then stand: after a move, or at a step and a line."""

    text: str
    move: int = 0
    step: int | None = None
    beat: int = 0
    asks: bool = False  # about the next step, which the answer then shows


class Show(NamedTuple):
    """Pages, which Enter turns."""

    disks: int
    pages: tuple[Page, ...]
    panes: tuple[str, ...] = ()
    source: Peg = Peg.A
    target: Peg = Peg.C
    roles: bool = False  # whether the pegs are labelled source, spare and target
    moves: str = ""  # in place of the shortest solution, such as "AB BC"
    program: str = ""  # in place of the towers; it is recorded as it makes the call
    call: str = ""


class Solve(NamedTuple):
    """By hand. With a block, disk 1 stands for so many disks, and the fewest moves are needed."""

    disks: int
    block: int = 0
    source: Peg = Peg.A
    target: Peg = Peg.C
    roles: bool = False
    by_the_middle: bool = False  # no disk may go straight between A and C


class Predict(NamedTuple):
    """Each kind of question, until it is answered right several times in a row."""

    disks: int
    example: str  # the exercise that can be read again meanwhile


class Code(NamedTuple):
    """Code that its judge passes. After the last hint comes the answer."""

    starter: str
    answer: str
    intro: str
    call: str = 'hanoi(3, "A", "B", "C")'
    judge: Judge = recursive_solver
    disks: int = 3  # on the board before it is run
    blaming: bool = True
    read_only: bool = False  # it is only read and run
    problem: Problem | None = None  # whose examples stand above the editor


class Calculate(NamedTuple):
    """A number or a formula that agrees with a function of n. With none, just look."""

    disks: int
    panes: tuple[str, ...]
    truth: Callable[[int], int] | None
    meanings: Mapping[int, str] = {}  # of likely wrong numbers
    otherwise: str = ""  # for any other number, which is put in for {}


class Exercise(NamedTuple):
    key: str  # in the progress file, so a changed task needs a new one
    task: str
    goal: Show | Solve | Predict | Code | Calculate
    praise: str = ""
    hints: tuple[str, ...] = ()
    optional: bool = False  # it can be skipped, and its chapter is done without it
    drawn: bool = False  # it is one of several, of which one is set


class Chapter(NamedTuple):
    title: str
    exercises: tuple[Exercise, ...]  # it is done when the last that is not optional is
