"""Looking at a program's values and lists without running any of its methods."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from types import FunctionType, GetSetDescriptorType, ModuleType
from typing import Any

from .protocol import Values

_MOST_LISTS = 40
_LONGEST = 64  # a longer list is a log, not a peg
_ATOMS = {id(kind) for kind in (str, int, float, bool, type(None))}


def is_atom(value: object) -> bool:
    return id(type(value)) in _ATOMS


def items_of(value: Any) -> Iterable[Any] | None:
    for kind in list, tuple, deque:
        if issubclass(type(value), kind):
            items: Iterable[Any] = kind.__iter__(value)
            return items
    return None


def _fields(value: Any) -> dict[Any, Any]:
    kind = type(value)
    if issubclass(kind, dict):
        return dict(islice(dict.items(value), 200))
    if not issubclass(kind, type | ModuleType | FunctionType):
        for base in type.__getattribute__(kind, "__mro__"):
            slot = type.__getattribute__(base, "__dict__").get("__dict__")
            if type(slot) is GetSetDescriptorType:
                return dict(slot.__get__(value))
    return {}


def text_of(value: object, most: int = 8, depth: int = 3) -> str:
    """Much as Python would show it, but words have no quotes, and an object goes by its name."""
    if is_atom(value):
        with suppress(ValueError):  # Python refuses to print an int of thousands of digits
            return str(value)[: 10 * most]
    if (items := items_of(value)) is None:
        fields = _fields(value)
        if is_atom(name := fields.get("name", fields.get("_name_", ()))):
            return str(name)
        if not fields:
            return str(type.__getattribute__(type(value), "__name__"))
        items = fields.values()
    parts = [text_of(item, most, depth - 1) for item in islice(items, most + 1)] if depth else ["…"]
    parts[most:] = ["…"] * len(parts[most:])
    return ("({})" if issubclass(type(value), tuple) else "[{}]").format(", ".join(parts))


class Watch:
    """The program's short lists: three of them may be its pegs, and one its log of moves."""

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
            fields = _fields(value)
            lists = [item for item in fields.values() if issubclass(type(item), list | deque)]
            inside = fields.items()
            if len(lists) == 1 and type(value) is not dict:  # an object around one list
                inside = [(fields.get("name", name), lists[0])]
                self._names.setdefault(id(value), text_of(inside[0][0]))
                self._kept[id(value)] = value
        for key, item in inside if depth else ():
            if not is_atom(item) and not (label := text_of(key)).startswith("__"):
                self.search(item, label, depth - 1)

    def name_of(self, value: object) -> str:
        """A list goes by its name: its contents change, and the board shows them."""
        return self._names.get(id(value)) or text_of(value)

    def variables(self, names: dict[str, Any]) -> Values:
        return tuple(
            (name, text_of(value))
            for name, value in names.items()
            if name[:1].isalpha()
            and (is_atom(value) or type(value) is dict or items_of(value) is not None)
        )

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
                disks = tuple(i if type(i) is int or type(i) is str else id(i) for i in items)
                yield number, disks, items[len(seen) :] if now[: len(seen)] == seen else []
