"""A move made by hand, as a timeline of one step."""

from hanoi_tui.puzzle.move_list import MoveList, packed
from hanoi_tui.puzzle.rules import Move, Peg, Towers
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.timeline.timeline import Event, Moment, Timeline


class Turn(Timeline):
    by_hand = True

    def __init__(self, start: Towers, move: Move, target: Peg, step: int, moves_before: int):
        self.move = move
        self.route = MoveList(start, bytes([packed(move.source, move.target)]))
        self.target = target
        self.first_step = self.last_step = step
        self.moves_before = moves_before
        still_needed = Solution(start.after(move), target).length
        self.detour = 1 + still_needed - Solution(start, target).length

    def at(self, step: int) -> Moment:
        return Moment(step, Event.MOVE, self.moves_before + 1, move=self.move)

    def step_after(self, moves: int) -> int:
        return self.first_step
