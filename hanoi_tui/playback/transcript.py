"""A solution as text. Small sub-towers recur endlessly, so their text is made only once."""

from collections.abc import Callable, Iterator
from functools import cache

from hanoi_tui.puzzle.rules import Move, Transfer
from hanoi_tui.puzzle.solution import Solution

LINE_FORMATS: dict[str, Callable[[Move], str]] = {
    "arrows": str,
    "words": lambda move: f"Move disk {move.disk} from {move.source} to {move.target}",
    "json": lambda move: f'{{"disk": {move.disk}, "from": "{move.source}", "to": "{move.target}"}}',
}
_LARGEST_REMEMBERED = 14


def move_lines(solution: Solution, style: str, skip: int, stop: int) -> Iterator[bytes]:
    """Moves `skip` + 1 to `stop`, one a line."""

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
