"""The cause of a failure, by experiment: the smallest edit that mends it shows the place."""

import ast
from pathlib import Path

from hanoi_tui.feedback.attempt import Attempt
from hanoi_tui.feedback.blame import Blame
from hanoi_tui.feedback.edits import Edit, Signature, edits_of
from hanoi_tui.feedback.errors import plainly
from hanoi_tui.feedback.grade import Grade
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.tracing.child.protocol import TOO_DEEP, Request
from hanoi_tui.tracing.runner import Runner

_LONGEST = 16  # lines of a solver
_ROLES = "source", "spare", "target"


def diagnosed(grade: Grade, runner: Runner) -> Grade:
    """For a solver that calls our `move`. Where no cause is found, the grade stays as it is."""
    attempt = grade.shown
    if not grade.report.verdict.accuses:
        return grade
    cause = plainly(grade.source, attempt.recording)
    objected = attempt.report.fault and not attempt.report.fault.move and not attempt.recording.stop
    if not cause and not objected and grade.attempts.get(attempt.report.disks or 0) is attempt:
        signature = _signature(attempt)
        if signature:
            cause = _by_reading(attempt, signature) or _by_experiment(grade, signature, runner)
    return grade.caused_by(cause) if cause else grade


def _signature(attempt: Attempt) -> Signature | None:
    _, report, _, solver, root = attempt
    if not solver or not root or len(root.arguments) != 4 or not report.names:
        return None
    holding = {words: name for name, words in root.arguments.items() if name != solver.size}
    if holding.keys() != set(report.names):
        return None
    source, target = holding.pop(report.names[report.start]), holding.pop(report.names[report.goal])
    [spare] = holding.values()
    return Signature(solver.name, list(root.arguments), solver.size, source, spare, target)


def _by_reading(attempt: Attempt, signature: Signature) -> Blame | None:
    assert attempt.solver
    node, recording, name = attempt.solver.node, attempt.recording, signature.name
    if signature[3:] != _ROLES and set(signature[3:]) == set(_ROLES):
        order = signature.call(signature.size, *_ROLES)
        reason = f"it is given its values in another order than this: `{order}`."
        return Blame(node.lineno, reason, 0)
    for part in ast.walk(node):
        if isinstance(part, ast.stmt) and (reason := _idle_or_harmful(part, signature)):
            return Blame(part.lineno, reason, 0)
    called = {ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)}
    if name in called or called - {"move", "print", "range"}:
        return None
    if attempt.made_at:
        reason = f"`move` carries one disk. A block takes a call of `{name}`, and there is none."
        return Blame(recording.lines[attempt.made_at[0]], reason, attempt.made_at[0])
    disks = attempt.report.disks or 0
    if disks == 1:
        return Blame(0, f"it makes no move yet. `{signature.move}` makes one.", recording.ticks)
    reason = f"it is right for {counted(disks - 1, 'disk')}, but more disks have no case yet."
    return Blame(0, reason, recording.ticks)


def _idle_or_harmful(statement: ast.stmt, signature: Signature) -> str:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Name):
        return f"`{statement.value.id}` by itself does nothing. A call needs brackets and values."
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.BinOp | ast.Compare):
        return f"`{ast.unparse(statement)}` works out a value and drops it, so nothing changes."
    changed = [
        n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store
    ]
    if isinstance(statement, ast.While) and not changed:
        return "nothing in this loop changes its test, so it repeats. A choice is made with `if`."
    if isinstance(statement, ast.Assign) and len(changed) == 1 and changed[0] in signature[3:]:
        return f"this changes `{changed[0]}` for the rest of the call. Only hand the pegs on."
    return ""


def _by_experiment(grade: Grade, signature: Signature, runner: Runner) -> Blame | None:
    attempt, stop = grade.shown, grade.shown.recording.stop
    assert attempt.solver
    node = attempt.solver.node
    lines = grade.source.listing.expandtabs(4).split("\n")[node.lineno - 1 : node.end_lineno]
    loops = any(isinstance(part, ast.While) for part in ast.walk(node))
    if len(lines) > _LONGEST or node.col_offset or loops:
        return None
    endless = bool(stop and stop.kind == TOO_DEEP)
    edits = [Edit(lines, 0, ""), *edits_of(lines, signature, endless)]
    texts = ["\n".join(edit.lines) for edit in edits]
    call = signature.call("DISKS", "'A'", "'B'", "'C'")
    bench = Path(__file__).with_name("bench.py").read_text(encoding="utf-8")
    bench += f"print(first_that_solves({texts!r}, {call!r}))"
    recording = runner.run(Request("bench.py", f"exec({bench!r}, {{}})", patience=0.2))
    found = recording.output.strip()
    if not found.isdecimal() or found == "0":  # or else the mistake lies outside the function
        return None
    _, index, reason = edits[int(found)]
    return Blame(node.lineno + index, reason, attempt.recording.ticks, endless)
