"""A recording's calls as a tree. A generator's call lasts from its first line to its last."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from hanoi_tui.programs.tracing.child.protocol import AWAIT, NO_CALLER, PROGRAM, YIELD, Site, Value
from hanoi_tui.programs.tracing.heap import is_object
from hanoi_tui.programs.tracing.lists import Lists
from hanoi_tui.programs.tracing.values import in_words

if TYPE_CHECKING:
    from hanoi_tui.programs.tracing.recording import Recording

_START = attrgetter("start")


class RecordedCalls:
    """Each call is made when it is asked for, as there may be 500,000 of them."""

    def __init__(self, recording: "Recording") -> None:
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
        entries = self.recording.entries
        entry = PROGRAM
        while node := next(self.named(name, entry + 1), None):
            yield node
            if node.end is None:
                return
            entry = bisect_right(entries.starts, node.end) - 1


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
