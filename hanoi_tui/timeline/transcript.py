"""A solution as text. Small sub-towers recur endlessly, so their text is made only once."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain

from hanoi_tui.puzzle.rules import Move, Towers, Transfer
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.textbook import hanoi
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.timeline import Call

LINE_FORMATS: dict[str, Callable[[Move], str]] = {
    "arrows": str,
    "words": lambda move: f"Move disk {move.disk} from {move.source} to {move.target}",
    "json": lambda move: f'{{"disk": {move.disk}, "from": "{move.source}", "to": "{move.target}"}}',
}
_LARGEST_REMEMBERED = 14
_LARGEST_TRACE_REMEMBERED = 9


def move_lines(solution: Solution, style: str, skip: int, stop: int) -> Iterator[bytes]:
    """The text of the moves from `skip` + 1 to `stop`, one a line."""

    @cache
    def line(move: Move) -> bytes:
        return f"{LINE_FORMATS[style](move)}\n".encode()

    @cache
    def lines(tower: Transfer) -> bytes:
        if tower.size == 0:
            return b""
        first, move, second = tower.split()
        return lines(first) + line(move) + lines(second)

    for piece in solution.pieces(skip, stop, _LARGEST_REMEMBERED):
        yield line(piece) if isinstance(piece, Move) else lines(piece)


def grouped(tower: Transfer) -> Iterator[bytes]:
    """The two sub-solutions in brackets, around the largest disk's move."""

    @cache
    def listed(tower: Transfer) -> bytes:
        moves = hanoi(tower.size, tower.source, tower.spare, tower.target)
        return ", ".join(map(str, moves)).encode()

    def bracketed(half: Transfer) -> Iterator[bytes]:
        solution = Solution(Towers.stacked(half.size, half.source), half.target)
        for index, piece in enumerate(solution.pieces(0, half.length, _LARGEST_REMEMBERED)):
            yield b", " if index else b"["
            yield listed(piece) if isinstance(piece, Transfer) else str(piece).encode()
        yield b"]"

    first, move, second = tower.split()
    if first.size:
        yield from chain(bracketed(first), [f" {move} ".encode()], bracketed(second), [b"\n"])
    else:
        yield f"{move}\n".encode()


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
