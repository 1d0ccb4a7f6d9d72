"""Run a program, noting its calls, returns, output and changing lists.

job.json in the working folder says what to run, and trace.json receives what happened.
"""

import builtins
import io
import json
import os
import reprlib
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from opcode import opname
from types import FrameType, ModuleType
from typing import Any, NoReturn

from . import limits
from .lists import Watch

_FUNCTION, _GENERATOR = 0x1, 0x20  # flags of code objects
_LINES_SEARCHED_FOR_LISTS = 400
_MOST_PROMPTS = 300


class _Enough(BaseException):
    """Ends a program that would go on asking for ever."""


class _Output(io.BytesIO):
    def close(self) -> None:
        """A program that rewraps its output must not lose it."""


class Tracer:
    def __init__(self, job: dict[str, Any]) -> None:
        self.path, self.answer = job["path"], job["answer"]
        self.result = os.path.abspath("trace.json")
        self.pid = os.getpid()
        self.output, self.stdin = _Output(), io.StringIO(f"{self.answer}\n")
        self.source = job["source"].split("\n")
        self.asked = self.prompts = self.lines = self.line = self.closing_prompt = 0
        self.forget()

    def forget(self) -> None:
        self.events: list[list[Any]] = []
        self.open: list[FrameType] = []
        self.watch, self.searches = Watch(), _LINES_SEARCHED_FOR_LISTS
        self.written = self.output.tell()
        self.recursion_depth: int | None = None  # of the outermost call that calls itself
        self.raised: tuple[object, int, int] | None = None

    def trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "call" and frame.f_code.co_filename != self.path:
            return None
        self.note_effects()
        if event == "line":
            self.line = frame.f_lineno
            self.lines += 1
            if self.lines > limits.LINES:
                self.stop(f"It ran more than {limits.LINES:,} lines: an endless loop?")
            if self.searches:
                self.searches -= 1
                self.watch.search(frame)
                self.note_effects()
        elif event == "call":
            self._on_call(frame)
        elif event == "return":
            self._on_return(frame)
        elif not self.raised or self.raised[0] is not argument[1]:
            self.raised = argument[1], len(self.events), frame.f_lineno
        return self.trace

    def note_effects(self) -> None:
        """What the line that has just run printed, and did to the lists."""
        if (written := self.output.tell()) != self.written:
            with self.output.getbuffer() as everything:
                fresh = bytes(everything[self.written : min(written, limits.OUTPUT)])
            self.written = written
            self.note("print", self.line, fresh.decode(errors="replace"))
            if written > limits.OUTPUT:
                self.stop(f"It printed more than {limits.OUTPUT >> 20} MiB: an endless loop?")
        if changes := self.watch.changes():
            self.note("lists", self.line, list(changes.items()))

    def note(self, *event: object) -> None:
        self.events.append(list(event))
        if len(self.events) > limits.EVENTS:
            self.stop(
                f"It took more than {limits.EVENTS:,} steps: an endless loop, or too many disks?"
            )

    def _on_call(self, frame: FrameType) -> None:
        code = frame.f_code
        named = not code.co_name.startswith("<") or code.co_name == "<lambda>"
        if not code.co_flags & _FUNCTION or not named or frame in self.open:
            return  # a module, a class body, a comprehension, or a generator that resumes
        if self.recursion_depth is None:
            codes = [outer.f_code for outer in self.open]
            self.recursion_depth = codes.index(code) if code in codes else None
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        if self.searches:
            self.watch.search(frame)
        values = map(frame.f_locals.get, (name for name in names if name != "self"))
        arguments = [self._shown(value) for value in values]
        self.open.append(frame)
        self.note("call", self.line, code.co_name, arguments, code.co_firstlineno)
        if len(self.open) > limits.DEPTH:
            self.stop(
                f"The recursion went {limits.DEPTH} calls deep without ending: "
                "does it always reach a base case?"
            )

    def _shown(self, value: object) -> str:
        """A list goes by its name: its contents change, and the board shows them."""
        if isinstance(value, str | int):
            return str(value)[:20]
        if type(value).__repr__ is object.__repr__:
            return str(getattr(value, "name", type(value).__name__))[:20]
        return self.watch.name_of(value) or reprlib.repr(value)

    def _on_return(self, frame: FrameType) -> None:
        code = frame.f_code
        pausing = code.co_flags & _GENERATOR and "RETURN" not in opname[code.co_code[frame.f_lasti]]
        while not pausing and frame in self.open:  # with any generators that it left unfinished
            self.open.pop()
            self.note("return", 0)
        if frame.f_back and frame.f_back.f_code.co_filename == self.path:
            self.line = frame.f_back.f_lineno

    def input(self, prompt: object = "") -> str:
        """The number of disks; but just Enter for a pause, or once the recursion is over."""
        print()
        if "".join(self.source[self.line - 1 : self.line]).lstrip().startswith("input("):
            return ""
        over = self.recursion_depth is not None and len(self.open) <= self.recursion_depth
        self.prompts += 1
        self.asked += self.recursion_depth is None
        if self.prompts > _MOST_PROMPTS and (over or self.recursion_depth is None):
            raise _Enough  # a menu, or "again?"
        self.closing_prompt = self.line if over else 0
        return "" if over else str(self.answer)

    def fail(self, error: BaseException) -> NoReturn:
        if self.raised and self.raised[0] is error:
            _, count, self.line = self.raised
            del self.events[count:]  # the returns while it unwound
        if isinstance(error, ValueError | EOFError) and self.line == self.closing_prompt > 0:
            self.stop(None)  # it asked for another number, and got Enter
        if isinstance(error, SyntaxError) and error.filename == self.path:
            self.line = error.lineno or 0
            self.stop(f"Python cannot read it ({type(error).__name__}: {error.msg}).")
        if isinstance(error, MemoryError):
            self.stop(f"It used more than {limits.MEMORY >> 20} MiB of memory.")
        if isinstance(error, SystemExit):
            self.stop(f"It gave up with exit({error.code!r})." if error.code else None)
        self.stop(f"It stopped with {type(error).__name__}: {str(error)[:200]}")

    def stop(self, error: str | None) -> NoReturn:
        """Leave at once, where no `except` in the program can prevent it."""
        sys.settrace(None)
        if os.getpid() == self.pid:  # and not a process that the program forked
            asked = self.asked + bool(self.stdin.closed or self.stdin.tell())
            outcome = {"error": error, "line": self.line, "asked": asked, "lists": self.watch.names}
            with open(self.result, "w", encoding="ascii") as file:
                file.write(json.dumps(outcome | {"events": self.events}))
        os._exit(0)


