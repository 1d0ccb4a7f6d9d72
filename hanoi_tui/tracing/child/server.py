"""The child's entry point. It stays warm, forks for each request, and leaves no process behind."""

import faulthandler
import marshal
import os
import select
import signal
import sys
from contextlib import suppress

from .protocol import FILE_SIZE, MEMORY, SECONDS, Request
from .setting import prepare, run

_PR_SET_CHILD_SUBREAPER = 36


def _next_request() -> tuple[str, Request]:
    try:
        folder, fields = marshal.load(sys.stdin.buffer)
    except EOFError:
        os._exit(0)
    return folder, Request(*fields)


def serve_one() -> None:
    """Where there is no fork, a child serves one request."""
    prepare()
    parent, (folder, request) = os.dup(1), _next_request()
    faulthandler.dump_traceback_later(4 * SECONDS * request.patience, exit=True, file=2)
    run(folder, request, lambda: os.write(parent, b"."))


if sys.platform != "win32":
    import resource

    def serve() -> None:
        if sys.platform == "linux":
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # adopt runaways too
        prepare()
        while True:
            _supervise(*_next_request())
            os.write(1, b".")

    def _supervise(folder: str, request: Request) -> None:
        finished, finishing = os.pipe()
        if (worker := os.fork()) == 0:
            os.setsid()
            _limit_resources(int(SECONDS * request.patience) + 1)
            run(folder, request, lambda: os.write(finishing, b"."))
        os.close(finishing)
        # Our input closes when the parent loses interest, or dies.
        select.select([finished, 0], [], [])
        os.close(finished)
        _kill(worker, -worker)
        os.waitpid(worker, 0)
        with suppress(ChildProcessError):
            while True:
                os.waitpid(-1, os.WNOHANG)
                _kill(*_children())

    def _limit_resources(seconds: int) -> None:
        for kind, most in (
            (resource.RLIMIT_AS, MEMORY),
            (resource.RLIMIT_FSIZE, FILE_SIZE),
            (resource.RLIMIT_CPU, seconds),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):  # macOS refuses a limit on memory
                resource.setrlimit(kind, (most, most))

    def _kill(*pids: int) -> None:
        for pid in pids:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)

    def _children() -> list[int]:
        found = []
        for name in filter(str.isdecimal, os.listdir("/proc") if sys.platform == "linux" else ()):
            with suppress(OSError), open(f"/proc/{name}/stat", "rb") as stat:
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        return found
