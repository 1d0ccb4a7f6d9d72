"""The work that a call has left: its statement, with the values known so far put in.

Every value is read from the recording. Nothing is evaluated again, so `4 * 6` stays as it is
until the recording says what was returned.
"""

import ast
from bisect import bisect_right
from collections.abc import Callable, Sequence
from copy import copy
from typing import NamedTuple

from hanoi_tui.programs.syntax import Syntax, lines_of, name_of, parts_of
from hanoi_tui.programs.tracing.child.protocol import (
    BEGINNINGS,
    CACHED,
    CALL,
    DICT,
    ENDINGS,
    FIELDS,
    LINE,
    LIST,
    NAMED_TUPLE,
    NO_SITE,
    PROGRAM,
    RETURN,
    TUPLE,
    Value,
)
from hanoi_tui.programs.tracing.heap import is_object
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.variables import tests_passed

_MOST_TICKS = 300  # of a call's own, that are searched for the ends of one statement
_LONGEST_VALUE = 24  # characters; a longer one is clearer by its name
_UNKNOWN = object()
_RUNS_LATER = ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.JoinedStr


class Namer(NamedTuple):
    """How calls and values are written everywhere else on the screen."""

    call: Callable[[int], str]  # of an entry
    value: Callable[[Value, int], str]  # at a tick


class Execution(NamedTuple):
    """One execution of a statement."""

    statement: ast.stmt
    start: int  # ticks
    end: int
    calls: dict[ast.Call, int]  # the entry that each of its calls began
    is_matched: bool  # no entry that it began is left over


