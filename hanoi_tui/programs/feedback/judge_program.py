"""The judge for `teach`: one run in the program's own world, and towers only on evidence."""

import ast
import shlex
import shutil
import sys
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import islice

from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.errors import in_plain_words
from hanoi_tui.programs.feedback.foresight import (
    is_harmless,
    only_defines_functions,
    statements_that_act,
)
from hanoi_tui.programs.feedback.grade import Grade, Judge, concluded, explained, without_disks
from hanoi_tui.programs.feedback.judge_solver import has_our_move, our_call
from hanoi_tui.programs.feedback.report import LARGEST, SIZES, Task, Verdict
from hanoi_tui.programs.feedback.tower_finding import Found, only_its_size_shrinks, towers_in
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import LIMIT, TOO_DEEP
from hanoi_tui.programs.tracing.heap import is_object
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.notation import BadInput, Unreadable

_PATIENCE = 0.1  # for 1 to 6 disks, which take a few thousand records where nothing is imported
_MOST_CALLS = 20  # of a function, that are searched for a recursion


def judge(
    source: Source, task: Task, runner: Runner, answers: tuple[str, ...] = (), at_home: bool = True
) -> Grade:
    request = source.request._replace(
        answers=answers, call=task.call or "", arguments=task.arguments
    )
    recording = runner.run_watched(request, at_home)
    try:
        found = towers_in(source, recording, task)
    except Unreadable as reason:
        raise BadInput(str(reason)) from None
    if found:
        found = found._replace(own=_with_its_ending(found.own))
    if not found or _would_hide_a_recursion(found.own):
        return _plain(source, recording)
    unasked = task.usual if is_harmless(source) else found.own.report.disks or 0
    return _with_towers(source, task, found, unasked, runner)


def judge_once_called(judge: Judge, source: Source, task: Task, runner: Runner) -> Grade:
    """A file of definitions is not run until there is a call to make, or it would run twice."""
    if not task.call and signatures(source) and only_defines_functions(source):
        return _plain(source, Recording(source.text))
    return judge(source, task, runner)


def as_asked(grade: Grade, disks: int | None, runner: Runner) -> Grade:
    """With the size that the user has asked for, if that has not been tried yet."""
    if not grade.ask or not disks or disks > LARGEST or disks in (grade.own_size, *grade.attempts):
        return grade
    return grade.ask(disks, runner)


def _plain(source: Source, recording: Recording) -> Grade:
    grade = without_disks(source, recording)
    stop = recording.stop
    if stop and stop.error == "ModuleNotFoundError" and stop.name:
        grade.report.notes.append(
            f"If `{stop.name}` comes from a package, install that with {_install_command()}"
        )
    return grade._replace(own=grade.shown, ask=lambda disks, runner: grade)


def _install_command() -> str:
    """For the Python that this app runs on, which may not be the user's usual one.

    A module's name does not tell its package's, so the user has to fill that in.
    """
    python = shlex.quote(sys.executable)
    if sys.platform == "win32":
        python = f'"{sys.executable}"'
    if not find_spec("pip") and shutil.which("uv"):
        return f"`uv pip install --python {python} PACKAGE`"
    advice = " (in PowerShell, put & before it)" if sys.platform == "win32" else ""
    return f"`{python} -m pip install PACKAGE`{advice}"


def _with_its_ending(own: Attempt) -> Attempt:
    """An error counts against a solver only inside it, and being cut off never does."""
    stop = own.recording.stop
    fault = own.report.fault
    is_over = own.root.end is not None if own.solver and own.root else own.report.passed
    if not stop or is_over or (fault and stop.kind != TOO_DEEP):
        return own
    if not stop.is_a_cut:
        return own.crashed()
    return own._replace(report=replace(own.report, verdict=Verdict.UNREADABLE, message=stop.reason))


def _would_hide_a_recursion(own: Attempt) -> bool:
    """Towers end at an illegal move, and so would all that the program does afterwards."""
    return bool(
        own.report.fault and own.report.fault.move and _other_recursion(own, own.made_at[-1])
    )


def _other_recursion(own: Attempt, after: int = 0) -> str:
    """The name of one that has nothing to do with the moves."""
    calls = own.recording.calls
    root = own.root
    if not root or not own.solver:
        return ""
    for name in sorted({each.name for each in own.recording.functions[1:]} - {root.name}):
        for call in islice(calls.outermost(name), _MOST_CALLS):
            is_apart = not root.holds(call.start) and not call.holds(root.start)
            if is_apart and call.start > after and call.recursive_calls:
                return name
    return ""


