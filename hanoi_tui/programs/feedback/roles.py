"""Which of a solver's parameters say what a call has to do."""

from typing import NamedTuple

from hanoi_tui.programs.feedback.attempt import Solver
from hanoi_tui.programs.tracing.recording import RecordedCall
from hanoi_tui.puzzle.rules import Peg, Transfer


class Roles(NamedTuple):
    solver: Solver
    source: str
    target: str
    parameters: list[str]  # all those that hold pegs
    pegs: dict[str, Peg]  # by the words of an argument

    def job(self, node: RecordedCall) -> Transfer | None:
        size = self.solver.size_of(node)
        source = self.pegs.get(node.arguments.get(self.source, ""))
        target = self.pegs.get(node.arguments.get(self.target, ""))
        if size is None or source is None or target is None:
            return None
        return Transfer(max(0, size), source, target)
