"""The judge for a function that returns a value. The first input that fails is explained."""

import ast
from dataclasses import replace

from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.blame import Blame, faults
from hanoi_tui.programs.feedback.errors import plainly
from hanoi_tui.programs.feedback.grade import Grade, explained, without_disks
from hanoi_tui.programs.feedback.judge_solver import our_call
from hanoi_tui.programs.feedback.of_values.value_call import ValueCall, python_value
from hanoi_tui.programs.feedback.of_values.value_lost_rules import drops_an_answer
from hanoi_tui.programs.feedback.of_values.value_terms import ValueTerms
from hanoi_tui.programs.feedback.problem import ExampleCall, Problem
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import LIMIT, TOO_DEEP
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.programs.tracing.values import shown
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.about import Fault

_PATIENCE = 0.1  # of the usual limits
_DEEPEST = 60  # calls; one that only counts down from 42 is followed to its end
_CASE_ROOM = 24  # characters

# After this, the function's smaller calls give wrong answers, so its own has to change too.
_TAMPERING = """
untampered = {name}
def {name}(*given, **named):
    answer = untampered(*given, **named)
    return answer + answer + {extra!r}
"""


def judge(problem: Problem, source: Source, task: Task, runner: Runner) -> Grade:
    recordings: dict[str, Recording] = {}
    terms = ValueTerms(problem, source, exits=[])
    failure = None
    for value in problem.inputs:
        if failure and (value not in problem.shown or failure.shown.recording.ran_away):
            continue
        call = problem.call(value)
        recordings[call] = recording = _recording_of(source, call, runner)
        root = our_call(recording)
        if not root or recording.stop or not terms.view_of(root).is_right:
            blame = next(faults(root, terms, _DEEPEST), None) if root else None
            was_vague = failure and failure.blame and failure.blame.is_vague
            if not failure or (was_vague and blame and not blame.is_vague):
                failure = _failed(source, recording, blame)
        elif root.end and not root.recursive_calls:
            terms.exits.append(recording.lines[root.end])
    example = recordings.get(problem.call(problem.shown[-1]))
    if not failure and example:
        largest = recordings[problem.call(problem.hidden[-1])]
        if objection := _without_recursion(problem, source, largest, runner):
            failure = _failed(source, largest, objection)
    grade = failure or _passed(source, example)
    cases = (_as_run(case, recordings.get(case.call)) for case in problem.cases())
    return grade._replace(has_disks=False, cases=tuple(cases))


def _recording_of(source: Source, call: str, runner: Runner) -> Recording:
    """The student's own calls below the function are left out, so that they hide nothing."""
    statements = source.syntax.top_level
    skipped = tuple(each.lineno for each in statements if isinstance(each, ast.Expr))
    return runner.run(source.request._replace(call=call, skipped=skipped, patience=_PATIENCE))


def _passed(source: Source, recording: Recording | None) -> Grade:
    assert recording
    grade = without_disks(source, recording)
    return grade._replace(report=replace(grade.report, verdict=Verdict.OPTIMAL))


def _failed(source: Source, recording: Recording, blame: Blame | None) -> Grade:
    blame = blame or plainly(source, recording)
    if not blame and recording.stop:
        return without_disks(source, recording)
    blame = blame or Blame(0, "it has to be an ordinary function that takes one value.", 0)
    report = Report(Verdict.ERROR, blame.reason, Fault(None, blame.line or None, blame.reason))
    return explained(source, Attempt(recording, report), lead="", cause=blame)


def _as_run(case: ExampleCall, recording: Recording | None) -> ExampleCall:
    root = recording and our_call(recording)
    if not recording:
        return case._replace(actual="not tried")
    if not root or not root.end:
        is_endless = recording.stop and recording.stop.kind in (TOO_DEEP, LIMIT)
        return case._replace(actual="never ends" if is_endless else "an error")
    result = python_value(recording.heap, root.result, root.end)
    actual = printable(shown(recording.heap, root.result, root.end, _CASE_ROOM))
    return case._replace(actual=actual, is_right=repr(result) == case.expected)


def _without_recursion(
    problem: Problem, source: Source, recording: Recording, runner: Runner
) -> Blame | None:
    """The answers are right. But do they come from those of smaller calls?"""
    root = our_call(recording)
    assert root
    assert root.end
    line = recording.lines[root.end]
    recursive = _first_that_recurses(root)
    if not recursive:
        reason = (
            f"the answers are right. Now get them from a call of `{root.name}` for a smaller case."
        )
        return Blame(line, reason, root.end, within=root)
    if dropped := drops_an_answer(ValueCall(recursive, problem, source, [])):
        return Blame(dropped[0], f"the answers are right, but {dropped[1]}", root.end, within=root)
    value = problem.hidden[-1]
    answer = problem.answer(value)
    extra = {int: 1000, str: "?", list: [0]}.get(type(answer))
    if extra and recursive is root and len(root.values) == 1:
        text = source.text + _TAMPERING.format(name=root.name, extra=extra)
        tampered = _recording_of(Source(source.path, text), f"untampered({value!r})", runner)
        result = python_value(tampered.heap, tampered.result, tampered.ticks)
        if not tampered.stop and result == answer:
            reason = (
                "the answers are right, but they do not depend on what the smaller call returns."
            )
            return Blame(line, reason, root.end, within=root)
    return None


def _first_that_recurses(root: RecordedCall) -> RecordedCall | None:
    """The function itself, or a helper of it."""
    pending = [root]
    for call in pending:
        if call.recursive_calls:
            return call
        pending += call.children
    return None
