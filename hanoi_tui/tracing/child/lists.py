"""Finding a program's short lists, and noticing when they change."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from .values import fields_of, in_words, is_atom, items_of

_MOST_LISTS = 40
_LONGEST = 64  # of a longer list, only what is appended is noticed


class Lists:
    def __init__(self) -> None:
        self.names: list[str] = []
        self._lists: list[Any] = []
        self._seen: list[list[int]] = []  # the identities of their items
        self._kept: dict[int, object] = {}  # alive, so that no identity is used again
        self._names: dict[int, str] = {}

    def search(self, value: object, name: str = "", depth: int = 4) -> None:
        inside: Iterable[tuple[object, object]]
        if (items := items_of(value)) is not None:
            first = list(islice(items, _LONGEST + 1))
            flat = not any(issubclass(type(item), list | deque) for item in first)
            fits = len(self._lists) < _MOST_LISTS and len(first) <= _LONGEST
            if flat and fits and id(value) not in self._names and type(value) is not tuple:
                self._names[id(value)] = name
                self.names.append(name)
                self._lists.append(value)
                self._seen.append([])
            inside = ((f"{name}[{index}]", item) for index, item in enumerate(first[:4]))
        else:
            fields = fields_of(value)
            lists = [item for item in fields.values() if issubclass(type(item), list | deque)]
            inside = fields.items()
            if len(lists) == 1 and type(value) is not dict and name != "self":
                name = in_words(fields.get("name", name))  # an object around one list names it
                inside = [(name, lists[0])]
                self._names.setdefault(id(value), name)
                self._kept[id(value)] = value
        for key, item in inside if depth else ():
            if not is_atom(item) and not (label := in_words(key)).startswith("__"):
                self.search(item, label, depth - 1)

    def name_of(self, value: object) -> str:
        """A list goes by its name, which stays the same while its contents change."""
        return self._names.get(id(value)) or in_words(value)

    def changes(self) -> Iterator[tuple[int, tuple[int | str, ...], list[object]]]:
        """Each list that has changed: its number, its contents if short, and what was appended."""
        for number, watched in enumerate(self._lists):
            seen = self._seen[number]
            kind: Any = list if issubclass(type(watched), list) else deque
            if len(seen) > _LONGEST and (grown := kind.__len__(watched) - len(seen)) >= 0:
                seen += [0] * grown
                if grown:
                    yield number, (), list(islice(kind.__reversed__(watched), grown))[::-1]
            elif (now := list(map(id, kind.__iter__(watched)))) != seen:
                self._seen[number], items = now, list(kind.__iter__(watched))
                self._kept.update(zip(now, items, strict=True))
                contents = tuple(i if type(i) is int or type(i) is str else id(i) for i in items)
                yield number, contents, items[len(seen) :] if now[: len(seen)] == seen else []