def _with_towers(source: Source, task: Task, found: Found, disks: int, runner: Runner) -> Grade:
    own = found.own
    size = found.own.report.disks or 0
    is_free = is_harmless(source)
    sizes = {*SIZES, min(disks, LARGEST)} if is_free else {disks} - {size}
    can_vary = _can_vary(source, found)
    attempts = _other_sizes(source, task, found, sizes, runner) if can_vary else {}
    judged = {size: own} if own.report.verdict is not Verdict.UNREADABLE and size > 0 else {}
    tried = dict(sorted((attempts | judged).items()))
    if attempts and not is_free:
        grade = explained(source, attempts[disks], attempts)
    elif attempts and size > 0:
        attempts = tried
        grade = concluded(
            source, attempts, task._replace(disks=disks if disks in attempts else size)
        )
        grade = in_plain_words(grade) if has_our_move(source) else grade
    elif size > 0:
        grade = explained(source, own, lead="")
    elif own.recording.stop:
        grade = explained(source, own, lead="")._replace(has_disks=False)
    else:
        return _plain(source, own.recording)._replace(own_size=size)
    if can_vary and not is_free:
        grade.report.sizes = {each: attempt.report.verdict for each, attempt in tried.items()}
    grade = grade._replace(recurses_apart=bool(_other_recursion(own)))
    ask = partial(_with_towers, source, task, found)
    return grade._replace(own=own, own_size=size, ask=ask, can_vary=can_vary, notice=found.notice)


def _other_sizes(
    source: Source, task: Task, found: Found, sizes: set[int], runner: Runner
) -> dict[int, Attempt]:
    """Its solver is called as the program first called it. If that will not do, there are none."""
    own = found.own
    roots = {}
    assert found.read and own.root and own.solver
    request = source.request._replace(skipped=statements_that_act(source), arguments=task.arguments)
    for size in sorted(sizes):
        given = own.root.values | {own.solver.size: size}
        call = f"{own.solver.name}({', '.join(map(repr, given.values()))})"
        patience = _PATIENCE if size in SIZES and is_harmless(source) else 1
        recording = runner.run(request._replace(call=call, patience=patience))
        root = our_call(recording)
        if not root or root.name != own.solver.name or not _is_its_own_doing(recording, own):
            return {}
        if recording.ran_away and size not in SIZES:
            break
        roots[size] = root
        if recording.ran_away:
            break
    if not roots:
        return {}
    task = task._replace(source=own.report.start)
    attempts = found.read(list(roots.values()), task)
    # All sizes have to end on the same peg.
    if solved := next((each for each in [own, *attempts] if each.report.passed), None):
        attempts = found.read(list(roots.values()), task._replace(target=solved.report.goal))
        own.report.goal = solved.report.goal  # a run that fails does not tell where it was going
    by_size = {
        size: each.crashed() if each.recording.stop else each
        for size, each in zip(roots, attempts, strict=False)
    }
    again = by_size.get(own.report.disks or 0)
    return by_size if not again or own.recording.stop or again.pairs == own.pairs else {}


def _is_its_own_doing(recording: Recording, own: Attempt) -> bool:
    """Any other error may come of the statements that we left out."""
    stop = recording.stop
    own_stop = own.recording.stop
    if not stop or stop.kind in (TOO_DEEP, LIMIT):
        return not recording.questions
    return own_stop is not None and (stop.line, stop.error) == (own_stop.line, own_stop.error)


def _can_vary(source: Source, found: Found) -> bool:
    root = found.own.root
    solver = found.own.solver
    if not found.read or not root or not solver:
        return False
    return _can_be_called(source, root) and only_its_size_shrinks(solver, root)


def _can_be_called(source: Source, root: RecordedCall) -> bool:
    """It is no method or inner function, and all its arguments can be written down."""
    at_the_top = {getattr(node, "name", "") for tree in source.syntax.trees for node in tree.body}
    is_plain = tuple(root.values) == root.function.parameters
    return root.name in at_the_top and is_plain and not any(map(is_object, root.values.values()))


def wants_a_call(grade: Grade) -> bool:
    """It has only defined functions, so there is nothing to step through."""
    recording = grade.shown.recording
    defines = bool(signatures(grade.source))
    return defines and not (recording.stop or recording.output_pieces or recording.children_of(0))


def signatures(source: Source) -> list[str]:
    functions = (node for node in source.syntax.top_level if isinstance(node, ast.FunctionDef))
    return [f"{node.name}({', '.join(each.arg for each in node.args.args)})" for node in functions]
