"""What each call of a solver has to do with its tower, and the words for where it fails."""

import ast
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hanoi_tui.programs.feedback import function_outline
from hanoi_tui.programs.feedback.attempt import Attempt, Solver
from hanoi_tui.programs.feedback.blame import Blame, faults
from hanoi_tui.programs.feedback.roles import Roles
from hanoi_tui.programs.tracing.calls import RecordedCall
from hanoi_tui.programs.tracing.child.protocol import RETURN
from hanoi_tui.programs.variables import tests_passed
from hanoi_tui.puzzle.move_list import unpacked
from hanoi_tui.puzzle.rules import Peg, Transfer
from hanoi_tui.puzzle.wording import counted, disk_range, printable

_MOST_ACTIONS = 20  # of one call that are looked at; a right one has at most five


class _Action(NamedTuple):
    """A recursive call or, without one, a move."""

    line: int
    event: int
    call: RecordedCall | None = None
    move: Transfer | None = None
    helper: RecordedCall | None = None  # that made the move


class _Part(NamedTuple):
    """Of a call's job: a block to carry, or a move of its own."""

    job: Transfer
    disk: int = 0  # for the call's own move

    @property
    def lifts(self) -> tuple[int, Peg]:
        return self.disk or self.job.size, self.job.source

    @property
    def disks(self) -> str:
        return f"disk {self.disk}" if self.disk else disk_range(self.job.size)


