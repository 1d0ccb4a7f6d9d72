"""Which calls a memo would save, and which ones a memo has saved.

A repeat has the function, arguments, calls and result of an earlier call, and no other effect.
Most calls can be told apart cheaply, so only those that look alike are compared in full.
"""

import ast
from bisect import bisect_right
from collections.abc import Hashable
from functools import partial

from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.tracing.child.protocol import (
    DEFINITION,
    DICT,
    FIELDS,
    LINE,
    LIST,
    NAMED_TUPLE,
    RETURN,
    SET_OF,
    TEXT,
    TUPLE,
    Value,
)
from hanoi_tui.programs.tracing.heap import Heap, HeapObject, is_object
from hanoi_tui.programs.tracing.recording import Recording

_BY_VALUE = LIST, TUPLE, NAMED_TUPLE, TEXT
_CONTAINERS = *_BY_VALUE, DICT, SET_OF
_PLAIN = {int, str, type(None)}  # none of their values equals one of another type
_DEEPEST = 6  # lists within lists that are compared item by item
_MOST_WORK = 1_000_000  # objects compared; after that, no more repeats are found
_ATOMS_PER_OBJECT = 5  # that cost as much to compare and to keep


def returned_on(syntax: Syntax, line: int) -> ast.expr | None:
    """What the `return` on a line gives, if it is the line's only statement."""
    match syntax.statements_at(line):
        case [ast.Return(value=value)]:
            return value
    return None


def repeats_and_memo_hits(recording: Recording, syntax: Syntax) -> tuple[bytearray, set[int]]:
    changing = _changing_older_objects(recording)
    return _repeats(recording, syntax, changing), _memo_hits(recording, syntax, changing)


def _memo_hits(recording: Recording, syntax: Syntax, changing: set[int]) -> set[int]:
    """The entries that make no call, and return a look-up such as `memo[n]`.

    An earlier call must have had the same arguments and result, and have stored something.
    """
    entries = recording.entries
    heap = recording.heap
    lookups = set(filter(partial(_returns_a_lookup, syntax), set(recording.lines)))
    if not lookups:
        return set()
    contents = _Contents(heap)
    stored_by: dict[Hashable, int] = {}
    hits = set()

    def key(value: Value, tick: int) -> Hashable:
        thing = heap.get(value)  # what can change may hold the memo, so its items do not count
        is_fixed = thing and thing.shape.form not in (LIST, DICT, FIELDS)
        return contents.of(value, tick) if is_fixed else value

    for entry, end in enumerate(entries.ends):
        if end >= recording.ticks or recording.kinds[end] != RETURN:
            continue
        looks_up = recording.lines[end] in lookups and entry not in entries.children
        if looks_up or entry in changing:
            given = tuple([key(value, entries.starts[entry]) for value in entries.arguments[entry]])
            answer = entries.functions[entry], given, entries.results[entry]
            first = stored_by.get(answer)
            if looks_up and first and (first in entries.children or entry not in changing):
                if entries.ends[first] < end:
                    hits.add(entry)
            elif entry in changing:
                stored_by[answer] = entry
    return hits


def _returns_a_lookup(syntax: Syntax, line: int) -> bool:
    for statement in syntax.statements_at(line):
        match statement:
            case ast.Return(ast.Subscript() | ast.Call(ast.Attribute(attr="get"))):
                return True
    return False


def _repeats(recording: Recording, syntax: Syntax, changing: set[int]) -> bytearray:
    """For each entry, whether it repeats the work of an earlier call."""
    entries = recording.entries
    contents = _Contents(recording.heap)
    outlines, with_a_memo = _outlines(recording, changing)
    said = [each.tick for each in recording.output_pieces]
    repeats = bytearray(len(outlines))
    first_with: dict[int, int] = {}
    seen: dict[int, set[Hashable]] = {}

    def in_full(entry: int) -> Hashable:
        start = entries.starts[entry]
        end = entries.ends[entry]
        given = entries.arguments[entry]
        if borrowed := recording.function_of(entry).borrowed:  # they are as good as arguments
            history = recording.assignments.get(entry, {})
            given += tuple(history[name][0][1] for name in borrowed if name in history)
        return (
            tuple([contents.of(value, start + len(borrowed)) for value in given]),
            contents.of(entries.results[entry], end),
            recording.kinds.count(LINE, start, end),
        )

    def is_for_its_effect(entry: int) -> bool:
        """It prints or asks, or it has no answer to keep, as when it draws with a turtle."""
        end = entries.ends[entry]
        if bisect_right(said, entries.starts[entry]) < bisect_right(said, end):
            return True
        return entries.results[entry] is None and not returned_on(syntax, recording.lines[end])

    for entry, outline in enumerate(outlines):
        is_saved = entries.functions[entry] in with_a_memo and entry not in entries.children
        if not outline or is_saved or is_for_its_effect(entry):
            continue
        if (first := first_with.setdefault(outline, entry)) != entry:
            if outline not in seen:
                seen[outline] = {in_full(first)}
            work = in_full(entry)
            repeats[entry] = work in seen[outline]
            seen[outline].add(work)
    return repeats


