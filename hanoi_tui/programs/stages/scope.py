"""The open calls at one tick, with their variables: all that a stage is made from."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from hanoi_tui.programs.recursions import Recursions
from hanoi_tui.programs.stages.data_stage import Pointer
from hanoi_tui.programs.stages.indexing import Index, Uses, uses_in
from hanoi_tui.programs.stages.paper import Name
from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.tracing.child.protocol import LINE, PROGRAM, RETURN, Value
from hanoi_tui.programs.tracing.heap import HeapObject
from hanoi_tui.programs.tracing.recording import RecordedCall, RecordedCalls, Recording

_NO_USES = Uses([], set(), set(), set())
_LOOK_AHEAD = 200  # ticks, in which a negative subscript may be seen to be used
_FARTHEST = 10**9  # a larger number is no place in anything, and may be too long to write
_MOST_CALLS = 1000  # of a deeper stack, the stage knows the first and the innermost

Pointers = list[tuple[Index, Pointer]]


class OpenCall(RecordedCall):
    """A recorded call, with its variables at one tick."""

    def __init__(
        self,
        calls: RecordedCalls,
        entry: int,
        tick: int,
        uses: dict[int, Uses],
        recursions: Recursions,
    ) -> None:
        super().__init__(calls, entry)
        self.uses = uses.get(self.function.line, _NO_USES)
        self.is_a_helper = not recursions.in_the_tree[entry]  # it leads to no recursion
        self._run = calls.recording
        self._tick = tick
        self.variables = calls.recording.variables(entry, tick)
        for name in self.function.borrowed:  # they are recorded just after the call begins
            if history := calls.recording.assignments.get(self.first.entry, {}).get(name):
                self.variables.setdefault(name, history[0][1])

    @cached_property
    def pointers(self) -> dict[str, Pointers]:
        """For each name that it indexes, those of its indexes that have a value."""
        pointers: dict[str, Pointers] = {}
        for index in self.uses.indexes:
            found = pointers.setdefault(index.holder, [])
            position = self.variables.get(index.variable)
            if type(position) is int and abs(position) < _FARTHEST:
                value = position + index.shift
                name = Name(index.text, self.depth)
                found.append((index, Pointer(name, value, value < 0 and self._reads_with(index))))
        return pointers

    def _reads_with(self, index: Index) -> bool:
        """With its present value. A -1 is often only tested, as a sign of having run out."""
        run = self._run
        history = run.assignments.get(self.first.entry, {}).get(index.variable, [])
        start = max([self.start, *(tick for tick, _ in history if tick <= self._tick)])
        stop = min([start + _LOOK_AHEAD, run.ticks, *(tick for tick, _ in history if tick > start)])
        own = (tick for tick in range(start, stop) if run.owners[tick] == self.entry)
        lines = {run.lines[tick] for tick in own if run.kinds[tick] == LINE}
        return any((index, line) in self.uses.sure for line in lines)


class Scopes:
    """Makes the scope of any tick. A call that waits is read once, however long it waits."""

    def __init__(self, recording: Recording, listing: Syntax, recursions: Recursions) -> None:
        self._recursions = recursions
        self._recording = recording
        self._uses = uses_in(listing)
        self.mentioned = {name for uses in self._uses.values() for name in uses.names}
        self._waiting_for = lru_cache(maxsize=2 * _MOST_CALLS)(self._caller_of)

    def at(self, entry: int, root: int, ticks: tuple[int, int]) -> "Scope":
        """`ticks` are the present one, and the one at which the user last looked."""
        stack = [each for each in self._recording.stack_of(entry) if each != PROGRAM]
        children = stack[1:2] + stack[2:][-_MOST_CALLS:]
        calls = list(map(self._waiting_for, children))
        calls += [self._open(entry, ticks[0])] if stack else []
        return Scope(self._recording, calls, self._idle(root, stack), root, ticks)

    def alone(self, entry: int, tick: int) -> "Scope":
        return Scope(self._recording, [self._open(entry, tick)], None, entry, (tick, tick))

    def _idle(self, root: int, stack: list[int]) -> OpenCall | None:
        """Before and after a recursion, its first call's arguments tell what there is to show."""
        if root in stack:
            return None
        call = self._open(root, self._recording.start_of(root))
        call.depth = 0
        return call

    def _caller_of(self, child: int) -> OpenCall:
        callee = self._recording.calls[child]
        return self._open(callee.caller, callee.start)

    def _open(self, entry: int, tick: int) -> OpenCall:
        return OpenCall(self._recording.calls, entry, tick, self._uses, self._recursions)


class Scope:
    def __init__(
        self,
        recording: Recording,
        calls: list[OpenCall],
        idle: OpenCall | None,
        root: int,
        ticks: tuple[int, int],
    ) -> None:
        self.recording = recording
        self.heap = recording.heap
        self.calls = calls
        self.owners = [idle, *calls] if idle else calls  # whose data is shown
        self.root = root
        self.tick, self.since = ticks
        self.globals = recording.variables(PROGRAM, self.tick)

    @cached_property
    def mentioned_globals(self) -> dict[str, Value]:
        """Those that the open calls' code can mean."""
        one_of_each = {id(call.uses): call for call in self.owners}.values()
        names = {name for call in one_of_each for name in call.uses.names - call.variables.keys()}
        return {name: value for name, value in self.globals.items() if name in names}

    @property
    def has_just_ended(self) -> bool:
        """The innermost call, that is."""
        return bool(self.calls) and self.calls[-1].left_at == self.tick

    @property
    def result(self) -> Value:
        """Of the innermost call, if it has just returned."""
        if self.has_just_ended and self.recording.kinds[self.tick] == RETURN:
            return self.calls[-1].left_with
        return None

    def thing(self, value: Value) -> HeapObject | None:
        """Unless it has not been made yet."""
        thing = self.heap.get(value)
        return thing if thing and thing.born <= self.tick else None

    def value_at(self, call: OpenCall, path: str) -> Value:
        name, *fields = path.split(".")
        value = call.variables.get(name, self.globals.get(name))
        for field in fields:
            thing = self.thing(value)
            value = dict(thing.pairs(self.tick)).get(field) if thing else None
        return value

    def named_values(self, call: OpenCall) -> Iterator[tuple[str, Value]]:
        """Its variables, and the fields that it indexes."""
        yield from call.variables.items()
        for path in sorted(call.uses.subscripted):
            if "." in path and path.replace(".", "").isidentifier():
                yield path, self.value_at(call, path)

    def names_of(self, value: Value, otherwise: Name) -> list[Name]:
        """In the running call and among the globals. Several names mean one shared object."""
        names: dict[str, Name] = {}
        for call in self.calls[-1:]:
            for name, held in self.named_values(call):
                if held == value:
                    names[name] = Name(name, call.depth)
        for name, held in self.globals.items():
            if type(held) is tuple and held == value:
                names.setdefault(name, Name(name, 0))
        return list(names.values()) or [otherwise]

    def pointers(self, call: OpenCall, holder: Value) -> Pointers:
        """A call's indexes into one row or grid, by whichever of its names."""
        return [
            pair
            for path, pairs in call.pointers.items()
            if self.value_at(call, path) == holder
            for pair in pairs
        ]
