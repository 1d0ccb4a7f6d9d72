"""Why a call stops without returning. The first rule that applies decides."""

import re

from hanoi_tui.programs.feedback.blame import Blame, Cause, first_that_applies
from hanoi_tui.programs.feedback.errors import plainly
from hanoi_tui.programs.feedback.function_outline import calls_of, loop_around
from hanoi_tui.programs.feedback.of_values.value_call import ValueCall
from hanoi_tui.programs.feedback.of_values.value_lost_rules import drops_an_answer
from hanoi_tui.programs.tracing.child.protocol import Stop
from hanoi_tui.puzzle.wording import printable

_MIXED_KINDS = "unsupported operand|can only concatenate"  # as Python says it


def explain_crash(call: ValueCall, stop: Stop) -> Blame:
    if blame := plainly(call.source, call.recording):
        return blame
    line = stop.line or call.recording.lines[call.end - 1]
    if cause := drops_an_answer(call) or first_that_applies(RULES, call, stop, line):
        return Blame(*cause, call.end)
    reason = f"{call} stops with {stop.reason.removeprefix('It stopped with ')}"
    if not calls_of(call.name, call.function):
        reason += f" It never calls `{call.name}` for a smaller case."
    return Blame(line, reason, call.end)


def never_ends(call: ValueCall, stop: Stop, line: int) -> Cause | None:
    if not stop.is_a_cut:
        return None
    loop = loop_around(call.function, line)
    return loop.lineno if loop else line, f"{call} never ends."


def takes_an_item_of_nothing(call: ValueCall, stop: Stop, line: int) -> Cause | None:
    if stop.error != "IndexError" or call.given:
        return None
    reason = f"{call} is the smallest case, and has no item to take."
    if not call.tests:
        return line, f"{reason} A base case has to come before this line."
    test = call.tests[0]
    if test.held:
        return line, reason
    reason = f"{call} is the smallest case, but {test} is False for it."
    return test.line, f"{reason} So line {stop.line} takes an item that is not there."


def calls_a_number(call: ValueCall, stop: Stop, line: int) -> Cause | None:
    if "'int' object is not callable" in stop.reason:
        return line, "brackets straight after a number make a call. To multiply, write `*`."
    return None


def mixes_kinds_of_value(call: ValueCall, stop: Stop, line: int) -> Cause | None:
    """With the values put in, where the line has made a call."""
    made = [callee.recorded for callee in call.callees if callee.line == line]
    if not made or not re.search(_MIXED_KINDS, stop.reason):
        return None
    work = printable(call.substitution.around(made[-1].entry, call.end))
    reason = f"{call} comes to `{work}`, and those two kinds of value do not go together."
    return (line, reason) if work else None


def takes_a_list_for_a_number(call: ValueCall, stop: Stop, line: int) -> Cause | None:
    if stop.error == "TypeError" and "'list' and 'int'" in stop.reason and not call.callees:
        return line, f"{call} uses a whole list here, where it needs a single number."
    return None


RULES = (
    never_ends,
    takes_an_item_of_nothing,
    calls_a_number,
    mixes_kinds_of_value,
    takes_a_list_for_a_number,
)
