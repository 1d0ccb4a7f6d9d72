"""Where we supply `move`, its calls are the moves, and no text is read."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from hanoi_tui.feedback.attempt import Attempt, Solver
from hanoi_tui.feedback.grade import Grade, Judge, concluded
from hanoi_tui.feedback.mending import diagnosed
from hanoi_tui.feedback.report import USUAL_DISKS, Task, Verdict
from hanoi_tui.feedback.verdict import first_fault, verdict_on
from hanoi_tui.puzzle.recorded import Recorded, packed
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.puzzle.wording import counted, printable
from hanoi_tui.timeline.listings import MOVE
from hanoi_tui.timeline.timeline import Fault
from hanoi_tui.tracing.child.protocol import CALL, PRINT, SUPPLIED, Happening
from hanoi_tui.tracing.recording import Node, Recording
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import Source

_OURS = ast.dump(ast.parse(MOVE).body[0])


def has_our_move(source: Source) -> bool:
    """Whether its own `move` is still the one that our listing came with."""
    moves = [n for n in source.nodes if isinstance(n, ast.FunctionDef) and n.name == "move"]
    return [ast.dump(move) for move in moves] == [_OURS]


def attempt_of(
    recording: Recording,
    solver: Solver | None,
    root: Node,
    start: Towers,
    names: Sequence[str],
    goal: Peg | None,
) -> Attempt:
    """The moves of one call, as far as the first that is not between two pegs."""
    pairs, made_at, objection = bytearray(), [], None
    for index, event in enumerate(recording.events[root.start : root.end], root.start):
        if event.kind in (CALL, SUPPLIED) and event.text == "move":
            if reason := _objection(event, names):
                objection = Fault(None, event.line, reason)
                recording = replace(recording, events=recording.events[:index], stop=None)
                root = recording.calls[root.start]
                break
            pegs = {parameter: names.index(peg) for parameter, peg, _ in event.arguments}
            ends = [names.index(peg) for _, peg, _ in event.arguments]
            pairs.append(packed(*ends[::-1] if list(pegs) == ["target", "source"] else ends))
            made_at.append(min(index + (event.kind == CALL), len(recording.events) - 1))
    route = Recorded(start, bytes(pairs))
    report = verdict_on(route, tuple(names), goal, first_fault(route, names))
    if objection and not report.fault:
        report = replace(report, verdict=Verdict.ERROR, message=objection.reason, fault=objection)
    return Attempt(recording, report, made_at, solver, root)


def _objection(call: Happening, names: Sequence[str]) -> str:
    if len(call.arguments) != 2:
        given = counted(len(call.arguments), "value")
        return f"`move` takes two pegs, where from and where to, but is given {given}."
    for _, words, value in call.arguments:
        if words not in names:
            given = printable(value or words)
            return f"`move` takes two pegs, but is given `{given}`, which is no peg."
    return ""


def judge(source: Source, task: Task, runner: Runner, otherwise: Judge) -> Grade:
    """The task's call is made for each size. A solver that prints its moves is judged otherwise."""
    attempts = attempts_of(source, task, runner)
    kinds = {event.kind for attempt in attempts.values() for event in attempt.recording.events}
    named = next(iter(attempts.values())).solver
    if named and SUPPLIED not in kinds and (PRINT in kinds or has_our_move(source)):
        printed = otherwise(source, task, runner)
        if printed.report.passed or (printed.report.moves and printed.report.verdict.accuses):
            return printed
    return diagnosed(concluded(source, attempts, task), runner)


def attempts_of(source: Source, task: Task, runner: Runner) -> dict[int, Attempt]:
    assert task.call
    call = ast.parse(task.call, mode="eval").body
    assert isinstance(call, ast.Call)
    size = next(a for a in call.args if isinstance(a, ast.Constant) and type(a.value) is int)
    solver = _solver(source, ast.unparse(call.func), call.args.index(size))
    attempts = {}
    for disks in task.sizes:
        size.value = disks
        recording = recording_of(source, ast.unparse(call), runner)
        attempts[disks] = attempt_at(recording, solver, Towers.stacked(disks), Peg.C)
        if recording.ran_away:
            break
    return attempts


def recording_of(source: Source, call: str, runner: Runner) -> Recording:
    request = source.request._replace(call=call, supplied=("move",), answers=(str(USUAL_DISKS),))
    return runner.run(request._replace(patience=0.1, detailed=True))


def our_call(recording: Recording) -> Node | None:
    return next((call for call in recording.program.children if not call.event.line), None)


def attempt_at(recording: Recording, solver: Solver | None, start: Towers, goal: Peg) -> Attempt:
    if root := our_call(recording):
        attempt = attempt_of(recording, solver, root, start, "ABC", goal)
    else:
        report = verdict_on(Recorded(start, b""), tuple("ABC"), goal, None)
        attempt = Attempt(recording, report, solver=solver)
    return attempt.crashed() if attempt.recording.stop else attempt


def _solver(source: Source, name: str, size: int) -> Solver | None:
    for node in reversed(source.nodes):
        if isinstance(node, ast.FunctionDef) and node.name == name and node.args.args[size:]:
            return Solver(name, node, node.args.args[size].arg)
    return None
