"""Why a run ends early: by an exception, or by taking too long."""

import _thread
import os
import signal
import sys
from collections.abc import Callable, Mapping
from time import process_time, sleep
from types import TracebackType

from .protocol import ERROR, LIMIT, MISCALL, SETTING, STALLED, SYNTAX, TOO_DEEP, Stop

_OUR_FOLDER = os.path.dirname(__file__)
_TICK = 0.25
_IDLE = 0.002  # seconds of work in a tick, below which it is only waiting


def stop_for(error: BaseException, offsets: Mapping[str, int], limit: int) -> Stop | None:
    """`offsets` are those of the program's files, and `limit` is its recursion limit."""
    name = type(error).__name__
    line = 0
    for step in _steps(error):
        if (offset := offsets.get(step.tb_frame.f_code.co_filename)) is not None:
            line = (step.tb_lineno or 0) + offset
    if isinstance(error, SyntaxError) and (error.filename in offsets or not line):
        line = (error.lineno or 0) + offsets.get(error.filename or "", 0)
        return Stop(SYNTAX, f"It is not valid Python ({name}: {error.msg}).", line, name)
    if isinstance(error, MemoryError):
        return Stop(LIMIT, "It ran out of memory.", line, name)
    if isinstance(error, SystemExit):
        reason = f"It ended with exit({error.code!r})."
        return Stop(ERROR, reason, line, name) if error.code else None
    message = _message_of(error)
    if isinstance(error, RecursionError) and message.startswith("maximum recursion depth"):
        reason = f"It stopped with {name}: Python lets a recursion go only {limit:,} calls deep."
        return Stop(TOO_DEEP, reason, line, name)
    kind = ERROR
    foreign = type(error).__module__ not in ("builtins", "__main__", "submission")
    if foreign or isinstance(error, OSError | EOFError | ImportError):
        kind = SETTING
    elif isinstance(error, TypeError) and "positional argument" in message:
        kind = MISCALL
    missing = error.name if isinstance(error, NameError | ModuleNotFoundError) else ""
    reason = f"It stopped with {name}: {message}." if message else f"It stopped with {name}."
    return Stop(kind, reason, line, name, missing or "")


def _message_of(error: BaseException) -> str:
    try:
        return str(error)[:200].rstrip(".")
    except Exception:  # the program's own __str__ has failed
        return ""


def _steps(error: BaseException) -> list[TracebackType]:
    steps = []
    step = error.__traceback__
    while step:
        steps.append(step)
        step = step.tb_next
    return steps


def without_our_frames(error: BaseException) -> BaseException:
    steps = _steps(error)
    if isinstance(error, RecursionError) and steps[-1].tb_frame.f_code.co_name == "on_call":
        refused = steps[-1].tb_frame.f_back  # Python would never have made this frame
        steps = [step for step in steps if step.tb_frame is not refused]
    traceback = None
    for step in reversed(steps):
        if os.path.dirname(step.tb_frame.f_code.co_filename) != _OUR_FOLDER:
            step.tb_next = traceback
            traceback = step
    return error.with_traceback(traceback)


def keep_time(seconds: float, give_up: Callable[[str, str], object]) -> None:
    """Give up once the program has used its time.

    Only its own work and its own waiting count, so that a busy machine changes nothing.

    A program that is stuck in one C call keeps this thread out. The server ends that one.
    """
    started = process_time()

    def watch() -> None:
        waited = 0.0
        while (before := process_time()) - started < seconds and waited < seconds:
            sleep(_TICK)
            waited += _TICK if process_time() - before < _IDLE else 0
        if waited >= seconds:
            give_up(STALLED, f"It waited for {seconds:g} s, for something that did not come.")
        give_up(LIMIT, f"It was still running at our limit of {seconds:g} s.")

    if sys.platform == "win32":
        _thread.start_new_thread(watch, ())
    else:  # most runs are over before the thread is worth starting
        signal.signal(signal.SIGALRM, lambda *_: _thread.start_new_thread(watch, ()))
        signal.setitimer(signal.ITIMER_REAL, _TICK)