def run() -> NoReturn:
    with open("job.json", encoding="ascii") as file:
        job = json.load(file)
    tracer = Tracer(job)
    module = ModuleType("submission" if job["call"] else "__main__")
    _furnish(tracer, module, job)
    try:
        code = compile(job["source"], tracer.path, "exec", dont_inherit=True)
        sys.settrace(tracer.trace)
        with suppress(_Enough):
            exec(code, vars(module))
        if job["call"]:
            tracer.note_effects()
            tracer.forget()
            tracer.line = 0
            _note_results(tracer, eval(job["call"], vars(module)))
        sys.settrace(None)
        sys.stdout.flush()
        tracer.note_effects()
    except BaseException as error:
        sys.settrace(None)
        tracer.fail(error)
    tracer.stop(None)


def _note_results(tracer: Tracer, results: object) -> None:
    if isinstance(results, Iterable):
        for result in [results] if isinstance(results, str) else results:
            tracer.note("result", tracer.line, f"{result}\n"[: limits.OUTPUT])


def _furnish(tracer: Tracer, module: ModuleType, job: dict[str, Any]) -> None:
    """Make it look like `python FILE.py`, but with nobody to wait for."""
    module.__file__ = tracer.path
    sys.modules[module.__name__] = module
    sys.argv = [tracer.path, *job["arguments"]]
    sys.path.insert(0, os.path.dirname(tracer.path))
    sys.stdin = tracer.stdin
    sys.stdout = io.TextIOWrapper(tracer.output, "utf-8", "replace", "\n", write_through=True)
    sys.stderr = sys.stdout  # as on a terminal, since some programs log their moves
    sys.setrecursionlimit(4 * limits.DEPTH)
    vars(builtins)["input"] = tracer.input
    vars(time)["sleep"] = lambda seconds: None
    vars(os)["system"] = lambda command: 0  # programs use it to clear the screen, or to pause
    if sys.platform != "win32":
        late = f"It ran for more than {limits.SECONDS} seconds: an endless loop?"
        signal.signal(signal.SIGALRM, lambda *_: tracer.stop(late))
        signal.alarm(limits.SECONDS)
