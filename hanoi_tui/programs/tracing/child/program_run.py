"""Running a program as `python FILE.py` would, with the tracer on."""

import __future__

import _thread
import ast
import atexit
import builtins
import gc
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any, BinaryIO

from .caches import show_hits
from .depth import widen_the_stack
from .echo import Echo
from .endings import keep_time, stop_for, without_our_frames
from .hooking import HOOKS
from .importing import OwnFiles, compiled
from .keyboard import Keyboard
from .log import leave
from .protocol import (
    INTERRUPTED,
    PIPED,
    PROGRAM,
    RETURN,
    SECONDS,
    SHARING,
    SUPPLIED,
    UNWATCHED,
    Request,
    Stop,
)
from .tracer import Tracer

_HEARTBEAT = 0.1  # seconds
_BY_CTRL_C = 130  # the exit status, as a shell shows it
_MAY_START_THREADS = re.compile("(?i)thread|asyncio|concurrent").search
_real_sleep = time.sleep


class Run:
    def __init__(
        self, request: Request, mode: str, folder: str, channel: int, parent: BinaryIO | None
    ) -> None:
        """`folder` has the file for its output. Records go to `channel`."""
        self.request = request
        self.mode = mode
        self.stop: Stop | None = None
        self._began = False
        self.module = ModuleType("__main__" if request.skipped is None else "submission")
        output = open_to_write(folder, "output")
        if request.echoes:
            Echo(output).connect()
        else:
            os.dup2(output, 1)
        if mode not in SHARING:
            os.dup2(output, 2)  # together, as on a terminal
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.tracer = Tracer(request, mode, vars(self.module), channel, output)
        if request.answers or mode != UNWATCHED:
            Keyboard(request.answers, mode, parent, self.tracer).connect(request.text)
        self._set_the_stage()
        if request.prelude:
            prelude(request.prelude).prepare(request, self.tracer)

    def _set_the_stage(self) -> None:
        request = self.request
        tracer = self.tracer
        vars(self.module).update(
            __file__=request.path,
            __cached__=None,
            __builtins__=builtins,
            __loader__=SourceFileLoader("__main__", request.path),
        )
        self._old_main = sys.modules["__main__"]  # it is still running
        sys.modules[self.module.__name__] = self.module
        sys.argv = [request.path, *request.arguments]
        if self.mode != UNWATCHED or request.modules:
            sys.path.insert(0, os.path.dirname(os.path.realpath(request.path)))
        if request.modules:
            OwnFiles(tracer).install()
        vars(builtins).update(request.constants, **{HOOKS: tracer.hooks})
        vars(builtins).update({name: self._supplied(name) for name in request.supplied})
        if request.path.lower().endswith(".ipynb"):
            vars(builtins).update(display=print, get_ipython=lambda: None)
        if self.mode != PIPED:
            vars(time)["sleep"] = _sleep
        elif sys.platform != "win32":
            # Ctrl+C may strike inside the tracer, and then the hooks' notes would pile up unread.
            signal.signal(signal.SIGURG, lambda *_: tracer.switch_off())
        vars(os)["_exit"] = self._exit
        show_hits(tracer)
        widen_the_stack()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=tracer.switch_off)
        if self.mode == UNWATCHED:
            keep_time(SECONDS * request.patience, tracer.cut_off)
        else:
            _start_without_signals(self._keep_in_touch, os.getppid())

    def _supplied(self, name: str) -> Callable[..., None]:
        def function(*values: object, **named: object) -> None:
            given = [*(("", value) for value in values), *named.items()]
            value_of = self.tracer.objects.value_of
            self.tracer.note(SUPPLIED, name, [(key, value_of(value)) for key, value in given])

        return function

    def _exit(self, status: int) -> None:
        self.tracer.finish(stop_for(SystemExit(status), {}, 0))
        leave(status)

    def _keep_in_touch(self, parent: int) -> None:
        """Send what is new, and do not outlive a parent that has been killed."""
        while os.getppid() == parent:
            _real_sleep(_HEARTBEAT)
            self.tracer.log.send()
        leave(1)

    def execute(self) -> SystemExit:
        """Run the program, and give the exit that Python would make."""
        tracer = self.tracer
        atexit.register(self._finish)  # the first to register is the last to be called
        try:
            self._execute()
        except BaseException as error:
            self._note_if_switched_off()
            sys.settrace(None)
            error = without_our_frames(error)
            self.stop = stop_for(error, tracer.offsets, tracer.limit.most)
            if tracer.is_on:
                sys.settrace(tracer.main.on_call)
            return self._report(error)
        self._note_if_switched_off()
        return SystemExit()

    def _report(self, error: BaseException) -> SystemExit:
        """Report an error, and give the exit for it.

        The app tells of an error itself, so there the traceback is not printed.
        """
        if isinstance(error, SystemExit):
            return SystemExit(error.code if self.mode in SHARING else 0)
        if self.mode in SHARING or sys.excepthook is not sys.__excepthook__:
            sys.excepthook(type(error), error, error.__traceback__)
        return SystemExit(_BY_CTRL_C if isinstance(error, KeyboardInterrupt) else 1)

    def _execute(self) -> None:
        request = self.request
        tracer = self.tracer
        names = vars(self.module)
        code = compiled(request.text, request.path, tracer)
        if request.skipped is not None:
            self._load(names)
        if self.mode != UNWATCHED or request.modules or _MAY_START_THREADS(request.text):
            import threading  # which would make every fork slower

            threading.settrace(tracer.trace_a_new_thread)
        sys.settrace(tracer.limit.calibrate)
        exec("", {})
        sys.settrace(tracer.main.on_call)
        self._began = True
        if request.skipped is None:
            exec(code, names)
        if request.call:
            result = eval(compile(request.call, "<the call>", "eval"), names)
            if isinstance(result, Iterator):
                result = list(result)
            tracer.log.records.append((RETURN, PROGRAM, 0, tracer.objects.value_of(result)))

    def _load(self, names: dict[str, Any]) -> None:
        """Whatever can be had of its imports, definitions and setting up, with nothing recorded."""
        request = self.request
        tracer = self.tracer
        lazily = __future__.annotations.compiler_flag
        for statement in tracer.readings[request.path].tree.body:
            if statement.lineno not in (request.skipped or ()):
                with suppress(Exception, SystemExit):
                    exec(compile(ast.Module([statement], []), request.path, "exec", lazily), names)
        tracer.forget_the_past()
        tracer.main.running.look_at_globals(names, ("*",))

    def _note_if_switched_off(self) -> None:
        if self._began and self.tracer.is_on and sys.gettrace() != self.tracer.main.on_call:
            reason = "Python's tracing was switched off, as a debugger does it."
            self.tracer.finish(Stop(INTERRUPTED, reason))

    def _finish(self) -> None:
        """As Python does, finalise what the program leaves, which may flush a file or print."""
        sys.settrace(None)
        self.tracer.let_go()
        if self.mode == UNWATCHED:
            vars(self.module).clear()  # which is quicker, and near enough
        else:
            del sys.modules[self.module.__name__], self.module
            gc.collect()
        with suppress(Exception):
            sys.stdout.flush()
        self.tracer.finish(self.stop)


def _start_without_signals(work: Callable[[int], None], argument: int) -> None:
    """Start a thread. A signal that went to it would not wake the program from a sleep."""
    if sys.platform != "win32":
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    _thread.start_new_thread(work, (argument,))
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def open_to_write(folder: str, name: str) -> int:
    return os.open(os.path.join(folder, name), os.O_WRONLY | getattr(os, "O_BINARY", 0))


@cache
def prelude(path: str) -> Any:
    module = ModuleType(f"{__package__}.prelude")
    module.__package__ = __package__
    SourceFileLoader(module.__name__, path).exec_module(module)
    return module


def _sleep(seconds: float, /) -> None:
    """Stand in for time.sleep(). It waits only if there are other threads, which could notice."""
    threading = sys.modules.get("threading")
    _real_sleep(seconds if threading and threading.active_count() > 1 else min(seconds, 0))
