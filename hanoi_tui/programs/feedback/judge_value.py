"""The judge for a function that returns a value. It goes by what the function does.

It has to be right for each input alone, then for all of them in turn, and it has to recurse more
for a larger input. The first of these that fails is explained.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.blame import Blame, faults
from hanoi_tui.programs.feedback.errors import plainly
from hanoi_tui.programs.feedback.grade import Grade, explained, without_disks
from hanoi_tui.programs.feedback.judge_solver import our_call
from hanoi_tui.programs.feedback.of_values.left_over import explain_what_is_left_over
from hanoi_tui.programs.feedback.of_values.value_call import is_answered_by, result_in_words
from hanoi_tui.programs.feedback.of_values.value_terms import ValueTerms
from hanoi_tui.programs.feedback.problem import ExampleCall, Problem
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.syntax import Definition, name_of, within
from hanoi_tui.programs.tracing.child.protocol import LIMIT, TOO_DEEP
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.about import Fault

_PATIENCE = 0.1  # of the usual limits
_DEEPEST = 60  # calls; one that only counts down from 42 is followed to its end
_CASE_ROOM = 24  # characters

Run = Callable[..., Recording]  # it makes a call for each input that it is given, in one process


def judge(problem: Problem, source: Source, task: Task, runner: Runner) -> Grade:
    run = partial(_recording_of, problem, source, runner)
    recordings: dict[str, Recording] = {}  # by call
    failure = _first_wrong_alone(problem, source, run, recordings)
    failure = failure or _first_wrong_in_turn(problem, source, run)
    grade = failure or _by_its_recursion(problem, source, recordings)
    cases = [
        _as_run(problem, value, recordings.get(problem.call(value))) for value in problem.shown
    ]
    if grade.cases and all(case.is_right for case in cases):  # or the table would look like a pass
        cases[-1] = grade.cases[0]
    return grade._replace(has_disks=False, cases=tuple(cases))


def _recording_of(problem: Problem, source: Source, runner: Runner, *inputs: object) -> Recording:
    tries = (each for each in source.syntax.top_level if _is_a_try(each, problem, source))
    request = source.request._replace(
        call=", ".join(map(problem.call, inputs)),
        skipped=tuple(each.lineno for each in tries),
        patience=_PATIENCE * len(inputs),
    )
    return runner.run(request)


def _is_a_try(statement: ast.stmt, problem: Problem, source: Source) -> bool:
    """The student's own calls below the function are left out, so that they hide nothing."""
    if any(isinstance(part, Definition) for part in ast.walk(statement)):
        return False
    called = set(map(name_of, within(statement, ast.Call)))
    if isinstance(statement, ast.Assign):  # it may set something up, with a function of its own
        return problem.name in called
    return not called.isdisjoint([problem.name, *source.syntax.functions_by_name])


def _first_wrong_alone(
    problem: Problem, source: Source, run: Run, recordings: dict[str, Recording]
) -> Grade | None:
    """After a failure only the examples are run, and one of them may show the cause better."""
    terms = ValueTerms(problem, source, exits=[])
    failure = None
    for value in problem.inputs:
        if failure and (value not in problem.shown or failure.shown.recording.ran_away):
            continue
        recordings[problem.call(value)] = recording = run(value)
        root = our_call(recording)
        if not root or recording.stop or not is_answered_by(root, problem, value):
            blame = next(faults(root, terms, _DEEPEST), None) if root else None
            was_vague = failure and failure.blame and failure.blame.is_vague
            if not failure or (was_vague and blame and not blame.is_vague):
                blame = (
                    blame or plainly(source, recording) or _plain_fact(problem, value, recording)
                )
                case = _as_run(problem, value, recording)
                failure = _failed(source, recording, blame)._replace(cases=(case,))
        elif root.end and not root.recursive_calls:
            terms.exits.append(recording.lines[root.end])
    return failure


