"""The program's objects: each is recorded when first seen, and then by what changes in it."""

import sys
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Container
from itertools import compress, count, islice, pairwise
from operator import is_not
from typing import Any

from .callees import ADDS, AT_THE_END, AT_THE_START, PUSHES, STORES
from .log import Log
from .object_reading import ATOMS, ObjectReader, is_a_plain_key, maxlen_of, name_of, reader_for
from .protocol import CHANGE, DEFINITION, FEW, ITEMS, NEW, REREADING, TEXT, Value

NO_KEY = object()
_SPARE_LOOKS = 30_000  # about a tenth of a second in all
_SEQUENCES = list, deque, bytearray, array
Place = tuple[int, int]  # the entry and the line that a change is put down to


class Followed:
    """An object, and the items that it had when we last looked, or the first of them."""

    __slots__ = "items", "length", "positions", "reader", "reread", "thing", "value"

    def __init__(self, thing: Any, reader: ObjectReader, number: int) -> None:
        self.thing = thing  # kept alive, so that no other object gets its identity
        self.reader = reader
        self.value = (number,)
        self.items: list[Any] = []
        self.length = 0
        self.positions: dict[object, int] = {}  # of a dict's first keys among the items
        self.reread = 0  # items

    def growth(self) -> int:
        return int(self.reader.base.__len__(self.thing)) - self.length

    def holds_its_items(self) -> bool:
        """Any others are made as they are read, and would seem to have changed."""
        form = self.reader.shape(self.thing).form
        return form not in (TEXT, DEFINITION) and self.reader.base is not array

    def read(self) -> tuple[list[Any], int]:
        items = self.reader.items(self.thing)
        return items, self.reader.length(self.thing) if self.reader.length else 0


