"""The program's objects: each is recorded when first seen, and then by what changes in it."""

import sys
from collections.abc import Container, Sequence
from itertools import compress, count, islice
from operator import is_not
from typing import Any

from .log import Log
from .object_reading import ObjectReader, name_of, reader_for
from .protocol import CHANGE, ITEMS, NEW, Value

# By identity, because even hashing a type can run the program's code.
ATOMS = {id(kind) for kind in (int, str, float, bool, type(None), bytes, complex)}
Place = tuple[int, int]  # the entry and the line that a change is put down to


class Followed:
    """An object, and the items that it had when we last looked."""

    __slots__ = "items", "length", "reader", "thing", "value"

    def __init__(self, thing: Any, reader: ObjectReader, number: int) -> None:
        self.thing = thing  # kept alive, so that no other object gets its identity
        self.reader = reader
        self.value = (number,)
        self.items: list[Any] = []
        self.length = 0

    def read(self) -> tuple[list[Any], int]:
        items = self.reader.items(self.thing)
        return items, self.reader.length(self.thing) if self.reader.length else 0


class Objects:
    def __init__(self, log: Log, files: Container[str]) -> None:
        self._log = log
        self._files = files
        self._numbers = count()
        self.followed: dict[int, Followed] = {}  # by identity
        self._readers: dict[int, tuple[type, ObjectReader | None, Value]] = {}
        self._unread: list[Followed] = []
        self._kept_last_time = 0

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
        new, length = followed.read()
        shared = min(len(old), len(new))
        start = next(compress(count(), map(is_not, old, new)), shared)
        if start == len(old) == len(new) and length == followed.length:
            return
        from_the_end = next(compress(count(), map(is_not, reversed(old), reversed(new))), shared)
        same_tail = min(from_the_end, shared - start)
        fresh = new[start : len(new) - same_tail]
        self._change(followed, place, start, len(old) - same_tail, fresh, length)

    def look_inside(self, followed: Followed, place: Place) -> None:
        """Look for changes in an object, and in the objects that it holds."""
        self.look(followed, place)
        for inner in filter(None, map(self.followed.get, map(id, followed.items))):
            self.look(inner, place)

    def look_at_the_end(self, followed: Followed, place: Place, changes: int) -> None:
        """Look for changes at the end of a list.

        So many appends and pops cannot have reached any further back.
        """
        if followed.reader.base is not list:
            self.look(followed, place)
            return
        old = followed.items
        length = list.__len__(followed.thing)
        start = min(max(0, min(length, followed.length) - changes + 1), ITEMS)
        fresh = list.__getitem__(followed.thing, slice(start, ITEMS))
        if length != followed.length or any(map(is_not, old[start:], fresh)):
            self._change(followed, place, start, len(old), fresh, length)

    def look_at_keys(self, followed: Followed, place: Place, keys: Sequence[Any]) -> None:
        """Look for changes after items were stored under some of these keys."""
        base = followed.reader.base
        thing = followed.thing
        if base is dict and len(keys) == 1 and followed.length + 1 == dict.__len__(thing) <= ITEMS:
            [newest] = islice(reversed(dict.items(thing)), 1)
            end = len(followed.items)
            self._change(followed, place, end, end, list(newest), followed.length + 1)
        elif (
            base in (dict, None)
            or base.__len__(thing) != followed.length
            or any(type(key) is not int for key in keys)
        ):
            self.look(followed, place)
        else:
            for key in keys:
                index = key + followed.length if key < 0 else key
                if 0 <= index < len(followed.items):
                    item = base.__getitem__(thing, index)
                    if item is not followed.items[index]:
                        self._change(followed, place, index, index + 1, [item], followed.length)

    def _change(
        self, followed: Followed, place: Place, start: int, stop: int, items: list[Any], length: int
    ) -> None:
        followed.items[start:stop] = items
        followed.length = length
        values = tuple(self._values_of(items))  # smaller than a list, and there may be millions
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


def _references(followed: Followed) -> int:
    return sys.getrefcount(followed.thing)
