"""Independent answers, written as plainly as possible and with nothing from the package."""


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
