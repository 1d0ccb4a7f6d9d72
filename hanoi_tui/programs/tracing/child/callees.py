"""What a call can change, judged by the object that is called and not by its name in the text.

The program's own functions need no watching, since they are traced. Any other code may change
all that it can reach, unless it is known here.
"""

import builtins
import gc
from array import array
from collections import deque
from collections.abc import Container
from functools import _lru_cache_wrapper
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any

from .object_reading import ATOMS, member_of, module_of, name_of

# What a call does. Those from CHANGES on concern its receiver alone, or else its first argument.
NOTHING = 0
PRINTS = 1
APPLIES = 2  # whatever the function does that it is given
ANYTHING = 3
CHANGES = 4
AT_THE_END = 5  # it adds items there, or takes one away
POPS = 6  # at the end, unless it is told where
AT_THE_START = 7
ADDS = 8  # to a set or a dict
PUSHES = 9  # on a heap
STORES = 10  # under a key
AUGMENTS = 11  # a field, as += does
AT_AN_END = AT_THE_END, AT_THE_START

_CONTAINERS = list, dict, set, deque, bytearray, array
_PLAIN_CONTAINERS = frozenset(map(id, _CONTAINERS))  # a metaclass could change == and hash
_UNCHANGING = str, bytes, int, float, complex, tuple, frozenset, range
_METHODS = {
    **dict.fromkeys(("copy", "count", "index", "get", "items", "keys", "values"), NOTHING),
    **dict.fromkeys(("__contains__", "__len__", "issubset", "issuperset", "isdisjoint"), NOTHING),
    **dict.fromkeys(("union", "intersection", "difference"), NOTHING),
    **dict.fromkeys(("append", "extend"), AT_THE_END),
    **dict.fromkeys(("appendleft", "popleft"), AT_THE_START),
    **dict.fromkeys(("add", "setdefault"), ADDS),
    "pop": POPS,
}
_LIBRARY = {  # by module, and then by qualified name
    "builtins": {
        NOTHING: "abs all any ascii bin bool bytes callable chr complex dict divmod enumerate float"
        " format frozenset getattr hasattr hash hex id int isinstance issubclass len list max min"
        " next object oct ord pow range repr reversed round set slice sorted str sum super tuple"
        " type zip",
        PRINTS: "print input",
        APPLIES: "map filter iter",
        CHANGES: "setattr delattr",
    },
    "_heapq": {PUSHES: "heappush", CHANGES: "heappop heapify heapreplace heappushpop"},
    "_bisect": {NOTHING: "bisect_left bisect_right", CHANGES: "insort_left insort_right"},
    "_functools": {APPLIES: "reduce"},
    "collections": {
        NOTHING: "deque OrderedDict Counter Counter.most_common",
        CHANGES: "Counter.update Counter.subtract Counter.__delitem__",
    },
    "copy": {NOTHING: "copy"},
    "random": {
        NOTHING: "Random.choice Random.choices Random.sample Random.randint Random.randrange"
    },
}
_KNOWN = {
    (module, name): effect
    for module, effects in _LIBRARY.items()
    for effect, names in effects.items()
    for name in names.split()
}
# They are called so often that they are looked up first, by identity.
HARMLESS = {id(f): f for f in map(vars(builtins).get, _LIBRARY["builtins"][NOTHING].split())}
# Through these everything can be reached. A library keeps to the data that it is given.
_NOT_DATA = type, ModuleType, FunctionType, CodeType, FrameType
NO_RECEIVER = object()


def effect_of(callee: Any, files: Container[str]) -> tuple[int, object]:
    """What calling it does, and its receiver. `files` are those of the program."""
    kind = type(callee)
    if kind is FunctionType:
        if callee.__code__.co_filename in files:
            return NOTHING, NO_RECEIVER
        if callee.__globals__.get("__package__") == __package__:  # one of our stand-ins
            return PRINTS, NO_RECEIVER
        return _known(callee.__globals__.get("__name__"), callee.__qualname__), NO_RECEIVER
    if kind is MethodType:
        return effect_of(callee.__func__, files)[0], callee.__self__
    if kind is BuiltinFunctionType or kind is MethodWrapperType:
        receiver = callee.__self__
        if id(type(receiver)) in _PLAIN_CONTAINERS:
            return _METHODS.get(callee.__name__, CHANGES), receiver
        if type(receiver) is ModuleType:
            return _known(receiver.__name__, callee.__name__), NO_RECEIVER
        return _of_a_method(type(receiver), callee.__name__), receiver
    if kind is MethodDescriptorType or kind is WrapperDescriptorType:
        return _of_a_method(callee.__objclass__, callee.__name__), NO_RECEIVER
    if issubclass(kind, type):
        return _of_a_class(callee, files), NO_RECEIVER
    if kind is _lru_cache_wrapper:
        return effect_of(callee.__wrapped__, files)
    if type(method := member_of(kind, "__call__")) is FunctionType:
        return effect_of(method, files)[0], callee
    return ANYTHING, NO_RECEIVER


def _known(module: object, name: str) -> int:
    return NOTHING if module == "math" else _KNOWN.get((str(module), name), ANYTHING)


def _of_a_method(kind: type, name: str) -> int:
    """The effect of a method that is written in C."""
    owner = getattr(member_of(kind, name), "__objclass__", kind)
    if issubclass(owner, _UNCHANGING):
        return ANYTHING if name == "format_map" else NOTHING
    if owner is object or issubclass(owner, _CONTAINERS):
        return _METHODS.get(name, CHANGES)
    return ANYTHING


def _of_a_class(kind: type, files: Container[str]) -> int:
    if (effect := _known(module_of(kind), name_of(kind))) != ANYTHING:
        return effect
    maker = member_of(kind, "__init__")
    if type(maker) is FunctionType:
        return NOTHING if only_sets_fields(maker.__code__) else effect_of(maker, files)[0]
    is_plain = type(kind) is type and module_of(kind) in ("__main__", "submission")
    return NOTHING if is_plain or issubclass(kind, (tuple, BaseException)) else ANYTHING


def only_sets_fields(code: CodeType) -> bool:
    """Whether it is the `__init__` that Python writes for a dataclass."""
    return code.co_name == "__init__" and code.co_filename == "<string>"


def within_reach(thing: object, but: object) -> list[int]:
    """The identities of an object and of all that it holds, however deep, but not through one."""
    found = {id(but): but}
    layer = [thing]
    while layer:
        holders = []
        for each in layer:
            kind = type(each)
            if id(kind) not in ATOMS and id(each) not in found and not issubclass(kind, _NOT_DATA):
                found[id(each)] = each
                holders.append(_used_by(each) if type(each) is GeneratorType else each)
        layer = gc.get_referents(*holders)
        if ATOMS.issuperset(map(id, map(type, layer))):
            break
    return list(found)


def _used_by(generator: Any) -> list[object]:
    """The objects from which it can take what it yields."""
    if not (frame := generator.gi_frame):
        return []
    return [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
