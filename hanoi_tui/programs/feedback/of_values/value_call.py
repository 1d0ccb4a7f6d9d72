"""What the rules know of one call of a function that has to return a value."""

import ast
from functools import cached_property
from typing import Any, NamedTuple

from hanoi_tui.programs.feedback.function_outline import calls_of, flaw_in, statement_at
from hanoi_tui.programs.feedback.problem import Problem
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.substitution import Namer, Substitution
from hanoi_tui.programs.syntax import Definition
from hanoi_tui.programs.tracing.child.protocol import LIST, TUPLE, Value
from hanoi_tui.programs.tracing.heap import Heap, is_object
from hanoi_tui.programs.tracing.recording import RecordedCall
from hanoi_tui.programs.tracing.values import shown
from hanoi_tui.programs.variables import tests_passed
from hanoi_tui.puzzle.wording import printable

_ROOM = 40  # characters of a value
_DEEPEST = 20  # lists within lists; one may hold itself


def python_value(heap: Heap, value: Value, tick: int, depth: int = _DEEPEST) -> Any:
    """Numbers, text, lists and tuples. Anything else equals nothing."""
    if not is_object(value):
        return value
    thing = heap.get(value)
    if not thing or thing.shape.form not in (LIST, TUPLE) or not depth:
        return object()
    items = [python_value(heap, item, tick, depth - 1) for item in thing.items(tick)]
    return items if thing.shape.form == LIST else tuple(items)


def is_answered_by(call: RecordedCall, problem: Problem, value: object) -> bool:
    """Whether the call returns the answer for that input. `repr` tells 1 from True and from 1.0."""
    if not call.end or call.function.pauses:
        return False
    result = python_value(call.calls.recording.heap, call.result, call.end)
    return repr(result) == repr(problem.answer(value))


def result_in_words(call: RecordedCall, room: int = _ROOM) -> str:
    return printable(shown(call.calls.recording.heap, call.result, call.last_tick, room))


class PassedTest(NamedTuple):
    line: int
    test: ast.expr
    held: bool

    def __str__(self) -> str:
        return f"`{ast.unparse(self.test)}`"

    @property
    def flaw(self) -> str:
        return flaw_in(self.test)


class ValueCall:
    """In a sentence it reads as the student would write it: `moves(3)`."""

    def __init__(
        self, recorded: RecordedCall, problem: Problem, source: Source, exits: list[int]
    ) -> None:
        self.recorded = recorded
        self.problem = problem
        self.source = source
        self.exits = exits
        self.recording = recording = recorded.calls.recording
        self.name = recorded.name
        self.line = recorded.line  # that makes the call
        self.end = recorded.end or recording.ticks
        first = next(iter(recorded.values.values()), None)
        self.given = python_value(recording.heap, first, recorded.start)

    def __str__(self) -> str:
        return f"`{self._label(self.recorded.entry)}`"

    @cached_property
    def callees(self) -> list["ValueCall"]:
        calls = self.recorded.recursive_calls
        return [ValueCall(each, self.problem, self.source, self.exits) for each in calls]

    # Its job, and what it made of it

    @property
    def has_a_known_answer(self) -> bool:
        return self.problem.is_asked(self.given) or self.problem.is_allowed(self.given)

    @property
    def is_the_smallest(self) -> bool:
        problem = self.problem
        return problem.size(self.given) <= problem.size(problem.inputs[0])

    @property
    def expected(self) -> object:
        return self.problem.answer(self.given)

    @property
    def result(self) -> object:
        return python_value(self.recording.heap, self.recorded.result, self.end)

    @property
    def is_right(self) -> bool:
        return is_answered_by(self.recorded, self.problem, self.given)

    @property
    def fact(self) -> str:
        written, put_in = self.substitution.returned(self.recorded.entry)
        result = result_in_words(self.recorded)
        working = printable(f"{put_in} = ") if put_in not in ("", written, result) else ""
        return f"{self} returns {working}{result}, but it should return {self.expected!r}."

    @property
    def substitution(self) -> Substitution:
        return Substitution(self.recording, self.source.syntax, Namer(self._label, self._text))

    def _text(self, value: Value, tick: int) -> str:
        return printable(shown(self.recording.heap, value, tick, _ROOM))

    def _label(self, entry: int) -> str:
        call = self.recording.calls.node(entry)
        given = (self._text(value, call.start) for value in call.values.values())
        return f"{call.name}({', '.join(given)})"

    # Its way through the code

    @property
    def function(self) -> Definition:
        function = self.source.syntax.function_at(self.recorded.function.line)
        assert function
        return function

    def statement_at(self, line: int) -> ast.stmt | None:
        return statement_at(self.function, line)

    @property
    def last_line(self) -> int:
        return self.recording.lines[self.end]

    @property
    def assignments(self) -> dict[str, list[tuple[int, Value]]]:
        return self.recording.assignments.get(self.recorded.entry, {})

    @property
    def returns_a_global(self) -> bool:
        match self.statement_at(self.last_line) if self.recorded.end else None:
            case ast.Return(ast.Name(name)):
                return name not in self.recording.variables(self.recorded.entry, self.end)
        return False

    def outcomes_before(self, tick: int) -> tuple[tuple[int, bool], ...]:
        """Of the tests that it has made, each with its line."""
        return tests_passed(self.recording, self.recorded.entry, tick - 1)

    def tests_before(self, tick: int) -> list[PassedTest]:
        return [
            PassedTest(line, test, held)
            for line, held in self.outcomes_before(tick)
            if (test := self.source.syntax.test_at(line))
        ]

    @property
    def tests(self) -> list[PassedTest]:
        return self.tests_before(self.end)

    @property
    def origin(self) -> int:
        """Of `return name`: the line that last changed the variable, or the list in it."""
        recording = self.recording
        match self.statement_at(self.last_line):
            case ast.Return(ast.Name(name)):
                ticks = [tick for tick, _ in self.assignments.get(name, ())]
                if thing := recording.heap.get(self.recorded.result):
                    entry = self.recorded.entry
                    ticks += [tick for tick in thing.ticks if recording.owners[tick] == entry]
                return recording.lines[max(ticks, default=self.end)]
        return self.last_line

    def line_that_chose(self, callee: "ValueCall") -> int:
        """Where the smaller problem comes from: the call itself, or a variable's assignment."""
        statement = self.statement_at(callee.line)
        match statement and calls_of(self.name, statement):
            case [ast.Call(args=[ast.Name(name), *_])]:
                history = self.assignments.get(name, ())
                lines = [self.recording.lines[t] for t, _ in history if t < callee.recorded.start]
                if lines and isinstance(self.statement_at(lines[-1]), ast.Assign | ast.AugAssign):
                    return lines[-1]
        return callee.line
