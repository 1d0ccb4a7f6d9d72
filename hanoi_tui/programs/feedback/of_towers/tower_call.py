"""What the rules know of one call of a solver: what it has to do, and what it did."""

import ast
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hanoi_tui.programs.feedback.attempt import Attempt, Solver
from hanoi_tui.programs.feedback.function_outline import holds, names_in
from hanoi_tui.programs.feedback.roles import Roles
from hanoi_tui.programs.tracing.child.protocol import RETURN
from hanoi_tui.programs.tracing.recording import RecordedCall
from hanoi_tui.puzzle.move_list import unpacked
from hanoi_tui.puzzle.rules import Peg, Transfer
from hanoi_tui.puzzle.wording import disk_range, printable

_MOST_ACTIONS = 20  # of one call that are looked at; a right one has at most five


class CallOrMove(NamedTuple):
    """One thing that a call does: a recursive call or, without one, a move."""

    line: int
    event: int
    call: RecordedCall | None = None
    move: Transfer | None = None
    helper: RecordedCall | None = None  # that made the move

    @property
    def kind(self) -> str:
        return "call" if self.call else "move"


class JobPart(NamedTuple):
    """Of a call's job: a block to carry, or a move of its own."""

    job: Transfer
    disk: int = 0  # for the call's own move

    @property
    def lifts(self) -> tuple[int, Peg]:
        return self.disk or self.job.size, self.job.source

    @property
    def disks(self) -> str:
        return f"disk {self.disk}" if self.disk else disk_range(self.job.size)

    @property
    def have(self) -> str:
        return "have" if self.job.size > 1 else "has"


class SolverRun:
    """Which call made which move. That is the same whatever the roles of the parameters."""

    def __init__(self, attempt: Attempt, solver: Solver) -> None:
        self.attempt = attempt
        self.recording = attempt.recording
        root = attempt.root
        self.placed = attempt.placed_in_order()
        self.made_at = list(self.placed or attempt.made_at)
        # Moves that come after the recursion, and cannot be placed in it, say nothing of a call.
        self.sees_moves = not self.recording.stop
        if self.made_at and root:
            self.sees_moves = bool(self.placed) or self._is_made_on_the_way(root, self.made_at[0])
        tests = (part for part in ast.walk(solver.node) if isinstance(part, ast.If | ast.IfExp))
        self.base_case = next((test for test in tests if solver.size in names_in(test.test)), None)
        self._known: dict[RecordedCall, list[CallOrMove]] = {}

    def _is_made_on_the_way(self, root: RecordedCall, event: int) -> bool:
        """And not handed over several at once, as when a call returns its list of them."""
        one_by_one = len(set(self.made_at)) == len(self.made_at)
        return root.holds(event) and self.recording.kinds[event] != RETURN and one_by_one

    def actions(self, call: RecordedCall) -> list[CallOrMove]:
        if call not in self._known:
            self._known[call] = list(islice(self._all_actions(call), _MOST_ACTIONS))
        return self._known[call]

    def _all_actions(self, call: RecordedCall) -> Iterator[CallOrMove]:
        end = self.recording.ticks if call.end is None else call.end
        since = call.start
        for callee in call.recursive_calls:
            yield from self._moves(call, since, callee.start)
            yield CallOrMove((call.child_at(callee.start) or callee).line, callee.start, callee)
            since = end if callee.end is None else callee.end
        yield from self._moves(call, since, end)

    def _moves(self, call: RecordedCall, since: int, until: int) -> Iterator[CallOrMove]:
        if not self.sees_moves:
            return
        lines = self.recording.lines
        for number in range(bisect_left(self.made_at, since), bisect_left(self.made_at, until)):
            at = self.made_at[number]
            move = Transfer(1, *unpacked(self.attempt.pairs[number]))
            if self.placed:
                yield CallOrMove(lines[call.end or at], at, move=move)
            else:
                helper = call.child_at(at)
                yield CallOrMove(helper.line if helper else lines[at], at, None, move, helper)


class TowerCall:
    def __init__(self, recorded: RecordedCall, run: SolverRun, roles: Roles) -> None:
        self.recorded = recorded
        self.run = run
        self.roles = roles
        self.solver = roles.solver
        self.function = roles.solver.node
        self.base_case = run.base_case
        self.size = roles.solver.size_of(recorded)
        self.actions = run.actions(recorded)

    def parts(self, job: Transfer) -> list[JobPart]:
        away, move, back = job.split()
        parts = [JobPart(away), JobPart(job._replace(size=1), move.disk), JobPart(back)]
        if self.solver.keeps_to_the_middle:
            across = JobPart(Transfer(job.size - 1, job.source, job.target))
            back_across = JobPart(Transfer(job.size - 1, job.target, job.source))
            inwards = JobPart(Transfer(1, job.source, Peg.B), move.disk)
            onwards = JobPart(Transfer(1, Peg.B, job.target), move.disk)
            parts = [across, inwards, back_across, onwards, across]
        return [part for part in parts if part.job.size and (self.run.sees_moves or not part.disk)]

    def done_by(self, action: CallOrMove) -> Transfer | None:
        return self.roles.job(action.call) if action.call else action.move

    def does(self, action: CallOrMove, part: JobPart) -> bool:
        """A single move may stand for a call for one disk, and the other way round."""
        if self.solver.keeps_to_the_middle and bool(action.move) != bool(part.disk):
            return False
        return self.done_by(action) == part.job

    def has_run_on(self, action: CallOrMove) -> bool:
        """It has done its job in the base case, and has come to a line outside that."""
        test = self.base_case
        return bool(test and holds(test, self.actions[0].line) and not holds(test, action.line))

    def test_above(self, line: int) -> int:
        """The test that chose the base case, for a line that is part of it."""
        test = self.base_case
        return test.lineno if test and holds(test, line) else line

    @property
    def peg_names(self) -> list[str]:
        return [printable(name) for name in self.run.attempt.report.names or self.roles.pegs]

    def peg(self, peg: Peg) -> str:
        """'C (`there`)': the peg, and what the call calls it."""
        arguments = self.recorded.arguments
        held = (n for n in self.roles.parameters if self.roles.pegs.get(arguments[n]) == peg)
        return self.peg_names[peg] + next((f" (`{name}`)" for name in held), "")

    def way(self, job: Transfer) -> str:
        return f"from {self.peg(job.source)} to {self.peg(job.target)}"

    def errand(self, part: JobPart) -> str:
        return f"{part.disks} {part.have} to go {self.way(part.job)}"
