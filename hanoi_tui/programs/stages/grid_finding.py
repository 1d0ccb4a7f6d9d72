"""A list of rows as a grid, in which equal values share a tint."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain

from hanoi_tui.programs.recursions import brief
from hanoi_tui.programs.stages.data_stage import Item, Pointer, differs_at
from hanoi_tui.programs.stages.grid_stage import EMPTY, MISSING, WALL, Grid, GridStage
from hanoi_tui.programs.stages.paper import Name
from hanoi_tui.programs.stages.row_finding import is_a_row
from hanoi_tui.programs.stages.scope import OpenCall, Pointers, Scope
from hanoi_tui.programs.tracing.child.protocol import Value
from hanoi_tui.programs.tracing.heap import Heap, HeapObject, is_object
from hanoi_tui.puzzle.wording import printable

_EMPTY = ".", " ", 0, None, "", "-", "_", -1, "O", "0"  # the likeliest first; 0 is False too
_MOST_TABLES = 2
_MOST_TINTS = 6
_FILLED = 4  # the tint of any value that has none of its own
_SAMPLE = 40  # rows, cells of a row, or changes of a row
_CELL_ROOM = 6  # characters


def is_a_grid(heap: Heap, value: Value, tick: int) -> bool:
    thing = heap.get(value)
    if not thing or not is_a_row(heap, value):
        return False
    rows = thing.items(tick)[:_SAMPLE]
    if len(rows) < 2 or not all(is_a_row(heap, row) or type(row) is str for row in rows):
        return False
    if not all(part.is_whole(tick) for part in [thing, *filter(None, map(heap.get, rows))]):
        return False
    cells = [_cells(heap, row, tick) for row in rows]
    return max(map(len, cells)) > 1 and not any(is_a_row(heap, row[0]) for row in cells if row)


def _cells(heap: Heap, row: Value, tick: int) -> Sequence[Value]:
    thing = heap.get(row)
    return thing.items(tick) if thing else row if type(row) is str else ()


class GridFinder:
    def __init__(self) -> None:
        self._tints: dict[HeapObject, dict[Value, int]] = {}
        self._cells_at = lru_cache(maxsize=4096)(_cells_at)

    def __call__(self, scope: Scope) -> GridStage:
        calls = scope.owners[:1] + scope.owners[-1:]
        named = [(Name(name, 0), value) for name, value in scope.mentioned_globals.items()]
        for call in calls:
            named += [(Name(name, call.depth), value) for name, value in scope.named_values(call)]
        indexed = {index.holder for call in calls for index in call.uses.indexes}
        named.sort(key=lambda pair: pair[0].text not in indexed)
        tables: dict[Value, Grid] = {}
        for name, value in named:
            is_wanted = not tables or (name.text in indexed and len(tables) < _MOST_TABLES)
            thing = scope.thing(value) if is_wanted and value not in tables else None
            if thing and is_a_grid(scope.heap, value, scope.tick):
                tables[value] = self._table(scope, value, thing, name)
        return GridStage(list(tables.values()), tables.keys())

    def _table(self, scope: Scope, value: Value, thing: HeapObject, name: Name) -> Grid:
        rows = thing.items(scope.tick)
        widths = {len(_cells(scope.heap, row, scope.tick)) for row in rows[:_SAMPLE]}
        size = len(rows), max(widths) if len(widths) == 1 else 0  # uneven rows have no common end
        held = {
            place: call.depth
            for call in scope.calls
            for path, place in self._cells_at(call, size)
            if scope.value_at(call, path) == value
        }
        down, across = _present_pointers(scope, value)
        across = across if size[1] else [Pointer(each.name, each.value) for each in across]
        y, x = next(reversed(held), (0, 0))
        firsts: dict[Value, int] = {}
        same_as = {y: firsts.setdefault(row, y) for y, row in enumerate(rows) if is_object(row)}
        return Grid(
            scope.names_of(value, name),
            len(rows),
            max(widths),
            self._cells_of(scope, thing),
            down,
            across,
            held,
            {y: first for y, first in same_as.items() if first != y},
            (down[0].place(size[0]) if down else y, across[0].place(size[1]) if across else x),
        )

    def _cells_of(self, scope: Scope, grid: HeapObject) -> Callable[[int, int], Item]:
        heap = scope.heap
        rows_before = grid.items(scope.since)
        rows = grid.items(scope.tick)
        if grid not in self._tints:
            self._tints[grid] = _tints_of(heap, grid)
        tints = self._tints[grid]

        @cache
        def then_and_now(y: int) -> tuple[Sequence[Value], Sequence[Value]]:
            before = _cells(heap, rows_before[y], scope.since) if y < len(rows_before) else ()
            return before, _cells(heap, rows[y], scope.tick)

        @lru_cache(maxsize=None, typed=True)
        def cell_for(item: Value, changed: bool) -> Item:
            text = item if type(item) is str else brief(heap, item, scope.tick, _CELL_ROOM)
            return Item(printable(text), changed, tints.get(item, _FILLED))

        def cell(y: int, x: int) -> Item:
            before, now = then_and_now(y)
            if x >= len(now):
                return Item("", tint=MISSING)
            return cell_for(now[x], differs_at(x, before, now))

        return cell


def _by_axis(call: OpenCall, found: Pointers) -> tuple[list[Pointer], list[Pointer]]:
    """To rows and to columns. Those that are parameters come first."""
    found = sorted(found, key=lambda pair: pair[0].variable not in call.function.parameters)
    down = [pointer for index, pointer in found if not index.axis]
    return down, [pointer for index, pointer in found if index.axis]


def _present_pointers(scope: Scope, grid: Value) -> tuple[list[Pointer], list[Pointer]]:
    """A helper's count only while it is using them. Otherwise its caller's tell more."""
    for call in reversed(scope.calls):
        down, across = _by_axis(call, scope.pointers(call, grid))
        if not call.is_a_helper or ((down or across) and not scope.has_just_ended):
            return down, across
    return [], []


def _cells_at(call: OpenCall, size: tuple[int, int]) -> list[tuple[str, tuple[int, int]]]:
    """The cell that a call is at, after each name that it has for a grid."""
    axes = {path: _by_axis(call, found) for path, found in call.pointers.items()}
    return [
        (path, (down[0].place(size[0]), across[0].place(size[1])))
        for path, (down, across) in axes.items()
        if down and across and not call.is_a_helper
    ]


def _tints_of(heap: Heap, grid: HeapObject) -> dict[Value, int]:
    """From how it begins and what is put into it, so that a value keeps its tint throughout."""
    rows = grid.items(grid.ticks[-1] if grid.ticks else 0)[:_SAMPLE]
    values = [cell for row in rows for cell in _cells(heap, row, 0)[:_SAMPLE]]
    tints: dict[Value, int] = {next((each for each in _EMPTY if each in values), None): EMPTY}
    changes = (thing.changes[:_SAMPLE] for row in rows if (thing := heap.get(row)))
    values += [item for change in chain.from_iterable(changes) for item in change.items]
    if len(set(values) - tints.keys()) > _MOST_TINTS:
        return tints  # as in a sudoku, where they would only dazzle
    tints["#"] = WALL
    for value in values:
        tints.setdefault(value, len(tints) + 1)
    return tints
