"""Where we supply `move`, its calls are the moves, and no text is read."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from hanoi_tui.feedback.attempt import Attempt, Solver
from hanoi_tui.feedback.grade import Grade, Judge, concluded
from hanoi_tui.feedback.report import Task, Verdict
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
    solver: Solver,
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
    assert task.call
    call = ast.parse(task.call, mode="eval").body
    assert isinstance(call, ast.Call)
    size = next(a for a in call.args if isinstance(a, ast.Constant) and type(a.value) is int)
    solver = _solver(source, ast.unparse(call.func), call.args.index(size))
    attempts = {}
    for size.value in task.sizes:
        request = source.request._replace(call=ast.unparse(call), supplied=("move",))
        recording = runner.run(request._replace(patience=0.1, detailed=True))
        attempts[size.value] = _attempt(recording, solver, size.value)
        if recording.ran_away:
            break
    kinds = {event.kind for attempt in attempts.values() for event in attempt.recording.events}
    if PRINT in kinds and SUPPLIED not in kinds:
        printed = otherwise(source, task, runner)
        if printed.report.moves:
            return printed
    return concluded(source, attempts, task)


def _solver(source: Source, name: str, size: int) -> Solver | None:
    for node in reversed(source.nodes):
        if isinstance(node, ast.FunctionDef) and node.name == name and node.args.args[size:]:
            return Solver(name, node, node.args.args[size].arg)
    return None


def _attempt(recording: Recording, solver: Solver | None, disks: int) -> Attempt:
    start = Towers.stacked(disks)
    ours = [call for call in recording.program.children if not call.event.line]
    if solver and ours:
        attempt = attempt_of(recording, solver, ours[-1], start, "ABC", Peg.C)
    else:
        attempt = Attempt(recording, verdict_on(Recorded(start, b""), tuple("ABC"), Peg.C, None))
    return attempt.crashed() if attempt.recording.stop else attempt
