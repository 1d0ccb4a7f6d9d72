"""Choosing a recursion's stage from its recording: nodes, else a grid, else rows, else none."""

from collections.abc import Callable, Hashable, Iterator
from itertools import islice

from hanoi_tui.programs.recursions import Recursions
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.grid_finding import GridFinder, is_a_grid
from hanoi_tui.programs.stages.links import RECORDS, Links, Nested, Records, kind_of, parts_of
from hanoi_tui.programs.stages.node_finding import NodeFinder, explored
from hanoi_tui.programs.stages.row_finding import is_a_row, rows_in
from hanoi_tui.programs.stages.scope import Scope, Scopes
from hanoi_tui.programs.tracing.child.protocol import Value
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording

StageFinder = Callable[[Scope], DataStage]
_SAMPLE = 40  # calls that are looked at
_MOST_ENTRIES = 5000  # that are searched for them


def choose_stage(
    recording: Recording, recursions: Recursions, scopes: Scopes, root: int
) -> StageFinder | None:
    """What finds the data of the recursion that begins with this entry, if it has any."""
    calls = _FirstCalls(recording, recursions, scopes, root)
    return calls.nodes() or calls.grid() or calls.rows()


class _FirstCalls:
    def __init__(
        self, recording: Recording, recursions: Recursions, scopes: Scopes, root: int
    ) -> None:
        self._recording = recording
        self._heap = recording.heap
        self._recursions = recursions
        self._scope_of = scopes.alone
        function = recording.calls[root].function_number
        self._family = (recursions.reach.get(function, set()) & recursions.recursive) | {function}
        later = enumerate(recording.entries.functions[root : root + _MOST_ENTRIES], root)
        fellows = (recording.calls[entry] for entry, number in later if number in self._family)
        self._sample = list(islice(fellows, _SAMPLE))

    def _varying(self) -> Iterator[tuple[RecordedCall, int, Value]]:
        """The arguments that tell calls apart, each after its call and its place."""
        for call in self._sample:
            varying = self._recursions.varying.get(call.function_number)
            for place, value in enumerate(call.given):
                if not varying or place in varying:
                    yield call, place, value

    def _scopes(self) -> Iterator[Scope]:
        for call in self._sample[:6]:
            yield self._scope_of(call.entry, call.last_tick)

    def _named_values(self, scope: Scope) -> list[tuple[str, Value]]:
        """Those that a call is given or shares, and not those that it makes for itself."""
        [call] = scope.calls
        given = {*call.function.parameters, *call.function.borrowed}
        own = [(k, v) for k, v in scope.named_values(call) if k in given or "." in k]
        return own + list(scope.mentioned_globals.items())

    # Nodes

    def nodes(self) -> StageFinder | None:
        linking = self._records() or self._nested()
        if not linking:
            return None
        places: dict[int, int] = {}
        for call, place, value in self._varying():
            if linking.node(value):
                places.setdefault(call.function_number, place)
        return NodeFinder(self._recording, linking, places, self._is_a_chain(linking))

    def _candidates(self) -> list[tuple[Value, int]]:
        """Arguments and results, each with the ticks at which it may have links."""
        given = [(value, call) for call, _, value in self._varying()]
        given += [(call.left_with, call) for call in self._sample]
        at_the_start = [(value, call.start) for value, call in given]
        return at_the_start + [(value, call.last_tick) for value, call in given]

    def _records(self) -> Records | None:
        end = self._recording.ticks
        things = [thing for value, _ in self._candidates() if (thing := self._heap.get(value))]
        kinds = {kind_of(thing, end) for thing in things if thing.shape.form in RECORDS}
        dicts = {kind for kind in kinds if type(kind) is tuple}
        linking = Records(self._heap, kinds if len(dicts) < 2 else kinds - dicts, end)
        links = [
            linking.links(value, tick) for value, tick in self._candidates() if linking.node(value)
        ]
        return linking if any(target for each in links for _, target in each) else None

    def _nested(self) -> Nested | None:
        """A call is given a container that lies in the one that its caller was given."""
        linking = Nested(self._heap)
        for call, _, value in self._varying():
            caller = self._recording.calls[max(0, call.caller)]
            for outer in caller.given if linking.node(value) else ():
                if any(part == value for _, part in parts_of(self._heap, outer, call.start)):
                    return linking
        return None

    def _is_a_chain(self, linking: Links) -> bool:
        """Its nodes have one link each, or two that mirror each other."""
        if not isinstance(linking, Records):
            return False
        starts: list[Hashable] = [value for value, _ in self._candidates() if linking.node(value)]
        links = explored(linking, starts, self._sample[0].start)
        for node in starts:
            if not any(target for _, target in links.get(node, ())):  # it may get some later
                links[node] = linking.links(node, self._recording.ticks)
        names = {name for each in links.values() for name, _ in each}
        if not names <= linking.fields or len(names) > 2:
            return False
        edges = {(node, target) for node, each in links.items() for _, target in each if target}
        thing = self._heap.get(starts[0])
        fields = {name for name, _ in thing.pairs(self._recording.ticks)} if thing else set()
        if {"left", "right"} <= fields:  # a tree that happens to have grown to one side
            linking.fields |= {"left", "right"}
            return False
        return len(names) == 1 or all((target, node) in edges for node, target in edges)

    # Grids and rows

    def grid(self) -> StageFinder | None:
        for scope in self._scopes():
            [call] = scope.calls
            twice = {index.holder for index in call.uses.indexes if index.axis}
            for name, value in self._named_values(scope):
                if name in twice and is_a_grid(self._heap, value, scope.tick):
                    return GridFinder()
        return None

    def rows(self) -> StageFinder | None:
        """A row counts if the calls index it, cut it up or change it."""
        varying = [value for _, _, value in self._varying()]
        for scope in self._scopes():
            [call] = scope.calls
            subscripted = call.uses.subscripted | {index.holder for index in call.uses.indexes}
            for name, value in self._named_values(scope):
                thing = self._heap.get(value)
                if type(value) is str and name in subscripted:
                    return rows_in
                if thing and is_a_row(self._heap, value):
                    changes = thing.changes_between(call.start, scope.tick)
                    if name in subscripted or value in varying or changes:
                        return rows_in
        return None