def _plain_fact(problem: Problem, value: object, recording: Recording) -> Blame | None:
    if recording.stop:
        return None
    should = f"should return {problem.answer(value)!r}"
    root = our_call(recording)
    if root and root.end and not root.function.pauses:
        reason = f"`{problem.call(value)}` returns {result_in_words(root)}, but it {should}."
    else:
        reason = f"`{problem.call(value)}` {should}, with a `return` in a function of yours."
    return Blame(0, reason, recording.ticks)


def _first_wrong_in_turn(problem: Problem, source: Source, run: Run) -> Grade | None:
    """With the fewest calls that show it: two, as a rule."""
    inputs = [*problem.inputs, problem.shown[-1]]  # the same input again may go wrong too
    wrong = _place_of_a_wrong_call(problem, inputs, run(*inputs))
    if not wrong:
        return None
    pairs = ([earlier, inputs[wrong]] for earlier in reversed(inputs[:wrong]))
    for in_turn in (*pairs, inputs[: wrong + 1]):
        recording = run(*in_turn)
        if _place_of_a_wrong_call(problem, in_turn, recording) == len(in_turn) - 1:
            grade = _failed(
                source, recording, explain_what_is_left_over(problem, in_turn, recording)
            )
            grade.report.notes.append("Keep nothing between calls: let each return its answer.")
            case = _as_run(problem, in_turn[-1], recording)
            return grade._replace(cases=(case._replace(call=f"{case.call} later"),))
    return None


def _place_of_a_wrong_call(problem: Problem, inputs: list[object], recording: Recording) -> int:
    """Or 0, since the first is known to be right."""
    calls = zip(inputs, recording.calls.program.children, strict=False)
    for place, (value, call) in enumerate(calls):
        if not is_answered_by(call, problem, value):
            return place
    return 0


def _by_its_recursion(problem: Problem, source: Source, recordings: dict[str, Recording]) -> Grade:
    smaller, larger = problem.call(problem.shown[-1]), problem.call(problem.hidden[-1])
    fewer, more = (_recursive_calls(recordings[call]) for call in (smaller, larger))
    if more > fewer:
        grade = without_disks(source, recordings[smaller])
        return grade._replace(report=replace(grade.report, verdict=Verdict.OPTIMAL))
    reason = (
        f"the answers are right. Now get them from a call of `{problem.name}` for a smaller case."
    )
    if fewer:
        reason = (
            f"the answers are right, but the recursion does not do the work. It makes "
            f"{counted(fewer, 'smaller call')} for `{smaller}`, and no more for `{larger}`."
        )
    recording = recordings[smaller]
    root = our_call(recording)
    assert root
    line = root.children[0].line if fewer else recording.lines[root.last_tick]
    return _failed(source, recording, Blame(line, reason, root.last_tick, within=root))


def _recursive_calls(recording: Recording) -> int:
    """How often any function is called while a call of it is still open."""
    found = 0
    pending: list[tuple[RecordedCall, frozenset[int]]] = [(recording.calls.program, frozenset())]
    for call, open_functions in pending:
        found += call.function_number in open_functions
        pending += [(child, open_functions | {call.function_number}) for child in call.children]
    return found


def _failed(source: Source, recording: Recording, blame: Blame | None) -> Grade:
    if not blame:
        return without_disks(source, recording)
    report = Report(Verdict.ERROR, blame.reason, Fault(None, blame.line or None, blame.reason))
    return explained(source, Attempt(recording, report), lead="", cause=blame)


def _as_run(problem: Problem, value: object, recording: Recording | None) -> ExampleCall:
    """For the last of our calls in the recording."""
    case = problem.case(value)
    if not recording:
        return case
    if recording.stop:
        is_endless = recording.stop.kind in (TOO_DEEP, LIMIT)
        return case._replace(actual="never ends" if is_endless else "an error")
    calls = recording.calls.program.children
    if not calls or calls[-1].function.pauses:
        return case._replace(actual="something else")
    actual = result_in_words(calls[-1], _CASE_ROOM)
    return case._replace(actual=actual, is_right=is_answered_by(calls[-1], problem, value))
