"""Lists, tuples and indexed strings as rows of cells. Each object is drawn once."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from hanoi_tui.programs.recursions import brief
from hanoi_tui.programs.stages.data_stage import Item, differs_at
from hanoi_tui.programs.stages.paper import Name
from hanoi_tui.programs.stages.row_stage import RowStage, Strip
from hanoi_tui.programs.stages.scope import OpenCall, Pointers, Scope
from hanoi_tui.programs.tracing.child.protocol import LIST, TUPLE, Value
from hanoi_tui.programs.tracing.heap import Heap
from hanoi_tui.puzzle.wording import printable

_CELL_ROOM = 14  # characters
_MOST_CALLS = 24  # whose rows are gathered: the outermost, and the innermost
_MOST_HELD = 100  # calls whose cells are coloured
_LONGEST_CUT = 80  # cells of a row in which the place of another is looked for

_Strips = dict[Value, Strip]


def is_a_row(heap: Heap, value: Value) -> bool:
    thing = heap.get(value)
    return thing is not None and thing.shape.form in (LIST, TUPLE)


def rows_in(scope: Scope) -> RowStage:
    strips: _Strips = {}

    def add(value: Value, name: Name, offset: int | None = 0) -> None:
        if value not in strips and (type(value) is str or scope.thing(value)):
            strips[value] = _strip(scope, value, name, strips)
            strips[value].offset = offset
            strips[value].owner = name.depth

    calls = scope.owners[:1] + scope.owners[1:][-_MOST_CALLS:]
    subscripted = {path for call in calls for path in call.uses.subscripted}
    for name, value in scope.mentioned_globals.items():
        if _is_shown(scope, name, value, subscripted):
            add(value, Name(name, 0))
    given: dict[str, Value] = {}  # the latest rows that calls were given, by parameter
    source = next(iter(strips), None)  # from which others may be cut: the latest call's first row
    for call in calls:
        rows = [
            (name, value)
            for name, value in scope.named_values(call)
            if _is_shown(scope, name, value, call.uses.subscripted)
        ]
        own = {name: value for name, value in rows if name in call.function.parameters}
        for name, value in own.items():
            outer = given.get(name, source)
            if value not in strips:
                offset = _offset(scope, strips, outer, value, in_order=name in given)
                add(value, Name(name, call.depth), offset)
        given |= own
        if not call.is_a_helper:
            source = next(iter(own.values()), source)
        for name, value in rows:
            if value not in strips:
                add(value, Name(name, call.depth), _offset(scope, strips, source, value))
    _point_at(scope, strips)
    _add_the_result(scope, strips, source)
    return RowStage(list(strips.values()), strips.keys())


def _is_shown(scope: Scope, name: str, value: Value, subscripted: set[str]) -> bool:
    return is_a_row(scope.heap, value) or (type(value) is str and name in subscripted)


def _add_the_result(scope: Scope, strips: _Strips, source: Value) -> None:
    result = scope.result
    has_strings = any(type(value) is str for value in strips)
    if not is_a_row(scope.heap, result) and not (type(result) is str and has_strings):
        return
    if result not in strips or type(result) is str:
        name = Name("returns", scope.calls[-1].depth)
        strip = strips[name] = _strip(scope, result, name, strips)
        strip.names = [name]
        strip.offset = _offset(scope, strips, source, result)
    else:
        strip = strips[result]
    strip.is_a_result = True


def _items(scope: Scope, value: Value, tick: int) -> Sequence[Value]:
    thing = scope.heap.get(value)
    return thing.items(tick) if thing else str(value)


def _offset(
    scope: Scope, strips: _Strips, outer: Value, inner: Value, in_order: bool = False
) -> int | None:
    """Where a row stands: under the only cells of the outer one that held its items, if any."""
    if outer not in strips:
        return 0
    thing = scope.heap.get(inner)
    born = thing.born if thing else scope.tick
    whole = _items(scope, outer, born)
    offset = strips[outer].offset
    if offset is None or len(whole) > _LONGEST_CUT:
        return None
    starts = _starts(tuple(whole), tuple(_items(scope, inner, born)[: len(whole) + 1]), in_order)
    return offset + starts[0] if len(starts) == 1 else None


@lru_cache(maxsize=256)
def _starts(whole: tuple[Value, ...], part: tuple[Value, ...], in_order: bool) -> list[int]:
    """A part that has been through a call, such as a sorted half, may be in another order."""
    form = tuple if in_order else Counter
    wanted = form(part)
    starts = range(len(whole) - len(part) + 1 if part else 0)
    return [start for start in starts if form(whole[start : start + len(part)]) == wanted]


def _strip(scope: Scope, value: Value, name: Name, others: _Strips) -> Strip:
    thing = scope.heap.get(value)
    before = _items(scope, value, scope.since)
    items = _items(scope, value, scope.tick)

    def cell(index: int) -> Item:
        if index >= len(items):
            return Item("…")  # beyond what is recorded
        item = items[index]
        changed = differs_at(index, before, items)
        if type(item) is tuple and item in others and item != value:
            return Item(f"▶{others[item].names[0].text}", changed)
        text = brief(scope.heap, item, scope.tick, _CELL_ROOM) if thing else item
        return Item(printable(text), changed)

    length = thing.length(scope.tick) if thing else len(items)
    brackets = "''" if not thing else "()" if thing.shape.form == TUPLE else "[]"
    strip = Strip(scope.names_of(value, name), length, cell, brackets)
    strip.holds_rows = any(is_a_row(scope.heap, item) for item in items[:1])
    if thing and (version := thing.version(scope.tick)):
        strip.focus = thing.changes[version - 1].start
    return strip


def _point_at(scope: Scope, strips: _Strips) -> None:
    for call in scope.owners[-_MOST_HELD:]:
        for value in dict.fromkeys(scope.value_at(call, path) for path in call.pointers):
            if value in strips:
                strips[value].is_indexed = True
                pointers = [pair for pair in scope.pointers(call, value) if not pair[0].axis]
                if call.depth and pointers:
                    _mark(scope, call, pointers, strips[value])


def _mark(scope: Scope, call: OpenCall, pointers: Pointers, strip: Strip) -> None:
    direct = [pointer for index, pointer in pointers if index.is_direct]
    if direct:
        strip.held[direct[0].place(strip.length)] = call.depth
    ends = [
        name for name in call.function.parameters if any(i.variable == name for i, _ in pointers)
    ]
    began = _first_values(scope, call, ends) if len(ends) == 2 else []
    if began in ([0, strip.length - 1], [0, strip.length]):  # so they are the ends of a stretch
        low, high = (call.variables[name] for name in ends)
        strip.active = range(low, high + 1 if began[1] < strip.length else high)
        strip.active_depth = call.depth
    if call is scope.calls[-1]:
        strip.pointers = [each for _, each in pointers if each.value <= strip.length]
        strip.focus = (direct or [pointers[0][1]])[0].place(strip.length)


def _first_values(scope: Scope, call: OpenCall, names: list[str]) -> list[Value]:
    """Of these parameters in the first call of all, or what it put in place of a None."""
    first = next(each for each in scope.calls if each.function_number == call.function_number)
    given = dict(zip(first.function.parameters, first.given, strict=True))
    assigned = scope.recording.assignments.get(first.entry, {})
    histories = (
        [given[name], *(value for _, value in assigned.get(name, [])[:2])] for name in names
    )
    return [next((value for value in each if value is not None), None) for each in histories]
