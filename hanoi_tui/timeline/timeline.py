"""A timeline is a numbered run of steps. A step is a call, a move or a return.

The lines of code that run between one step and the next are its beats.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

from hanoi_tui.puzzle.rules import Move, Peg, Towers, Transfer
from hanoi_tui.timeline.about import About

TOWERS = "towers"  # the name of that stage


class Route(Protocol):
    """Legal moves from a starting position, with quick access to any of them."""

    start: Towers
    length: int

    def moves(self, skip: int = 0) -> Iterator[Move]: ...

    def towers_after(self, moves: int) -> Towers: ...

    def moves_above(self, size: int) -> Iterator[tuple[int, Move]]:
        """The moves of the disks that are larger than `size`, each with its number."""


class Fate(Enum):
    """How a call ends, in the words of the stack."""

    RETURNED = "returned"
    CACHED = "from the cache"
    YIELDED = "yielded"
    AWAITS = "awaits"
    RAISED = "raised"
    UNFINISHED = "unfinished"


class Call(NamedTuple):
    """One call of a function, from the step that begins it to the step that returns from it.

    Each time that a generator or a coroutine goes on, until it next pauses, counts as one.
    """

    name: str
    arguments: tuple[object, ...]
    line: int  # where the function is defined; 0 for a whole program
    site: int  # where it was called from
    first_step: int
    last_step: int
    moves_before: int
    moves_after: int
    job: Transfer | None = None
    parameters: tuple[str, ...] = ()
    result: str = ""  # or the name of what it raised
    fate: Fate = Fate.RETURNED
    repeated: bool = False  # the same work has been done before, so a memo would save it
    from_memo: bool = False  # it looks up the result that an earlier call has stored
    pauses: bool = False  # it is a generator or a coroutine
    resumed: bool = False
    starts_a_thread: bool = False
    colour: int = 0  # without disks, a call has the colour of its depth
    terse_arguments: tuple[str, ...] = ()  # without disks: no class names, and short floats

    def purpose_in(self, caller: "Call") -> str:
        """Why it is made: to "free" the caller's largest disk, to "cover" it, or neither ("")."""
        if not caller.job or caller.job.source == caller.job.target or caller.job.size < 1:
            return ""
        away, _, back = caller.job.split()
        if self.moves_before == caller.moves_before:
            return "free" if self.job == away else ""
        return "cover" if self.job == back else ""

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})" if self.line else self.name


class OwnMove(NamedTuple):
    """A move that a call makes itself."""

    move: Move
    site: int
    first_step: int
    moves_after: int


class Event(Enum):
    START = auto()
    CALL = auto()
    MOVE = auto()
    RETURN = auto()
    FAULT = auto()
    LINE = auto()


class Moment(NamedTuple):
    """How things stand just after one step, or at a line that follows it."""

    step: int
    event: Event
    moves_made: int
    stack: tuple[Call, ...] = ()
    line: int = 0
    move: Move | None = None
    call: Call | None = None  # the one that began or returned
    beat: int = 0
    left_out: int = 0  # calls in the middle of a very deep stack

    @property
    def depth(self) -> int:
        return len(self.stack) + self.left_out


class Variable(NamedTuple):
    name: str
    value: str
    changed: bool = False  # just now
    is_as_given: bool = False  # it is a parameter, and has not been assigned to


class Extent(NamedTuple):
    """The most that one recursion has to show, so that the panes can keep still while it runs.

    What has not been measured is 0.
    """

    first_line: int = 0
    line_widths: tuple[int, ...] = ()  # of its functions
    call_levels: int = 0
    prints: bool = False  # while it runs


class Return(NamedTuple):
    """How a call has just returned."""

    line: int
    written: str  # `n * factorial(n - 1)`
    put_in: str  # `4 * 6`, unless that is the result itself


