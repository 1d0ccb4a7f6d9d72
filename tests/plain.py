"""Independent answers, written as plainly as possible and with nothing from the package."""

import functools
import itertools


def moves(n, source="A", spare="B", target="C"):
    """(disk, source, target) for each move."""
    if n == 0:
        return []
    return [
        *moves(n - 1, source, target, spare),
        (n, source, target),
        *moves(n - 1, spare, source, target),
    ]


def arrows(n, *pegs):
    return [f"{source}->{target}" for _, source, target in moves(n, *pegs)]


def position(n, made):
    """One letter a disk, largest first. Each disk circles the pegs in one direction."""
    return "".join(
        ("ACB" if (n - disk) % 2 == 0 else "ABC")[(made + 2 ** (disk - 1)) // 2**disk % 3]
        for disk in range(n, 0, -1)
    )


def after(position, source, target):
    """The position after a move, or None if the move is illegal."""
    top = position.rfind(source)
    if top < 0 or top <= position.rfind(target):
        return None
    return position[:top] + target + position[top + 1 :]


@functools.cache
def distances(n, goal="C"):
    """The fewest moves to the goal from every position, by breadth-first search."""
    found = {goal * n: 0}
    queue = list(found)
    for here in queue:
        for source, target in itertools.permutations("ABC", 2):
            if (there := after(here, source, target)) and there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found
