"""Why a run ends early: by an exception, or by taking too long."""

import _thread
import signal
import sys
from collections.abc import Callable
from time import process_time, sleep

from .protocol import ERROR, LIMIT, MEMORY, MISCALL, SETTING, STALLED, SYNTAX, TOO_DEEP, Stop

_TICK = 0.25
_IDLE = 0.002  # seconds of work in a tick, below which it is only waiting


def stop_for(error: BaseException, line: int) -> Stop | None:
    name = type(error).__name__
    if isinstance(error, SyntaxError):
        return Stop(SYNTAX, f"It is not valid Python ({name}: {error.msg}).", line, name)
    if isinstance(error, MemoryError):
        return Stop(LIMIT, f"It used more than {MEMORY >> 20} MiB of memory.", line, name)
    if isinstance(error, RecursionError):
        reason = "The recursion is 1,000 calls deep and has met no base case, so Python stops it."
        return Stop(TOO_DEEP, reason, line, name)
    if isinstance(error, SystemExit):
        reason = f"It gave up with exit({error.code!r})."
        return Stop(ERROR, reason, line, name) if error.code else None
    kind = ERROR
    foreign = type(error).__module__ not in ("builtins", "__main__", "submission")
    if foreign or isinstance(error, OSError | EOFError | ImportError):
        kind = SETTING
    elif isinstance(error, TypeError) and "positional argument" in str(error):
        kind = MISCALL
    undefined = error.name if isinstance(error, NameError) else ""
    reason = f"It stopped with {name}: {str(error)[:200].rstrip('.')}."
    return Stop(kind, reason, line, name, undefined or "")


def keep_time(seconds: float, give_up: Callable[[str, str], object]) -> None:
    """Only its own work and its own waiting count, so that a busy machine changes nothing.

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
        give_up(LIMIT, f"It was still running after {seconds:g} s.")

    if sys.platform == "win32":
        _thread.start_new_thread(watch, ())
    else:  # most runs are over before the thread is worth starting
        signal.signal(signal.SIGALRM, lambda *_: _thread.start_new_thread(watch, ()))
        signal.setitimer(signal.ITIMER_REAL, _TICK)
