"""All that one run of a program did, and its calls as a tree."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter, itemgetter

from hanoi_tui.tracing.child.protocol import (
    ABANDON,
    ASK,
    CALL,
    LIMIT,
    PROGRAM,
    RAISE,
    RETURN,
    STALLED,
    Change,
    Happening,
    Stop,
    Test,
    Values,
)

_START, _FIRST = attrgetter("start"), itemgetter(0)


@dataclass(eq=False)
class Node:
    """One call. A generator's stays open from its first line to its last."""

    event: Happening
    start: int
    parent: "Node | None"
    end: int | None = None  # its last event, if it got that far
    children: list["Node"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.event.text

    @cached_property
    def arguments(self) -> dict[str, str]:
        """By parameter, in plain words."""
        return {parameter: words for parameter, words, _ in self.event.arguments}

    def holds(self, event: int) -> bool:
        return self.start <= event and (self.end is None or event <= self.end)

    def nearest(self, name: str) -> list["Node"]:
        """Its calls of a function, whatever helpers or decorators stand in between."""
        found, pending = [], self.children[::-1]
        while pending:
            node = pending.pop()
            if node.name == name:
                found.append(node)
            else:
                pending += node.children[::-1]
        return found

    @cached_property
    def copies(self) -> list["Node"]:
        return self.nearest(self.name)

    def recursion(self) -> Iterator["Node"]:
        """Itself and all its copies, in order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.copies[::-1]

    def child_at(self, event: int) -> "Node | None":
        index = bisect_right(self.children, event, key=_START)
        return self.children[index - 1] if index and self.children[index - 1].holds(event) else None


@dataclass(eq=False)
class Recording:
    text: str  # of the main file, as it ran
    events: Sequence[Happening] = ()
    stop: Stop | None = None
    lists: Sequence[str] = ()  # their names
    stand_ins: Sequence[str] = ()  # the modules that it imported and did not get
    read_stdin: bool = False  # as a file

    # Only a detailed recording has these.
    beats: Sequence[tuple[int, int, int, str]] = ()  # each a Beat
    changes: Sequence[Change] = ()
    tests: Sequence[Test] = ()

    @cached_property
    def calls(self) -> dict[int, Node]:
        node = Node(Happening(CALL, 0), PROGRAM, None)
        calls = {PROGRAM: node}
        for index, event in enumerate(self.events):
            if event.kind == CALL:
                calls[index] = Node(event, index, node)
                node.children.append(calls[index])
                node = calls[index]
            elif event.kind in (RETURN, RAISE, ABANDON) and node.parent:
                node.end, node = index, node.parent
        return calls

    @property
    def ran_away(self) -> bool:
        return self.stop is not None and self.stop.kind in (LIMIT, STALLED)

    @property
    def program(self) -> Node:
        return self.calls[PROGRAM]

    def open_after(self, event: int) -> list[Node]:
        """The calls that are open once an event has happened, outermost first."""
        stack = [self.program]
        while (child := stack[-1].child_at(event)) and child.end != event:
            stack.append(child)
        return stack

    @cached_property
    def questions(self) -> list[int]:
        """The events at which it asks, and uses the answer. PROGRAM stands for reading a file."""
        asked = [index for index, event in enumerate(self.events) if event.kind == ASK]
        return [PROGRAM, *asked] if self.read_stdin else asked

    def beats_before(self, events: int) -> int:
        """How many beats came while fewer than so many events had happened."""
        return bisect_left(self.beats, events, key=_FIRST)

    def clock_of(self, event: int) -> int:
        return event + self.beats_before(event + 1)

    def variables(self, call: int, clock: int) -> Values:
        history = self._variables.get(call, ())
        index = bisect_right(history, clock, key=_FIRST)
        return history[index - 1][2] if index else ()

    @cached_property
    def _variables(self) -> dict[int, list[Change]]:
        by_call: dict[int, list[Change]] = {}
        for change in self.changes:
            by_call.setdefault(change[1], []).append(change)
        return by_call
