"""The child's entry point: set the limits, run the tracer, and leave no process behind."""

import os
import signal
import sys
from contextlib import suppress

from . import limits
from .tracer import run

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_ENDINGS = signal.SIGTERM, signal.SIGINT


def main() -> None:
    sys.path.pop()  # the folder from which this package was imported
    if sys.platform == "win32":
        sys.addaudithook(_refuse_processes)
        run()
    else:
        _supervise()


def _refuse_processes(event: str, arguments: object) -> None:
    """Windows has no process groups with which to end what a program starts."""
    if event in ("_winapi.CreateProcess", "os.exec", "os.spawn", "os.startfile"):
        raise PermissionError("a traced program may not start other programs")


if sys.platform != "win32":

    def _supervise() -> None:
        if sys.platform == "linux":
            import ctypes

            # Adopt even processes that leave the group, and hear when our own parent dies.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGTERM), 0, 0, 0)
        worker = os.fork()
        if worker == 0:
            os.setsid()
            _limit_resources()
            run()
        for number in *_ENDINGS, signal.SIGHUP, signal.SIGALRM:
            signal.signal(number, lambda *_: _kill(worker))
        signal.alarm(limits.SECONDS + 2)  # for a program too busy to hear its own alarm
        os.waitpid(worker, 0)
        _kill(-worker)
        while strays := _children():
            for pid in strays:
                _kill(pid)
                os.waitpid(pid, 0)

    def _limit_resources() -> None:
        import resource

        for kind, most in (
            (resource.RLIMIT_AS, limits.MEMORY),
            (resource.RLIMIT_FSIZE, limits.FILE_SIZE),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # macOS refuses a limit on memory
                resource.setrlimit(kind, (most, most))

    def _kill(pid: int) -> None:
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)

    def _children() -> list[int]:
        found = []
        for name in filter(str.isdecimal, os.listdir("/proc") if sys.platform == "linux" else ()):
            with suppress(OSError), open(f"/proc/{name}/stat", "rb") as stat:
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        return found
