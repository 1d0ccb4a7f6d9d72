"""Every line, variable and test of a run, for stepping through it."""

import ast
import builtins
from collections.abc import Sized
from functools import cache
from itertools import islice
from opcode import opname
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from .protocol import NEAREST, PROGRAM, Change, Test, Values
from .values import is_atom, shown

_NOTE = "__note_test__"
_DEFINITIONS = type | FunctionType | BuiltinFunctionType | ModuleType


class Details:
    def __init__(self, events: Sized, names: dict[str, Any]) -> None:
        self.beats: list[tuple[int, int, int, str]] = []
        self.changes: list[Change] = []
        self.tests: list[Test] = []
        self._events, self._globals = events, names
        self._values: dict[int, Values] = {}
        self._changeable: dict[int, FrameType | None] = {}  # calls that hold a list or the like
        self._written: dict[tuple[int, str], dict[tuple[object, object], str]] = {}
        self._outcomes: list[int] = []  # each a line, negative if its test failed

    def prepare(self, text: str, path: str) -> ast.Module:
        """The program, with each test noting its outcome by a call that is not traced."""
        vars(builtins)[_NOTE] = self._outcomes.append
        tree, lines = ast.parse(text, path), text.encode().split(b"\n")
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
                start, end = node.col_offset, node.end_col_offset
                whole = node.lineno == node.end_lineno
                written = lines[node.lineno - 1][start:end].decode() if whole else ""
                self._written.setdefault((node.lineno, name), {})[start, end] = written
            elif isinstance(node, ast.If | ast.While | ast.IfExp):
                line = node.test.lineno
                noting: Any = ast.parse(f"not {_NOTE}({line}) if _ else {_NOTE}(-{line})").body[0]
                for part in ast.walk(noting):
                    ast.copy_location(part, node.test)
                noting.value.test, node.test = node.test, noting.value
        return tree

    def written(self, caller: FrameType | None, line: int, name: str) -> str:
        """Which of a line's calls is being made. Before Python 3.11, there is no telling."""
        calls = self._written.get((line, name), {})
        if len(calls) == 1:
            return next(iter(calls.values()))
        return calls.get(_columns(caller.f_code, caller.f_lasti), "") if caller else ""

    def catch_up(self, call: int, frame: FrameType | None, line_follows: bool) -> None:
        """Note what a call has done since it was last heard from."""
        if frame:
            own, shared = _assigns(frame.f_code)
            if own and call != PROGRAM:
                self.look(call, frame)
            if shared or call == PROGRAM:
                self.look(PROGRAM, None)
        if self._changeable:
            for other in {*islice(reversed(self._changeable), NEAREST + 1), PROGRAM}:
                if other in self._changeable:
                    self.look(other, self._changeable[other])
        if self._outcomes and not frame:  # from before the tracing began
            self._outcomes.clear()
        elif self._outcomes:
            clock = len(self._events) + len(self.beats)
            self.tests += [(clock, call, abs(line), line > 0) for line in self._outcomes]
            if not line_follows:  # as in `if n < 2: return n`, whose outcome would never be seen
                self.beats.append((len(self._events), call, abs(self._outcomes[-1]), ""))
            self._outcomes.clear()

    def look(self, call: int, frame: FrameType | None) -> None:
        if frame:
            found = list(frame.f_locals.items())
            changeable = bool(frame.f_code.co_cellvars or frame.f_code.co_freevars)
        else:
            found, changeable = [item for item in self._globals.items() if _is_data(*item)], False
        if changeable or not all(is_atom(value) for _, value in found):
            self._changeable[call] = frame
        values = tuple([(name, shown(value)) for name, value in found])
        if values != self._values.get(call, ()):
            self._values[call] = values
            self.changes.append((len(self._events) + len(self.beats), call, values))

    def forget(self, call: int) -> None:
        self._values.pop(call, None)
        self._changeable.pop(call, None)


def _is_data(name: str, value: object) -> bool:
    if name.startswith("__") or issubclass(type(value), _DEFINITIONS):
        return False
    return is_atom(value) or not callable(value)


@cache
def _assigns(code: CodeType) -> tuple[bool, bool]:
    """Whether it can change its own variables, and global ones."""
    names = " ".join([opname[operation] for operation in code.co_code[::2]])
    own = "STORE_FAST" in names or "DELETE_FAST" in names
    return own, "STORE_GLOBAL" in names or "DELETE_GLOBAL" in names


@cache
def _columns(code: CodeType, offset: int) -> tuple[object, object]:
    positions: Any = getattr(code, "co_positions", tuple)()
    *_, start, end = next(islice(positions, offset // 2, None), (None, None))
    return start, end
