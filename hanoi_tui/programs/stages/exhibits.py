"""What the stage shows in place of towers. Text is asked for only where there is room for it.

A `depth` is that of an open call, and stands for its colour. The program's own is 0.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

MISSING, EMPTY, WALL = -1, 0, 1  # tints; the first is for the cells that a short row lacks


class Name(NamedTuple):
    """A variable, in the call that has it."""

    text: str
    depth: int


class Pointer(NamedTuple):
    name: Name
    place: int


class Item(NamedTuple):
    text: str
    changed: bool = False  # just now
    tint: int = EMPTY  # equal values share one


@dataclass(eq=False)
class Strip:
    """A list, a tuple or a string."""

    names: list[Name]
    length: int
    cell: Callable[[int], Item]
    offset: int = 0  # where it lies in the row that it was cut from
    owner: int = 0  # the depth of the outermost call that has it
    pointers: list[Pointer] = field(default_factory=list)
    held: dict[int, int] = field(default_factory=dict)  # the depth of the call at each index
    active: range | None = None  # the stretch that is being worked on, if it is not all
    active_depth: int = 0  # of the call whose stretch that is
    is_indexed: bool = False
    is_a_result: bool = False
    focus: int = 0

    def follows(self, other: "Strip") -> bool:
        """Whether one call has cut both strips from its row, in order, so they can share a line."""
        is_behind = self.offset >= other.offset + other.length > other.offset
        return self.owner == other.owner != 0 and is_behind


@dataclass(eq=False)
class Grid:
    """A list of rows."""

    names: list[Name]
    height: int
    width: int
    cell: Callable[[int, int], Item]
    row_pointers: list[Pointer]
    column_pointers: list[Pointer]
    held: Mapping[tuple[int, int], int]
    is_visited: Callable[[int, int], bool]  # a call has been there, and has finished
    same_as: Mapping[int, int]  # rows that are the very same list as an earlier one
    focus: tuple[int, int]


class DrawnNode(NamedTuple):
    """One node."""

    text: str
    depth: int = 0  # of the open call that is at it
    is_finished: bool = False
    result: str = ""
    changed: bool = False
    names: Sequence[Name] = ()
    links: Sequence[str] = ()  # those that go back or across, in words


@dataclass(eq=False)
class Rows:
    strips: list[Strip]
    values: Set[object]  # that are drawn, and so need not be written in the stack

    @property
    def levels(self) -> int:
        """How many lines it takes. If any row is indexed, indexes and pointers take two more."""
        shared = sum(later.follows(earlier) for earlier, later in pairwise(self.strips))
        return len(self.strips) - shared + 2 * any(strip.is_indexed for strip in self.strips)


@dataclass(eq=False)
class Grids:
    tables: list[Grid]
    values: Set[object]

    @property
    def levels(self) -> int:
        return max((table.height for table in self.tables), default=0)


@dataclass(eq=False)
class Forest:
    roots: list[Hashable]
    children: Mapping[Hashable, Sequence[Hashable | None]]  # None keeps a missing child's place
    knot: Callable[[Hashable], DrawnNode]
    path: list[Hashable]  # from a root to where the action is
    is_whole: bool
    levels: int
    values: Set[object]


@dataclass(eq=False)
class Chain:
    order: list[Hashable]
    knot: Callable[[Hashable], DrawnNode]
    arrows: Callable[[int], tuple[bool, bool]]  # between a place and the next: forwards, backwards
    ends_in_none: bool
    focus: int
    is_whole: bool
    levels: int = 1
    values: Set[object] = frozenset()


Exhibit = Rows | Grids | Forest | Chain
