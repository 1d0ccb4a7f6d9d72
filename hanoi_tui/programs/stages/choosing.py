"""Choosing a recursion's stage from its recording: nodes, else a grid, else rows, else none."""

from collections.abc import Callable, Iterator
from itertools import islice

from hanoi_tui.programs.recursions import Recursions
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.grid_finding import GridFinder, is_a_grid
from hanoi_tui.programs.stages.linking import linked_nodes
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
        return linked_nodes(self._recording, self._sample, list(self._varying()))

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