class Substitution:
    def __init__(self, recording: Recording, listing: Syntax, namer: Namer) -> None:
        self._recording = recording
        self._calls = recording.calls
        self._listing = listing
        self._namer = namer
        # These names can be assigned in the middle of an expression.
        self._unsteady = {name for each in listing.every(ast.Nonlocal) for name in each.names}
        self._unsteady |= {each.target.id for each in listing.every(ast.NamedExpr)}

    def around(self, child: int, tick: int) -> str:
        """What a call has left to do with the result of one that it made; often nothing."""
        run = self._execution_making(child)
        value = run and _value_of(run.statement)
        if not run or not value:
            return ""
        text = self._text(value, self._calls[child].caller, run, tick)
        if isinstance(run.statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
            lead = copy(run.statement)
            lead.value = ast.Name(text)
            return ast.unparse(lead)
        chosen = _chosen(value, run)
        is_all_of_it = isinstance(chosen, ast.Call) and run.calls.get(chosen) == child
        return "" if is_all_of_it else text

    def returned(self, entry: int) -> tuple[str, str]:
        """What an ended call's `return` says, and the same with its values put in.

        None are put in if one has changed meanwhile, since the equation could then be false.
        """
        end = self._calls[entry].left_at
        statement = self._return_statement(entry)
        if not statement or not statement.value or self._recording.kinds[end] != RETURN:
            return "", ""
        run = self._execution(entry, statement, end)
        value = _chosen(statement.value, run, self._outcome_in(entry, run))
        if not self._stays_true(value, entry, run):
            return ast.unparse(value), ast.unparse(value)
        put_in = self._text(self._as_far_as_it_ran(value, run), entry, run, end)
        is_a_test = isinstance(value, ast.Compare | ast.BoolOp) and put_in != ast.unparse(value)
        return ast.unparse(value), f"({put_in})" if is_a_test else put_in

    def has_no_return_but_is_used(self, entry: int) -> bool:
        """Whether a call returned no value, and yet its caller does something with the None.

        The call either ran off its end or met a bare `return`.
        """
        recording = self._recording
        ended = self._calls[entry]
        function = self._listing.functions.get(ended.function.line)
        is_a_function = isinstance(function, ast.FunctionDef)
        if not is_a_function or recording.kinds[ended.left_at] != RETURN:
            return False
        statement = self._return_statement(entry)
        if (statement and statement.value) or ended.function.pauses:
            return False
        run = self._execution_making(entry) if ended.left_with is None else None
        call = run and next((call for call, made in run.calls.items() if made == entry), None)
        if not run or not call:
            return False
        return not (isinstance(run.statement, ast.Expr) and run.statement.value is call)

    def _return_statement(self, entry: int) -> ast.Return | None:
        ended = self._calls[entry]
        line = self._recording.lines[ended.left_at]
        statements = self._listing.statements_at(line)
        returns = [each for each in statements if isinstance(each, ast.Return)]
        # After a one-line `if` that failed, a function also runs off its end on that line.
        ran_off = len(statements) > 1 and ended.left_with is None
        return returns[0] if len(returns) == 1 and not ran_off else None

    def _outcome_in(self, entry: int, run: Execution) -> bool | None:
        """The outcome of the statement's one test, if it has one."""
        line = run.statement.lineno
        is_its_own = self._listing.test_at(line) in parts_of(run.statement)
        return (
            dict(tests_passed(self._recording, entry, run.end - 1)).get(line)
            if is_its_own
            else None
        )

    # Finding one execution of a statement

    def _execution_making(self, child: int) -> Execution | None:
        callee = self._calls[child]
        if callee.caller < PROGRAM:
            return None
        for statement in reversed(self._listing.statements_at(callee.line)):
            run = self._execution(callee.caller, statement, callee.start)
            if child in run.calls.values():
                return run
        return None

    def _execution(self, entry: int, statement: ast.stmt, tick: int) -> Execution:
        start = self._edge(entry, lines_of(statement), tick, -1)
        end = self._edge(entry, lines_of(statement), tick, 1)
        children = self._recording.children_of(entry)
        start_of = self._recording.start_of
        first, last = (bisect_right(children, t, key=start_of) for t in (start - 1, end))
        made = [
            child
            for child in children[first:last]
            if self._recording.kinds[start_of(child)] == CALL
        ]
        calls = self._match(statement, made)
        return Execution(statement, start, end, calls, len(calls) == len(made))

    def _edge(self, entry: int, lines: range, tick: int, direction: int) -> int:
        """The first or last tick before the call runs another line, stepping over its calls."""
        recording = self._recording
        call = self._calls[entry]
        limit = call.start if direction < 0 else call.last_tick
        for _ in range(_MOST_TICKS):
            if (tick - limit) * direction >= 0:
                return limit
            kind = recording.kinds[tick]
            owner = recording.owners[tick]
            if kind == LINE and owner == entry:
                if recording.lines[tick] not in lines:
                    return tick - direction
                if len(lines) == 1 and direction < 0:
                    return tick
            meets_a_call = kind in (ENDINGS if direction < 0 else BEGINNINGS)
            if meets_a_call and (child := self._calls[owner]).caller == entry:
                tick = child.start if direction < 0 else child.left_at
            tick += direction
        return tick

    def _match(self, statement: ast.stmt, made: list[int]) -> dict[ast.Call, int]:
        """Pair the calls written in a statement with the entries that they began.

        They are matched by where each call's text ends or, where Python does not tell that, by
        their order.
        """
        sites = [self._calls[child].site for child in made]
        calls = _calls_in_order(statement)
        if NO_SITE not in sites:
            ends = [site[:2] for site in sites]
            at = {(call.end_lineno or 0, call.end_col_offset or 0): call for call in calls}
            return {at[end]: made[ends.index(end)] for end in at if ends.count(end) == 1}
        calls = list(filter(self._is_own, calls))
        return dict(zip(calls, made, strict=True)) if len(calls) == len(made) else {}

    def _is_own(self, call: ast.Call) -> bool:
        functions = self._listing.functions.values()
        return any(getattr(function, "name", "") == name_of(call) for function in functions)

    # What may be put in

    def _stays_true(self, node: ast.AST, entry: int, run: Execution) -> bool:
        """Whether all that an expression reads is the same at the end of its statement."""
        heap = self._recording.heap
        if isinstance(node, ast.Call) and node in run.calls:
            callee = self._calls[run.calls[node]]
            return not heap.changes_within(callee.left_with, callee.left_at, run.end)
        if (
            isinstance(node, ast.expr)
            and (value := self._steady_value(node, entry, run)) is not _UNKNOWN
        ):
            return not heap.changes_within(value, run.start, run.end)
        if isinstance(node, ast.Name):
            return not self._may_change(node.id, entry, run)
        return all(self._stays_true(part, entry, run) for part in ast.iter_child_nodes(node))

    def _may_change(self, name: str, entry: int, run: Execution) -> bool:
        recording = self._recording
        if name in self._unsteady:
            return True
        scope = entry if name in recording.variables(entry, run.end) else PROGRAM
        before, after = (
            recording.variables(scope, tick).get(name) for tick in (run.start, run.end)
        )
        return before != after or recording.heap.changes_within(before, run.start, run.end)

    def _as_far_as_it_ran(self, node: ast.expr, run: Execution) -> ast.expr:
        """An `and` or an `or` that was decided early ends in an ellipsis, and not in a call."""
        if not isinstance(node, ast.BoolOp) or not run.is_matched:
            return node
        for place, operand in enumerate(node.values):
            if isinstance(operand, ast.Call) and self._is_own(operand) and operand not in run.calls:
                return ast.BoolOp(node.op, [*node.values[:place], ast.Name("…")]) if place else node
        return node

    # Putting values in

    def _text(self, value: ast.expr, entry: int, run: Execution, tick: int) -> str:
        return ast.unparse(self._put_in(value, entry, run, tick))

    def _put_in(self, node: ast.expr, entry: int, run: Execution, tick: int) -> ast.expr:
        recording = self._recording
        node = _chosen(node, run)
        child = run.calls.get(node) if isinstance(node, ast.Call) else None
        if child and (callee := self._calls[child]).start <= tick:
            end = callee.left_at
            is_plain = not callee.function.pauses
            has_returned = end <= tick and recording.kinds[end] in (RETURN, CACHED) and is_plain
            if has_returned and not recording.heap.changes_within(callee.left_with, end, run.end):
                return _literal(self._namer.value(callee.left_with, end))
            return ast.Name(self._namer.call(child))
        if isinstance(node, _RUNS_LATER):
            return node
        value = self._steady_value(node, entry, run)
        if value is not _UNKNOWN and not isinstance(node, ast.Constant):
            text = self._namer.value(value, run.start)
            thing = recording.heap.get(value)
            is_plain = thing.shape.form in (LIST, TUPLE) if thing else not is_object(value)
            is_plain = is_plain and not recording.heap.changes_within(value, run.start, run.end)
            return _literal(text) if is_plain and len(text) <= _LONGEST_VALUE else node
        changed = copy(node)
        for name, field in ast.iter_fields(node):
            if name == "func" or (
                name == "value" and isinstance(node, ast.Subscript | ast.Attribute)
            ):
                continue
            if isinstance(field, ast.expr):
                setattr(changed, name, self._put_in(field, entry, run, tick))
            elif isinstance(field, list) and all(isinstance(part, ast.expr) for part in field):
                setattr(changed, name, [self._put_in(part, entry, run, tick) for part in field])
        return changed

    def _steady_value(self, node: ast.expr, entry: int, run: Execution) -> Value:
        """What a name, a field or an item holds, if that is the same all through the statement."""
        recording = self._recording
        if isinstance(node, ast.Constant):
            return node.value if type(node.value) in (int, str) else _UNKNOWN
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            number = getattr(node.operand, "value", None)  # Python has no negative constants
            return -number if type(number) is int else _UNKNOWN
        if isinstance(node, ast.Name):
            value = self._steady_variable(node.id, entry, run)
        # A call that the statement does not spell out may be a property or a `__getitem__`.
        elif isinstance(node, ast.Attribute | ast.Subscript) and run.is_matched:
            holder = self._steady_value(node.value, entry, run)
            key = (
                node.attr
                if isinstance(node, ast.Attribute)
                else self._steady_index(node.slice, entry, run)
            )
            value = _item(recording, holder, key, run.start, isinstance(node, ast.Attribute))
        else:
            return _UNKNOWN
        thing = recording.heap.get(value)
        has_changed = thing and thing.version(run.start) != thing.version(run.end)
        return _UNKNOWN if has_changed else value

    def _steady_index(self, node: ast.expr, entry: int, run: Execution) -> Value:
        """It may also be a neighbour's, as in `items[i + 1]`."""
        match node:
            case ast.BinOp(left, ast.Add() | ast.Sub() as operator, ast.Constant(int(shift))):
                index = self._steady_value(left, entry, run)
                shift = shift if isinstance(operator, ast.Add) else -shift
                return index + shift if type(index) is int else _UNKNOWN
        return self._steady_value(node, entry, run)

    def _steady_variable(self, name: str, entry: int, run: Execution) -> Value:
        recording = self._recording
        function = recording.function_of(entry)
        if name in self._unsteady or name in function.borrowed:
            return _UNKNOWN  # it may have changed unseen
        scope = entry if name in recording.variables(entry, run.end) else PROGRAM
        if scope == PROGRAM and entry != PROGRAM and function.line not in self._listing.functions:
            return _UNKNOWN
        before = recording.variables(scope, run.start).get(name, _UNKNOWN)
        # A call's own variable can change meanwhile only by this statement, after it is read.
        last_call = max((self._calls[child].left_at for child in run.calls.values()), default=0)
        after = recording.variables(scope, max(run.start, min(last_call, run.end))).get(name)
        return before if before is after else _UNKNOWN


def _item(recording: Recording, holder: Value, key: Value, tick: int, is_a_field: bool) -> Value:
    thing = recording.heap.get(holder)
    if key is _UNKNOWN or is_object(key):
        return _UNKNOWN
    form = thing.shape.form if thing else ""
    if thing and form in ((FIELDS, NAMED_TUPLE) if is_a_field else (DICT,)):
        return dict(thing.pairs(tick)).get(key, _UNKNOWN)
    items: Sequence[Value] = holder if type(holder) is str else ()
    if thing and form in (LIST, TUPLE) and not is_a_field and thing.is_whole(tick):
        items = thing.items(tick)
    return items[key] if type(key) is int and -len(items) <= key < len(items) else _UNKNOWN


def _value_of(statement: ast.stmt) -> ast.expr | None:
    value = getattr(statement, "value", None) or getattr(statement, "test", None)
    return value if isinstance(value, ast.expr) else None


def _chosen(node: ast.expr, run: Execution, outcome: bool | None = None) -> ast.expr:
    """The side of `a if test else b` that ran, where that is known."""
    while isinstance(node, ast.IfExp):
        if outcome is False or (outcome is None and run.calls.keys() & ast.walk(node.orelse)):
            node = node.orelse
            outcome = None
        elif outcome or run.calls.keys() & ast.walk(node.body):
            node = node.body
            outcome = None
        else:
            break
    return node


def _calls_in_order(node: ast.AST) -> list[ast.Call]:
    """The calls in a node as Python makes them, each after those among its arguments."""
    if isinstance(node, _RUNS_LATER[:-1]):
        return []
    parts = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)]
    inner = [call for part in parts for call in _calls_in_order(part)]
    return [*inner, node] if isinstance(node, ast.Call) else inner


def _literal(text: str) -> ast.expr:
    """A negative number keeps its sign as an operator, so that it gets the brackets it needs."""
    return ast.UnaryOp(ast.USub(), ast.Name(text[1:])) if text.startswith("-") else ast.Name(text)
