"""The setting in which a program runs: like `python FILE.py`, but with nobody to wait for."""

import __future__

import ast
import builtins
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

from .protocol import DEPTH, LIMIT, SECONDS, Request
from .tracer import Tracer

_NEW_FILE = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
_WINDOWED = "tkinter", "turtle", "pygame", "matplotlib", "curses"


class StandIn:
    """In place of a missing module, and of all that is in it. It hands back what it is given."""

    __all__ = ()
    _words = ""

    def __getattr__(self, name: str) -> "StandIn":
        return self

    def __call__(self, *given: object, **options: object) -> object:
        first, result = given[0] if given else "", StandIn()
        result._words = first if type(first) is str else ""
        return first if callable(first) or type(first) in (list, range) else result

    def __add__(self, other: object) -> object:
        return self._words + other if type(other) is str else other

    def __radd__(self, other: object) -> object:
        return other + self._words if type(other) is str else other

    def __repr__(self) -> str:
        return self._words

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (StandIn,)


def prepare() -> None:
    """What is the same for every run, and cheaper to do once than in each fork."""
    sys.setrecursionlimit(4 * DEPTH)
    vars(time)["sleep"] = lambda seconds: None
    vars(os)["system"] = lambda command: 0  # programs use it to clear the screen, or to pause
    compile("def warm(up): return f'{up}'", "", "exec")
    gc.freeze()


def run(folder: str, request: Request, finished: Callable[[], object]) -> NoReturn:
    os.chdir(folder)
    stdin, output = (os.open(name, _NEW_FILE) for name in ("../stdin", "../stdout"))
    os.ftruncate(
        stdin, os.write(stdin, "".join(f"{answer}\n" for answer in request.answers).encode())
    )
    os.lseek(stdin, 0, os.SEEK_SET)
    os.dup2(stdin, 0)
    for stream in 1, 2:  # together as on a terminal, since some programs log their moves
        os.dup2(output, stream)
    tracer = Tracer(request, output, finished)
    module = ModuleType("submission" if request.call else "__main__")
    module.__file__, sys.modules[module.__name__] = request.path, module
    _replace_the_world(request, tracer)
    try:
        code = compile(request.text, request.path, "exec", dont_inherit=True)
        threading.settrace(tracer.trace)
        sys.settrace(tracer.trace)
        if request.call:
            _load(request, vars(module))
            tracer.forget()
            tracer.watch.search(vars(module))
            where = request.path if request.call_line else "the call"
            result = eval(
                compile("\n" * (request.call_line - 1) + request.call, where, "eval"), vars(module)
            )
            for _ in result if isinstance(result, Iterator) else ():
                pass
        else:
            exec(code, vars(module))
        sys.settrace(None)
        for thread in threading.enumerate()[1:]:
            thread.join(0 if thread.daemon else None)
        vars(module).clear()  # closes the files that it opened on its output
    except BaseException as error:
        sys.settrace(None)
        tracer.fail(error)
    tracer.stop()


def _load(request: Request, names: dict[str, Any]) -> None:
    """Whatever can be had of its imports, definitions and setting up."""
    lazily = __future__.annotations.compiler_flag
    for statement in ast.parse(request.text).body:
        if statement.lineno not in request.skipped:
            with suppress(Exception, SystemExit):
                exec(compile(ast.Module([statement], []), request.path, "exec", lazily), names)


def _replace_the_world(request: Request, tracer: Tracer) -> None:
    real_import = builtins.__import__

    def importing(name: str, *arguments: Any, **options: Any) -> object:
        if sys._getframe(1).f_code.co_filename not in tracer.offsets:
            return real_import(name, *arguments, **options)
        package = name.partition(".")[0]
        try:
            if package not in _WINDOWED:
                return real_import(name, *arguments, **options)
        except ModuleNotFoundError:
            pass
        tracer.stand_ins.append(package)
        return StandIn()

    sys.argv = [request.path, *request.arguments]
    sys.path[-1:] = [os.path.dirname(request.path)] if request.modules else []  # in place of ours
    vars(builtins).update({"input": tracer.input, "__import__": importing})
    if sys.platform != "win32":
        seconds = SECONDS * request.patience
        late = f"It never ends: it was still running after {seconds:g} s."
        signal.signal(signal.SIGALRM, lambda *_: tracer.stop(LIMIT, late))
        signal.setitimer(signal.ITIMER_REAL, seconds)
