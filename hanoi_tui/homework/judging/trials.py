"""Asking a program for each size in one way, and judging what it does."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from hanoi_tui.homework.judging.calls import Node, outermost_calls, peg_parameters, solving_function
from hanoi_tui.homework.judging.channels import Moves, channels
from hanoi_tui.homework.judging.judge import judge
from hanoi_tui.homework.reading import Unreadable
from hanoi_tui.homework.report import Report, Task, Verdict
from hanoi_tui.homework.running.child.protocol import (
    ASK,
    ASKING,
    CALL,
    LIMIT,
    MISCALLED,
    PRINT,
    RETURN,
    Request,
    Run,
)
from hanoi_tui.homework.running.ways import Outline, Way
from hanoi_tui.puzzle.recorded import unpacked
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.timeline import Fault

SIZES = range(1, 7)
LARGEST = 14  # that fits the limits
NO_MOVES = "No moves were found in what it prints, returns or does to lists."
_FOR_DISKS = r"(?i)int\(.*\b(dis[kcq]|rings)|^n *= *int\("
_FROM_OUR_SETTING = ASKING, "FileNotFoundError", "PermissionError", "OSError", "EOFError"


class Trial(NamedTuple):
    """One run, and the verdict on the part of it that answers our question."""

    run: Run
    report: Report
    moves: Moves | None = None
    root: Node | None = None  # the outermost call of its recursion


class Solver(NamedTuple):
    """A way of asking that works, and what it has shown."""

    way: Way
    function: str
    trials: dict[int, Trial]

    @property
    def failure(self) -> int | None:
        return next((n for n, trial in self.trials.items() if not trial.report.passed), None)


def try_way(
    way: Way, outline: Outline, task: Task, run: Callable[[Request, int], Run], submitted: Run
) -> Solver | None:
    """None unless it responds to n. Raises Unreadable if it does, but nothing can be concluded."""
    runs: dict[int, Run] = {}
    for disks in sorted({*SIZES, task.disks if task.disks and task.disks <= LARGEST else 1}):
        runs[disks] = run(way.request.sized(disks), disks)
        stop = runs[disks].stop
        if stop and stop.kind == LIMIT:
            if disks not in SIZES:
                del runs[disks]
            break
        if len(runs) == 4 and not (
            _responds(runs, outline) or _should_respond(way, runs[4], outline)
        ):
            return None
    busiest = max((runs[n] for n in runs if n in SIZES), key=lambda run: len(run.events))
    function = solving_function(busiest, outline)
    return _Experiment(way, outline, task, function, runs, submitted).conclude()


def _responds(runs: dict[int, Run], outline: Outline) -> bool:
    """It does more for more disks or, at the least, its recursion is given each number."""
    if len({sum(1 + len(event.text) for event in run.events) for run in runs.values()}) > 1:
        return True
    first, *_, last = runs.values()
    sizes = [
        {root.size for root in outermost_calls(run, outline, solving_function(run, outline))}
        for run in (first, last)
    ]
    return sizes[0] != sizes[-1]


def _should_respond(way: Way, run: Run, outline: Outline) -> bool:
    """It asks how many disks and then solves some other number, or its own call cannot be made."""
    asked = [outline.source.quote(event.line) for event in run.events if event.kind == ASK]
    ignores = way.how == "answered" and len(asked) == 1 and re.search(_FOR_DISKS, asked[0])
    solves = any(event.text in outline.recursive for event in run.events)
    return bool(ignores and solves) or way.is_given or is_miscalled(way, run)


def is_miscalled(way: Way, run: Run) -> bool:
    stop, line = run.stop, way.request.call_line
    return bool(stop and line and stop.line == line and stop.kind == MISCALLED)


def is_its_own_error(run: Run, outline: Outline, meddled: bool) -> bool:
    """Once we have meddled, only mistakes that no answer or size could cause are its own."""
    assert run.stop
    kind, reason, _ = run.stop
    if kind in ("SyntaxError", "RecursionError"):
        return True
    if run.stand_ins or kind in _FROM_OUR_SETTING or not run.stop.line:
        return False
    if not meddled or kind == "UnboundLocalError":
        return True
    if kind == "NameError":
        stored = (n for n in outline.nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
        return not {node.id for node in stored} & set(re.findall(r"'(\w+)'", reason))
    if kind == "ValueError":  # about something longer than any answer of ours
        return bool(re.search(r"int\(\) with base 10: '[^']{3}", reason))
    recursed = any(event.text in outline.recursive for event in run.events)
    return kind in (MISCALLED, "TypeError", "AttributeError") and (
        recursed or "NoneType" not in reason
    )


def with_error(report: Report, run: Run) -> Report:
    assert run.stop
    fault = Fault(None, run.stop.line or None, printable(run.stop.reason))
    return replace(report, verdict=Verdict.ERROR, message=fault.reason, fault=fault, slip="")


class _Experiment:
    def __init__(
        self,
        way: Way,
        outline: Outline,
        task: Task,
        function: str,
        runs: dict[int, Run],
        submitted: Run,
    ) -> None:
        self.submitted = submitted
        self.way, self.outline, self.function, self.runs = way, outline, function, runs
        letters = {str(peg or "A").upper() for peg in (task.source, task.target)} <= {*"ABC"}
        self.task = Task() if way.how == "made up" and letters else task
        self.parts = {disks: self._part(disks) for disks in runs}

    def _part(self, disks: int) -> tuple[range, Node | None]:
        """Of several solutions, such as self-tests, the one for our size."""
        events = self.runs[disks].events
        roots = outermost_calls(self.runs[disks], self.outline, self.function)
        ends = [root.start for root in roots[1:]] + [len(events)]
        parts = [(range(r.start, end), r) for r, end in zip(roots, ends, strict=False)]
        ours = [(span, root) for span, root in parts if root.size == disks]
        if len(roots) > 1 and ours:
            return max(ours, key=lambda part: len(part[0]))
        return range(len(events)), roots[0] if len(roots) == 1 else None

    def conclude(self) -> Solver:
        largest = max((n for n in self.runs if n in SIZES), key=self._activity)
        run, (span, root) = self.runs[largest], self.parts[largest]
        size = self.outline.functions[self.function].size if self.function else ""
        self.pegs, names = peg_parameters(root, run, size) if root else ([], ())
        doubts: list[Unreadable] = []
        steady = []
        for channel in channels(run, self.function, names if len(names) == 3 else None):
            try:
                model = channel(run, span, None).reading
                moves = {n: channel(self.runs[n], self.parts[n][0], model) for n in self.runs}
            except Unreadable:
                continue
            if len({len(found.reading) for found in moves.values()}) == 1:
                # A title is the same at every size, but so is a recursion that stops early.
                inside = root and root.start < moves[largest].made_at[0] < (root.end or span.stop)
                if inside or (self.way.is_given and not root):
                    steady.append(moves)
                continue
            try:
                solver = self._judge(moves)
            except Unreadable as doubt:
                doubts.append(doubt)
            else:
                if not (doubts and solver.failure and not model.disks):
                    return solver
        if doubts:
            raise doubts[0]
        return self._judge(steady[0] if steady else {})

    def _activity(self, disks: int) -> tuple[int, int]:
        run, (span, _) = self.runs[disks], self.parts[disks]
        return sum(run.events[index].kind not in (CALL, RETURN) for index in span), disks

    def _judge(self, moves: dict[int, Moves]) -> Solver:
        """From the usual first peg or, if that fails and this does not, from its own."""
        first = next((found.reading for found in moves.values() if found.reading), None)
        if first and self.task.source is None and (start := unpacked(first.pairs[0])[0]):
            try:
                trials = self._trials(moves, self.task._replace(source=start))
                if all(trial.report.passed for trial in trials.values()):
                    return Solver(self.way, self.function, trials)
            except Unreadable:
                pass
        return Solver(self.way, self.function, self._trials(moves, self.task))

    def _trials(self, moves: dict[int, Moves], task: Task) -> dict[int, Trial]:
        trials: dict[int, Trial] = {}
        doubt = None
        for disks in self.runs:
            if self._refuses(disks, moves.get(disks)):
                if disks > 2:
                    raise Unreadable(f"It does not take {disks} disks.")
                continue
            asked = task._replace(disks=disks, disks_from="asked")
            try:
                trials[disks] = trial = self._trial(disks, moves.get(disks), asked)
            except _Ours:
                raise
            except Unreadable as reason:
                doubt = doubt or reason
                continue
            if trial.report.passed:
                task = task._replace(source=trial.report.start, target=trial.report.goal)
        if doubt and all(trial.report.passed for trial in trials.values()):
            raise doubt
        return trials

    def _refuses(self, disks: int, moves: Moves | None) -> bool:
        """It checks its input, and says something else instead of solving."""
        run = self.runs[disks]
        if (moves and moves.reading) or self.parts[disks][1] or self.way.request.call:
            return False
        others = [other for other in self.runs.values() if len(other.events) > len(run.events)]
        usual = {event.line for other in others[-1:] for event in other.events}
        protests = any(e.kind == PRINT and e.line not in usual for e in run.events)
        stops = run.stop and run.stop.kind in (ASKING, "SystemExit", "ValueError", "AssertionError")
        return bool(others and (protests or stops))

    def _trial(self, disks: int, moves: Moves | None, task: Task) -> Trial:
        run, (_, root) = self.runs[disks], self.parts[disks]
        stop = run.stop
        try:
            if not moves:
                raise Unreadable(NO_MOVES)
            report = judge(moves.reading, task)
        except Unreadable:
            if not stop:
                raise
            report = Report(Verdict.UNREADABLE, "", disks=disks)
        finished = report.passed and (not root or root.end is not None)
        if finished and not (stop and stop.kind == LIMIT):
            return Trial(run, report, moves, root)
        tower = moves.reading.disks if moves else None
        pegs = [root.arguments[name] for name in self.pegs] if root else []
        answers = sum(e.kind == ASK for e in run.events[: root.start if root else None])
        if self.way.request.call or self.way.how == "called":
            fair = tower in (None, disks) and (self.way.how == "called" or bool(root))
            fair &= not self._keeps_its_own_tower()
        else:
            fair = len(set(pegs)) == 3 or (self.way.how == "answered" and answers <= 1)
        if not fair or finished or (stop and not self._may_blame(run)):
            raise _Ours(f"We found no way to ask it for n disks. {stop.reason}" if stop else "")
        return Trial(run, with_error(report, run) if stop else report, moves, root)

    def _may_blame(self, run: Run) -> bool:
        assert run.stop
        if run.stop.kind == LIMIT:
            roots = outermost_calls(run, self.outline, self.function)
            return not run.stand_ins and not any((root.size or 0) > LARGEST for root in roots)
        own = self.submitted.stop
        as_ever = own and (own.kind, own.line) == (run.stop.kind, run.stop.line)
        if self.way.how == "answered" or as_ever or is_miscalled(self.way, run):
            return is_its_own_error(run, self.outline, meddled=False)
        in_any_call = run.stop.kind in ("NameError", "UnboundLocalError", "RecursionError")
        in_any_call |= run.stop.kind == MISCALLED  # on a line of its own
        return in_any_call and is_its_own_error(run, self.outline, meddled=True)

    def _keeps_its_own_tower(self) -> bool:
        """Whether the lists that it takes disks from are as tall for one size as for another."""

        def tallest(run: Run) -> int:
            heights: dict[int, list[int]] = {}
            for number, disks in (change for event in run.events for change in event.lists):
                heights.setdefault(number, []).append(len(disks))
            return max((max(seen) for seen in heights.values() if seen != sorted(seen)), default=0)

        first, last = self.runs[min(self.runs)], self.runs[max(self.runs)]
        return first is not last and tallest(first) == tallest(last) and tallest(first) > 1


class _Ours(Unreadable):
    """It failed, but that may be our doing."""
