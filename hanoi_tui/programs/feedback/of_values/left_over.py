"""Why a call that is right alone goes wrong after another."""

from hanoi_tui.programs.feedback.blame import Blame, Cause
from hanoi_tui.programs.feedback.of_values.value_call import result_in_words
from hanoi_tui.programs.feedback.problem import Problem
from hanoi_tui.programs.tracing.child.protocol import PROGRAM
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording

_KEEPS = "keeps what an earlier call left in it."


def explain_what_is_left_over(
    problem: Problem, inputs: list[object], recording: Recording
) -> Blame:
    """Of the calls that were made in turn for these inputs, the last has gone wrong."""
    first, *_, last = recording.calls.program.children
    earlier = f"`{problem.call(inputs[0])}`" if len(inputs) == 2 else "other calls"
    outcome = "fails" if recording.stop else f"returns {result_in_words(last)}"
    facts = (
        f"`{problem.call(inputs[-1])}` returns {problem.answer(inputs[-1])!r} at first, "
        f"but after {earlier} it {outcome}."
    )
    shared = [*_changed_globals(first, last), *_changed_defaults(first, last)]
    line, cause = shared[0] if len(shared) == 1 else (0, f"Something {_KEEPS}")
    return Blame(line, f"{facts} {cause}", last.last_tick, within=last)


def _changed_globals(first: RecordedCall, last: RecordedCall) -> list[Cause]:
    """Each with the line on which it first changes."""
    recording = first.calls.recording
    found = []
    for name, value in recording.variables(PROGRAM, last.start).items():
        ticks = [tick for tick, _ in recording.assignments[PROGRAM][name]]
        if thing := recording.heap.get(value):
            ticks += thing.ticks
        if changes := [tick for tick in ticks if first.start < tick < last.start]:
            found.append((recording.lines[min(changes)], f"`{name}` is global, and {_KEEPS}"))
    return found


def _changed_defaults(first: RecordedCall, last: RecordedCall) -> list[Cause]:
    """An argument that has changed already, and yet was not made or handed on by this call."""
    recording = first.calls.recording
    known = list(recording.variables(PROGRAM, last.start).values())
    found = []
    calls = [last]
    for call in calls:
        calls += call.children
        for name, value in call.values.items():
            thing = recording.heap.get(value)
            if thing and value not in known and thing.changes_between(first.start, last.start):
                known.append(value)
                found.append((call.function.line, f"The default for `{name}` {_KEEPS}"))
    return found
