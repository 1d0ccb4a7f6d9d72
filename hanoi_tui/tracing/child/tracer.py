"""Noting a program's calls, returns, output, questions and changing lists."""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from opcode import opname
from types import FrameType, FunctionType
from typing import Any, NoReturn

from . import protocol
from .details import Details
from .endings import stop_for
from .lists import Lists
from .protocol import (
    ABANDON,
    ASK,
    CALL,
    GIVE,
    LIMIT,
    LISTS,
    PAUSE,
    PRINT,
    PROGRAM,
    RAISE,
    RETURN,
    SETTING,
    SUPPLIED,
    Request,
    Stop,
)
from .values import in_words, is_atom, items_of, shown

_FUNCTION, _GENERATOR = 0x1, 0x20  # flags of code objects
_WHOLE = 100_000  # items of a result that are put into words


class Tracer:
    def __init__(
        self, request: Request, names: dict[str, Any], output: int, finished: Callable[[], object]
    ) -> None:
        self.request, self.answers = request, list(request.answers)
        self.output, self.stdin, self.finished = output, os.dup(0), finished
        self.offsets = dict(request.modules) | {request.path: 0}
        self.result, self.pid = os.path.abspath("../run"), os.getpid()
        lines = protocol.DETAILED_LINES if request.detailed else protocol.LINES
        self.lines_left = self.most_lines = int(lines * request.patience)
        self.most_events = int(protocol.EVENTS * request.patience)
        self.questions_left = protocol.QUESTIONS
        self.stand_ins: list[str] = []
        self.events: list[tuple[object, ...]] = []  # each a Happening
        self.open: dict[FrameType, int] = {}
        self.outermost: dict[object, FrameType] = {}  # the first open call of each function
        self.frame: FrameType | None = None  # that is running
        self.call, self.line, self.settled = PROGRAM, 0, 0
        self.lists, self.searched = Lists(), {0}
        self.written = os.lseek(output, 0, os.SEEK_CUR)
        self.yielded: tuple[object, int] = None, 0
        self.raised: tuple[BaseException | None, int] = None, 0
        self.raising = False
        self.details = Details(self.events, names) if request.detailed else None

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if (offset := self.offsets.get(frame.f_code.co_filename)) is None:
            return None
        if self.details:
            self.details.catch_up(self.call, self.frame, event == "line")
        if self.lists.names or os.lseek(self.output, 0, os.SEEK_CUR) != self.written:
            self.note_effects()
        if event == "line":
            self._on_line(frame, frame.f_lineno + offset)
        elif event == "call":
            self._on_call(frame, offset)
        elif event == "return":
            self._on_return(frame, argument)
        else:
            self.raising = not issubclass(argument[0], StopIteration)
            if self.raised[0] is not argument[1]:
                self.raised = argument[1], self.line
        return self.trace

    def note(self, kind: str, text: str = "", origin: int = 0, *more: object) -> None:
        self.events.append((kind, self.line, text, origin, *more))
        if len(self.events) == self.most_events:
            self.give_up(LIMIT, f"It was still running after {self.most_events:,} steps.")

    def note_effects(self) -> None:
        """What the line that has just run printed, and did to the lists."""
        if (fresh := os.lseek(self.output, 0, os.SEEK_CUR) - self.written) > 0:
            os.lseek(self.output, self.written, os.SEEK_SET)
            text = os.read(self.output, fresh).decode(errors="replace")
            self.written += fresh
            if self.written > protocol.OUTPUT:
                self.give_up(LIMIT, f"It printed more than {protocol.OUTPUT >> 20} MiB.")
            self.note(PRINT, text)
        if self.lists.names and (changes := list(self.lists.changes())):
            self.note(LISTS, "", 0, (), tuple((number, now) for number, now, _ in changes))
            for number, _, appended in changes:
                self._give(appended, -1 - number)

    def _give(self, items: list[object], origin: int) -> None:
        for item in items:
            if type(item) is not int:
                self.note(GIVE, in_words(item, _WHOLE) + "\n", origin)

    def _on_line(self, frame: FrameType, line: int) -> None:
        self.line, self.settled, self.raising = line, len(self.events), False
        self.lines_left -= 1
        if self.lines_left < 0:
            self.give_up(LIMIT, f"It was still running after {self.most_lines:,} lines of code.")
        if line not in self.searched:
            self.searched.add(line)
            self._search(frame)
        if self.details and (frame is self.frame or not frame.f_code.co_flags & _FUNCTION):
            self.details.beats.append((self.settled, self.call, line, ""))

    def _search(self, frame: FrameType) -> None:
        if frame.f_code.co_name != "__init__":  # its lists get better names once it is made
            self.lists.search(dict(frame.f_locals))

    def _on_call(self, frame: FrameType, offset: int) -> None:
        code = frame.f_code
        named = not code.co_name.startswith("<") or code.co_name == "<lambda>"
        if not code.co_flags & _FUNCTION or not named:  # a module, a class or a comprehension
            self.frame = self.frame or frame
            return
        if frame not in self.open:  # or else a generator goes on
            self._begin(frame, code.co_firstlineno + offset)
        self.frame, self.call, self.line = frame, self.open[frame], frame.f_lineno + offset
        if len(self.open) >= protocol.DEPTH:
            self.fail(RecursionError())

    def _begin(self, frame: FrameType, origin: int) -> None:
        code, values, name = frame.f_code, frame.f_locals, frame.f_code.co_name
        if code not in self.outermost and origin not in self.searched:
            self._search(frame)
        if name == "<lambda>":
            functions = [item for item in frame.f_globals.items() if type(item[1]) is FunctionType]
            name = next((key for key, function in functions if function.__code__ is code), name)
        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        given = [(each, values.get(each)) for each in parameters if each != "self"]
        self.open[frame], written = len(self.events), ""
        self.outermost.setdefault(code, frame)
        if self.details:
            self.details.look(len(self.events), frame)
            written = self.details.written(frame.f_back, self.line, name)
        pauses = bool(code.co_flags & _GENERATOR)
        self.note(CALL, name, origin, self._arguments(given), (), written, pauses)

    def _arguments(self, given: list[tuple[str, object]]) -> tuple[tuple[str, str, str], ...]:
        name_of, detailed = self.lists.name_of, self.details
        return tuple([(key, name_of(v), shown(v) if detailed else "") for key, v in given])

    def _on_return(self, frame: FrameType, value: object) -> None:
        code = frame.f_code
        if frame in self.open:
            if "RETURN" in opname[code.co_code[frame.f_lasti]]:
                self._end(frame, value, RETURN)
            elif self.raising or not code.co_flags & _GENERATOR:
                self._end(frame, None, RAISE)
            else:
                self._on_yield(frame, value)
        caller = frame.f_back
        while caller and caller not in self.open and caller.f_code.co_name != "<module>":
            caller = caller.f_back
        offset = self.offsets.get(caller.f_code.co_filename) if caller else None
        if caller and offset is not None:
            self.frame, self.line = caller, caller.f_lineno + offset
            self.call = self.open.get(caller, PROGRAM)
        else:
            self.frame, self.line, self.call = None, 0, PROGRAM

    def _on_yield(self, frame: FrameType, value: object) -> None:
        if value is not self.yielded[0]:  # or else it is only handed on
            self.yielded = value, self.line
        if self.details:
            self.details.beats.append((len(self.events), self.call, self.line, shown(value)))
        if self.outermost.get(frame.f_code) is frame and value is not None:
            self.line = self.yielded[1]
            self._give([value], self.call)

    def _end(self, frame: FrameType, value: object, kind: str) -> None:
        if self.outermost.get(frame.f_code) is frame and value is not None:
            items = list(items_of(value) or [value])
            one = type(value) is tuple and all(map(is_atom, items))
            self._give([value] if one else items, self.open[frame])
        while frame in self.open:
            other, call = self.open.popitem()
            if self.outermost.get(other.f_code) is other:
                del self.outermost[other.f_code]
            if other is not frame:
                self.note(ABANDON)
            elif kind == RAISE:
                self.note(RAISE, type(self.raised[0]).__name__)
            else:
                self.note(RETURN, shown(value) if self.details else "")
            if self.details:
                self.details.forget(call)

    def supply(self, name: str) -> Callable[..., None]:
        def function(*values: object, **named: object) -> None:
            self.note_effects()
            given = [*(("", value) for value in values), *named.items()]
            self.note(SUPPLIED, name, 0, tuple((key, in_words(v), shown(v)) for key, v in given))

        return function

    def input(self, prompt: object = "") -> str:
        self.note_effects()
        pausing = self.line in self.request.pauses
        self.questions_left -= not pausing
        if self.questions_left < 0:
            self.give_up(SETTING, "It keeps asking for input.")
        answer = self.answers.pop(0) if self.answers and not pausing else ""
        self.note(PAUSE if pausing else ASK, in_words(prompt, 100) + answer)
        os.write(self.output, b"\n")
        return answer

    def fail(self, error: BaseException) -> NoReturn:
        """The calls that the error ended stay open, to show where it arose."""
        sys.settrace(None)
        if self.raised[0] is error:
            self.line = self.raised[1]
            while len(self.events) > self.settled and self.events[-1][0] == RAISE:
                self.events.pop()
        if isinstance(error, SyntaxError) and error.filename in self.offsets:
            self.line = (error.lineno or 0) + self.offsets[error.filename]
        self.stop(stop_for(error, self.line))

    def give_up(self, kind: str, reason: str) -> NoReturn:
        self.stop(Stop(kind, reason, self.line))

    def stop(self, stop: Stop | None = None) -> NoReturn:
        """Leave at once, where no `except` in the program can prevent it."""
        sys.settrace(None)
        if os.getpid() == self.pid:  # and not a process that the program forked
            if not stop or stop.kind != LIMIT:
                with suppress(Exception):
                    sys.stdout.flush()
                self.note_effects()
            if self.details and self.frame and stop:
                self.details.catch_up(self.call, self.frame, True)
            read_stdin = os.lseek(self.stdin, 0, os.SEEK_CUR) > 0
            known = self.details
            details = (known.beats, known.changes, known.tests) if known else ([], [], [])
            facts = stop and tuple(stop), self.lists.names, self.stand_ins, read_stdin
            run: Any = self.events, *facts, *details
            with open(self.result, "r+b") as file:
                file.write(marshal.dumps(run))
                file.truncate()
            self.finished()
        _leave(0)


_leave = os._exit  # a program's own is replaced
