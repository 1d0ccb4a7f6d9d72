"""Which calls belong to a recursion, and what tells each call from its fellows."""

from bisect import bisect_right
from collections import Counter
from itertools import groupby

from hanoi_tui.programs.tracing.child.protocol import FIELDS, LIST, NAMED_TUPLE, PROGRAM, Value
from hanoi_tui.programs.tracing.heap import Heap, HeapObject, is_object
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.values import shown, tersely
from hanoi_tui.puzzle.wording import shortened

_TELLING_ENTRIES = 20_000  # that are searched for arguments which change
_KEYS = "key", "value", "val", "data", "name", "label", "item"  # the likeliest to identify a node
_SHORT_TEXT = 3  # characters
_KEY_ROOM = 12  # characters


class Recursions:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        entries = recording.entries
        callers = (entries.functions[max(caller, PROGRAM)] for caller in entries.callers)
        calls: dict[int, set[int]] = {}
        for caller, callee in set(zip(callers, entries.functions, strict=True)) - {(0, 0)}:
            calls.setdefault(caller, set()).add(callee)
        self.reach = {function: _reachable(calls, function) for function in calls}
        cyclic = {function for function in calls if function in self.reach[function]}
        names = {recording.functions[function].name for function in cyclic}
        below = {callee for function in cyclic for callee in calls[function]}
        # A leaf's own method of the same name is the base case.
        cyclic |= {function for function in below if recording.functions[function].name in names}
        self._cyclic = cyclic
        self.recursive = cyclic or set(range(1, len(recording.functions)))
        leading = {function for function in calls if self.reach[function] & self.recursive}
        leading |= self.recursive | {PROGRAM}
        self.roots = self._find_the_roots()
        counts = Counter(entries.functions[1:_TELLING_ENTRIES])
        self._called_again = {function for function, count in counts.items() if count > 1}
        self.varying = self._find_what_varies()
        self.in_the_tree = bytes(map(leading.__contains__, entries.functions))

    def _find_the_roots(self) -> list[int]:
        """The outermost recursive calls."""
        entries = self._recording.entries
        roots = []
        entry = 1
        while entry < len(entries.starts) and entries.starts[entry] < self._recording.ticks:
            if entries.functions[entry] in self.recursive:
                roots.append(entry)
                entry = bisect_right(entries.starts, entries.ends[entry]) - 1
            entry += 1
        return roots

    def _find_what_varies(self) -> dict[int, set[int]]:
        """For each function, the places of the arguments that differ between its calls.

        If they are always the same objects, it is the plain lists whose contents differ.
        """
        entries = self._recording.entries
        heap = self._recording.heap
        replaced: dict[int, set[int]] = {}
        changed: dict[int, set[int]] = {}
        shared: set[Value] = set()
        first_calls: dict[int, int] = {}
        for entry in range(1, min(len(entries.starts), _TELLING_ENTRIES)):
            function = entries.functions[entry]
            start = entries.starts[entry]
            first = first_calls.setdefault(function, entry)
            if function in self.reach.get(function, ()) and entries.ends[first] < start:
                first = first_calls[function] = entry  # of another recursion
            pairs = zip(entries.arguments[first], entries.arguments[entry], strict=True)
            for place, (old, new) in enumerate(pairs):
                thing = heap.get(new)
                if thing and old is None and entries.callers[entry] == first:
                    shared.add(new)  # as with `memo=None`, the first call has made it for all
                if old != new and new not in shared:
                    replaced.setdefault(function, set()).add(place)
                elif thing and _is_a_changed_row(thing, entries.starts[first], start):
                    changed.setdefault(function, set()).add(place)
        return changed | replaced

    def left_out(self, entry: int) -> set[int]:
        """The places of the arguments that are the same in all its fellows.

        Short ones stay, unless they stand next to a long one, and so do a helper's.
        """
        call = self._recording.calls[entry]
        function = call.function_number
        arguments = call.given
        varying = self.varying.get(function)
        if function not in self._called_again:
            return set()
        steady = [place not in (varying or ()) for place in range(len(arguments))]
        places: set[int] = set()
        for is_steady, neighbours in groupby(range(len(arguments)), steady.__getitem__):
            run = list(neighbours)
            long = [place for place in run if is_steady and _is_long(arguments[place])]
            places.update(run if long and function in self._cyclic else long)
        return places

    def root_at(self, tick: int) -> int | None:
        """The latest to have begun, or else the first."""
        index = bisect_right(self.roots, tick, key=self._recording.start_of)
        return self.roots[max(0, index - 1)] if self.roots else None


def _is_long(value: Value) -> bool:
    return is_object(value) or (type(value) is str and len(value) > _SHORT_TEXT)


def _is_a_changed_row(thing: HeapObject, earlier: int, later: int) -> bool:
    is_changed = thing.shape.form == LIST and thing.changes_between(earlier, later)
    return is_changed and not any(map(is_object, thing.items(later)[:1]))


def _reachable(calls: dict[int, set[int]], start: int) -> set[int]:
    found: set[int] = set()
    pending = [start]
    while pending:
        new = calls.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


def key_of(heap: Heap, value: Value, tick: int) -> str:
    """The plain field by which an object is best known, as text; or nothing."""
    thing = heap.get(value)
    fields = thing.pairs(tick) if thing else []
    plain = {name: item for name, item in fields if not is_object(item) and item is not None}
    name = next((key for key in _KEYS if key in plain), next(iter(plain), None))
    if name is None:
        return ""
    key = plain[name]
    return shortened(key, _KEY_ROOM) if type(key) is str else shown(heap, key, tick)


def brief(heap: Heap, value: Value, tick: int, room: int, is_terse: bool = False) -> str:
    """An object that holds others, or has many fields, is its class and its key: `Node 12`.

    Tersely, that is `<12>`.
    """
    write = tersely if is_terse else shown
    thing = heap.get(value)
    if not thing or thing.shape.form not in (FIELDS, NAMED_TUPLE):
        return write(heap, value, tick, room)
    fields = thing.items(tick)[1::2]
    is_flat = fields and None not in fields and not any(map(is_object, fields))
    if is_flat and len(text := write(heap, value, tick, room)) <= room:
        return text
    key = key_of(heap, value, tick)
    return f"<{key}>" if is_terse and key else f"{thing.shape.name} {key}".rstrip()
