"""A timeline is a numbered run of steps. A step is a call, a move or a return."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple, Protocol

from hanoi_tui.puzzle.rules import Move, Peg, Towers, Transfer

Values = tuple[tuple[str, str], ...]  # names, each with its value as text


class Route(Protocol):
    """Legal moves from a starting position, with quick access to any of them."""

    start: Towers
    length: int

    def moves(self, skip: int = 0) -> Iterator[Move]: ...

    def towers_after(self, moves: int) -> Towers: ...

    def moves_above(self, size: int) -> Iterator[tuple[int, Move]]:
        """Only those of the larger disks, each with its number."""


class Call(NamedTuple):
    """One call of a function, from the step that begins it to the step that returns from it."""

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
    result: str = ""

    def purpose_in(self, caller: "Call") -> str:
        """To "free" the caller's largest disk, to "cover" it, or neither."""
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


class Moment(NamedTuple):
    """How things stand just after one step."""

    step: int
    event: Event
    moves_made: int
    stack: tuple[Call, ...] = ()
    line: int = 0
    move: Move | None = None
    call: Call | None = None  # the one that began or returned
    variables: Values = ()  # of the current call


class Fault(NamedTuple):
    """An illegal move or, without a move, an error in a program."""

    move: int | None
    line: int | None
    reason: str
    attempt: Move | None = None


class Quotes(Protocol):
    """For each of somebody's moves, legal or not, its line number and their own words."""

    def __hash__(self) -> int: ...

    def __len__(self) -> int: ...

    def __getitem__(self, index: int) -> tuple[int, str]: ...


class Words(NamedTuple):
    """What a recursion calls the parts of a job."""

    size: str = "n"
    source: str = "source"
    spare: str = "spare"
    target: str = "target"


class About(NamedTuple):
    """What a timeline says of itself."""

    title: str = "Tower of Hanoi"
    names: tuple[str, ...] = ("A", "B", "C")
    position: str = ""  # the start, when it is one that people will want to share

    words: Words = Words()

    # Somebody else's work also has these.
    source: str = ""
    resized: bool = False  # we have changed its number of disks
    quotes: Quotes = ()
    fault: Fault | None = None
    ending: str = ""  # what to say at the last step, if that does not solve the puzzle
    effect: str = ""  # what comes of that on the towers, and any notes
    sizes: tuple[tuple[int, bool], ...] = ()  # each one tried, and whether it was solved
    blamed_line: int = 0
    returns_its_moves: bool = False  # so each is shown where it belongs, before it exists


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
    opening_step = 0
    blamed_step: int | None = None  # the first step of the call that is at fault
    detour = 0  # the moves that it adds to the shortest way

    @abstractmethod
    def at(self, step: int) -> Moment: ...

    @abstractmethod
    def step_after(self, moves: int) -> int:
        """The step that makes the move with this number."""

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        """What a call does, in order."""
        return ()

    def calls_made(self, moment: Moment) -> int:
        """The steps that are not moves are calls and returns, which differ by the depth."""
        steps = moment.step - self.first_step + 1 - (moment.event is Event.FAULT)
        return (steps - (moment.moves_made - self.moves_before) + len(moment.stack)) // 2


class CallTree(Timeline):
    """A timeline that is one outermost call. Seeking walks one path down the tree."""

    root: Call

    def at(self, step: int) -> Moment:
        stack: list[Call] = []
        item: Call | OwnMove = self.root
        while isinstance(item, Call):
            if step == item.last_step:
                return Moment(
                    step, Event.RETURN, item.moves_after, tuple(stack), item.site, call=item
                )
            stack.append(item)
            if step == item.first_step:
                return Moment(
                    step, Event.CALL, item.moves_before, tuple(stack), item.line, call=item
                )
            inside = self.inside(item)
            item = inside[bisect_right(inside, step, key=FIRST_STEP) - 1]
        return Moment(step, Event.MOVE, item.moves_after, tuple(stack), item.site, item.move)

    def step_after(self, moves: int) -> int:
        item: Call | OwnMove = self.root
        while isinstance(item, Call):
            inside = self.inside(item)
            item = inside[bisect_left(inside, moves, key=_MOVES_AFTER)]
        return item.first_step


FIRST_STEP = attrgetter("first_step")
_MOVES_AFTER = attrgetter("moves_after")
