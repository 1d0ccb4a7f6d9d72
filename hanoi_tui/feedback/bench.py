"""Trying many versions of a solver quickly. This file's text is run in the child process."""

import sys
from typing import Any

_SIZES = 1, 2, 3, 4
_DEPTH = 40


def first_that_solves(texts: list[str], call: str) -> int | None:
    sys.setrecursionlimit(_DEPTH)
    return next(
        (i for i, text in enumerate(texts) if all(_solves(text, call, n) for n in _SIZES)), None
    )


def _solves(text: str, call: str, disks: int) -> bool:
    pegs: dict[str, list[int]] = {"A": list(range(disks, 0, -1)), "B": [], "C": []}
    moves: list[int] = []

    def move(source: str, target: str) -> None:
        disk = pegs[source].pop()
        if source == target or min(pegs[target], default=disk) < disk or len(moves) > 2**disks:
            raise ValueError
        pegs[target].append(disk)
        moves.append(disk)

    names: dict[str, Any] = {"move": move, "print": lambda *_, **__: None, "DISKS": disks}
    try:
        exec(text, names)
        eval(call, names)
    except Exception:
        return False
    return len(pegs["C"]) == disks and len(moves) == 2**disks - 1
