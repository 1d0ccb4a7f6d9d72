"""Which data a recursion shows, and whether that or the call tree is on top at first.

Links or a grid that the calls walk, data that they change, and a row that they divide or go along
singly are the story. Otherwise the story is their choices. Tab mends a poor guess.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from hanoi_tui.programs.recursions import Recursions
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.grid_finding import GridFinder, is_a_grid
from hanoi_tui.programs.stages.linking import linked_nodes
from hanoi_tui.programs.stages.row_finding import is_a_row, rows_in
from hanoi_tui.programs.stages.scope import OpenCall, Scope, Scopes
from hanoi_tui.programs.tracing.child.protocol import Value
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording

_SAMPLE = 40  # calls that are looked at for links
_FEW = 6  # of them, for grids and rows; and likewise of a call's own calls
_MOST_ENTRIES = 5000  # that are searched for them


class ChosenData(NamedTuple):
    find: Callable[[Scope], DataStage] | None
    comes_first: bool = True


class _Piece(NamedTuple):
    """Something that a call is given or shares, and its name there."""

    scope: Scope
    call: OpenCall
    name: str
    value: Value


def choose_stage(
    recording: Recording, recursions: Recursions, scopes: Scopes, root: int
) -> ChosenData:
    """For the recursion that begins with this entry."""
    sample = _first_calls(recording, recursions, root)
    arguments = list(_varying(recursions, sample))
    if find_nodes := linked_nodes(recording, sample, arguments):
        return ChosenData(find_nodes)
    pieces = [piece for call in sample[:_FEW] for piece in _pieces_of(call, scopes)]
    grids = list(filter(_is_used_as_a_grid, pieces))
    varying = [value for _, _, value in arguments]
    rows = [piece for piece in pieces if piece not in grids and _is_used_as_a_row(piece, varying)]
    if any(_changes(grid) or _is_walked(grid) for grid in grids):
        return ChosenData(GridFinder())
    if any(map(_changes, rows)):
        return ChosenData(rows_in)
    if grids:
        return ChosenData(GridFinder(), comes_first=False)
    if rows:
        return ChosenData(rows_in, not any(_is_seen_twice(row, scopes) for row in rows))
    return ChosenData(None)


def _first_calls(recording: Recording, recursions: Recursions, root: int) -> list[RecordedCall]:
    function = recording.calls[root].function_number
    family = (recursions.reach.get(function, set()) & recursions.recursive) | {function}
    later = enumerate(recording.entries.functions[root : root + _MOST_ENTRIES], root)
    fellows = (recording.calls[entry] for entry, number in later if number in family)
    return list(islice(fellows, _SAMPLE))


def _varying(
    recursions: Recursions, calls: list[RecordedCall]
) -> Iterator[tuple[RecordedCall, int, Value]]:
    """The arguments that tell calls apart, each after its call and its place."""
    for call in calls:
        varying = recursions.varying.get(call.function_number)
        for place, value in enumerate(call.given):
            if not varying or place in varying:
                yield call, place, value


def _pieces_of(recorded: RecordedCall, scopes: Scopes) -> list[_Piece]:
    """Not what it makes for itself."""
    scope = scopes.alone(recorded.entry, recorded.last_tick)
    [call] = scope.calls
    given = {*call.function.parameters, *call.function.borrowed}
    named = [pair for pair in scope.named_values(call) if pair[0] in given or "." in pair[0]]
    named += scope.mentioned_globals.items()
    return [_Piece(scope, call, name, value) for name, value in named]


def _is_used_as_a_grid(piece: _Piece) -> bool:
    scope, call, name, value = piece
    has_columns = any(index.holder == name and index.axis for index in call.uses.indexes)
    return has_columns and is_a_grid(scope.heap, value, scope.tick)


def _is_used_as_a_row(piece: _Piece, varying: list[Value]) -> bool:
    """The calls index it, cut it up or change it."""
    scope, call, name, value = piece
    is_indexed = name in call.uses.subscripted | {index.holder for index in call.uses.indexes}
    if not is_a_row(scope.heap, value):
        return is_indexed and type(value) is str
    return is_indexed or value in varying or _changes(piece)


def _changes(piece: _Piece) -> bool:
    scope, call, _, value = piece
    things = scope.heap.with_its_parts(value, scope.tick)
    return any(thing.changes_between(call.start, scope.tick) for thing in things)


def _places_in(piece: _Piece) -> list[tuple[int, int]]:
    """Each parameter that is an index of it, as an axis and a number."""
    _, call, name, _ = piece
    indexes = (index for index in call.uses.indexes if index.holder == name)
    places = ((index.axis, call.values.get(index.variable)) for index in indexes)
    return [(axis, place) for axis, place in places if type(place) is int]


def _is_walked(grid: _Piece) -> bool:
    return len({axis for axis, _ in _places_in(grid)}) == 2


def _is_seen_twice(row: _Piece, scopes: Scopes) -> bool:
    """Whether a call's own calls see more of it between them than the call itself does."""
    callees = row.call.recursive_calls[:_FEW]
    theirs = [piece for each in callees for piece in _pieces_of(each, scopes)]
    parts = [_items_seen(piece) for piece in theirs if piece.name == row.name]
    return len(parts) > 1 and sum(parts) > _items_seen(row)


def _items_seen(row: _Piece) -> int:
    """Those between its two indexes, or else all."""
    places = [place for _, place in _places_in(row)]
    if len(places) == 2:
        return abs(places[1] - places[0])
    if thing := row.scope.heap.get(row.value):
        return thing.length(row.call.start)
    return len(row.value) if type(row.value) is str else 0
