"""The setting in which a program runs: like `python FILE.py`, but with nobody to wait for."""

import __future__

import ast
import builtins
import gc
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

from .endings import keep_time
from .protocol import DEPTH, PROGRAM, SECONDS, Request
from .tracer import Tracer

_NEW_FILE = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
_HEAD_START = 0.25  # seconds; a thread may be waiting for its starter
_INTERACTIVE = "tkinter", "turtle", "pygame", "matplotlib", "curses", "msvcrt", "winsound"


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

    def __getitem__(self, key: object) -> "StandIn":
        return self

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (StandIn,)


def prepare() -> None:
    """What is the same for every run, and cheaper to do once than in each fork."""
    sys.setrecursionlimit(3 * DEPTH)
    vars(time)["sleep"] = lambda seconds: None
    vars(os)["system"] = lambda command: 0  # programs use it to clear the screen, or to pause
    compile("def warm(up): return f'{up}'", "", "exec")
    gc.freeze()


def run(folder: str, request: Request, finished: Callable[[], object]) -> NoReturn:
    os.chdir(folder)
    stdin, output = (os.open(name, _NEW_FILE) for name in ("../stdin", "../stdout"))
    answers = "".join(f"{answer}\n" for answer in request.answers).encode()
    os.ftruncate(stdin, os.write(stdin, answers))
    os.lseek(stdin, 0, os.SEEK_SET)
    os.dup2(stdin, 0)
    for stream in 1, 2:  # together, as on a terminal
        os.dup2(output, stream)
    module = ModuleType("__main__" if request.skipped is None else "submission")
    module.__file__, sys.modules[module.__name__] = request.path, module
    tracer = Tracer(request, vars(module), output, finished)
    _replace_the_world(request, tracer)
    keep_time(SECONDS * request.patience, tracer.give_up)
    try:
        _execute(request, vars(module), tracer)
        sys.settrace(None)
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate()[1:]:
                thread.join(0 if thread.daemon else None)
        vars(module).clear()  # closes the files that it opened on its output
    except BaseException as error:
        tracer.fail(error)
    tracer.stop()


def _execute(request: Request, names: dict[str, Any], tracer: Tracer) -> None:
    tree = tracer.details.prepare(request.text, request.path) if tracer.details else None
    code = compile(tree or request.text, request.path, "exec", dont_inherit=True)
    if request.skipped is not None:
        _load(tree or ast.parse(request.text), request, names)
        tracer.written = os.lseek(tracer.output, 0, os.SEEK_CUR)
        tracer.events.clear()
        tracer.lists.search(names)
        if tracer.details:
            tracer.details.look(PROGRAM, None)
    sys.settrace(tracer.trace)
    if request.skipped is None:
        exec(code, names)
    if request.call:
        result = eval(compile(request.call, "the call", "eval"), names)
        for _ in result if isinstance(result, Iterator) else ():
            pass


def _load(tree: ast.Module, request: Request, names: dict[str, Any]) -> None:
    """Whatever can be had of its imports, definitions and setting up."""
    lazily = __future__.annotations.compiler_flag
    for statement in tree.body:
        if statement.lineno not in (request.skipped or ()):
            with suppress(Exception, SystemExit):
                exec(compile(ast.Module([statement], []), request.path, "exec", lazily), names)


def _follow_threads(threading: Any, tracer: Tracer) -> None:
    """The tracer follows one thread at a time, so a new one gets a head start on its starter."""
    if threading.gettrace():
        return
    real_start = threading.Thread.start

    def start(thread: Any) -> None:
        real_start(thread)
        thread.join(_HEAD_START)

    threading.Thread.start = start
    threading.settrace(tracer.trace)


def _replace_the_world(request: Request, tracer: Tracer) -> None:
    real_import = builtins.__import__

    def importing(name: str, *arguments: Any, **options: Any) -> object:
        if sys._getframe(1).f_code.co_filename not in tracer.offsets:
            return real_import(name, *arguments, **options)
        package = name.partition(".")[0]
        try:
            if package not in _INTERACTIVE:
                module = real_import(name, *arguments, **options)
                if threading := sys.modules.get("threading"):  # ours would slow every fork
                    _follow_threads(threading, tracer)
                return module
        except ModuleNotFoundError:
            pass
        tracer.stand_ins.append(package)
        return StandIn()

    sys.argv = [request.path, *request.arguments]
    sys.path[-1:] = [os.path.dirname(request.path)] if request.modules else []  # in place of ours
    vars(builtins).update({"input": tracer.input, "__import__": importing})
    vars(builtins).update({name: tracer.supply(name) for name in request.supplied})
    if request.path.lower().endswith(".ipynb"):
        vars(builtins).update(display=print, get_ipython=StandIn())
    vars(os)["_exit"] = lambda status: tracer.fail(SystemExit(status))
