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
from .protocol import (
    ASK,
    ASKING,
    CALL,
    GIVE,
    LIMIT,
    LISTS,
    MISCALLED,
    PRINT,
    RETURN,
    Happening,
    Request,
    Stop,
)
from .watching import Watch, is_atom, items_of, text_of

_FUNCTION, _GENERATOR = 0x1, 0x20  # flags of code objects
_SPARE_ANSWERS = 3
_WHOLE = 100_000  # items shown of a value that may hold the moves


class Tracer:
    def __init__(self, request: Request, output: int, finished: Callable[[], object]) -> None:
        self.request, self.answers = request, [*request.answers, *[""] * _SPARE_ANSWERS]
        self.output, self.stdin, self.finished = output, os.dup(0), finished
        self.offsets = dict(request.modules) | {request.path: 0}
        self.result, self.pid = os.path.abspath("../run"), os.getpid()
        self.lines_left = most = int(protocol.LINES * request.patience)
        self.too_long = f"It never ends: it was still running after {most:,} lines of code."
        self.most_events = int(protocol.EVENTS * request.patience)
        self.stand_ins: list[str] = []
        self.forget()

    def forget(self) -> None:
        self.events: list[Happening] = []
        self.open: list[FrameType] = []
        self.frame: FrameType | None = None
        self.watch, self.searched = Watch(), {0}
        self.line, self.written = 0, os.lseek(self.output, 0, os.SEEK_CUR)
        self.yielded: tuple[object, int] = None, 0
        self.raised: tuple[object, int, int] | None = None

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if (offset := self.offsets.get(frame.f_code.co_filename)) is None:
            return None
        if self.watch.names or os.lseek(self.output, 0, os.SEEK_CUR) != self.written:
            self.note_effects()
        if event == "line":
            self.frame, self.line = frame, frame.f_lineno + offset
            self.lines_left -= 1
            if self.lines_left < 0:
                self.stop(LIMIT, self.too_long)
            if self.line not in self.searched:
                self.searched.add(self.line)
                self.watch.search(dict(frame.f_locals))
        elif event == "call":
            self._on_call(frame, offset)
        elif event == "return":
            self._on_return(frame, argument)
        elif not self.raised or self.raised[0] is not argument[1]:
            self.raised = argument[1], len(self.events), self.line
        return self.trace

    def note_effects(self) -> None:
        """What the line that has just run printed, and did to the lists."""
        if (fresh := os.lseek(self.output, 0, os.SEEK_CUR) - self.written) > 0:
            os.lseek(self.output, self.written, os.SEEK_SET)
            text = os.read(self.output, fresh).decode(errors="replace")
            self.written += fresh
            if self.written > protocol.OUTPUT:
                self.stop(LIMIT, f"It never ends: it printed over {protocol.OUTPUT >> 20} MiB.")
            self.note(PRINT, text)
        if self.watch.names and (changes := list(self.watch.changes())):
            self.note(LISTS, lists=tuple((number, disks) for number, disks, _ in changes))
            for number, _, appended in changes:
                self._give(appended, -1 - number, self.line)

    def note(self, kind: str, text: str = "", line: int = 0, **details: Any) -> None:
        if self.request.variables and self.frame and kind != RETURN:
            details["variables"] = self.watch.variables(dict(self.frame.f_locals))
        self.events.append(Happening(kind, line or self.line, text, **details))
        if len(self.events) == self.most_events:
            self.stop(LIMIT, f"It never ends: it was still going after {self.most_events:,} steps.")

    def _give(self, items: list[object], origin: int, line: int) -> None:
        for item in items:
            if type(item) is not int:
                self.note(GIVE, text_of(item, _WHOLE) + "\n", line, origin=origin)

    def _on_call(self, frame: FrameType, offset: int) -> None:
        code = frame.f_code
        named = not code.co_name.startswith("<") or code.co_name == "<lambda>"
        if not code.co_flags & _FUNCTION or not named or frame in self.open:
            return  # a module, a class body, a comprehension, or a generator that resumes
        values = dict(frame.f_locals)
        if code.co_firstlineno + offset not in self.searched:
            self.watch.search(values)
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = tuple(
            (name, self.watch.name_of(values.get(name))) for name in names if name != "self"
        )
        name = code.co_name
        if name == "<lambda>":
            functions = [item for item in frame.f_globals.items() if type(item[1]) is FunctionType]
            name = next((key for key, function in functions if function.__code__ is code), name)
        self.open.append(frame)
        self.note(CALL, name, origin=code.co_firstlineno + offset, arguments=arguments)
        if len(self.open) > protocol.DEPTH:
            self.fail(RecursionError())

    def _on_return(self, frame: FrameType, value: object) -> None:
        code = frame.f_code
        pausing = code.co_flags & _GENERATOR and "RETURN" not in opname[code.co_code[frame.f_lasti]]
        if pausing and value is not self.yielded[0]:
            self.yielded = value, self.line
        if frame in self.open and value is not None:
            outermost = next(other for other in self.open if other.f_code is code)
            if outermost is frame and pausing:
                self._give([value], code.co_firstlineno, self.yielded[1])
            elif outermost is frame:
                items = list(items_of(value) or [value])
                one = type(value) is tuple and all(map(is_atom, items))
                self._give([value] if one else items, code.co_firstlineno, self.line)
        while not pausing and frame in self.open:  # with any generators that it left unfinished
            self.open.pop()
            self.note(RETURN, "" if value is None else text_of(value))
        caller = frame.f_back
        while caller and caller.f_code.co_filename not in self.offsets:
            caller = caller.f_back
        self.frame = caller
        self.line = caller.f_lineno + self.offsets[caller.f_code.co_filename] if caller else 0

    def input(self, prompt: object = "") -> str:
        """The next answer; but just Enter for a pause, or in the midst of the recursion."""
        os.write(self.output, b"\n")
        recursing = len({frame.f_code for frame in self.open}) < len(self.open)
        if self.line in self.request.pauses or recursing:
            return ""
        if not self.answers:
            self.stop(ASKING, "It keeps asking for input.")
        self.note(ASK, self.answers[0])
        return self.answers.pop(0)

    def fail(self, error: BaseException) -> NoReturn:
        sys.settrace(None)
        kind = type(error).__name__
        if self.raised and self.raised[0] is error:
            _, count, self.line = self.raised
            self.events[count:] = [event for event in self.events[count:] if event.kind != RETURN]
        if isinstance(error, SyntaxError) and error.filename in self.offsets:
            self.line = (error.lineno or 0) + self.offsets[error.filename]
            self.stop("SyntaxError", f"It is not valid Python ({kind}: {error.msg}).")
        if isinstance(error, MemoryError):
            self.stop(LIMIT, f"It used more than {protocol.MEMORY >> 20} MiB of memory.")
        if isinstance(error, RecursionError):
            self.stop(kind, "The recursion never ends: it does not reach a base case.")
        if isinstance(error, SystemExit):
            self.stop(kind if error.code else "", f"It gave up with exit({error.code!r}).")
        if isinstance(error, TypeError) and "positional argument" in str(error):
            self.stop(MISCALLED, f"It stopped with {kind}: {error}.")
        self.stop(kind, f"It stopped with {kind}: {str(error)[:200].rstrip('.')}.")

    def stop(self, kind: str = "", reason: str = "") -> NoReturn:
        """Leave at once, where no `except` in the program can prevent it."""
        sys.settrace(None)
        if os.getpid() == self.pid:  # and not a process that the program forked
            if kind != LIMIT:
                with suppress(Exception):
                    sys.stdout.flush()
                self.note_effects()
            if os.lseek(self.stdin, 0, os.SEEK_CUR):  # it read its input as a file
                self.events.insert(0, Happening(ASK, 0, self.answers[0]))
            stop = tuple(Stop(kind, reason, self.line)) if kind else None
            run: Any = list(map(tuple, self.events)), stop, self.watch.names, self.stand_ins
            with open(self.result, "r+b") as file:
                file.write(marshal.dumps(run))
                file.truncate()
            self.finished()
        os._exit(0)
