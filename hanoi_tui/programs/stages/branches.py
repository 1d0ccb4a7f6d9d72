"""Trees as boxes and branches. The nodes of the data and those of the call tree share this."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hanoi_tui.programs.stages.paper import Paper

ROOMIEST = 3  # rows from one level to the next
_GAPS = 20, 14, 10, 7, 5, 3, 2, 1  # columns between neighbours, the widest that fits


class TreeOutline(NamedTuple):
    """A tree's outline. A shape of no width keeps the place of a child that is missing."""

    width: int
    children: tuple["TreeOutline", ...] = ()


class Spot(NamedTuple):
    middle: int
    level: int
    parent: int | None  # its place in the list of spots


class _Packed(NamedTuple):
    """A subtree, measured from the middle of its root."""

    offsets: list[int]  # of every node, in the order of a recursion
    lefts: list[int]  # at each level
    rights: list[int]


@lru_cache(maxsize=64)
def spots_of(
    trees: tuple[TreeOutline, ...], width: int, margin: int = 0
) -> tuple[list[Spot], bool]:
    """Every node in the order of a recursion, and whether they fit. The margin may be given up."""
    for gap in _GAPS:
        offsets, lefts, rights = _side_by_side(_apart([_packed(tree, gap) for tree in trees]), gap)
        spare = width - (max(rights) - min(lefts))
        if spare >= 2 * min(margin, gap - 1):
            break
    shift = spare // 2 - min(lefts)
    places = _levels_and_parents(trees)
    spots = [Spot(offset + shift, *place) for offset, place in zip(offsets, places, strict=True)]
    return spots, spare >= 0


def _apart(trees: list[_Packed]) -> list[_Packed]:
    """As rectangles, so that one tree never stands above part of another."""
    return [_Packed(tree.offsets, [min(tree.lefts)], [max(tree.rights)]) for tree in trees]


def _levels_and_parents(trees: tuple[TreeOutline, ...]) -> Iterator[tuple[int, int | None]]:
    pending: list[tuple[TreeOutline, int, int | None]] = [
        (tree, 0, None) for tree in reversed(trees)
    ]
    number = 0
    while pending:
        shape, level, parent = pending.pop()
        if shape.width:
            yield level, parent
            pending += [(child, level + 1, number) for child in reversed(shape.children)]
            number += 1


def _packed(shape: TreeOutline, gap: int) -> _Packed:
    if not shape.width:
        return _Packed([], [-1], [2])
    left = -(shape.width // 2)
    if not shape.children:
        return _Packed([0], [left], [left + shape.width])
    offsets, lefts, rights = _side_by_side([_packed(child, gap) for child in shape.children], gap)
    return _Packed([0, *offsets], [left, *lefts], [left + shape.width, *rights])


def _side_by_side(trees: Sequence[_Packed], gap: int) -> _Packed:
    """Each stands as near to those before it as their outlines allow."""
    offsets: list[int] = []
    lefts: list[int] = []
    rights: list[int] = []
    x = 0
    for tree in trees:
        x = max(
            (right + gap - left for right, left in zip(rights, tree.lefts, strict=False)), default=0
        )
        offsets += [x + offset for offset in tree.offsets]
        lefts += [x + left for left in tree.lefts[len(lefts) :]]
        rights[: len(tree.rights)] = [x + right for right in tree.rights]
    middle = x // 2
    return _Packed(*([each - middle for each in part] for part in (offsets, lefts, rights)))


def pitch_for(levels: int, height: int) -> int:
    """The rows from one level to the next."""
    return max(1, min(ROOMIEST, (height - 1) // max(1, levels - 1)))


def draw_branches(paper: Paper, spots: Sequence[Spot | None], top: int, pitch: int) -> None:
    """After the boxes. With one row a level, a branch leaves from the side of its parent."""
    families: dict[int, list[int]] = {}
    for spot in spots:
        if spot and spot.parent is not None:
            families.setdefault(spot.parent, []).append(spot.middle)
    for number, children in families.items():
        parent = spots[number]
        assert parent
        y = top + parent.level * pitch + (pitch > 1)
        left = min(children[0], parent.middle)
        right = max(children[-1], parent.middle)
        paper.rule(left, y, _fork(range(left, right + 1), parent.middle, set(children)))
        for middle in children if pitch == ROOMIEST else ():
            paper.rule(middle, y + 1, "│")


def _fork(span: range, parent: int, children: set[int]) -> str:
    glyphs = ["─"] * len(span)
    for x in {parent, *children}:
        down_only, up_only, both = "┬┴┼"
        if len(span) == 1:
            both = "│"
        elif x == span[0]:
            down_only, up_only, both = "╭╰├"
        elif x == span[-1]:
            down_only, up_only, both = "╮╯┤"
        glyphs[x - span.start] = down_only if x != parent else both if x in children else up_only
    return "".join(glyphs)
