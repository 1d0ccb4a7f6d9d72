"""The verdict on a program's own run, which may hold several solutions, or none."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from hanoi_tui.homework.judging.calls import Node, outermost_calls, peg_parameters, solving_function
from hanoi_tui.homework.judging.channels import Channel, Moves, channels
from hanoi_tui.homework.judging.judge import judge
from hanoi_tui.homework.judging.trials import NO_MOVES, Solver, Trial, is_its_own_error, with_error
from hanoi_tui.homework.reading import Unreadable
from hanoi_tui.homework.report import Report, Task, Verdict
from hanoi_tui.homework.running.child.protocol import ASK, CALL, LIMIT, RETURN, Run
from hanoi_tui.homework.running.ways import Outline
from hanoi_tui.puzzle.recorded import unpacked
from hanoi_tui.puzzle.wording import counted

_LONG = 10  # a legal run that moves this disk has too many disks, and no endless loop


def judge_as_submitted(
    run: Run, outline: Outline, task: Task, solver: Solver | None, doubt: str
) -> Trial:
    """It is `unreadable` wherever the fault may be ours."""
    function = solver.function if solver else solving_function(run, outline)
    roots = outermost_calls(run, outline, function)
    answers = [index for index, event in enumerate(run.events) if event.kind == ASK]
    endless = bool(run.stop and run.stop.kind == LIMIT)
    unknown = Report(Verdict.UNREADABLE, doubt or NO_MOVES)
    trial = Trial(run, unknown, None, roots[0] if len(roots) == 1 else None)
    if not (solver and (endless or (answers and (not roots or answers[0] < roots[0].start)))):
        trial = _judge_moves(trial, outline, function, roots, task, solver)
    report, meddled = trial.report, bool(answers) or outline.takes_arguments
    if endless:
        depth = sum((event.kind == CALL) - (event.kind == RETURN) for event in run.events)
        far = report.route and max(report.route.disks_moved, default=0) >= _LONG
        if not (depth if solver else far) and not run.stand_ins:
            return trial._replace(report=with_error(report, run))
        message = "It has more disks than can be traced, and cannot be asked for fewer."
        return trial._replace(report=replace(unknown, message=message))
    if run.stop and is_its_own_error(run, outline, meddled):
        return trial._replace(report=with_error(report, run))
    if run.stand_ins and not solver:
        message = f"It cannot be judged without the module {run.stand_ins[0]}."
        return trial._replace(report=replace(unknown, message=message))
    if not report.passed and (run.stop or (len(answers) > 1 and not solver)):
        stopped = (
            f"With our answers it did not get to the end. {run.stop.reason}" if run.stop else ""
        )
        return trial._replace(report=replace(unknown, message=doubt or stopped or NO_MOVES))
    if report.passed and not solver:
        size = counted(report.disks or 0, "disk")
        message = f"It is right for {size}, but it cannot be asked for any other number."
        return trial._replace(report=replace(report, verdict=Verdict.FIXED, message=message))
    return trial


def _judge_moves(
    trial: Trial,
    outline: Outline,
    function: str,
    roots: list[Node],
    task: Task,
    solver: Solver | None,
) -> Trial:
    """All its moves as one solution; or else each outermost call's, and the first that fails."""
    run, whole = trial.run, range(len(trial.run.events))
    names = peg_parameters(roots[0], run, outline.functions[function].size)[1] if roots else ()
    task = task._replace(disks=None)
    pictured = solver and any(t.moves and t.moves.reading.disks for t in solver.trials.values())
    for channel in channels(run, function, names if len(names) == 3 else None):
        judged = []
        for span, root in [(whole, trial.root), *_parts(run, roots, channel)]:
            with suppress(Unreadable):
                moves = channel(run, span, None)
                if pictured and not moves.reading.disks:
                    continue
                # A lone line that names two pegs is more likely a title than the work of a solver.
                if solver and len(moves.reading) == 1 and not (root and root.size == 1):
                    continue
                report = _judge(moves, task if span is whole else Task())
                if report.passed and span is whole:
                    return Trial(run, report, moves, root)
                judged.append((span is whole, Trial(run, report, moves, root)))
        if judged:
            parts = [found for is_whole, found in judged if not is_whole] or [judged[0][1]]
            return next((found for found in parts if not found.report.passed), parts[-1])
    return trial


def _parts(run: Run, roots: list[Node], channel: Channel) -> list[tuple[range, Node | None]]:
    """Cut where each outermost call begins, and where it ends if another solution follows."""
    cuts: dict[int, Node | None] = {0: None} | {root.start: root for root in roots}
    for root, following in pairwise([*roots, None]):
        assert root
        after = range(
            root.end or len(run.events), following.start if following else len(run.events)
        )
        with suppress(Unreadable):
            if len(channel(run, after, None).reading) > 2:
                channel(run, range(root.start, after.start), None)
                cuts[after.start] = None
    edges = [*sorted(cuts), len(run.events)]
    return [(range(a, b), cuts[a]) for a, b in pairwise(edges)] if len(cuts) > 1 else []


def _judge(moves: Moves, task: Task) -> Report:
    """A program may carry its tower from any peg."""
    reading = moves.reading
    if task.source is None and not reading.disks:
        with suppress(Unreadable):
            report = judge(reading, task._replace(source=unpacked(reading.pairs[0])[0]))
            if report.passed:
                return report
    return judge(reading, task)
