"""Lists, tuples and indexed strings as rows of cells. Each object is drawn once."""

from collections import Counter
from collections.abc import Sequence

from hanoi_tui.programs.recursions import brief
from hanoi_tui.programs.stages.data_stage import Item
from hanoi_tui.programs.stages.paper import Name
from hanoi_tui.programs.stages.row_stage import RowStage, Strip
from hanoi_tui.programs.stages.scope import OpenCall, Pointers, Scope
from hanoi_tui.programs.tracing.child.protocol import LIST, TUPLE, Value
from hanoi_tui.programs.tracing.heap import Heap
from hanoi_tui.puzzle.wording import printable

_CELL_ROOM = 14  # characters
_MOST_CALLS = 24  # whose rows are gathered: the outermost, and the innermost
_MOST_HELD = 100  # calls whose cells are coloured
_FURTHEST_CUT = 64  # from the start of its caller's row, at which a row is looked for

_Strips = dict[Value, Strip]


def is_a_row(heap: Heap, value: Value) -> bool:
    thing = heap.get(value)
    return thing is not None and thing.shape.form in (LIST, TUPLE)


def rows_in(scope: Scope) -> RowStage:
    strips: _Strips = {}

    def add(value: Value, name: Name, offset: int = 0) -> None:
        if value not in strips and (type(value) is str or scope.thing(value)):
            strips[value] = _strip(scope, value, name, strips)
            strips[value].offset = offset
            strips[value].owner = name.depth

    calls = scope.owners[:1] + scope.owners[1:][-_MOST_CALLS:]
    subscripted = {path for call in calls for path in call.uses.subscripted}
    for name, value in scope.mentioned_globals.items():
        if _is_shown(scope, name, value, subscripted):
            add(value, Name(name, 0))
    earlier: dict[str, Value] = {}  # the rows that the caller was given, by parameter
    result_offset = 0
    for call in calls:
        given = None  # the first row that it was given, from which it may cut others
        for name, value in scope.named_values(call):
            if not _is_shown(scope, name, value, call.uses.subscripted):
                continue
            outer = earlier.get(name) if name in call.function.parameters else given
            offset = strips[outer].offset + _cut_from(scope, outer, value) if outer in strips else 0
            add(value, Name(name, call.depth), offset)
            earlier[name] = value
            if given is None and name in call.function.parameters and value in strips:
                given = value
                result_offset = strips[value].offset
    _point_at(scope, strips)
    _add_the_result(scope, strips, result_offset)
    return RowStage(list(strips.values()), strips.keys())


def _is_shown(scope: Scope, name: str, value: Value, subscripted: set[str]) -> bool:
    return is_a_row(scope.heap, value) or (type(value) is str and name in subscripted)


def _add_the_result(scope: Scope, strips: _Strips, offset: int) -> None:
    result = scope.result
    has_strings = any(type(value) is str for value in strips)
    if not is_a_row(scope.heap, result) and not (type(result) is str and has_strings):
        return
    name = Name("returns", scope.calls[-1].depth)
    if result in strips and type(result) is not str:
        strip = strips[result]
        strip.names.append(name)
    else:
        strip = strips[name] = _strip(scope, result, name, strips)
        strip.names = [name]
        strip.owner = 0
        strip.offset = offset
    strip.is_a_result = True


def _items(scope: Scope, value: Value, tick: int) -> Sequence[Value]:
    thing = scope.heap.get(value)
    return thing.items(tick) if thing else str(value)


def _cut_from(scope: Scope, outer: Value, inner: Value) -> int:
    """Where the inner row lay in the outer one when it was made."""
    thing = scope.heap.get(inner)
    born = thing.born if thing else scope.tick
    whole = _items(scope, outer, born)
    part = _items(scope, inner, born)
    last = len(whole) - len(part)
    if type(whole) is not type(part) or last < 0 or not part:
        return 0
    for start in last, *range(min(last, _FURTHEST_CUT)):
        if whole[start] == part[0] and whole[start : start + len(part)] == part:
            return start
    is_the_end_sorted = len(part) <= _FURTHEST_CUT and Counter(part) == Counter(whole[last:])
    return last if is_the_end_sorted else 0


def _strip(scope: Scope, value: Value, name: Name, others: _Strips) -> Strip:
    thing = scope.heap.get(value)
    before = _items(scope, value, scope.since)
    items = _items(scope, value, scope.tick)

    def cell(index: int) -> Item:
        if index >= len(items):
            return Item("…")  # beyond what is recorded
        item = items[index]
        changed = index >= len(before) or before[index] != item
        if type(item) is tuple and item in others and item != value:
            return Item(f"▶{others[item].names[0].text}", changed)
        text = brief(scope.heap, item, scope.tick, _CELL_ROOM) if thing else item
        return Item(printable(text), changed)

    length = thing.length(scope.tick) if thing else len(items)
    strip = Strip(scope.names_of(value, name), length, cell)
    if thing and (version := thing.version(scope.tick)):
        strip.focus = thing.changes[version - 1].start
    return strip


def _point_at(scope: Scope, strips: _Strips) -> None:
    for call in scope.owners[-_MOST_HELD:]:
        for value, pointers in scope.pointers(call).items():
            if value in strips:
                strips[value].is_indexed = True
                if call.depth and pointers:
                    _mark(scope, call, pointers, strips[value])


def _mark(scope: Scope, call: OpenCall, pointers: Pointers, strip: Strip) -> None:
    direct = [pointer for index, pointer in pointers if index.is_direct]
    if direct:
        strip.held[direct[0].place] = call.depth
    ends = [
        name for name in call.function.parameters if any(i.variable == name for i, _ in pointers)
    ]
    if len(ends) == 2 and _began_as_its_ends(scope, call, ends, strip.length):
        low, high = (call.variables[name] for name in ends)
        strip.active = range(low, high + 1)
        strip.active_depth = call.depth
    if call is scope.calls[-1]:
        strip.pointers = [each for _, each in pointers if -1 <= each.place <= strip.length]
        strip.focus = (direct or [pointers[0][1]])[0].place


def _began_as_its_ends(scope: Scope, call: OpenCall, names: list[str], length: int) -> bool:
    """Two indexes are the ends of a stretch if the first call of all gave them the whole row."""
    first = next(each for each in scope.calls if each.function_number == call.function_number)
    given = dict(zip(first.function.parameters, first.given, strict=True))
    low, high = (given[name] for name in names)
    return low == 0 and high in (length - 1, length, None)
