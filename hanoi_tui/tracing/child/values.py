"""A program's values as text, without running any of its methods."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import FunctionType, GetSetDescriptorType, ModuleType
from typing import Any

_ATOMS = {id(kind) for kind in (str, int, float, bool, type(None), bytes, complex, range)}
_BRACKETS = {list: "[{}]", tuple: "({})", deque: "deque([{}])", set: "{{{}}}", frozenset: "{{{}}}"}
_MOST_ITEMS, _LONGEST = 10, 60


def is_atom(value: object) -> bool:
    return id(type(value)) in _ATOMS


def items_of(value: Any) -> Iterable[Any] | None:
    for kind in list, tuple, deque:
        if issubclass(type(value), kind):
            items: Iterable[Any] = kind.__iter__(value)
            return items
    return None


def fields_of(value: Any) -> dict[Any, Any]:
    kind = type(value)
    if issubclass(kind, dict):
        return dict(islice(dict.items(value), 200))
    if not issubclass(kind, type | ModuleType | FunctionType):
        for base in type.__getattribute__(kind, "__mro__"):
            slot = type.__getattribute__(base, "__dict__").get("__dict__")
            if type(slot) is GetSetDescriptorType:
                return dict(slot.__get__(value))
    return {}


def _type_name(value: object) -> str:
    return str(type.__getattribute__(type(value), "__name__"))


def shown(value: Any, depth: int = 3) -> str:
    """As Python shows it, shortened. An object is its type and its fields."""
    kind = type(value)
    if id(kind) in _ATOMS:
        try:
            text = repr(value)
        except ValueError:  # Python refuses to print thousands of digits
            return "<a huge int>"
        return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 2]}…{text[-1]}"
    if kind is FunctionType:
        return f"<function {value.__name__}>"
    if not depth:
        return "…"
    if issubclass(kind, dict):
        pairs = (f"{shown(k, depth - 1)}: {shown(v, depth - 1)}" for k, v in dict.items(value))
        return f"{{{_joined(pairs)}}}"
    base: Any
    for base, brackets in _BRACKETS.items():
        if issubclass(kind, base):
            inside = _joined(shown(item, depth - 1) for item in base.__iter__(value))
            if base is tuple and tuple.__len__(value) == 1:
                inside += ","
            return brackets.format(inside) if inside or base in (list, tuple) else f"{base()}"
    fields = [f"{name}={shown(item, depth - 1)}" for name, item in fields_of(value).items()]
    return f"{_type_name(value)}({_joined(fields)})" if fields else f"<{_type_name(value)}>"


def _joined(parts: Iterable[str], most: int = _MOST_ITEMS) -> str:
    first = list(islice(parts, most + 1))
    return ", ".join(first if len(first) <= most else [*first[:most], "…"])


def in_words(value: object, most: int = 8, depth: int = 3) -> str:
    """As it might be printed: words have no quotes, and an object goes by its name."""
    if is_atom(value):
        return value[: 10 * most] if type(value) is str else shown(value)
    if (items := items_of(value)) is None:
        fields = fields_of(value)
        if is_atom(name := fields.get("name", fields.get("_name_", ()))):
            return str(name)
        if not fields:
            return _type_name(value)
        items = fields.values()
    inside = _joined((in_words(item, most, depth - 1) for item in items), most) if depth else "…"
    return f"({inside})" if issubclass(type(value), tuple) else f"[{inside}]"
