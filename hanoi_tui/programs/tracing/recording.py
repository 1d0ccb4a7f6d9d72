"""All that one run of a program did, tick by tick. child/protocol.py lists the kinds of tick."""

from array import array
from bisect import bisect_right
from codecs import getincrementaldecoder
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import compress, count
from operator import itemgetter
from typing import NamedTuple

from hanoi_tui.programs.tracing.calls import RecordedCalls
from hanoi_tui.programs.tracing.child import protocol
from hanoi_tui.programs.tracing.child.protocol import (
    AWAIT,
    CACHED,
    CALL,
    CHANGE,
    DELETE,
    END,
    FAILED,
    FUNCTION,
    NEW,
    NO_CALLER,
    NO_SITE,
    PROGRAM,
    QUESTION,
    RAISE,
    REMARK,
    RENAME_ERROR,
    RESUME,
    RETURN,
    SET,
    STOP,
    YIELD,
    Function,
    Record,
    Shape,
    Site,
    Stop,
    Value,
)
from hanoi_tui.programs.tracing.heap import Change, Heap, HeapObject

BEGINNINGS = CALL, RESUME
ENDINGS = RETURN, YIELD, AWAIT, RAISE, CACHED
NEVER = 2**31 - 1  # the tick at which an entry ends that has not
GONE = object()  # the value of a variable that has been deleted
_ASIDE = NEW, FUNCTION, SET, DELETE, RENAME_ERROR, REMARK  # they do not say which entry is running
_KIND, _ENTRY, _LINE = map(itemgetter, range(3))
_TICK = itemgetter(0)


def mask_of(*kinds: int) -> bytes:
    """A table for `bytes.translate`, in which these kinds become 1, and all others 0."""
    return bytes(kind in kinds for kind in range(256))


_HAS_MORE = mask_of(*range(FAILED + 1, END + 1))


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


class Recording:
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
        self._calls: RecordedCalls | None = None
        self._printed: list[tuple[int, int]] = []  # a tick, and the bytes printed by then
        self._bytes_read = 0
        self._decoder = getincrementaldecoder("utf-8")("replace")
        self._shapes: dict[tuple[str, ...], Shape] = {}

    # Filling it

    def take(self, records: list[Record]) -> None:
        first = len(self.kinds)
        kinds = bytes(map(_KIND, records))
        self.kinds += kinds
        self.owners.fromlist(list(map(_ENTRY, records)))
        self.lines.fromlist(list(map(_LINE, records)))
        entries = self.entries
        for tick, record in compress(enumerate(records, first), kinds.translate(_HAS_MORE)):
            kind = record[0]
            if kind == CALL:
                self._begin(tick, record[1], record[3], record[1], *record[4:])
            elif kind in ENDINGS and record[1] != PROGRAM:
                entries.ends[record[1]] = tick
                entries.results[record[1]] = record[3] if kind != AWAIT else None
            elif kind in (SET, DELETE):
                history = self.assignments.setdefault(record[1], {}).setdefault(record[3], [])
                history.append((tick, record[4] if kind == SET else GONE))
            elif kind == CHANGE:
                self.heap.things[record[3]].add(tick, Change(*record[4:]))
                self.heap.change_ticks.append(tick)
            else:
                self._take_a_rare_one(tick, record)

    def _begin(
        self,
        tick: int,
        entry: int,
        caller: int,
        first: int,
        function: int,
        site: Site,
        arguments: tuple[Value, ...],
    ) -> None:
        entries = self.entries
        entries.starts.append(tick)
        entries.ends.append(NEVER)
        entries.callers.append(caller)
        entries.firsts.append(first)
        entries.functions.append(function)
        entries.sites.append(site)
        entries.arguments.append(arguments)
        entries.results.append(None)
        parent = max(caller, PROGRAM)
        entries.depths.append(entries.depths[parent] + 1)
        if parent in entries.children:
            entries.children[parent].append(entry)
        else:
            entries.children[parent] = array("i", [entry])

    def _take_a_rare_one(self, tick: int, record: Record) -> None:
        entries = self.entries
        kind, entry, _, *facts = record
        match kind:
            case protocol.NEW:
                number, shape, items, length = facts
                shape = self._shapes.get(shape) or self._shapes.setdefault(shape, Shape(*shape))
                self.heap.things[number] = HeapObject(shape, tick, items, length)
            case protocol.RESUME:
                caller, first = facts
                called = entries.functions[first], NO_SITE, entries.arguments[first]
                self._begin(tick, entry, caller, first, *called)
                entries.earlier[entry] = entries.lasts.get(int(first), int(first))
                entries.lasts[first] = entry
            case protocol.PRINT:
                self._printed.append((tick, facts[0]))
            case protocol.ASK:
                text, is_used = facts
                self.output_pieces.append(OutputPiece(tick, text, printed=False))
                self.questions += [tick] if is_used else []
            case protocol.RETURN | protocol.RENAME_ERROR:  # of the call made after the program
                entries.results[entry] = facts[0]
                self.kinds[tick] = RENAME_ERROR if kind == RENAME_ERROR else REMARK
            case protocol.SUPPLIED:
                self.supplied.append(Supplied(tick, *facts))
            case protocol.FUNCTION:
                self.functions.append(Function(*facts))
            case protocol.REMARK:
                self.remarks.append((facts[0], facts[1]))
            case protocol.QUESTION:
                self.is_asking = True
            case protocol.STOP:
                self.stop = Stop(*facts)
            case protocol.END:
                self.is_complete = True

    @property
    def unread_bytes(self) -> int:
        """How much of the output that the ticks have told of has yet to be read."""
        return self._printed[-1][1] - self._bytes_read if self._printed else 0

    def take_output(self, data: bytes) -> None:
        """The next bytes of the output. Any beyond those told of came after the last tick."""
        first = self._bytes_read
        if len(data) > self.unread_bytes:
            self._printed.append((self.ticks - 1, first + len(data)))
        for tick, end in self._printed:
            piece = data[self._bytes_read - first : end - first]
            self.output_pieces.append(OutputPiece(tick, self._decoder.decode(piece)))
            self._bytes_read = end
        self._printed.clear()
        self.output_pieces.sort(key=_TICK)

    def close(self) -> None:
        """The calls that an error ended stay open, to show where it arose."""
        ended_by_an_error = self.stop and self.stop.error
        dropped = (STOP, END, RAISE, RENAME_ERROR) if ended_by_an_error else (STOP, END)
        self.kinds = self.kinds.rstrip(bytes([*dropped, QUESTION]))

    def until(self, tick: int) -> "Recording":
        """A copy of the recording, as if it had been cut off before that tick."""
        shorter = copy(self)
        shorter.kinds = self.kinds[:tick]
        shorter.stop = shorter._calls = None
        shorter.supplied = [call for call in self.supplied if call.tick < tick]
        shorter.output_pieces = [said for said in self.output_pieces if said.tick < tick]
        return shorter

    # Reading it

    @property
    def ticks(self) -> int:
        return len(self.kinds)

    @property
    def calls(self) -> RecordedCalls:
        self._calls = self._calls or RecordedCalls(self)
        return self._calls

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
