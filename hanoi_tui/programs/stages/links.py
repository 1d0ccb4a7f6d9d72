"""The two ways in which programs link nodes: records, and nested containers."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence, Set
from typing import NamedTuple

from hanoi_tui.programs.recursions import key_of
from hanoi_tui.programs.tracing.child.protocol import (
    DICT,
    FIELDS,
    LIST,
    NAMED_TUPLE,
    SET_OF,
    TUPLE,
    Value,
)
from hanoi_tui.programs.tracing.heap import Heap, HeapObject, is_object
from hanoi_tui.programs.tracing.values import shown
from hanoi_tui.puzzle.wording import shortened

Link = tuple[str, Hashable | None]  # its name, and the node that it leads to, if any
RECORDS = FIELDS, NAMED_TUPLE, DICT
MOST_NODES = 1000
_LEAF_ROOM = 12  # characters
LEFT, MIDDLE, RIGHT, ABOVE = range(4)  # where a link leads, in a drawing of a tree


class Leaf(NamedTuple):
    """A child that is only a value."""

    holder: Hashable
    place: int | str
    value: Value


class Links(ABC):
    """A node is an object's recorded value, or a leaf."""

    def __init__(self, heap: Heap) -> None:
        self.heap = heap

    @abstractmethod
    def node(self, value: Value) -> Hashable | None:
        """The node that a variable with this value points at."""

    @abstractmethod
    def links(self, node: Hashable, tick: int) -> list[Link]: ...

    def way(self, name: str) -> int:
        return MIDDLE

    @abstractmethod
    def text(self, node: Hashable, name: str, tick: int) -> str:
        """`name` is that of the link which leads to it."""


def kind_of(thing: HeapObject, tick: int) -> Hashable:
    """Dicts are of one kind if they begin with the same key."""
    return (DICT, *thing.items(tick)[:1]) if thing.shape.form == DICT else thing.shape.name


def fields_of(heap: Heap, thing: HeapObject, tick: int) -> list[tuple[str, Value]]:
    """Each with its name. The key of a dict may be any value."""
    pairs = thing.pairs(tick)[:MOST_NODES]
    return [(key if type(key) is str else _plain(heap, key, tick), item) for key, item in pairs]


def parts_of(heap: Heap, value: Value, tick: int) -> list[tuple[str, Value]]:
    """What a list, a tuple or a dict holds, each with its key."""
    thing = heap.get(value)
    if thing and thing.shape.form == DICT:
        return [(shortened(key, _LEAF_ROOM), item) for key, item in fields_of(heap, thing, tick)]
    if thing and thing.shape.form in (LIST, TUPLE, SET_OF):
        return [("", item) for item in thing.items(tick)[:MOST_NODES]]
    return []


def _plain(heap: Heap, value: Value, tick: int) -> str:
    if type(value) is str:
        return shortened(value, _LEAF_ROOM)
    return shown(heap, value, tick, _LEAF_ROOM)


def _way_of(field: str) -> int:
    if "left" in field or field in ("l", "lchild"):
        return LEFT
    if "right" in field or field in ("r", "rchild"):
        return RIGHT
    return ABOVE if "parent" in field else MIDDLE


class Records(Links):
    """Objects or dicts whose fields hold others of their kind, singly or in a container."""

    def __init__(self, heap: Heap, kinds: Set[Hashable], fields: Sequence[str], end: int) -> None:
        """`fields` are those that hold a node at some time in the run."""
        super().__init__(heap)
        self.fields = {name: place for place, name in enumerate(fields)}
        self._ways = {name: _way_of(name.lower()) for name in fields}
        self._kinds = kinds
        self._end = end
        self._known: dict[tuple[HeapObject, int], list[Link]] = {}

    def node(self, value: Value) -> Hashable | None:
        thing = self.heap.get(value)
        is_a_node = (
            thing and thing.shape.form in RECORDS and kind_of(thing, self._end) in self._kinds
        )
        return value if is_a_node else None

    def links(self, node: Hashable, tick: int) -> list[Link]:
        if not (thing := self.heap.get(node) if self.node(node) else None):
            return []
        key = thing, thing.version(tick)
        if key in self._known:
            return self._known[key]
        links: list[Link] = []
        has_containers = False
        fields = fields_of(self.heap, thing, tick)
        for name, value in sorted(fields, key=lambda pair: self.fields.get(pair[0], -1)):
            if self.node(value):
                links.append((name, value))
            elif value is None and name in self.fields:
                links.append((name, None))
            elif name in self.fields:  # a leaf of another kind, as a number is in an expression
                links.append((name, Leaf(node, name, value)))
            elif is_object(value):
                has_containers = True
                parts = parts_of(self.heap, value, tick)
                links += [(label and f"[{label}", part) for label, part in parts if self.node(part)]
        if not has_containers:  # those can change while the node itself does not
            self._known[key] = links
        return links

    def way(self, name: str) -> int:
        return self._ways.get(name, MIDDLE)

    def text(self, node: Hashable, name: str, tick: int) -> str:
        if type(node) is Leaf:
            return key_of(self.heap, node.value, tick) or _plain(self.heap, node.value, tick)
        thing = self.heap.get(node)
        if name.startswith("["):  # as in a trie, whose nodes are known by their letters
            return name[1:]
        return key_of(self.heap, node, tick) or (thing.shape.name if thing else "")


class Nested(Links):
    """Lists, tuples or dicts inside each other. A plain item is a leaf, known by its place."""

    def node(self, value: Value) -> Hashable | None:
        thing = self.heap.get(value)
        is_a_container = thing and thing.shape.form in (LIST, TUPLE, DICT)
        return tuple(value) if is_a_container else None

    def links(self, node: Hashable, tick: int) -> list[Link]:
        parts = list(enumerate(parts_of(self.heap, node, tick)))[bool(self._head(node, tick)) :]
        return [(key, self.node(part) or Leaf(node, place, part)) for place, (key, part) in parts]

    def _head(self, node: Hashable, tick: int) -> str:
        """A tuple that begins with a word is known by it, as `("+", 1, 2)` is."""
        thing = self.heap.get(node)
        items = thing.items(tick) if thing and thing.shape.form == TUPLE else ()
        return _plain(self.heap, items[0], tick) if items[1:] and type(items[0]) is str else ""

    def text(self, node: Hashable, name: str, tick: int) -> str:
        if type(node) is Leaf:
            item = shown(self.heap, node.value, tick, _LEAF_ROOM)
            return f"{name}: {item}" if name else item
        thing = self.heap.get(node)
        return name or self._head(node, tick) or (thing.shape.name if thing else "")
