"""What each call of a function has to do: hand on smaller problems, and return the answer."""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi_tui.programs.feedback.blame import Blame
from hanoi_tui.programs.feedback.of_values.value_call import ValueCall
from hanoi_tui.programs.feedback.of_values.value_crash_rules import explain_crash
from hanoi_tui.programs.feedback.of_values.value_result_rules import explain_result
from hanoi_tui.programs.feedback.of_values.value_smaller_call_rules import objection_to
from hanoi_tui.programs.feedback.problem import Problem
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.recording import RecordedCall


class ValueTerms(NamedTuple):
    problem: Problem
    source: Source
    exits: list[int]  # for each smaller input that was right without a call, its last line

    def view_of(self, recorded: RecordedCall) -> ValueCall:
        return ValueCall(recorded, self.problem, self.source, self.exits)

    def missteps(self, recorded: RecordedCall) -> Iterator[Blame]:
        call = self.view_of(recorded)
        # With parameters of the student's own, only the job of our call is known.
        takes_one_value = len(recorded.values) == 1
        if (recorded.line and not takes_one_value) or not call.has_a_known_answer:
            return
        if recorded.function.pauses:
            reason = f"with `yield`, {call} gives a generator. It should return {call.expected!r}."
            yield Blame(recorded.function.line, reason, recorded.start)
        for callee in call.callees if takes_one_value else ():
            if cause := objection_to(call, callee):
                yield Blame(*cause, callee.recorded.start)
        if recorded.end:
            if not call.is_right:
                yield explain_result(call)
        elif call.recording.stop and all(each.end for each in recorded.recursive_calls):
            yield explain_crash(call, call.recording.stop)