class CodeState(NamedTuple):
    """The state of the program at one moment."""

    variables: tuple[tuple[Variable, ...], ...] = ()  # of each open call; a program's are global
    tests: tuple[tuple[int, bool], ...] = ()  # that the running call has passed, by line
    output: str = ""  # or the end of it
    newest: int = 0  # so many of its characters were printed last
    earlier_output: int = 0  # the lines that were printed before `output` begins
    final_output: str = ""  # or the end of it, so that its pane can keep still
    lines: tuple[int, ...] = ()  # where each open call stands
    written: str = ""  # the call that is being made, as the code has it
    made: str = ""  # and with its values put in
    just_tested: bool = False  # the line is not about to run, but has just had its test
    last_variables: tuple[Variable, ...] = ()  # of the call that has just ended

    work: tuple[str, ...] = ()  # that each open call has left, such as `4 * factorial(3)`
    answer: Return | None = None
    gave_none: Call | None = None  # it had no value to return, and its caller uses the None
    idle_calls: int = 0  # at the bottom of the stack, which have nothing to show
    extent: Extent = Extent()
    stages: tuple[str, ...] = (TOWERS, "tree")  # what can stand on top; the best comes first
    own_stages: tuple[tuple[str, Any], ...] = ()  # by name, each `Stage` that drawing/ lacks

    def on_top(self, wanted: str) -> str:
        return wanted if wanted in self.stages else self.stages[0]


class Timeline(ABC):
    """Steps and moves are numbered on from `first_step` and `moves_before`, so timelines chain."""

    route: Route
    target: Peg
    last_step: int
    first_step = 0
    moves_before = 0
    about = About()
    root: Call | None = None  # the outermost call, if it has calls
    is_solution = False  # ours, and the shortest
    is_textbook = False  # plain hanoi(), from a whole tower
    by_hand = False
    unit = "move"  # what playing and seeking count
    folded_lines: frozenset[int] = frozenset()  # of docstrings, which the code pane leaves out
    opening_step = 0
    scene_of_the_fault: int | None = None  # the step in whose pegs the fault is told
    blamed_step: int | None = None  # the first step of the call that is at fault
    detour = 0  # the moves that it adds to the shortest way

    @abstractmethod
    def at(self, step: int) -> Moment: ...

    @abstractmethod
    def step_after(self, moves: int) -> int:
        """The step that makes the move with this number."""

    @property
    def span(self) -> int:
        """Where it ends, counted in its unit."""
        return self.moves_before + self.route.length

    def place(self, moment: Moment) -> int:
        """How far a moment has come, counted in the timeline's unit."""
        return moment.moves_made

    def step_at(self, place: int) -> int:
        """The step at which so many of its units have been played."""
        return self.step_after(place) if place else 0

    def place_before(self, moment: Moment) -> int:
        """Where playing one unit backwards leads. A move that failed was never made."""
        return moment.moves_made - (moment.event is not Event.FAULT)

    def beats(self, step: int) -> int:
        return 0

    def pauses(self, step: int) -> Sequence[int]:
        """The beats after a step at which playing stops too, since the picture has changed."""
        return ()

    def at_beat(self, step: int, beat: int) -> Moment:
        return self.at(step)

    def state(self, moment: Moment, stage: str = "") -> CodeState:
        """`stage` is wanted on top. What that draws need not be written out again."""
        return CodeState()

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        """What a call does, in order."""
        return ()

    def branches(self, call: Call) -> Sequence[Call | OwnMove]:
        """The part of what a call does that the call tree shows."""
        return self.inside(call)

    def why_it_is_made(self, call: Call) -> str:
        """Why a call has these arguments, in the words of the code, or "" if that is not known."""
        return ""

    def why_it_returns(self, call: Call) -> str:
        """Why a call has this result, in the words of the code, or "" if that is not known."""
        return ""

    def whole(self, call: Call) -> Call:
        """The call as it is stepped over.

        For a generator that means all its stretches, since it has carried its disks only when it is
        exhausted.
        """
        return call

    def calls_made(self, moment: Moment) -> int:
        """How many calls have begun by a moment.

        The steps that are not moves are calls and returns, whose numbers differ by the depth.
        """
        steps = moment.step - self.first_step + 1 - (moment.event is Event.FAULT)
        return (steps - (moment.moves_made - self.moves_before) + moment.depth) // 2


FIRST_STEP = attrgetter("first_step")
