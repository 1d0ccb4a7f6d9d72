"""How to read each type of object, without running any of the program's methods."""

import gc
import sys
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Container
from enum import Enum
from itertools import chain, islice
from types import (
    BuiltinFunctionType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, NamedTuple

from .protocol import (
    DEFINITION,
    DICT,
    ENUM,
    FIELDS,
    ITEMS,
    LIST,
    NAMED_TUPLE,
    SET_OF,
    TEXT,
    TUPLE,
    VIEW,
    Shape,
)

# By identity, because even hashing a type can run the program's code.
ATOMS = {id(kind) for kind in (int, str, float, bool, type(None), bytes, complex)}
# Their types never change, and show themselves with no help from the program.
_PLAIN_MODULES = {"datetime", "decimal", "fractions", "pathlib", "uuid", "zoneinfo"}
_PLAIN_TYPES = {"range", "ellipsis", "NotImplementedType", "Pattern", "Match"}
_DEFINITIONS = type, FunctionType, BuiltinFunctionType, ModuleType
_VIEWS = {"dict_keys", "dict_values", "dict_items"}
maxlen_of = vars(deque)["maxlen"].__get__  # which no subclass can stand in for


class ObjectReader(NamedTuple):
    shape: Callable[[Any], Shape]
    items: Callable[[Any], list[Any]]
    length: Callable[[Any], int] | None = None  # where it may exceed the items that are read
    base: Any = None  # the built-in type, if it is a container whose order is that type's


def _own(kind: type, name: str) -> Any:
    return type.__getattribute__(kind, name)


def name_of(kind: type) -> str:
    return str(_own(kind, "__name__"))


def module_of(kind: type) -> str:
    return str(_own(kind, "__module__"))


def member_of(kind: type, name: str) -> Any:
    """What a class defines or inherits under a name, or None."""
    for base in _own(kind, "__mro__"):
        if name in (members := _own(base, "__dict__")):
            return members[name]
    return None


def is_a_plain_key(key: Any) -> bool:
    """Whether it can be hashed without running any of the program's code."""
    if id(type(key)) in ATOMS:
        return True
    hashing = member_of(type(key), "__hash__")
    if hashing is tuple.__hash__:
        return all(map(is_a_plain_key, tuple.__iter__(key)))
    return hashing is object.__hash__


def reader_for(kind: type, files: Container[str]) -> ObjectReader | None:
    """The reader for objects of a class, or None for a library's, whose insides are private.

    `files` are those of the program.
    """
    name = name_of(kind)
    module = module_of(kind)
    is_own = _is_own(kind, files)
    if issubclass(kind, Enum):
        fields = _fields_reader(kind)
        return _reader(Shape(ENUM, name), lambda member: _enum_items(fields(member)))
    if issubclass(kind, _DEFINITIONS) or name == "_lru_cache_wrapper":
        # Items are compared by identity, so the same words have to be the same string.
        return _reader(Shape(DEFINITION, name), lambda thing: [sys.intern(_definition(thing))])
    if not is_own and (module.partition(".")[0] in _PLAIN_MODULES or name in _PLAIN_TYPES):
        return _reader(Shape(TEXT, name), lambda thing: [_plain_text(thing)])
    if not is_own and name in _VIEWS:
        return _reader(Shape(VIEW, name), gc.get_referents)
    if issubclass(kind, BaseException):
        arguments = vars(BaseException)["args"].__get__
        return _reader(Shape(LIST, name, f"{name}(", ")"), lambda error: list(arguments(error)))
    for base in int, float, str:
        if issubclass(kind, base):
            return _reader(Shape(TEXT, name), lambda thing: [base.__repr__(thing)])  # noqa: B023
    if reader := _container_reader(kind, name):
        return reader
    if is_own or kind is SimpleNamespace:
        name = name if is_own else "namespace"
        return _reader(Shape(FIELDS, name, f"{name}(", ")"), _fields_reader(kind))
    return None


def _is_own(kind: type, files: Container[str]) -> bool:
    module = sys.modules.get(module_of(kind))
    return type(module) is ModuleType and vars(module).get("__file__") in files


def _reader(shape: Shape, items: Callable[[Any], list[Any]]) -> ObjectReader:
    return ObjectReader(lambda _: shape, items)


def _container_reader(kind: type, name: str) -> ObjectReader | None:
    if issubclass(kind, dict):
        pairs = OrderedDict.items if issubclass(kind, OrderedDict) else dict.items
        return ObjectReader(
            lambda thing: _dict_shape(thing, name),
            lambda thing: list(chain.from_iterable(islice(pairs(thing), ITEMS))),
            dict.__len__,
            dict if pairs is dict.items else None,
        )
    if issubclass(kind, tuple) and (fields := _field_names(kind)):
        return _reader(
            Shape(NAMED_TUPLE, name, f"{name}(", ")"),
            lambda thing: list(chain(*zip(fields, tuple.__iter__(thing), strict=False))),
        )
    shapes: dict[Any, Callable[[Any], Shape]] = {
        list: lambda _: Shape(LIST, "list", "[", "]"),
        tuple: lambda _: Shape(TUPLE, "tuple", "(", ")"),
        deque: lambda thing: _deque_shape(thing, name),
        set: lambda _: Shape(SET_OF, name, *_wrapped("{", "}", "" if kind is set else name)),
        frozenset: lambda _: Shape(SET_OF, name, *_wrapped("{", "}", name)),
        bytearray: lambda _: Shape(LIST, "bytearray"),
        array: lambda thing: Shape(LIST, name, f"{name}({thing.typecode!r}, [", "])"),
    }
    base = next((base for base in shapes if issubclass(kind, base)), None)
    if base is None:
        return None
    return ObjectReader(
        shapes[base], lambda thing: list(islice(base.__iter__(thing), ITEMS)), base.__len__, base
    )


def _wrapped(opening: str, closing: str, name: str) -> tuple[str, str]:
    return (f"{name}({opening}", f"{closing})") if name else (opening, closing)


def _dict_shape(thing: Any, name: str) -> Shape:
    if issubclass(type(thing), defaultdict):
        factory = vars(defaultdict)["default_factory"].__get__(thing)
        is_named = issubclass(type(factory), _DEFINITIONS)
        return Shape(DICT, name, f"{name}({_definition(factory) if is_named else '…'}, {{", "})")
    is_named = issubclass(type(thing), (Counter, OrderedDict))
    return Shape(DICT, name, *_wrapped("{", "}", name if is_named else ""))


def _deque_shape(thing: Any, name: str) -> Shape:
    most = maxlen_of(thing)
    return Shape(LIST, name, f"{name}([", "])" if most is None else f"], maxlen={most})")


def _field_names(kind: type) -> tuple[str, ...]:
    fields = member_of(kind, "_fields")
    return fields if type(fields) is tuple else ()


def _fields_reader(kind: type) -> Callable[[Any], list[Any]]:
    """A function that reads the fields of such an object.

    It goes through Python's own descriptors, which no property can stand in for.
    """
    members = [item for base in _own(kind, "__mro__") for item in _own(base, "__dict__").items()]
    built_in = GetSetDescriptorType, MemberDescriptorType
    dicts = [slot for name, slot in members if name == "__dict__" and type(slot) in built_in]
    slots = [item for item in members if type(item[1]) is MemberDescriptorType]
    slots = [(name, slot) for name, slot in slots if name != "__dict__"]

    def fields(thing: Any) -> list[Any]:
        found = []
        for name, slot in slots:
            try:
                found += [name, slot.__get__(thing)]
            except AttributeError:  # it has not been given a value yet
                continue
        if dicts:
            found += chain.from_iterable(islice(dict.items(dicts[0].__get__(thing)), ITEMS))
        return found

    return fields


def _enum_items(fields: list[Any]) -> list[Any]:
    by_name = dict(zip(fields[::2], fields[1::2], strict=True))
    return [by_name.get("_name_"), by_name.get("_value_")]


def _definition(thing: Any) -> str:
    kind = type(thing)
    if issubclass(kind, type):
        return type.__repr__(thing)
    if issubclass(kind, ModuleType):
        return f"<module {ModuleType.__getattribute__(thing, '__name__')!r}>"
    if issubclass(kind, BuiltinFunctionType):
        return f"<built-in function {thing.__name__}>"
    return f"<function {getattr(thing, '__name__', '')}>"


def _plain_text(thing: Any) -> str:
    zone = getattr(thing, "tzinfo", None)
    if zone is not None and _own(type(zone), "__module__") not in _PLAIN_MODULES:
        return f"<{name_of(type(thing))} object>"
    try:
        return repr(thing)
    except ValueError:  # Python refuses to print thousands of digits
        return f"<a huge {name_of(type(thing))}>"
