"""What a recording shows of a program's state at one tick: variables, tests and output."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from hanoi_tui.programs.tracing.child.protocol import (
    DEFINITION,
    ENDINGS,
    FAILED,
    HELD,
    LINE,
    PROGRAM,
    Value,
)
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.timeline import Variable

TextOf = Callable[[Value, int], str]  # at a tick; nothing for a value that is drawn elsewhere
_MOST_OUTPUT = 8000  # characters; more than a pane can show
_MOST_TICKS_BACK = 400  # in search of the tests that a call has passed


class Output:
    def __init__(self, recording: Recording) -> None:
        texts = [said.text.replace("\r\n", "\n") for said in recording.output_pieces]
        self._text = "".join(texts)
        self._final = self._text[-_MOST_OUTPUT:]
        self._ticks = [said.tick for said in recording.output_pieces]
        self._ends = [0, 0, *accumulate(map(len, texts))]

    def by(self, tick: int) -> tuple[str, int, int, str]:
        """The four fields of a `CodeState` that are about the output."""
        pieces = bisect_right(self._ticks, tick)
        start, end = self._ends[pieces : pieces + 2]
        cut = max(0, end - _MOST_OUTPUT)
        mark = "…" if cut and self._text[cut - 1] != "\n" else ""
        text = mark + self._text[cut:end]
        return text, min(end - start, len(text)), self._text.count("\n", 0, cut), self._final


def variables_of(
    recording: Recording, entry: int, ticks: tuple[int, int], text_of: TextOf, is_running: bool
) -> tuple[Variable, ...]:
    """A call's variables at the first of two ticks.

    Those that differ from how they were at the second, earlier tick are marked as changed.
    """
    tick, since = ticks
    call = recording.calls[entry].first
    borrowed = call.function.borrowed
    since = max(since, call.start)
    before = recording.variables(entry, since)
    given = dict(zip(call.function.parameters, call.given, strict=True))
    variables = []
    for name, value in recording.variables(entry, tick).items():
        is_outer = entry == PROGRAM or name in borrowed
        # What a waiting call has borrowed is kept up to date only where it belongs.
        if (is_outer and _is_machinery(recording, value)) or (name in borrowed and not is_running):
            continue
        if not (text := text_of(value, tick)):
            continue
        same = name in before and text_of(before[name], since) == text
        is_new_to_us = name in borrowed and name not in before
        is_as_given = name in given and given[name] is value
        variables.append(Variable(name, printable(text), not (same or is_new_to_us), is_as_given))
    return tuple(variables)


def _is_machinery(recording: Recording, value: Value) -> bool:
    """Whether it is a function, a class, a module, or something from `typing` or `__future__`."""
    if thing := recording.heap.get(value):
        return thing.shape.form == DEFINITION
    return type(value) is tuple and str(value[0]).startswith(("_", "TypeVar"))


def tests_passed(recording: Recording, entry: int, tick: int) -> tuple[tuple[int, bool], ...]:
    """The line and the outcome of each test that a call has made by a tick.

    A test counts until the call comes back to its line, or to an earlier one.
    """
    kinds = recording.kinds
    owners = recording.owners
    start = recording.start_of(entry)
    tests: dict[int, bool] = {}
    earliest_since = None
    for _ in range(_MOST_TICKS_BACK):
        if tick <= start:
            break
        kind = kinds[tick]
        owner = owners[tick]
        line = recording.lines[tick]
        if kind in ENDINGS and (child := recording.calls[owner]).caller == entry:
            tick = child.start
        elif owner == entry and kind == LINE:
            earliest_since = min(line, earliest_since or line)
        elif owner == entry and kind in (HELD, FAILED) and line < (earliest_since or line + 1):
            tests.setdefault(line, kind == HELD)
        tick -= 1
    return tuple(sorted(tests.items()))
