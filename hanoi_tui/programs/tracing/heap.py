"""The program's objects, as they were at any tick."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple, TypeGuard

from hanoi_tui.programs.tracing.child.protocol import DICT, FIELDS, NAMED_TUPLE, Shape, Value

# Seeking starts from a copy. A longer object is copied more rarely, so that the work stays linear.
_LEAST_CHANGES_BETWEEN_COPIES = 128
_ITEMS_COPIED_PER_CHANGE = 4
_VERSION = itemgetter(0)
_MOST_SEARCHED = 500  # objects
_PAIRED = DICT, FIELDS, NAMED_TUPLE


class Change(NamedTuple):
    start: int
    stop: int
    items: Sequence[Value]  # in place of that slice
    length: int


class HeapObject:
    """One object: its items when it was first seen, and every change since."""

    __slots__ = "_copies", "_latest", "born", "changes", "first_length", "shape", "ticks"

    def __init__(self, shape: Shape, born: int, items: list[Value], length: int) -> None:
        self.shape = shape
        self.born = born
        self.first_length = length
        self.ticks: list[int] = []  # of its changes
        self.changes: list[Change] = []
        self._latest = 0, items  # the version that was last asked for, and its items
        self._copies = [self._latest]

    def add(self, tick: int, change: Change) -> None:
        self.ticks.append(tick)
        self.changes.append(change)
        version = len(self.changes)
        since, items = self._copies[-1]
        if (
            version - since
            >= _LEAST_CHANGES_BETWEEN_COPIES + len(items) // _ITEMS_COPIED_PER_CHANGE
        ):
            self._copies.append((version, self._replayed(since, items, version)))

    def version(self, tick: int) -> int:
        """How many changes the object has had by a tick."""
        return bisect_right(self.ticks, tick)

    def changes_between(self, earlier: int, later: int) -> bool:
        return self.version(earlier) != self.version(later)

    def items(self, tick: int) -> Sequence[Value]:
        version = bisect_right(self.ticks, tick)
        latest = self._latest
        if version != latest[0]:
            start = self._copies[bisect_right(self._copies, version, key=_VERSION) - 1]
            start = latest if start[0] < latest[0] < version else start
            latest = self._latest = version, self._replayed(*start, version)
        return latest[1]

    def _replayed(self, since: int, earlier: list[Value], version: int) -> list[Value]:
        items = earlier[:]
        for start, stop, fresh, _ in self.changes[since:version]:
            items[start:stop] = fresh
        return items

    def pairs(self, tick: int) -> list[tuple[Value, Value]]:
        """Its keys or the names of its fields, each with its value."""
        items = self.items(tick) if self.shape.form in _PAIRED else ()
        return list(zip(items[::2], items[1::2], strict=True))

    def length(self, tick: int) -> int:
        """The length of a list, a set or a dict at a tick, even if not all items were recorded."""
        version = self.version(tick)
        return self.changes[version - 1].length if version else self.first_length

    def is_whole(self, tick: int) -> bool:
        """Whether all the items that it has at a tick were recorded."""
        items_each = 2 if self.shape.form == DICT else 1
        return len(self.items(tick)) >= items_each * self.length(tick)


class Heap:
    def __init__(self) -> None:
        self.things: dict[int, HeapObject] = {}  # by number
        self.change_ticks: list[int] = []  # of them all

    def get(self, value: Value) -> HeapObject | None:
        return self.things.get(value[0]) if type(value) is tuple else None

    def changes_within(self, value: Value, earlier: int, later: int) -> bool:
        """Whether an object, or anything that it holds, may have changed between two ticks."""
        if bisect_right(self.change_ticks, earlier) == bisect_right(self.change_ticks, later):
            return False
        pending = [value]
        seen = set()
        for each in pending:
            if (thing := self.get(each)) and thing not in seen:
                if thing.changes_between(earlier, later) or len(pending) > _MOST_SEARCHED:
                    return True
                seen.add(thing)
                pending += filter(is_object, thing.items(earlier))
        return False

    def with_its_parts(self, value: Value, tick: int) -> list[HeapObject]:
        """An object, and those that it holds directly."""
        if not (thing := self.get(value)):
            return []
        return [thing, *filter(None, map(self.get, thing.items(tick)))]


def is_object(value: Value) -> TypeGuard[tuple[int | str]]:
    return type(value) is tuple