def _outlines(recording: Recording, changing: set[int]) -> tuple[list[int], set[int]]:
    """A number for each entry that has returned, the same for those that look alike, and else 0.

    Also the functions that may have a memo already, which leaves nothing to save in a call that
    makes none. They store something, or make no calls where the same question once took some.
    """
    entries = recording.entries
    heap = recording.heap
    ticks = recording.ticks
    kinds = recording.kinds
    lines = recording.lines
    children = entries.children
    pauses = [function.pauses for function in recording.functions]
    outlines = [0] * len(entries.starts)
    numbers: dict[tuple[int, Hashable, int, tuple[int, ...]], int] = {}

    for entry in range(len(outlines) - 1, 0, -1):  # a call's own calls come after it
        end = entries.ends[entry]
        function = entries.functions[entry]
        if end < ticks and kinds[end] == RETURN and not pauses[function] and entry not in changing:
            calls = tuple([outlines[child] for child in children.get(entry, ())])
            given = entries.arguments[entry]
            if not _PLAIN.issuperset(map(type, given)):
                given = tuple(_at_a_glance(heap, value, entries.starts[entry]) for value in given)
            key = function, given, lines[end], calls
            outlines[entry] = numbers.setdefault(key, len(numbers) + 1)
    worked_out = {(function, given) for function, given, _, calls in numbers if calls}
    with_a_memo = {entries.functions[entry] for entry in changing}
    with_a_memo |= {f for f, given, _, calls in numbers if not calls and (f, given) in worked_out}
    return outlines, with_a_memo


def _changing_older_objects(recording: Recording) -> set[int]:
    """The entries that change an object which is older than they are.

    Such a call does more than its arguments and its result tell, as when it fills a board.
    """
    entries = recording.entries
    oldest: dict[int, int] = {}
    for thing in recording.heap.things.values():
        for entry in {recording.owners[tick] for tick in thing.ticks}:
            while entry > 0 and thing.born < oldest.get(entry, entries.starts[entry]):
                oldest[entry] = thing.born
                entry = entries.callers[entry]
    return set(oldest)


def _at_a_glance(heap: Heap, value: Value, tick: int) -> Hashable:
    thing = heap.get(value)
    if thing and thing.shape.form in _BY_VALUE:
        return thing.shape.name, thing.length(tick)
    return type(value).__name__, value


class _Contents:
    """A key for all that a value holds, which is the same only for equal values."""

    def __init__(self, heap: Heap) -> None:
        self._heap = heap
        self._numbers: dict[Hashable, int] = {}
        self._flat: dict[tuple[HeapObject, int], Hashable] = {}  # by version
        self._work = 0

    def of(self, value: Value, tick: int, depth: int = _DEEPEST) -> Hashable:
        if not is_object(value):
            return value  # type: ignore[no-any-return]
        self._work += 1
        if not (thing := self._heap.get(value)) or self._work > _MOST_WORK:
            return object()  # nothing is known of it
        if thing.shape.form == DEFINITION:
            return thing
        if thing.shape.form not in _CONTAINERS or not depth:
            return thing, bisect_right(self._heap.change_ticks, tick)  # while nothing has changed
        version = thing, thing.version(tick)
        if version in self._flat:
            return self._flat[version]
        items = tuple(thing.items(tick))
        self._work += len(items) // _ATOMS_PER_OBJECT
        if not thing.is_whole(tick):
            return object()
        is_flat = tuple not in map(type, items)
        if not is_flat:
            items = tuple([self.of(item, tick, depth - 1) for item in items])
        key = thing.shape, self._numbers.setdefault(items, len(self._numbers))
        if is_flat:
            self._flat[version] = key
        return key
