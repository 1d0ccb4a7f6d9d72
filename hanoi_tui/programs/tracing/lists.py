"""A recording's flat lists, each with the name that the program has for it."""

from collections.abc import Iterable
from heapq import merge
from itertools import islice
from operator import itemgetter

from hanoi_tui.programs.tracing.child.protocol import DICT, LIST, TUPLE, Value
from hanoi_tui.programs.tracing.heap import HeapObject, is_object
from hanoi_tui.programs.tracing.tick_table import TickTable
from hanoi_tui.programs.tracing.values import in_words

_MOST_LISTS = 40
_MOST_BINDINGS = 400  # that are searched, since a program sets its lists up early
_DEEPEST = 3  # objects within objects
_MOST_ROWS = 4  # of a list of lists
_MOST_FIELDS = 50


class Lists:
    def __init__(self, recording: TickTable) -> None:
        self._recording = recording
        self.names: dict[HeapObject, str] = {}  # of the lists, in the order in which they were met
        self._holders: dict[HeapObject, str] = {}  # objects that have one list, and go by its name
        for _, name, value in islice(self._bindings(), _MOST_BINDINGS):
            self._search(value, name, _DEEPEST)

    def name_of(self, value: Value) -> str:
        thing = self._recording.heap.get(value)
        if not thing:
            return ""
        return self.names.get(thing) or self._holders.get(thing, "")

    def _bindings(self) -> Iterable[tuple[int, str, Value]]:
        """Each object that a name is given, in order.

        `__init__` is skipped, since an object has better names once it is finished.
        """
        recording = self._recording
        entries = self._recording.entries
        assigned = sorted(
            (
                (tick, name, value)
                for entry, variables in islice(recording.assignments.items(), _MOST_BINDINGS)
                if recording.function_of(entry).name != "__init__"
                for name, history in variables.items()
                for tick, value in history[:_MOST_ROWS]
                if is_object(value)
            ),
            key=itemgetter(0),
        )
        given = (
            (entries.starts[entry], name, value)
            for entry, values in enumerate(entries.arguments[:_MOST_BINDINGS])
            if (function := recording.function_of(entry)).name != "__init__"
            for name, value in zip(function.parameters, values, strict=True)
            if is_object(value)
        )
        return merge(assigned, given, key=itemgetter(0))

    def _is_a_list(self, value: Value) -> bool:
        thing = self._recording.heap.get(value)
        return thing is not None and thing.shape.form == LIST

    def _search(self, value: Value, name: str, depth: int) -> None:
        heap = self._recording.heap
        end = self._recording.ticks
        if not (thing := heap.get(value)) or thing in self.names or depth < 0:
            return
        if thing.shape.form in (LIST, TUPLE):
            first = thing.items(thing.born)[:_MOST_FIELDS]
            is_flat = thing.shape.form == LIST and not any(map(self._is_a_list, first))
            if is_flat and len(self.names) < _MOST_LISTS:
                self.names[thing] = name
            rows = enumerate(thing.items(end)[:_MOST_ROWS])
            inside = [(f"{name}[{index}]", row) for index, row in rows]
        else:
            inside = [(in_words(heap, k, end), v) for k, v in thing.pairs(end)[:_MOST_FIELDS]]
            lists = [item for _, item in inside if self._is_a_list(item)]
            if len(lists) == 1 and thing.shape.form != DICT and name != "self":
                name = in_words(heap, dict(inside).get("name", name), end)
                inside = [(self._holders.setdefault(thing, name), lists[0])]
        for label, item in inside:
            self._search(item, label, depth - 1)
