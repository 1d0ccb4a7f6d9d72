"""What each call of a function has to return, and the words for where it fails."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from hanoi_tui.programs.feedback import function_outline
from hanoi_tui.programs.feedback.blame import Blame
from hanoi_tui.programs.feedback.errors import plainly
from hanoi_tui.programs.feedback.problem import Problem
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.substitution import Namer, Substitution
from hanoi_tui.programs.syntax import Definition, Syntax
from hanoi_tui.programs.tracing.calls import RecordedCall
from hanoi_tui.programs.tracing.child.protocol import LIST, TUPLE, Value
from hanoi_tui.programs.tracing.heap import Heap, is_object
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.values import shown
from hanoi_tui.programs.variables import tests_passed
from hanoi_tui.puzzle.wording import printable

_ROOM = 40  # characters of a value
_DEEPEST = 20  # lists within lists; one may hold itself
_KINDS = {int: "a number", float: "a number", str: "text", list: "a list"}
_MIXED_KINDS = "unsupported operand|can only concatenate"  # as Python says it
_GIVE_NONE = {"print", "append", "extend", "insert", "reverse", "sort", "remove"}


def python_value(heap: Heap, value: Value, tick: int, depth: int = _DEEPEST) -> Any:
    """Numbers, text, lists and tuples. Anything else equals nothing."""
    if not is_object(value):
        return value
    thing = heap.get(value)
    if not thing or thing.shape.form not in (LIST, TUPLE) or not depth:
        return object()
    items = [python_value(heap, item, tick, depth - 1) for item in thing.items(tick)]
    return items if thing.shape.form == LIST else tuple(items)


class ValueTerms:
    def __init__(
        self, problem: Problem, source: Source, recording: Recording, exits: list[int]
    ) -> None:
        """`exits` has, for each smaller input that was right without a call, its last line."""
        self._problem = problem
        self._source = source
        self._recording = recording
        self._exits = exits
        self._listing = Syntax(source.text)
        namer = Namer(lambda entry: self._label(recording.calls.node(entry)), self._text)
        self._working = Substitution(recording, self._listing, namer)

    def missteps(self, call: RecordedCall) -> Iterator[Blame]:
        if not self._has_a_known_job(call):
            return
        for callee in call.recursive_calls if len(call.values) == 1 else ():
            if objection := self._objection(call, callee):
                yield objection
        if call.end and not self.is_right(call):
            yield self._wrong_result(call, call.end)
        elif (
            not call.end and self._recording.stop and all(each.end for each in call.recursive_calls)
        ):
            yield self._crash(call)

    def is_right(self, call: RecordedCall) -> bool:
        if not call.end:
            return False
        result = python_value(self._recording.heap, call.result, call.end)
        return repr(result) == repr(self._problem.answer(self._given(call)))

    def _has_a_known_job(self, call: RecordedCall) -> bool:
        """With parameters of the student's own, only the job of our call is known."""
        value = self._given(call)
        is_ours = not call.line or len(call.values) == 1
        return is_ours and (self._problem.is_asked(value) or self._problem.is_allowed(value))

    # Values and code

    def _given(self, call: RecordedCall) -> Any:
        first = next(iter(call.values.values()), None)
        return python_value(self._recording.heap, first, call.start)

    def _text(self, value: Value, tick: int) -> str:
        return printable(shown(self._recording.heap, value, tick, _ROOM))

    def _label(self, call: RecordedCall) -> str:
        given = (self._text(value, call.start) for value in call.values.values())
        return f"{call.name}({', '.join(given)})"

    def _function(self, call: RecordedCall) -> Definition:
        function = self._listing.function_at(call.function.line)
        assert function
        return function

    def _flaw_in_the_test(self, line: int) -> str:
        test = self._listing.test_at(line)
        return function_outline.flaw_in(test) if test else ""

    def _tests(self, call: RecordedCall, tick: int) -> list[tuple[int, str, bool]]:
        """Those that a call has passed by then: the line, the text and the outcome."""
        passed = tests_passed(self._recording, call.entry, tick - 1)
        tests = ((line, self._listing.test_at(line), held) for line, held in passed)
        return [(line, ast.unparse(test), held) for line, test, held in tests if test]

    # A job that it hands on

    def _objection(self, call: RecordedCall, callee: RecordedCall) -> Blame | None:
        problem = self._problem
        own = self._given(call)
        handed = self._given(callee)
        caller = f"`{self._label(call)}`"
        smaller = f"`{self._label(callee)}`"
        stop = self._recording.stop
        if not problem.is_asked(handed) and not problem.is_allowed(handed):
            reason = f"{caller} calls {smaller}, but `{call.name}` takes {problem.takes}."
            if type(handed) is float:
                reason += " `/` gives a fraction, and `//` a whole number."
            elif type(handed) is int is type(own):
                reason = f"{caller} calls {smaller}, which goes past the base case."
        elif problem.size(handed) >= problem.size(own):
            reason = f"{caller} calls {smaller}, which is no smaller, so the calls never end."
            if callee.end:
                reason = f"{caller} calls {smaller}, which is no smaller."
        elif problem.is_asked(handed) or callee.end or not stop:
            return None
        elif (
            type(handed) is not type(own)
            and stop.error == "TypeError"
            and not callee.recursive_calls
        ):
            reason = (
                f"{caller} calls {smaller}, and no line deals with a plain number. "
                f"For that, it should return {problem.answer(handed)!r}."
            )
        elif callee.recursive_calls:
            reason = (
                f"{caller} calls {smaller}, and no base case stops that. "
                "Either this call goes too far, or a base case is missing."
            )
        else:
            return None
        has_a_base_case = self._exits or any(
            each.end and not each.recursive_calls
            for each in call.recursive_calls
            if each.start < callee.start
        )
        if self._is_the_smallest(call) and not has_a_base_case:
            return self._without_a_base_case(call, callee)
        return Blame(self._line_that_chose(call, callee), reason, callee.start)

    def _line_that_chose(self, call: RecordedCall, callee: RecordedCall) -> int:
        """Where the smaller problem comes from: the call itself, or a variable's assignment."""
        statement = function_outline.statement_at(self._function(call), callee.line)
        calls = function_outline.calls_of(call.name, statement) if statement else []
        given = calls[0].args[0] if len(calls) == 1 and calls[0].args else None
        if not isinstance(given, ast.Name):
            return callee.line
        history = self._recording.assignments.get(call.entry, {}).get(given.id, ())
        lines = [self._recording.lines[tick] for tick, _ in history if tick < callee.start]
        chooser = function_outline.statement_at(self._function(call), lines[-1]) if lines else None
        return lines[-1] if isinstance(chooser, ast.Assign | ast.AugAssign) else callee.line

    def _is_the_smallest(self, call: RecordedCall) -> bool:
        problem = self._problem
        return problem.size(self._given(call)) <= problem.size(problem.inputs[0])

    def _without_a_base_case(self, call: RecordedCall, callee: RecordedCall) -> Blame:
        function = self._function(call)
        smallest = f"`{self._label(call)}` is the smallest case"
        goes_on = f"it goes on to `{self._label(callee)}`"
        if self._label(callee) == self._label(call):
            goes_on = "it calls itself for ever"
        tests = self._tests(call, callee.start)
        choices = [part for part in ast.walk(function) if isinstance(part, ast.If)]
        for choice in choices:
            was_taken = (choice.lineno, ast.unparse(choice.test), True) in tests
            if was_taken and not function_outline.holds(choice, callee.line):
                reason = f"the base case has no `return`, so {goes_on}."
                return Blame(choice.body[-1].lineno, reason, callee.start)
        if tests:
            line, test, held = tests[0]
            flaw = self._flaw_in_the_test(line)
            reason = f"{smallest}, but `{test}` is {held}, so {goes_on}.{flaw}"
            return Blame(line, reason, callee.start)
        if any(choice.lineno > callee.line for choice in choices):
            reason = f"{smallest}, but this call comes before any test, so {goes_on}."
        else:
            reason = f"{smallest}, but there is no base case, so {goes_on}."
        return Blame(callee.line, reason, callee.start)

    # What it returns

    def _wrong_result(self, call: RecordedCall, end: int) -> Blame:
        if cause := self._known_cause(call, end):
            return Blame(*cause, end)
        line = self._origin(call, self._recording.lines[end])
        advice = "Look at what it does with the smaller call's answer."
        if len(call.recursive_calls) > 1:
            advice = "Look at which calls it makes, and at what it does with their answers."
        return Blame(line, f"{self._fact(call, end)} {advice}", end, is_vague=True)

    def _fact(self, call: RecordedCall, end: int) -> str:
        expected = repr(self._problem.answer(self._given(call)))
        written, put_in = self._working.returned(call.entry)
        result = self._text(call.result, end)
        working = printable(f"{put_in} = ") if put_in not in ("", written, result) else ""
        return f"`{self._label(call)}` returns {working}{result}, but it should return {expected}."

    def _known_cause(self, call: RecordedCall, end: int) -> tuple[int, str] | None:
        """Its line and its words. The usual misconceptions about `return` come first."""
        line = self._recording.lines[end]
        label = f"`{self._label(call)}`"
        expected = repr(self._problem.answer(self._given(call)))
        if dropped := self.dropped_answer(call):
            return dropped
        unreachable = function_outline.first_line_after_a_return(self._function(call))
        if unreachable and call.result is None:
            return unreachable, "this line never runs: its indentation puts it after a `return`."
        if call.result is None:
            return self._why_none(call, line, f"{label} should return {expected}")
        fact = self._fact(call, end)
        statement = function_outline.statement_at(self._function(call), line)
        if statement and any(isinstance(part, ast.BitXor) for part in ast.walk(statement)):
            return line, f"{fact} In Python `^` is no power. Use a smaller call instead."
        kind = _KINDS.get(type(python_value(self._recording.heap, call.result, end)))
        wanted = _KINDS[type(self._problem.answer(self._given(call)))]
        if kind and kind != wanted:
            return line, f"{fact} That is {kind}, and the answer is {wanted}."
        if function_outline.loop_around(self._function(call), line):
            return line, f"{fact} `return` ends the call at once, in the middle of the loop."
        if function_outline.is_a_return_before_more(self._function(call), line):
            return line, f"{fact} `return` ends the call at once, so the next line never runs."
        if call.recursive_calls:
            return self._wrong_use(call, end, fact)
        return self._wrong_without_a_call(call, end, fact)

    def dropped_answer(self, call: RecordedCall) -> tuple[int, str] | None:
        function = self._function(call)
        for callee in call.recursive_calls:
            statement = function_outline.statement_at(function, callee.line)
            answer = f"what `{self._label(callee)}` returns"
            if isinstance(statement, ast.Expr) and not _keeps_a_value(statement):
                if function_outline.calls_of("print", statement):
                    return callee.line, f"{answer} is only printed. To hand it back takes `return`."
                if not isinstance(statement.value, ast.Call):
                    return callee.line, "this works out a value and drops it. It needs `return`."
                assigned = self._recording.assignments.get(call.entry, ())
                own = [name for name in assigned if name not in call.values]
                more = f" Each call has its own `{own[0]}`." if own else ""
                return callee.line, f"{answer} is thrown away here.{more}"
            if isinstance(statement, ast.Assign) and call.result is not None:
                names = [part for part in ast.walk(function) if isinstance(part, ast.Name)]
                used = {name.id for name in names if isinstance(name.ctx, ast.Load)}
                if (name := ast.unparse(statement.targets[0])).isidentifier() and name not in used:
                    line = self._recording.lines[call.end] if call.end else callee.line
                    return line, f"`{name}` holds {answer}, but it is never used."
        return None

    def _why_none(self, call: RecordedCall, line: int, should: str) -> tuple[int, str]:
        statement = function_outline.statement_at(self._function(call), line)
        match statement:
            case ast.Return(None):
                return line, f"a bare `return` gives None, but {should}."
            case ast.Return(ast.Call(ast.Name(name) | ast.Attribute(attr=name))) if (
                name in _GIVE_NONE
            ):
                return line, f"`{name}` gives None, so that is what is returned. But {should}."
            case ast.Return():
                return self._origin(call, line), f"this gives None, but {should}."
            case ast.Expr(ast.Call(ast.Name("print"))):
                return line, f"`print` only shows a value. {should}, and that takes `return`."
            case ast.Expr() if not _keeps_a_value(statement):
                return line, f"this works out a value and drops it. {should}, with `return`."
            case ast.For(body=[*_, ast.Return() as inside]):
                reason = "this `return` is inside the loop, so with no items it never runs."
                return inside.lineno, f"{reason} {should}."
            case ast.If() if (tests := self._tests(call, call.end or 0)) and not tests[-1][2]:
                return line, f"`{tests[-1][1]}` is False, and no line deals with that. {should}."
        return line, f"the call ends here without a `return`, so it gives None. But {should}."

    def _wrong_use(self, call: RecordedCall, end: int, fact: str) -> tuple[int, str] | None:
        line = self._origin(call, self._recording.lines[end])
        if len(call.values) > 1:
            return line, fact
        function = self._function(call)
        for callee in call.recursive_calls:
            statement = function_outline.statement_at(function, callee.line)
            if isinstance(statement, ast.Assign) and function_outline.loop_around(
                function, callee.line
            ):
                name = ast.unparse(statement.targets[0])
                returned = function_outline.statement_at(function, self._recording.lines[end])
                if returned and name in function_outline.names_in(
                    returned
                ) - function_outline.names_in(statement.value):
                    return callee.line, f"{fact} This line replaces what `{name}` held before."
        result = self._recording.heap.get(call.result)
        items = result.items(end) if result else ()
        if any(
            is_object(callee.result) and callee.result in items for callee in call.recursive_calls
        ):
            return (
                line,
                f"{fact} The smaller list has gone in whole, as one item. Join it with `+`.",
            )
        whole = self._given(call)
        if not any(
            self._problem.is_a_part(self._given(each), whole) for each in call.recursive_calls
        ):
            question = (
                f"Is `{self._label(call.recursive_calls[0])}` the smaller problem that helps here?"
            )
            return self._line_that_chose(call, call.recursive_calls[0]), f"{fact} {question}"
        returned = function_outline.statement_at(function, line)
        if isinstance(returned, ast.Return) and isinstance(returned.value, ast.Constant):
            return (
                line,
                f"{fact} It leaves out what `{self._label(call.recursive_calls[0])}` returned.",
            )
        if choices := [test for test in self._tests(call, end) if self._is_a_choice(call, test[0])]:
            test_line, test, held = choices[-1]
            question = f"On line {test_line}, `{test}` was {held}. Is that the right test?"
            return max(line, test_line), f"{fact} {question}"
        return None

    def _is_a_choice(self, call: RecordedCall, line: int) -> bool:
        """Whether a test chooses how to go on, and is not that of a base case."""
        test = function_outline.statement_at(self._function(call), line)
        if any(callee.line < line for callee in call.recursive_calls):
            return True
        branch = test.body if isinstance(test, ast.If) else []
        has_calls = any(function_outline.calls_of(call.name, statement) for statement in branch)
        return has_calls and line != self._tests(call, call.end or 0)[0][0]

    def _wrong_without_a_call(self, call: RecordedCall, end: int, fact: str) -> tuple[int, str]:
        line = self._recording.lines[end]
        function = self._function(call)
        tests = self._tests(call, end)
        origin = self._origin(call, line)
        if not self._problem.is_asked(self._given(call)):
            return origin, f"{fact} {self._problem.about_the_allowed}".rstrip()
        if self._is_the_smallest(call):
            return origin, fact
        if not function_outline.calls_of(call.name, function):
            return origin, f"{fact} It never calls `{call.name}` for a smaller case."
        if not tests or origin != line:
            return origin, fact
        test_line, test, held = tests[-1]
        # A line that has been right for several inputs is likelier to be reached wrongly.
        is_sound = self._exits.count(line) > 1
        flaw = self._flaw_in_the_test(test_line)
        reason = f"{fact} `{test}` is {held}, so it makes no call.{flaw}"
        return test_line if is_sound or flaw else line, reason

    def _origin(self, call: RecordedCall, line: int) -> int:
        """Of `return name`: the line that last changed the variable, or the list in it."""
        recording = self._recording
        statement = function_outline.statement_at(self._function(call), line)
        if not isinstance(statement, ast.Return) or not isinstance(statement.value, ast.Name):
            return line
        ticks = [
            tick
            for tick, _ in recording.assignments.get(call.entry, {}).get(statement.value.id, ())
        ]
        if thing := recording.heap.get(call.result):
            ticks += [tick for tick in thing.ticks if recording.owners[tick] == call.entry]
        return recording.lines[max(ticks)] if ticks else line

    # An error

    def _crash(self, call: RecordedCall) -> Blame:
        recording = self._recording
        stop = recording.stop
        assert stop
        if cause := plainly(self._source, recording):
            return cause
        if dropped := self.dropped_answer(call):
            return Blame(*dropped, recording.ticks)
        label = f"`{self._label(call)}`"
        tests = self._tests(call, recording.ticks)
        line = stop.line or recording.lines[recording.ticks - 1]
        if stop.is_a_cut:
            loop = function_outline.loop_around(self._function(call), line)
            return Blame(loop.lineno if loop else line, f"{label} never ends.", recording.ticks)
        error = stop.reason.removeprefix("It stopped with ")
        reason = f"{label} stops with {error}"
        if stop.error == "IndexError" and not self._given(call):
            reason = f"{label} is the smallest case, and has no item to take."
            if tests and not tests[0][2]:
                line = tests[0][0]
                reason = f"{label} is the smallest case, but `{tests[0][1]}` is False for it."
                reason += f" So line {stop.line} takes an item that is not there."
            elif not tests:
                reason += " A base case has to come before this line."
        elif "'int' object is not callable" in stop.reason:
            reason = "brackets straight after a number make a call. To multiply, write `*`."
        elif re.search(_MIXED_KINDS, stop.reason) and (mix := self._mixed_kinds(call, line)):
            reason = f"{label} {mix}"
        elif (
            stop.error == "TypeError"
            and "'list' and 'int'" in stop.reason
            and not call.recursive_calls
        ):
            reason = f"{label} uses a whole list here, where it needs a single number."
        elif not function_outline.calls_of(call.name, self._function(call)):
            reason += f" It never calls `{call.name}` for a smaller case."
        return Blame(line, reason, recording.ticks)

    def _mixed_kinds(self, call: RecordedCall, line: int) -> str:
        """With the values put in, where the line has made a call."""
        made = [callee for callee in call.recursive_calls if callee.line == line]
        work = self._working.around(made[-1].entry, self._recording.ticks) if made else ""
        return (
            f"comes to `{printable(work)}`, and those two kinds of value do not go together."
            if work
            else ""
        )


def _keeps_a_value(statement: ast.Expr) -> bool:
    """As `found.extend(...)` does."""
    return isinstance(statement.value, ast.Call) and isinstance(statement.value.func, ast.Attribute)