class TowerTerms:
    def __init__(self, attempt: Attempt, roles: Roles) -> None:
        self.attempt = attempt
        self.roles = roles
        self.solver = roles.solver
        self.recording = attempt.recording
        root = attempt.root
        self.names = [printable(name) for name in attempt.report.names or roles.pegs]
        self.placed = attempt.placed_in_order()
        self.made_at = list(self.placed or attempt.made_at)
        # Moves that come after the recursion, and cannot be placed in it, say nothing of a call.
        self.sees_moves = not attempt.recording.stop
        if self.made_at and root:
            self.sees_moves = bool(self.placed) or self._is_made_on_the_way(root, self.made_at[0])
        self.base_case = next(_tests_of_the_size(self.solver), None)
        self._known: dict[RecordedCall, list[_Action]] = {}

    def _is_made_on_the_way(self, root: RecordedCall, event: int) -> bool:
        """And not handed over several at once, as when a call returns its list of them."""
        one_by_one = len(set(self.made_at)) == len(self.made_at)
        return root.holds(event) and self.recording.kinds[event] != RETURN and one_by_one

    def first_fault(self) -> Blame | None:
        root = self.attempt.root
        report = self.attempt.report
        if not root or not (job := self.roles.job(root)) or report.disks is None:
            return None
        if not self.sees_moves and any(len(node.recursive_calls) == 1 for node in root.recursion()):
            return None if root.end else next(faults(root, self), None)  # a cache skips calls
        if line := _unused_generator(self.solver):
            reason = "this call makes a generator that nothing runs: it needs `yield from`."
            return Blame(line, reason, root.start + 1)
        if root.line and job.size != report.disks:
            disks = counted(job.size, "disk")
            reason = f"this call is for {disks}, but it has to be for {report.disks}."
            return Blame(root.line, reason, root.start)
        if blame := self._sharing(root) or next(faults(root, self), None):
            return blame if self._is_true_of_the_towers(blame) else None
        if report.names and (job.source, job.target) != (report.start, report.goal):
            does = f"from {self.names[job.source]} to {self.names[job.target]}"
            should = f"from {self.names[report.start]} to {self.names[report.goal]}"
            reason = f"this call takes the tower {does}, but it has to go {should}."
            if not root.line and not self.recording.supplied:
                return None  # we chose the order of its pegs, by a guess
            if not root.line:  # the call is ours, so the function expects another order
                call = f"{root.name}({', '.join(root.arguments.values())})"
                reason = (
                    f"values go by position, so `{printable(call)}` takes the tower {does}. "
                    f"It has to go {should}."
                )
            return Blame(root.line or self.solver.node.lineno, reason, root.start)
        return None

    def _is_true_of_the_towers(self, blame: Blame) -> bool:
        """The roles are inferred, so a call's job may speak of disks that are somewhere else."""
        route = self.attempt.report.route
        if not blame.lifts or not route or not self.sees_moves:
            return True
        disk, peg = blame.lifts
        made = bisect_left(self.made_at, blame.event)
        return made <= route.length and disk in route.towers_after(made)[peg]

    def missteps(self, node: RecordedCall) -> Iterator[Blame]:
        """Each call is held to its own arguments."""
        for misstep in self._departures(node):
            yield self._traced_back(node, misstep)

    def _traced_back(self, node: RecordedCall, misstep: Blame) -> Blame:
        """To an earlier line of the call that has changed a parameter, or has printed its move."""
        recording = self.recording
        if function_outline.loop_around(self.solver.node, misstep.line):
            return misstep
        for name in self.solver.size, *self.roles.parameters:
            for tick, _ in recording.assignments.get(node.entry, {}).get(name, ())[:1]:
                if tick < misstep.event and recording.lines[tick] < misstep.line:
                    reason = f"this changes `{name}`, so on line {misstep.line} {misstep.reason}"
                    return misstep._replace(line=recording.lines[tick], reason=reason)
        earlier = [action for action in self._actions(node) if action.event < misstep.event]
        if recording.supplied and earlier and not any(action.move for action in earlier):
            pegs = {self.roles.source, self.roles.target}
            if line := function_outline.print_between(
                self.solver.node, earlier[-1].line, misstep.line, pegs
            ):
                reason = "`print` only shows words, and moves no disk. That takes `move`."
                return misstep._replace(line=line, reason=reason) if misstep.lifts else misstep
        return misstep

    def _departures(self, node: RecordedCall) -> Iterator[Blame]:
        job = self.roles.job(node)
        if not job or job.source == job.target:
            return
        actions = self._actions(node)
        if job.size == 0:
            yield from (self._goes_on(node, action) for action in actions[:1])
            return
        parts = self._parts(job)
        for action in actions:
            size = self.solver.size_of(action.call) if action.call else 1
            if action.call and job.size == 1 and size is not None and size < 1:
                if not parts and self._actions(action.call) and self._has_run_on(node, action):
                    yield self._one_too_many(node, action)
                elif size and action.call.end is None:
                    reason = f"this call is for {size} disks, but it has to be for 0."
                    yield Blame(action.line, reason, action.event)
            elif action.call and size is not None and size >= job.size:
                del parts[:1]
                reason = (
                    f"this call has no fewer disks, so `{self.solver.size}` never gets smaller."
                )
                if size > job.size:
                    reason = f"this call is for more disks, so `{self.solver.size}` only grows."
                yield Blame(action.line, reason, action.event)
            elif not parts:
                yield self._one_too_many(node, action)
            elif not self._does(action, part := parts.pop(0)):
                yield self._explain(node, action, part)
            elif action.call and (blame := self._sharing(action.call)):
                yield blame
        if parts and self.sees_moves and node.end and self.recording.kinds[node.end] == RETURN:
            yield self._stops_early(node, node.end, parts[0])

    def _parts(self, job: Transfer) -> list[_Part]:
        away, move, back = job.split()
        own = _Part(job._replace(size=1), move.disk)
        parts = [_Part(away), own, _Part(back)]
        if self.solver.keeps_to_the_middle:
            across = _Part(Transfer(job.size - 1, job.source, job.target))
            back_across = _Part(Transfer(job.size - 1, job.target, job.source))
            inwards = _Part(Transfer(1, job.source, Peg.B), move.disk)
            onwards = _Part(Transfer(1, Peg.B, job.target), move.disk)
            parts = [across, inwards, back_across, onwards, across]
        return [part for part in parts if part.job.size and (self.sees_moves or not part.disk)]

    def _does(self, action: _Action, part: _Part) -> bool:
        """A single move may stand for a call for one disk, and the other way round."""
        if self.solver.keeps_to_the_middle and bool(action.move) != bool(part.disk):
            return False
        return self._done_by(action) == part.job

    def _actions(self, node: RecordedCall) -> list[_Action]:
        if node not in self._known:
            end = self.recording.ticks if node.end is None else node.end
            actions: list[_Action] = []
            since = node.start
            for copy in node.recursive_calls:
                if len(actions) > _MOST_ACTIONS:
                    break
                actions += islice(self._moves(node, since, copy.start), _MOST_ACTIONS)
                site = (node.child_at(copy.start) or copy).line
                actions.append(_Action(site, copy.start, copy))
                since = end if copy.end is None else copy.end
            self._known[node] = [*actions, *islice(self._moves(node, since, end), _MOST_ACTIONS)][
                :_MOST_ACTIONS
            ]
        return self._known[node]

    def _moves(self, node: RecordedCall, since: int, until: int) -> Iterator[_Action]:
        if not self.sees_moves:
            return
        for number in range(bisect_left(self.made_at, since), bisect_left(self.made_at, until)):
            at = self.made_at[number]
            move = Transfer(1, *unpacked(self.attempt.pairs[number]))
            if self.placed:
                yield _Action(self.recording.lines[node.end or at], at, move=move)
            else:
                helper = node.child_at(at)
                yield _Action(
                    helper.line if helper else self.recording.lines[at], at, None, move, helper
                )

    def _done_by(self, action: _Action) -> Transfer | None:
        return self.roles.job(action.call) if action.call else action.move

    def _peg(self, node: RecordedCall, peg: Peg) -> str:
        """'C (`there`)': the peg, and what the caller calls it."""
        held = (n for n in self.roles.parameters if self.roles.pegs.get(node.arguments[n]) == peg)
        return self.names[peg] + next((f" (`{name}`)" for name in held), "")

    def _way(self, node: RecordedCall, job: Transfer) -> str:
        return f"from {self._peg(node, job.source)} to {self._peg(node, job.target)}"

    def _explain(self, node: RecordedCall, action: _Action, part: _Part) -> Blame:
        line = action.line
        wanted = part.job
        given = action.helper.arguments.values() if action.helper else ()
        asked_for = [self.roles.pegs[peg] for peg in given if peg in self.roles.pegs]
        if wanted.size == 1 and asked_for == [wanted.source, wanted.target]:
            line = self.recording.lines[action.event]  # the helper was asked for the right move
        errand = (
            f"{part.disks} {'have' if wanted.size > 1 else 'has'} to go {self._way(node, wanted)}"
        )
        if action.call:
            reason = self._about_a_call(node, action.call, part, errand)
        elif part.disk:
            reason = ""
        elif self._is_the_base_case_too_soon(node, action):
            line = self._test_above(line)
            size = self.solver.size_of(node)
            reason = f"this test leads to the base case for {size} disks, but first {errand}."
            reason += function_outline.flaw_in(self.base_case.test) if self.base_case else ""
        elif action.move and wanted.size > 1 and action.move[1:] == wanted[1:]:
            reason = f"this moves one disk, but {errand}. That takes a call of `{node.name}`."
        elif (
            not function_outline.calls_of(node.name, self.solver.node) and not node.recursive_calls
        ):
            reason = f"first {errand}. That takes a call of `{node.name}`, and there is none."
        else:
            reason = f"this move comes too soon: first {errand}."
        reason = reason or self._wrong_pegs(node, action, part)
        return Blame(line, reason + self._on_fixed_pegs(line), action.event, lifts=part.lifts)

    def _is_the_base_case_too_soon(self, node: RecordedCall, action: _Action) -> bool:
        """It makes only moves, in a branch that has no calls, although another branch has."""
        test = self.base_case
        if (
            not isinstance(test, ast.If)
            or node.recursive_calls
            or not function_outline.holds(test, action.line)
        ):
            return False
        branch = test.body if function_outline.holds(test.body, action.line) else test.orelse
        has_calls = any(function_outline.calls_of(node.name, statement) for statement in branch)
        return not has_calls and bool(function_outline.calls_of(node.name, self.solver.node))

    def _about_a_call(
        self, node: RecordedCall, call: RecordedCall, part: _Part, errand: str
    ) -> str:
        """Nothing, if only its pegs are wrong."""
        size = self.solver.size_of(call)
        did = self.roles.job(call)
        if size is None:
            order = ", ".join(node.arguments)
            return f"values are matched by position: `{order}`. The number is out of place."
        if not did:
            return f"this call is given something that is no peg, where {errand}."
        if self.solver.keeps_to_the_middle and Peg.B in did[1:] and did.source != did.target:
            return (
                f"this call makes {self.names[did.spare]} the middle, but the middle is always B."
            )
        if part.disk > 1 and did[1:] != part.job[1:]:
            return f"this call comes too soon: first {errand}."
        if part.disk > 1 and size > 1:
            return f"this call carries {size} disks, but here only {errand}. That takes a move."
        if size != part.job.size:
            return (
                f"this call is for {counted(size, 'disk')}, but it has to be for {part.job.size}."
            )
        return ""

    def _wrong_pegs(self, node: RecordedCall, action: _Action, part: _Part) -> str:
        did = self._done_by(action)
        wanted = part.job
        assert did
        does = f"this {'call' if action.call else 'move'} takes {part.disks}"
        they_have = "they have" if wanted.size > 1 else "it has"
        if did.source == wanted.source:
            went = f"from {self.names[did.source]} to {self._peg(node, did.target)}"
            return f"{does} {went}, but {they_have} to go to {self._peg(node, wanted.target)}."
        went = self._way(node, did)
        does = f"this {'call' if action.call else 'move'} goes {went}"
        return f"{does}, but {part.disks} {they_have.split()[1]} to go {self._way(node, wanted)}."

    def _on_fixed_pegs(self, line: int) -> str:
        statement = function_outline.statement_at(self.solver.node, line)
        parts = ast.walk(statement) if isinstance(statement, ast.Expr) else ()
        texts = {part.value for part in parts if isinstance(part, ast.Constant)}
        return " Use a parameter, not a fixed peg." if texts & set(self.names) else ""

    def _has_run_on(self, node: RecordedCall, action: _Action) -> bool:
        """It has done its job in the base case, and has come to a line outside that."""
        first = self._actions(node)[0]
        test = self.base_case
        return bool(
            test
            and function_outline.holds(test, first.line)
            and not function_outline.holds(test, action.line)
        )

    def _one_too_many(self, node: RecordedCall, action: _Action) -> Blame:
        lines = [each.line for each in self._actions(node) if each.event <= action.event]
        loops = filter(
            None, (function_outline.loop_around(self.solver.node, line) for line in lines)
        )
        if loop := next(loops, None):
            reason = "this loop goes on when the job is done. Each call has to do its job once."
            if isinstance(loop, ast.While):
                reason = "`while` goes on when the job is done. A choice is made once, with `if`."
            return Blame(loop.lineno, reason, action.event)
        if self._has_run_on(node, action) and self.solver.size_of(node) == 1:
            reason = "after the base case, the call runs on into this line. It has to stop there."
            if self.base_case and self.base_case.orelse:
                reason = "this line is outside the `else`, so it runs after the base case too."
            return Blame(action.line, reason, action.event)
        kind = "call" if action.call else "move"
        reason = f"this {kind} is one too many: the job is done already."
        return Blame(action.line, reason, action.event)

    def _stops_early(self, node: RecordedCall, end: int, part: _Part) -> Blame:
        line = self.recording.lines[end]
        errand = f"{part.disks} {self._way(node, part.job)}"
        call = f"the call for {counted(self.solver.size_of(node) or 0, 'disk')}"
        reason = f"{call} stops early, without taking {errand}."
        function = self.solver.node
        test = self.base_case
        statement = function_outline.statement_at(function, line)
        if function_outline.is_a_return_before_more(function, line):
            reason = "`return` ends this call at once, so the lines after it never run."
        elif unreachable := function_outline.first_line_after_a_return(function):
            line = unreachable
            reason = "this line never runs: its indentation puts it after a `return`."
        elif self._actions(node):
            reason = f"after this line, {reason}"
        elif isinstance(statement, ast.Expr):
            reason = f"this line makes no move, so {reason}"
        elif (
            isinstance(test, ast.If)
            and line == test.lineno
            and not function_outline.holds(test.body, line)
        ):
            reason = f"`{ast.unparse(test.test)}` is False, so {reason}"
        else:
            line = self._test_above(line)
        return Blame(line, reason, end, lifts=part.lifts)

    def _goes_on(self, node: RecordedCall, action: _Action) -> Blame:
        """A call for no disks has done something."""
        size = f"`{self.solver.size}` is {self.solver.size_of(node)}"
        if not action.call:
            reason = f"it moves a disk when {size}, and there is none."
            return Blame(self._test_above(action.line), reason, action.event)
        endless = action.call.end is None
        if not self.base_case:
            reason = f"there is no base case, so the calls go on when {size}."
            return Blame(action.line, reason, action.event, endless)
        test = ast.unparse(self.base_case.test)
        if action.line < self.base_case.lineno:
            reason = f"this call comes before the test `{test}`, so nothing stops it when {size}."
            return Blame(action.line, reason, action.event, endless)
        passed = tests_passed(self.recording, node.entry, action.event - 1)
        runs_on = (self.base_case.lineno, True) in passed and not function_outline.holds(
            self.base_case, action.line
        )
        if runs_on and isinstance(self.base_case, ast.If):
            reason = f"the base case has no `return`, so the calls go on when {size}."
            return Blame(self.base_case.body[-1].lineno, reason, action.event, endless)
        reason = f"`{test}` does not stop the calls: they go on when {size}."
        if endless and node is self.attempt.root:
            reason = f"{size} at the start and only gets smaller, so `{test}` never stops it."
        reason += function_outline.flaw_in(self.base_case.test)
        return Blame(self.base_case.lineno, reason, action.event, endless)

    def _sharing(self, node: RecordedCall) -> Blame | None:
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
        if isinstance(test, ast.If | ast.IfExp) and solver.size in function_outline.names_in(
            test.test
        ):
            yield test


def _is_a_generator(solver: Solver) -> bool:
    return any(isinstance(part, ast.Yield) for part in ast.walk(solver.node))


def _unused_generator(solver: Solver) -> int:
    statements = (part for part in ast.walk(solver.node) if isinstance(part, ast.Expr))
    lines = (each.lineno for each in statements if ast.unparse(each).startswith(f"{solver.name}("))
    return next(lines, 0) if _is_a_generator(solver) else 0