class Objects:
    def __init__(self, log: Log, files: Container[str], watch_reads: Callable[[], None]) -> None:
        """`watch_reads` is called on meeting a type that can be changed by reading it."""
        self._watch_reads = watch_reads
        self._log = log
        self._files = files
        self._numbers = count()
        self.followed: dict[int, Followed] = {}  # by identity
        self._readers: dict[int, tuple[type, ObjectReader | None, Value]] = {}
        self._unread: list[Followed] = []
        self._kept_last_time = 0
        self._spare_looks = _SPARE_LOOKS

    def value_of(self, thing: object) -> Value:
        if id(type(thing)) in ATOMS:
            return thing
        if followed := self.followed.get(id(thing)):
            return followed.value
        with self._log.lock:
            value = self._meet(thing)
            self._record_the_new()
        return value

    def _meet(self, thing: object) -> Value:
        kind = type(thing)
        if id(kind) in ATOMS:
            return thing
        if followed := self.followed.get(id(thing)):
            return followed.value
        if id(kind) not in self._readers:
            self._readers[id(kind)] = kind, reader_for(kind, self._files), (name_of(kind),)
            if issubclass(kind, defaultdict):
                self._watch_reads()
        _, reader, unknown = self._readers[id(kind)]
        if reader is None:
            return unknown
        followed = self.followed[id(thing)] = Followed(thing, reader, next(self._numbers))
        self._unread.append(followed)
        return followed.value

    def _values_of(self, items: list[Any]) -> list[Value]:
        if ATOMS.issuperset(map(id, map(type, items))):
            return items[:]
        return list(map(self._meet, items))

    def _record_the_new(self) -> None:
        """Record the objects that have just been met.

        This is a loop, since a chain of objects may be longer than any recursion could follow.
        """
        while self._unread:
            new = self._unread.pop()
            new.items, new.length = new.read()
            shape = tuple(new.reader.shape(new.thing))
            values = self._values_of(new.items)
            self._log.records.append((NEW, 0, 0, new.value[0], shape, values, new.length))
            self._log.weigh(len(values))

    def look(self, followed: Followed, place: Place) -> None:
        """Record the stretch from the first item that differs to the last."""
        old = followed.items
        if followed.length > FEW:
            followed.reread += len(old)
        length = followed.reader.length(followed.thing) if followed.reread > REREADING else 0  # type: ignore[misc]
        new, length = ([], length) if length > FEW else followed.read()
        shared = min(len(old), len(new))
        start = next(compress(count(), map(is_not, old, new)), shared)
        if start == len(old) == len(new) and length == followed.length:
            return
        followed.positions.clear()
        from_the_end = next(compress(count(), map(is_not, reversed(old), reversed(new))), shared)
        same_tail = min(from_the_end, shared - start)
        fresh = new[start : len(new) - same_tail]
        self._change(followed, place, start, len(old) - same_tail, fresh, length)

    def look_at_the_short_ones(self, place: Place) -> bool:
        """Only so often in a run, to keep its cost linear. Say whether it has looked."""
        self._spare_looks -= len(self.followed) + 1
        if self._spare_looks < 0:
            return False
        with self._log.lock:
            for followed in list(self.followed.values()):
                if followed.length <= FEW and followed.holds_its_items():
                    self.look(followed, place)
        return True

    def look_after(self, followed: Followed, place: Place, effect: int, keys: list[Any]) -> None:
        """Look only where that effect reaches. It has had one turn for each of the keys, or less.

        A short container is read whole, which keeps a set in Python's order.
        """
        base = followed.reader.base
        if effect == STORES and base in _SEQUENCES and all(type(key) is int for key in keys):
            self._look_at_indexes(followed, place, keys)
        elif effect == AT_THE_END and base in _SEQUENCES and not _may_overflow(followed):
            self._look_at_the_end(followed, place, len(keys))
        elif effect == ADDS and base in (dict, set) and followed.growth() == 0:
            return
        elif effect in (ADDS, STORES) and base is dict:
            self._look_at_new_keys(followed, place)
            if effect == STORES:
                self._look_at_old_keys(followed, place, _given(keys))
        elif followed.length <= FEW:
            self.look(followed, place)
        elif (
            effect == ADDS
            and base is set
            and followed.growth() == 1
            and len(added := _given(keys)) == 1
        ):
            self._extend(followed, place, added, followed.length + 1)
        elif effect == PUSHES and base is list:
            self._look_up_the_heap(followed, place)
        elif effect == AT_THE_START and len(keys) == 1 and not _may_overflow(followed):
            self._look_at_the_start(followed, place)
        else:
            self.look(followed, place)

    def look_at_a_part(self, followed: Followed, place: Place, key: Any) -> None:
        """Look at what an object holds under a key or a field's name, which += may have changed."""
        base = followed.reader.base
        parts = followed.items
        if base is dict and is_a_plain_key(key):
            parts = [dict.get(followed.thing, key)]
        elif base is list and type(key) is int:
            parts = list.__getitem__(followed.thing, slice(key, key + 1 or None))
        elif base is None and type(key) is str:
            parts = [part for name, part in pairwise(parts) if name is key] or parts
        for part in parts:
            self.look_at_augmented(part, place)

    def look_at_augmented(self, thing: object, place: Place) -> None:
        if followed := self.followed.get(id(thing)):
            self.look_after(followed, place, AT_THE_END, [None])

    def _look_at_the_end(self, followed: Followed, place: Place, changes: int) -> None:
        """So many appends and pops cannot have reached any further back."""
        base = followed.reader.base
        old = followed.items
        length = base.__len__(followed.thing)
        start = max(0, min(length, followed.length) - changes + 1)
        if start > len(old):
            start, fresh = len(old), []
        elif base is deque:
            fresh = list(islice(deque.__reversed__(followed.thing), length - start))[::-1]
            del fresh[ITEMS - start :]
        else:
            fresh = list(base.__getitem__(followed.thing, slice(start, ITEMS)))
        if length != followed.length or any(map(is_not, old[start:], fresh)):
            self._change(followed, place, start, len(old), fresh, length)

    def _look_at_the_start(self, followed: Followed, place: Place) -> None:
        growth = followed.growth()
        length = followed.length + growth
        if growth < 0:
            self._change(followed, place, 0, min(-growth, len(followed.items)), [], length)
        elif growth > 0:
            self._change(
                followed, place, 0, 0, list(islice(deque.__iter__(followed.thing), growth)), length
            )
            if len(followed.items) > ITEMS:
                self._change(followed, place, ITEMS, len(followed.items), [], length)

    def _look_up_the_heap(self, followed: Followed, place: Place) -> None:
        """A push moves only the items between the new last one and the root."""
        first_new = followed.length
        self._look_at_the_end(followed, place, 1)
        for index in range(first_new, followed.length):
            parents = [((index + 1) >> up) - 1 for up in range(1, (index + 1).bit_length())]
            self._look_at_indexes(followed, place, parents)

    def _look_at_indexes(self, followed: Followed, place: Place, indexes: list[int]) -> None:
        if followed.growth():
            self.look(followed, place)
            return
        item_at = followed.reader.base.__getitem__
        items = followed.items
        for key in indexes:
            index = key + followed.length if key < 0 else key
            if (
                0 <= index < len(items)
                and (item := item_at(followed.thing, index)) is not items[index]
            ):
                self._change(followed, place, index, index + 1, [item], followed.length)

    def _look_at_new_keys(self, followed: Followed, place: Place) -> None:
        growth = followed.growth()
        if growth < 0:
            self.look(followed, place)
        elif growth:
            newest = list(islice(reversed(dict.items(followed.thing)), growth))
            items = [part for pair in reversed(newest) for part in pair]
            self._extend(followed, place, items, followed.length + growth)

    def _look_at_old_keys(self, followed: Followed, place: Place, keys: list[Any]) -> None:
        positions = followed.positions
        items = followed.items
        for index in range(2 * len(positions), len(items), 2):
            if not is_a_plain_key(items[index]):
                break
            positions[items[index]] = index + 1
        if 2 * len(positions) < len(items) or not all(map(is_a_plain_key, keys)):
            self.look(followed, place)
            return
        for key in keys:
            if index := positions.get(key, 0):
                item = dict.get(followed.thing, key)
                if item is not items[index]:
                    self._change(followed, place, index, index + 1, [item], followed.length)

    def _extend(self, followed: Followed, place: Place, items: list[Any], length: int) -> None:
        """Add to a set's or a dict's items, unless some are already left out."""
        end = len(followed.items)
        is_whole = end == followed.length * (2 if followed.reader.base is dict else 1)
        self._change(
            followed, place, end, end, items if is_whole and length <= ITEMS else [], length
        )

    def _change(
        self, followed: Followed, place: Place, start: int, stop: int, items: list[Any], length: int
    ) -> None:
        followed.items[start:stop] = items
        followed.length = length
        values = tuple(map(self._meet, items))  # smaller than a list, and there may be millions
        if self._unread:
            self._record_the_new()
        self._log.records.append((CHANGE, *place, followed.value[0], start, stop, values, length))
        self._log.weigh(len(values))

    def release(self, at_once: bool) -> None:
        """Let go of what only we keep alive. Unless it is urgent, wait until that is worthwhile."""
        if not at_once and len(self.followed) < 2 * self._kept_last_time:
            return
        only_ours = _references(Followed(object(), None, 0))  # type: ignore[arg-type]
        with self._log.lock:
            while True:
                before = len(self.followed)
                for identity in list(self.followed):
                    if _references(self.followed[identity]) == only_ours:
                        del self.followed[identity]
                if not at_once or len(self.followed) == before:
                    break
        self._kept_last_time = len(self.followed)


def _given(keys: list[Any]) -> list[Any]:
    return [key for key in keys if key is not NO_KEY]


def _may_overflow(followed: Followed) -> bool:
    """Whether it is a deque that drops items at one end as it gets them at the other."""
    return followed.reader.base is deque and maxlen_of(followed.thing) is not None


def _references(followed: Followed) -> int:
    return sys.getrefcount(followed.thing)
