"""The first call or move that departs from its caller's job, in the student's own names."""

import ast
from bisect import bisect_left
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from hanoi_tui.homework.judging.calls import Node, peg_parameters
from hanoi_tui.homework.judging.trials import Trial
from hanoi_tui.homework.running.child.protocol import CALL, RETURN, Happening
from hanoi_tui.homework.running.ways import Function
from hanoi_tui.puzzle.recorded import unpacked
from hanoi_tui.puzzle.rules import PEGS, Peg, Transfer
from hanoi_tui.puzzle.wording import counted, disk_range, printable


class Blame(NamedTuple):
    line: int
    reason: str
    event: int  # at which the mistake is made
    endless: bool = False


class Roles(NamedTuple):
    """Which parameters say what a call has to do."""

    source: str
    target: str
    parameters: list[str]  # all those that hold pegs
    pegs: dict[str, Peg]  # by the text of an argument

    def job(self, node: Node) -> Transfer | None:
        source, target = (self.pegs.get(node.arguments.get(name, "")) for name in self[:2])
        if node.size is None or source is None or target is None:
            return None
        return Transfer(max(0, node.size), source, target)


class _Move(NamedTuple):
    source: Peg
    target: Peg
    line: int
    start: int
    given: tuple[str, ...] = ()  # the arguments of the helper that made it


def find_roles(trial: Trial, function: Function) -> Roles | None:
    """Argument order says nothing, so take the roles under which the fewest lines are wrong."""
    root = trial.root
    if not root or root.size is None:
        return None
    parameters, values = peg_parameters(root, trial.run, function.size)
    names = trial.report.names or values
    if not set(values) <= set(names):  # pegs that are passed as numbers, and printed as names
        values = tuple(sorted(values))
        if len(values) != 3 or not all(map(str.isdecimal, values)):
            return None
        names = values
    halves = [child for child in root.children if child.size == root.size - 1 and root.size != 2]
    if len(names) != 3 or len(halves) > 2:
        return None
    pegs = dict(zip(names, PEGS, strict=True))

    def unlikeliness(roles: Roles) -> tuple[int, bool, bool]:
        job = roles.job(root)
        assert job
        walk.roles = roles
        wrong = {blame.line for blame in walk.departures(root)}
        usual_goal = (
            Peg.C if trial.moves and trial.moves.reading.conventional else trial.report.goal
        )
        return len(wrong), job.source != trial.report.start, job.target != usual_goal

    options = [Roles(*pair, parameters, pegs) for pair in permutations(parameters, 2)]
    if not options:
        return None
    walk = Walk(trial, function, options[0])
    return min(options, key=unlikeliness)


def placed_in_order(trial: Trial) -> dict[int, Node]:
    """For moves that were returned and not made one by one: the call to which each belongs."""
    made_at = trial.moves.made_at if trial.moves else ()
    nodes = [node for node in trial.root.walk() if (node.size or 0) > 0] if trial.root else []
    smallest = (node for node in nodes if node.size == 1 and node.end)
    first = next(smallest, None)
    if not first or len(made_at) != len(nodes) or made_at[0] < (first.end or 0):
        return {}
    middles = {(node.children[0].end if node.children else node.start) or 0: node for node in nodes}
    return dict(sorted(middles.items()))


