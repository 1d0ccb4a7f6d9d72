"""A solution as text. Small sub-towers recur endlessly, so their text is made only once."""

from collections.abc import Iterator
from functools import lru_cache

from hanoi_tui.puzzle.rules import Move, Transfer
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.timeline import Call

LINE_FORMATS = {
    "arrows": "{move}\n",
    "words": "Move disk {move.disk} from {move.source} to {move.target}\n",
    "json": '{{"disk": {move.disk}, "from": "{move.source}", "to": "{move.target}"}}\n',
}
_LARGEST_REMEMBERED = 14
_LARGEST_TRACE_REMEMBERED = 9


def written(solution: Solution, form: str, skip: int, stop: int) -> Iterator[bytes]:
    """The text of the moves from `skip` + 1 to `stop`, each put into a form."""

    @lru_cache(maxsize=None, typed=True)  # as tuples, a move and a transfer can be equal
    def text_of(piece: Move | Transfer) -> bytes:
        if isinstance(piece, Move):
            return form.format(move=piece).encode()
        return b"".join(map(text_of, piece.split())) if piece.size else b""

    return map(text_of, solution.pieces(skip, stop, _LARGEST_REMEMBERED))


def grouped(solution: Solution) -> Iterator[bytes]:
    """A whole tower's two sub-solutions in brackets, around the largest disk's move."""
    half = solution.length // 2
    if not half:
        yield from written(solution, "{move}\n", 0, 1)
        return
    yield b"["
    yield from written(solution, "{move}, ", 0, half - 1)
    yield from written(solution, "{move}] ", half - 1, half)
    yield from written(solution, "{move} [", half, half + 1)
    yield from written(solution, "{move}, ", half + 1, 2 * half)
    yield from written(solution, "{move}]\n", 2 * half, solution.length)


def trace(tree: Recursion) -> Iterator[bytes]:
    """Every call, move and return, indented by its depth."""
    remembered: dict[tuple[str, str], bytes] = {}

    def lines(call: Call, indent: str) -> Iterator[bytes]:
        yield f"{indent}{call}\n".encode()
        for item in tree.inside(call):
            if not isinstance(item, Call):
                yield f"{indent}  move {item.move}\n".encode()
            elif item.job and item.job.size <= _LARGEST_TRACE_REMEMBERED:
                if (key := (str(item), indent)) not in remembered:
                    remembered[key] = b"".join(lines(item, indent + "  "))
                yield remembered[key]
            else:
                yield from lines(item, indent + "  ")
        yield f"{indent}return\n".encode()

    return lines(tree.root, "")
