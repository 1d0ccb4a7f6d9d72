"""Where we supply `move`, its calls are the moves, and no text is read."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hanoi_tui.programs.feedback.attempt import Attempt, Solver
from hanoi_tui.programs.feedback.errors import in_plain_words
from hanoi_tui.programs.feedback.grade import Grade, concluded
from hanoi_tui.programs.feedback.printed_moves import printed_moves
from hanoi_tui.programs.feedback.report import USUAL_DISKS, Task, Verdict
from hanoi_tui.programs.feedback.verdict import first_fault, verdict_on
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import Value
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.programs.tracing.values import in_words, shown
from hanoi_tui.puzzle.move_list import MoveList, packed
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.puzzle.wording import counted, printable
from hanoi_tui.timeline.about import Fault
from hanoi_tui.timeline.solver_code import MOVE

_OURS = ast.dump(ast.parse(MOVE).body[0])


def has_our_move(source: Source) -> bool:
    """Whether its own `move` is still the one that our listing came with."""
    moves = [node for node in source.syntax.every(ast.FunctionDef) if node.name == "move"]
    return [ast.dump(move) for move in moves] == [_OURS]


def attempt_of(
    recording: Recording,
    solver: Solver | None,
    root: RecordedCall,
    start: Towers,
    names: Sequence[str],
    goal: Peg | None,
) -> Attempt:
    """The moves of one call, as far as the first that is not between two pegs."""
    pairs = bytearray()
    made_at = []
    objection = None
    for call in _calls_of_move(recording, root):
        pegs = [in_words(recording.heap, value, call.start) for _, value in call.given]
        if reason := _objection(recording, call, pegs, names):
            objection = Fault(None, recording.lines[call.start], reason)
            recording = recording.until(call.start)
            root = recording.calls.node(root.entry)
            break
        if [keyword for keyword, _ in call.given] == ["target", "source"]:
            pegs.reverse()
        pairs.append(packed(*map(names.index, pegs)))
        made_at.append(call.done)
    route = MoveList(start, bytes(pairs))
    report = verdict_on(route, tuple(names), goal, first_fault(route, names))
    if objection and not report.fault:
        report = replace(report, verdict=Verdict.ERROR, message=objection.reason, fault=objection)
    return Attempt(recording, report, made_at, solver, root)


class _MoveCall(NamedTuple):
    start: int
    done: int  # the tick by which it has made its move
    given: Sequence[tuple[str, Value]]


def _calls_of_move(recording: Recording, root: RecordedCall) -> Iterator[_MoveCall]:
    """Those of the one that we supply, or else of the program's own copy of ours."""
    for tick, _, given in recording.supplied:
        if root.holds(tick):
            yield _MoveCall(tick, tick, given)
    entries = recording.entries
    numbers = {n for n, function in enumerate(recording.functions) if function.name == "move"}
    for entry, number in enumerate(entries.functions if numbers else ()):
        if number in numbers and root.holds(start := entries.starts[entry]):
            end = recording.end_of(entry) or recording.ticks
            if start < end:
                yield _MoveCall(start, end - 1, [("", value) for value in entries.arguments[entry]])


def _objection(recording: Recording, call: _MoveCall, pegs: list[str], names: Sequence[str]) -> str:
    if len(pegs) != 2:
        given = counted(len(pegs), "value")
        return f"`move` takes two pegs, where from and where to, but is given {given}."
    for peg, (_, value) in zip(pegs, call.given, strict=True):
        if peg not in names:
            given = printable(shown(recording.heap, value, call.start, 40))
            return f"`move` takes two pegs, but is given `{given}`, which is no peg."
    return ""


def judge(source: Source, task: Task, runner: Runner) -> Grade:
    """The task's call is made for each size. A solver may print its moves instead."""
    attempts = attempts_of(source, task, runner)
    has_moved = any(attempt.made_at for attempt in attempts.values())
    if not has_moved and (printed := _by_what_it_prints(attempts)):
        return concluded(source, printed, task)
    return in_plain_words(concluded(source, attempts, task))


def _by_what_it_prints(attempts: dict[int, Attempt]) -> dict[int, Attempt] | None:
    roots = [attempt.root for attempt in attempts.values() if attempt.root]
    solver = next(iter(attempts.values())).solver
    names = ("A", "B", "C")
    readings = printed_moves(solver, roots, names) if solver and roots else []
    if len(readings) != 1 or len(roots) < len(attempts):
        return None
    found = {}
    for (disks, attempt), moves in zip(attempts.items(), readings[0], strict=True):
        route = MoveList(Towers.stacked(disks), moves.pairs)
        report = verdict_on(route, names, Peg.C, first_fault(route, names))
        attempt = attempt._replace(report=report, made_at=moves.made_at)
        found[disks] = attempt.crashed() if attempt.recording.stop else attempt
    return found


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
    return runner.run(request._replace(patience=0.1))


def our_call(recording: Recording) -> RecordedCall | None:
    return next((call for call in recording.calls.program.children if not call.line), None)


def attempt_at(recording: Recording, solver: Solver | None, start: Towers, goal: Peg) -> Attempt:
    if root := our_call(recording):
        attempt = attempt_of(recording, solver, root, start, "ABC", goal)
    else:
        report = verdict_on(MoveList(start, b""), tuple("ABC"), goal, None)
        attempt = Attempt(recording, report, solver=solver)
    return attempt.crashed() if attempt.recording.stop else attempt


def _solver(source: Source, name: str, size: int) -> Solver | None:
    for node in reversed(source.syntax.every(ast.FunctionDef)):
        if node.name == name and node.args.args[size:]:
            return Solver(name, node, node.args.args[size].arg)
    return None
