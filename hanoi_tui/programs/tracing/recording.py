"""One run of a program: its ticks, filled from the child's records, and its calls."""

from array import array
from bisect import bisect_right, insort
from codecs import getincrementaldecoder
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import compress
from operator import attrgetter, itemgetter

from hanoi_tui.programs.tracing.child import protocol
from hanoi_tui.programs.tracing.child.protocol import (
    AWAIT,
    CALL,
    CHANGE,
    DELETE,
    END,
    ENDINGS,
    FAILED,
    NO_CALLER,
    NO_SITE,
    PROGRAM,
    QUESTION,
    RAISE,
    REMARK,
    RENAME_ERROR,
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
from hanoi_tui.programs.tracing.heap import Change, HeapObject, is_object
from hanoi_tui.programs.tracing.lists import Lists
from hanoi_tui.programs.tracing.tick_table import (
    GONE,
    NEVER,
    OutputPiece,
    Supplied,
    TickTable,
    mask_of,
)
from hanoi_tui.programs.tracing.values import in_words

_KIND, _ENTRY, _LINE = map(itemgetter, range(3))
_TICK = itemgetter(0)
_START = attrgetter("start")


_HAS_MORE = mask_of(*range(FAILED + 1, END + 1))


class Recording(TickTable):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._calls: RecordedCalls | None = None
        self._printed: list[tuple[int, int]] = []  # a tick, and the bytes printed by then
        self._bytes_read = 0
        self._decoder = getincrementaldecoder("utf-8")("replace")
        self._shapes: dict[tuple[str, ...], Shape] = {}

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
            # An answer that came after it may be there already.
            insort(self.output_pieces, OutputPiece(tick, self._decoder.decode(piece)), key=_TICK)
            self._bytes_read = end
        self._printed.clear()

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

    @property
    def calls(self) -> "RecordedCalls":
        self._calls = self._calls or RecordedCalls(self)
        return self._calls


class RecordedCalls:
    """Each call is made when it is asked for, as there may be 500,000 of them."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._nodes: dict[int, RecordedCall] = {}
        self.program = self.node(PROGRAM)
        self._lists: Lists | None = None
        self._resumptions: dict[int, list[int]] = {}
        for entry, first in enumerate(recording.entries.firsts if recording.entries.lasts else ()):
            if entry != first:
                self._resumptions.setdefault(first, []).append(entry)

    @property
    def lists(self) -> Lists:
        self._lists = self._lists or Lists(self.recording)
        return self._lists

    def __getitem__(self, entry: int) -> "RecordedCall":
        """A passing look at one entry, which is not kept."""
        return RecordedCall(self, entry)

    def node(self, entry: int) -> "RecordedCall":
        """The whole call that an entry is part of. It is always the same object."""
        first = self.recording.entries.firsts[max(entry, PROGRAM)]
        if first not in self._nodes:
            self._nodes[first] = RecordedCall(self, first)
        return self._nodes[first]

    def entries_of(self, first: int) -> list[int]:
        return [first, *self._resumptions.get(first, ())]

    def running_after(self, tick: int) -> "RecordedCall":
        return self.node(self.recording.entry_after(tick))

    def named(self, name: str, first_entry: int = 1) -> Iterator["RecordedCall"]:
        """Every call of a function, in order."""
        recording = self.recording
        entries = recording.entries
        ticks = recording.ticks
        numbers = {n for n, function in enumerate(recording.functions) if function.name == name}
        for entry in range(first_entry, len(entries.functions) if numbers else 0):
            if entries.functions[entry] in numbers and entries.firsts[entry] == entry:
                if entries.starts[entry] >= ticks:
                    return
                yield self.node(entry)

    def outermost(self, name: str) -> Iterator["RecordedCall"]:
        """The calls of a function that are not inside another of them."""
        entry = PROGRAM
        while node := next(self.named(name, entry + 1), None):
            yield node
            if node.end is None:
                return
            entry = self.recording.latest_entry(node.end)


class RecordedCall:
    """A view of one entry. A generator's call has another entry for each time it is resumed."""

    def __init__(self, calls: RecordedCalls, entry: int) -> None:
        self._entries = entries = calls.recording.entries
        self.calls = calls
        self.entry = entry
        self.function_number = entries.functions[entry]
        self.function = calls.recording.functions[self.function_number]
        self.name = self.function.name
        self.start = entries.starts[entry]
        self.left_at = entries.ends[entry]  # the tick at which it ends or pauses, or NEVER
        self.caller = entries.callers[entry]  # an entry, or NO_CALLER
        self.depth = entries.depths[entry]
        self.given = entries.arguments[entry]  # a value for each parameter

    @property
    def line(self) -> int:
        """The one that makes the call."""
        return self.calls.recording.lines[self.start]

    @property
    def site(self) -> Site:
        return self._entries.sites[self.entry]

    @property
    def last_tick(self) -> int:
        """The one at which it is left, or else the recording's last."""
        return min(self.left_at, self.calls.recording.ticks - 1)

    @property
    def left_with(self) -> Value:
        """What it returns or yields, or the name of what it raises."""
        return self._entries.results[self.entry]

    @property
    def first(self) -> "RecordedCall":
        """The entry with which its call began."""
        return self.calls[self._entries.firsts[self.entry]]

    @property
    def earlier(self) -> "RecordedCall | None":
        """The entry that had paused, if this one resumes it."""
        entry = self._entries.earlier.get(self.entry)
        return None if entry is None else self.calls[entry]

    @property
    def last(self) -> "RecordedCall":
        """The entry with which its call was resumed for the last time, or else itself."""
        entry = self._entries.lasts.get(self._entries.firsts[self.entry])
        return self if entry is None else self.calls[entry]

    @cached_property
    def end(self) -> int | None:
        """The tick at which its whole call is over, if it ever is."""
        recording = self.calls.recording
        end = recording.end_of(self.last.entry)
        return None if end is None or recording.kinds[end] in (YIELD, AWAIT) else end

    @property
    def result(self) -> Value:
        return self.last.left_with

    @property
    def parent(self) -> "RecordedCall | None":
        return None if self.caller == NO_CALLER else self.calls.node(self.caller)

    @cached_property
    def children(self) -> list["RecordedCall"]:
        calls = self.calls
        recording = self.calls.recording
        return [
            calls.node(child)
            for entry in calls.entries_of(self.entry)
            for child in recording.children_of(entry)
            if recording.entries.firsts[child] == child
        ]

    @cached_property
    def values(self) -> dict[str, Value]:
        """Its arguments by parameter, but for `self` and those gathered by a star."""
        pairs = zip(self.function.parameters, self.given, strict=True)
        return {name.strip("="): v for name, v in pairs if name != "self" and "*" not in name}

    @cached_property
    def arguments(self) -> dict[str, str]:
        """The same in plain words. A list goes by its name, which stays while its items change."""
        return {name: self._in_words(value) for name, value in self.values.items()}

    def _in_words(self, value: Value) -> str:
        name = self.calls.lists.name_of(value) if is_object(value) else ""
        return name or in_words(self.calls.recording.heap, value, self.start)

    def holds(self, tick: int) -> bool:
        return self.start <= tick and (self.end is None or tick <= self.end)

    def nearest(self, name: str) -> list["RecordedCall"]:
        """Its calls of a function, whatever helpers or decorators stand in between."""
        found = []
        pending = self.children[::-1]
        while pending:
            node = pending.pop()
            if node.name == name:
                found.append(node)
            else:
                pending += node.children[::-1]
        return found

    @cached_property
    def recursive_calls(self) -> list["RecordedCall"]:
        return self.nearest(self.name)

    def recursion(self) -> Iterator["RecordedCall"]:
        """This call and all its copies, in order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.recursive_calls[::-1]

    def child_at(self, tick: int) -> "RecordedCall | None":
        index = bisect_right(self.children, tick, key=_START)
        return self.children[index - 1] if index and self.children[index - 1].holds(tick) else None
