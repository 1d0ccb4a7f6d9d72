"""A move made by hand, as a timeline of one step."""

from collections.abc import Iterator

from hanoi_tui.puzzle.rules import Move, Peg, Towers
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.timeline.timeline import Event, Moment, Timeline


class Turn(Timeline):
    """It is its own route."""

    length = 1
    by_hand = True

    def __init__(self, start: Towers, move: Move, target: Peg, step: int, moves_before: int):
        self.start = start
        self.move = move
        self.end = start.after(move)
        self.route = self
        self.target = target
        self.first_step = self.last_step = step
        self.moves_before = moves_before
        self.detour = 1 + Solution(self.end, target).length - Solution(start, target).length

    def moves(self, skip: int = 0) -> Iterator[Move]:
        return iter([self.move][skip:])

    def moves_above(self, size: int) -> Iterator[tuple[int, Move]]:
        return iter([(1, self.move)] if self.move.disk > size else [])

    def towers_after(self, moves: int) -> Towers:
        return self.end if moves else self.start

    def at(self, step: int) -> Moment:
        return Moment(step, Event.MOVE, self.moves_before + 1, move=self.move)

    def step_after(self, moves: int) -> int:
        return self.first_step
