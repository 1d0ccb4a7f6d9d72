"""The first call or move that departs from its caller's job, in the student's own names."""

import ast
from bisect import bisect_left
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from hanoi_tui.feedback.attempt import Attempt, Solver
from hanoi_tui.puzzle.recorded import unpacked
from hanoi_tui.puzzle.rules import PEGS, Peg, Transfer
from hanoi_tui.puzzle.wording import counted, disk_range, printable
from hanoi_tui.tracing.calls import Node
from hanoi_tui.tracing.child.protocol import RETURN

_DEEPEST = 16  # deeper than any size that is tried, a recursion has run away
_TELLING_DEPTH = 3  # levels of calls that are enough to tell the roles by


class Blame(NamedTuple):
    line: int
    reason: str
    event: int  # at which the mistake is made
    endless: bool = False
    within: Node | None = None  # the call in whose names it speaks of pegs
    lifts: tuple[int, Peg] | None = None  # a disk that it says has to leave a peg


class Roles(NamedTuple):
    """Which parameters say what a call has to do."""

    solver: Solver
    source: str
    target: str
    parameters: list[str]  # all those that hold pegs
    pegs: dict[str, Peg]  # by the words of an argument

    def job(self, node: Node) -> Transfer | None:
        size, arguments = self.solver.size_of(node), node.arguments
        source = self.pegs.get(arguments.get(self.source, ""))
        target = self.pegs.get(arguments.get(self.target, ""))
        if size is None or source is None or target is None:
            return None
        return Transfer(max(0, size), source, target)


def find_roles(attempt: Attempt) -> Roles | None:
    """Argument order says nothing, so take the roles under which the fewest lines are wrong."""
    _, report, _, solver, root = attempt
    if not solver or not root or (size := solver.size_of(root)) is None:
        return None
    parameters, values = solver.pegs_of(root)
    names = report.names or values
    if not set(values) <= set(names):  # pegs may be passed as numbers, and printed as names
        names = tuple(sorted(values)) if all(map(str.isdecimal, values)) else ()
    halves = [copy for copy in root.copies if solver.size_of(copy) == size - 1]
    if len(names) != 3 or (len(halves) > 2 and size != 2):
        return None
    pegs = dict(zip(names, PEGS, strict=True))
    options = [Roles(solver, a, b, parameters, pegs) for a, b in permutations(parameters, 2)]
    if not options:
        return None
    walk = Walk(attempt, options[0])

    def unlikeliness(roles: Roles) -> tuple[int, bool, bool]:
        job, walk.roles = roles.job(root), roles
        assert job
        wrong = {blame.line for blame in walk.departures(root, _TELLING_DEPTH)}
        usual_goal = Peg.C if report.pegs_are_ordered else report.goal
        return len(wrong), job.source != report.start, job.target != usual_goal

    return min(options, key=unlikeliness)


class _Deed(NamedTuple):
    """A recursive call or, without one, a move."""

    line: int
    event: int
    call: Node | None = None
    move: Transfer | None = None
    helper: Node | None = None  # that made the move


class _Duty(NamedTuple):
    job: Transfer
    disk: int = 0  # for the call's own move

    @property
    def lifts(self) -> tuple[int, Peg]:
        return self.disk or self.job.size, self.job.source

    @property
    def disks(self) -> str:
        return f"disk {self.disk}" if self.disk else disk_range(self.job.size)