class Walk:
    def __init__(self, trial: Trial, function: Function, roles: Roles) -> None:
        self.trial, self.function, self.roles = trial, function, roles
        self.names = [printable(name) for name in trial.report.names or roles.pegs]
        self.pairs = trial.moves.reading.pairs if trial.moves else b""
        self._known: dict[int, list[Node | _Move]] = {}
        self.placed = placed_in_order(trial)
        self.made_at = list(self.placed or (trial.moves.made_at if trial.moves else ()))
        # Moves that come after the recursion, and cannot be placed in it, say nothing of a call.
        end = trial.root and trial.root.end
        self.sees_moves = bool(self.made_at) and self.made_at[0] < (end or len(trial.run.events))
        self.sees_moves |= not self.made_at and not trial.run.stop
        tests = (part for part in ast.walk(function.node) if isinstance(part, ast.If | ast.IfExp))
        sized = (
            test
            for test in tests
            if any(getattr(part, "id", "") == function.size for part in ast.walk(test.test))
        )
        self.base_case = next(sized, None)

    def first(self) -> Blame | None:
        root, report = self.trial.root, self.trial.report
        if not root or not (job := self.roles.job(root)):
            return None
        parts = list(ast.walk(self.function.node))
        if any(isinstance(part, ast.Yield) for part in parts):
            name = self.trial.run.events[root.start].text
            for part in parts:
                if isinstance(part, ast.Expr) and ast.unparse(part).startswith(f"{name}("):
                    reason = "this call makes a generator that nothing runs: it needs `yield from`."
                    return Blame(part.lineno, reason, root.start + 1)
        if job.size != report.disks:
            disks = counted(job.size, "disk")
            reason = f"this call is for {disks}, but it has to be for {report.disks}."
            return Blame(root.line, reason, root.start)
        if blame := self._sharing(root) or next(self.departures(root), None):
            return blame
        if report.names and not report.passed and job[1:] != (report.start, report.goal):
            ways = [
                f"from {self.names[a]} to {self.names[b]}"
                for a, b in (job[1:], (report.start, report.goal))
            ]
            reason = f"this call takes the tower {ways[0]}, but it has to go {ways[1]}."
            return Blame(root.line, reason, root.start)
        return None

    def departures(self, root: Node) -> Iterator[Blame]:
        """In the order of the run. Each call is held to its own arguments."""
        pending = [self._inside(root)]
        while pending:
            item = next(pending[-1], None)
            if item is None:
                pending.pop()
            elif isinstance(item, Blame):
                yield item
            elif len(pending) < 12:  # deeper than any trial goes, a recursion has run away
                pending.append(self._inside(item))

    def _inside(self, node: Node) -> Iterator[Blame | Node]:
        job = self.roles.job(node)
        if not job or job.source == job.target:
            return
        if node.start not in self._known:
            self._known[node.start] = self._steps(node)
        steps = self._known[node.start]
        if job.size == 0:
            if steps:
                doing = "never ends" if isinstance(steps[0], Node) else "makes a move too many"
                reason = (
                    f"the recursion {doing}: it goes on when `{self.function.size}` is {node.size}."
                )
                line = self.base_case.lineno if self.base_case else steps[0].line
                yield Blame(line, reason, steps[0].start, isinstance(steps[0], Node))
            return
        away, move, back = job.split()
        due = [Transfer(1, *move[1:])] if self.sees_moves else []
        own = due[0] if due else None
        due = [away, *due, back] if job.size > 1 else due
        for step in steps:
            if isinstance(step, Node) and job.size == 1 and (step.size or 0) < 1:
                if step.size and step.end is None:
                    yield Blame(
                        step.line,
                        f"this call is for {step.size} disks, but it has to be for 0.",
                        step.start,
                    )
                yield step
                continue
            wanted = due.pop(0) if due else None
            if not self._is_due(step, wanted):
                yield self._explain(node, step, wanted, 1 if wanted is not own else job.size, steps)
            elif isinstance(step, Node) and (blame := self._sharing(step)):
                yield blame
            if isinstance(step, Node):
                yield step
        if due and node.end is not None:
            yield self._stops_early(node, due[0], 1 if due[0] is not own else job.size, steps)

    def _steps(self, node: Node) -> list[Node | _Move]:
        """Its recursive calls, and the moves that it makes itself."""
        events, steps = self.trial.run.events, list[Node | _Move]()
        last = len(events) if node.end is None else node.end
        resumes = [len(events) if child.end is None else child.end for child in node.children]
        pauses = [child.start for child in node.children]
        stretches = zip([node.start, *resumes], [*pauses, last], strict=True)
        for index, (low, high) in enumerate(stretches):
            for number in range(bisect_left(self.made_at, low), bisect_left(self.made_at, high)):
                at = self.made_at[number]
                by = events[min(last, len(events) - 1)] if self.placed else self._asker(at, low)
                given = tuple(value for _, value in by.arguments)
                steps.append(_Move(*unpacked(self.pairs[number]), by.line, at, given))
            steps += node.children[index : index + 1]
        return steps

    def _asker(self, at: int, since: int) -> Happening:
        """The call of a helper for this move, or else the move itself."""
        events, helpers = self.trial.run.events, []
        for event in events[since + 1 : at]:
            if event.kind == CALL:
                helpers.append(event)
            elif event.kind == RETURN and helpers:
                helpers.pop()
        return helpers[0] if helpers else events[at]

    def _is_due(self, step: Node | _Move, wanted: Transfer | None) -> bool:
        return wanted == (self.roles.job(step) if isinstance(step, Node) else (1, *step[:2]))

    def _peg(self, node: Node, peg: Peg) -> str:
        """'C (`there`)': the peg, and what the caller calls it."""
        held = (n for n in self.roles.parameters if self.roles.pegs.get(node.arguments[n]) == peg)
        return self.names[peg] + next((f" (`{name}`)" for name in held), "")

    def _explain(
        self,
        node: Node,
        step: Node | _Move,
        wanted: Transfer | None,
        disk: int,
        steps: list[Node | _Move],
    ) -> Blame:
        line, did = (
            step.line,
            self.roles.job(step) if isinstance(step, Node) else Transfer(1, *step[:2]),
        )
        kind = "call" if isinstance(step, Node) else "move"
        if not wanted:
            return Blame(line, f"this {kind} is one too many: the job is done already.", step.start)
        asked = [
            self.roles.pegs[peg] for peg in getattr(step, "given", ()) if peg in self.roles.pegs
        ]
        if asked == [*wanted[1:]] and wanted.size == 1:  # the helper was asked for the right move
            line = self.trial.run.events[step.start].line
        what = f"disk {disk}" if disk > 1 else disk_range(wanted.size)
        source, target = self._peg(node, wanted.source), self._peg(node, wanted.target)
        it, has = ("they", "have") if wanted.size > 1 else ("it", "has")
        if not did:
            reason = f"this call has to take {what} from {source} to {target}, and does not."
        elif kind == "move" and disk == 1 and (node.size or 0) > 1 and did != wanted:
            reason = (
                f"this move comes too soon: first {what} {has} to go from {source} to {target}."
            )
            line = line if len(steps) > 1 else self._base_line(line)
        elif kind == "call" and disk > 1 and did[1:] != wanted[1:]:
            reason = f"this call comes too soon: first {what} has to go from {source} to {target}."
        elif did.size != wanted.size:
            reason = (
                f"this call is for {counted(did.size, 'disk')}, but it has to be for {wanted.size}."
            )
        else:
            start = f"this {kind} takes {what} from"
            if did.source == wanted.source:
                went = f"{self.names[did.source]} to {self._peg(node, did.target)}"
                reason = f"{start} {went}, but {it} {has} to go to {target}."
            else:
                went = f"{self._peg(node, did.source)} to {self._peg(node, did.target)}"
                reason = f"{start} {went}, but {it} {has} to go from {source} to {target}."
        return Blame(line, reason, step.start)

    def _sharing(self, node: Node) -> Blame | None:
        pegs = [node.arguments[name] for name in self.roles.parameters]
        if len(set(pegs)) == len(pegs) or (node.size or 0) < 2:
            return None
        twice = printable(max(pegs, key=pegs.count))
        return Blame(
            node.line, f"this call is given {twice} twice, but needs three pegs.", node.start
        )

    def _stops_early(
        self, node: Node, due: Transfer, disk: int, steps: list[Node | _Move]
    ) -> Blame:
        assert node.end
        line = self.trial.run.events[node.end].line
        what = f"disk {disk}" if disk > 1 else disk_range(due.size)
        errand = f"{what} from {self._peg(node, due.source)} to {self._peg(node, due.target)}"
        reason = (
            f"the call for {counted(node.size or 0, 'disk')} stops early, without taking {errand}."
        )
        return Blame(line if steps else self._base_line(line), reason, node.end)

    def _base_line(self, line: int) -> int:
        """The test that chose the base case, for a line that is part of it."""
        test = self.base_case
        return test.lineno if test and test.lineno <= line <= (test.end_lineno or 0) else line
