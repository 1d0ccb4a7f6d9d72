"""A list of moves as a timeline: the start, one step for each move, and perhaps a fault."""

from hanoi_tui.puzzle.move_list import MoveList
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.timeline import Event, Moment, Timeline


class Replay(Timeline):
    def __init__(self, route: MoveList, target: Peg, about: About) -> None:
        self.route = route
        self.target = target
        self.about = about
        self.last_step = route.length + bool(about.judged.fault)

    def at(self, step: int) -> Moment:
        if step == 0:
            return Moment(0, Event.START, 0)
        if (fault := self.about.judged.fault) and step == self.last_step:
            return Moment(step, Event.FAULT, step - 1, move=fault.attempt)
        return Moment(step, Event.MOVE, step, move=next(self.route.moves(step - 1)))

    def step_after(self, moves: int) -> int:
        return moves