class Walk:
    def __init__(self, attempt: Attempt, roles: Roles) -> None:
        self.attempt, self.roles, self.solver = attempt, roles, roles.solver
        self.recording, root = attempt.recording, attempt.root
        self.names = [printable(name) for name in attempt.report.names or roles.pegs]
        self.placed = attempt.placed_in_order()
        self.made_at = list(self.placed or attempt.made_at)
        # Moves that come after the recursion, and cannot be placed in it, say nothing of a call.
        self.sees_moves = not attempt.recording.stop
        if self.made_at and root:
            self.sees_moves = bool(self.placed) or self._is_made_on_the_way(root, self.made_at[0])
        self.base_case = next(_tests_of_the_size(self.solver), None)
        self._known: dict[Node, list[_Deed]] = {}

    def _is_made_on_the_way(self, root: Node, event: int) -> bool:
        """And not handed over several at once, as when a call returns its list of them."""
        one_by_one = len(set(self.made_at)) == len(self.made_at)
        return root.holds(event) and self.recording.kinds[event] != RETURN and one_by_one

    def first(self) -> Blame | None:
        root, report = self.attempt.root, self.attempt.report
        if not root or not (job := self.roles.job(root)) or report.disks is None:
            return None
        if not self.sees_moves and any(len(node.copies) == 1 for node in root.recursion()):
            return None if root.end else next(self.departures(root), None)  # a cache skips calls
        if line := _unused_generator(self.solver):
            reason = "this call makes a generator that nothing runs: it needs `yield from`."
            return Blame(line, reason, root.start + 1)
        if root.line and job.size != report.disks:
            disks = counted(job.size, "disk")
            reason = f"this call is for {disks}, but it has to be for {report.disks}."
            return Blame(root.line, reason, root.start)
        if blame := self._sharing(root) or next(self.departures(root), None):
            return blame if self._is_true_of_the_towers(blame) else None
        if root.line and report.names and (job.source, job.target) != (report.start, report.goal):
            does = f"from {self.names[job.source]} to {self.names[job.target]}"
            should = f"from {self.names[report.start]} to {self.names[report.goal]}"
            reason = f"this call takes the tower {does}, but it has to go {should}."
            return Blame(root.line, reason, root.start)
        return None

    def _is_true_of_the_towers(self, blame: Blame) -> bool:
        """The roles are inferred, so a call's job may speak of disks that are somewhere else."""
        route = self.attempt.report.route
        if not blame.lifts or not route or not self.sees_moves:
            return True
        disk, peg = blame.lifts
        made = bisect_left(self.made_at, blame.event)
        return made <= route.length and disk in route.towers_after(made)[peg]

    def departures(self, node: Node, levels: int = _DEEPEST) -> Iterator[Blame]:
        """In the order of the run. Each call is held to its own arguments."""
        job = self.roles.job(node)
        if not job or job.source == job.target or levels < 0:
            return
        deeds = self._deeds(node)
        if job.size == 0:
            yield from (self._goes_on(node, deed) for deed in deeds[:1])
            return
        duties = self._duties(job)
        for deed in deeds:
            size = self.solver.size_of(deed.call) if deed.call else 1
            if deed.call and job.size == 1 and size is not None and size < 1:
                if size and deed.call.end is None:
                    reason = f"this call is for {size} disks, but it has to be for 0."
                    yield Blame(deed.line, reason, deed.event)
            elif not duties:
                kind = "call" if deed.call else "move"
                reason = f"this {kind} is one too many: the job is done already."
                yield Blame(deed.line, reason, deed.event)
            elif self._done_by(deed) != (duty := duties.pop(0)).job:
                yield self._explain(node, deed, duty)
            elif deed.call and (blame := self._sharing(deed.call)):
                yield blame
            if deed.call:
                yield from self.departures(deed.call, levels - 1)
        if duties and self.sees_moves and node.end and self.recording.kinds[node.end] == RETURN:
            errand = f"{duties[0].disks} {self._way(node, duties[0].job)}"
            call = f"the call for {counted(job.size, 'disk')}"
            line = self.recording.lines[node.end]
            line = line if deeds else self._test_above(line)
            yield Blame(
                line,
                f"{call} stops early, without taking {errand}.",
                node.end,
                within=node,
                lifts=duties[0].lifts,
            )

    def _duties(self, job: Transfer) -> list[_Duty]:
        away, move, back = job.split()
        own = [_Duty(job._replace(size=1), move.disk)] if self.sees_moves else []
        return [_Duty(away), *own, _Duty(back)] if job.size > 1 else own

    def _deeds(self, node: Node) -> list[_Deed]:
        if node not in self._known:
            end = self.recording.ticks if node.end is None else node.end
            deeds, since = list[_Deed](), node.start
            for copy in node.copies:
                deeds += self._moves(node, since, copy.start)
                site = (node.child_at(copy.start) or copy).line
                deeds.append(_Deed(site, copy.start, copy))
                since = end if copy.end is None else copy.end
            self._known[node] = deeds + list(self._moves(node, since, end))
        return self._known[node]

    def _moves(self, node: Node, since: int, until: int) -> Iterator[_Deed]:
        if not self.sees_moves:
            return
        for number in range(bisect_left(self.made_at, since), bisect_left(self.made_at, until)):
            at, move = self.made_at[number], Transfer(1, *unpacked(self.attempt.pairs[number]))
            if self.placed:
                yield _Deed(self.recording.lines[node.end or at], at, move=move)
            else:
                helper = node.child_at(at)
                yield _Deed(
                    helper.line if helper else self.recording.lines[at], at, None, move, helper
                )

    def _done_by(self, deed: _Deed) -> Transfer | None:
        return self.roles.job(deed.call) if deed.call else deed.move

    def _peg(self, node: Node, peg: Peg) -> str:
        """'C (`there`)': the peg, and what the caller calls it."""
        held = (n for n in self.roles.parameters if self.roles.pegs.get(node.arguments[n]) == peg)
        return self.names[peg] + next((f" (`{name}`)" for name in held), "")

    def _way(self, node: Node, job: Transfer) -> str:
        return f"from {self._peg(node, job.source)} to {self._peg(node, job.target)}"

    def _explain(self, node: Node, deed: _Deed, duty: _Duty) -> Blame:
        line, did, wanted = deed.line, self._done_by(deed), duty.job
        given = deed.helper.arguments.values() if deed.helper else ()
        asked_for = [self.roles.pegs[peg] for peg in given if peg in self.roles.pegs]
        if wanted.size == 1 and asked_for == [wanted.source, wanted.target]:
            line = self.recording.lines[deed.event]  # the helper was asked for the right move
        it, has = ("they", "have") if wanted.size > 1 else ("it", "has")
        errand = f"{duty.disks} {has} to go {self._way(node, wanted)}"
        if not did:
            reason = f"this call is given something that is no peg, where {errand}."
        elif deed.move and not duty.disk:
            reason = f"this move comes too soon: first {errand}."
            if len(self._deeds(node)) == 1 and self._test_above(line) != line:
                line, size = self._test_above(line), self.solver.size_of(node)
                reason = f"this test leads to a single move for {size} disks, but first {errand}."
        elif deed.call and duty.disk > 1 and did[1:] != wanted[1:]:
            reason = f"this call comes too soon: first {errand}."
        elif did.size != wanted.size:
            size_now = self.solver.size_of(deed.call) if deed.call else 1
            disks = counted(size_now or 0, "disk")
            reason = f"this call is for {disks}, but it has to be for {wanted.size}."
        else:
            does = f"this {'call' if deed.call else 'move'} takes {duty.disks}"
            if did.source == wanted.source:
                went = f"from {self.names[did.source]} to {self._peg(node, did.target)}"
                reason = f"{does} {went}, but {it} {has} to go to {self._peg(node, wanted.target)}."
            else:
                went = self._way(node, did)
                reason = f"{does} {went}, but {it} {has} to go {self._way(node, wanted)}."
        return Blame(line, reason, deed.event, within=node, lifts=duty.lifts)

    def _goes_on(self, node: Node, deed: _Deed) -> Blame:
        endless = bool(deed.call and deed.call.end is None)
        doing = "never ends" if endless else "does too much"
        size = f"`{self.solver.size}` is {self.solver.size_of(node)}"
        reason = f"the recursion {doing}: it goes on when {size}."
        if endless and self.base_case and node is self.attempt.root:
            test = ast.unparse(self.base_case.test)
            reason = f"{size} at the start and only gets smaller, so `{test}` never stops it."
        return Blame(
            self.base_case.lineno if self.base_case else deed.line, reason, deed.event, endless
        )

    def _sharing(self, node: Node) -> Blame | None:
        pegs = [node.arguments[name] for name in self.roles.parameters]
        if len(set(pegs)) == len(pegs) or (self.solver.size_of(node) or 0) < 2:
            return None
        twice = printable(max(pegs, key=pegs.count))
        reason = f"this call is given {twice} twice, but needs three pegs."
        return Blame(node.line, reason, node.start)

    def _test_above(self, line: int) -> int:
        """The test that chose the base case, for a line that is part of it."""
        test = self.base_case
        return test.lineno if test and test.lineno <= line <= (test.end_lineno or 0) else line


def _tests_of_the_size(solver: Solver) -> Iterator[ast.If | ast.IfExp]:
    for test in ast.walk(solver.node):
        if isinstance(test, ast.If | ast.IfExp):
            names = (part.id for part in ast.walk(test.test) if isinstance(part, ast.Name))
            if solver.size in names:
                yield test


def _is_a_generator(solver: Solver) -> bool:
    return any(isinstance(part, ast.Yield) for part in ast.walk(solver.node))


def _unused_generator(solver: Solver) -> int:
    statements = (part for part in ast.walk(solver.node) if isinstance(part, ast.Expr))
    lines = (each.lineno for each in statements if ast.unparse(each).startswith(f"{solver.name}("))
    return next(lines, 0) if _is_a_generator(solver) else 0
