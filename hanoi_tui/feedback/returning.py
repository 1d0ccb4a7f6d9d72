"""The judge for a function that returns a value."""

from dataclasses import replace

from hanoi_tui.feedback.attempt import Attempt
from hanoi_tui.feedback.blame import Blame
from hanoi_tui.feedback.grade import Grade, explained, without_disks
from hanoi_tui.feedback.problem import Problem
from hanoi_tui.feedback.report import Report, Task, Verdict
from hanoi_tui.feedback.supplied import our_call, recording_of
from hanoi_tui.timeline.timeline import Fault
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import Source
from hanoi_tui.tracing.values import shown


def judge(problem: Problem, source: Source, task: Task, runner: Runner) -> Grade:
    cases, wrong = [], None
    for value, case in zip(problem.shown, problem.cases(), strict=True):
        recording = recording_of(source, case.call, runner)
        call = our_call(recording)
        actual = shown(recording.heap, call.result, call.end) if call and call.end else "an error"
        cases.append(case._replace(actual=actual, is_right=actual == case.expected))
        if actual != case.expected and not wrong:
            reason = f"`{problem.call(value)}` should return {case.expected}."
            attempt = Attempt(recording, Report(Verdict.ERROR, reason, Fault(None, 1, reason)))
            wrong = explained(source, attempt, lead="", cause=Blame(1, reason, 0))
    grade = without_disks(source, recording)
    grade = wrong or grade._replace(report=replace(grade.report, verdict=Verdict.OPTIMAL))
    return grade._replace(has_disks=False, cases=tuple(cases))
