"""All that one run of a program did, tick by tick. child/protocol.py lists the kinds of tick."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import itemgetter
from typing import NamedTuple

from hanoi_tui.programs.tracing.child.protocol import (
    CALL,
    DELETE,
    ENDINGS,
    FUNCTION,
    NEW,
    NO_CALLER,
    NO_SITE,
    PROGRAM,
    REMARK,
    RENAME_ERROR,
    SET,
    Function,
    Site,
    Stop,
    Value,
)
from hanoi_tui.programs.tracing.heap import Heap

NEVER = 2**31 - 1  # the tick at which an entry ends that has not
GONE = object()  # the value of a variable that has been deleted
_ASIDE = NEW, FUNCTION, SET, DELETE, RENAME_ERROR, REMARK  # they do not say which entry is running
_TICK = itemgetter(0)


def mask_of(*kinds: int) -> bytes:
    """A table for `bytes.translate`, in which these kinds become 1, and all others 0."""
    return bytes(kind in kinds for kind in range(256))


class OutputPiece(NamedTuple):
    """A piece of the output: printed, or typed as an answer."""

    tick: int
    text: str
    printed: bool = True


class Supplied(NamedTuple):
    """A call of a function that we gave the program."""

    tick: int
    name: str
    arguments: Sequence[tuple[str, Value]]  # each with its keyword, if it has one


class Entries:
    """A column for each fact, since an object for each of 500,000 entries would be too large."""

    def __init__(self) -> None:
        self.starts = array("i", [0])
        self.ends = array("i", [NEVER])
        self.callers = array("i", [NO_CALLER])
        self.depths = array("i", [0])  # how many calls are open while it runs
        self.firsts = array("i", [PROGRAM])  # the entry with which its call began
        self.functions = array("i", [0])
        self.sites: list[Site] = [NO_SITE]
        self.arguments: list[tuple[Value, ...]] = [()]
        self.results: list[Value] = [None]  # or the name of what it raised
        self.children: dict[int, array[int]] = {}  # a thread's first call is under the program
        self.lasts: dict[int, int] = {}  # of the calls that were resumed
        self.earlier: dict[int, int] = {}  # for each resumption, the entry that had paused


class TickTable:
    """What can be read from a Recording without its calls."""

    def __init__(self, text: str) -> None:
        self.text = text  # of the main file, as it ran
        self.stop: Stop | None = None
        self.is_complete = False  # the child has said that there is no more
        self.status = 0  # with which Python exited
        self.kinds = bytearray([CALL])
        self.owners = array("i", [PROGRAM])  # the entry of each tick
        self.lines = array("i", [0])
        self.entries = Entries()
        self.functions = [Function("", 0, (), (), False)]
        self.heap = Heap()
        self.assignments: dict[int, dict[str, list[tuple[int, Value]]]] = {}  # by call and name
        self.output_pieces: list[OutputPiece] = []
        self.questions: list[int] = []  # the ticks at which it gets an answer, and uses it
        self.supplied: list[Supplied] = []
        self.remarks: list[tuple[str, str]] = []
        self.is_asking = False

    @property
    def ticks(self) -> int:
        return len(self.kinds)

    @property
    def entry_count(self) -> int:
        """The program itself is one of them."""
        return len(self.entries.starts)

    @property
    def result(self) -> Value:
        """Of the call that was asked for after the program."""
        return self.entries.results[PROGRAM]

    @property
    def ran_away(self) -> bool:
        return self.stop is not None and self.stop.is_a_cut

    @property
    def output(self) -> str:
        return "".join(said.text for said in self.output_pieces)

    def ticks_of(self, *kinds: int) -> Iterator[int]:
        return compress(count(), self.kinds.translate(mask_of(*kinds)))

    def function_of(self, entry: int) -> Function:
        return self.functions[self.entries.functions[entry]]

    def start_of(self, entry: int) -> int:
        return self.entries.starts[entry]

    def latest_entry(self, tick: int) -> int:
        """The last to have begun by a tick."""
        return bisect_right(self.entries.starts, tick) - 1

    def end_of(self, entry: int) -> int | None:
        end = self.entries.ends[entry]
        return end if end < len(self.kinds) else None

    def children_of(self, entry: int) -> Sequence[int]:
        children = self.entries.children.get(entry, ())
        starts = self.entries.starts
        if children and starts[children[-1]] >= len(self.kinds):
            return [child for child in children if starts[child] < len(self.kinds)]
        return children

    def entry_after(self, tick: int) -> int:
        """The one that is running once a tick has passed, or NO_CALLER as a thread ends."""
        tick = min(tick, len(self.kinds) - 1)
        while self.kinds[tick] in _ASIDE:
            tick -= 1
        entry = self.owners[tick]
        return self.entries.callers[entry] if self.kinds[tick] in ENDINGS else entry

    def stack_of(self, entry: int) -> list[int]:
        """An entry and those that wait for it, outermost first."""
        stack = []
        callers = self.entries.callers
        while entry != NO_CALLER:
            stack.append(entry)
            entry = callers[entry]
        return stack[::-1]

    def variables(self, entry: int, tick: int) -> dict[str, Value]:
        """A call's variables at a tick. Those of the program itself are the global ones."""
        names = (name.strip("*=") for name in self.function_of(entry).parameters)
        found = dict(zip(names, self.entries.arguments[entry], strict=True))
        for name, history in self.assignments.get(self.entries.firsts[entry], {}).items():
            if index := bisect_right(history, tick, key=_TICK):
                found[name] = history[index - 1][1]
        return {name: value for name, value in found.items() if value is not GONE}
