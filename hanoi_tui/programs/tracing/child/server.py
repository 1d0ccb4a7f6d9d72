"""The child's entry points: it runs one program, or it stays warm and forks for each."""

import atexit
import faulthandler
import gc
import marshal
import os
import select
import signal
import sys
from contextlib import suppress
from importlib import import_module
from io import TextIOWrapper
from warnings import catch_warnings, simplefilter

from .copying import copied_here, remove_the_copies
from .importing import read_and_compiled
from .log import leave
from .program_run import Run, open_to_write, prelude
from .protocol import FILE_SIZE, MEMORY, SECONDS, SHARING, UNWATCHED, Request

_PR_SET_CHILD_SUBREAPER = 36
_SLACK = 4  # times the limit, after which a program that is stuck in one C call is ended


def serve_one(folder: str, mode: str, modules_at_the_start: set[str]) -> None:
    """The program ends as Python ends it.

    Our standard output carries the records, unless our streams are the user's. Then a file does.
    """
    sys.path.pop()  # our own folder
    for name in "getpass", "threading":  # the run needs them, and we may be waiting for it anyway
        import_module(name)
    gc.freeze()  # so that Python need not go through our own objects as it ends
    parent = None
    if mode in SHARING:
        channel = open_to_write(folder, "records")
    else:
        channel = os.dup(1)
        parent = open(os.dup(0), "rb")  # noqa: SIM115
        if not parent.read(1):  # the request is ready, or else the parent has lost interest
            return
    _speak_utf8()
    with open(os.path.join(folder, "request"), "rb") as file:
        request = Request(*marshal.load(file))
    if mode == UNWATCHED:
        request = copied_here(request)
    run = Run(request, mode, folder, channel, parent)
    if mode == UNWATCHED:
        faulthandler.dump_traceback_later(_SLACK * SECONDS * request.patience, exit=True, file=2)
    else:
        _make_way(os.path.dirname(request.path), sys.modules.keys() - modules_at_the_start)
    raise run.execute()


def _speak_utf8() -> None:
    """The parent reads UTF-8, whatever the locale or the Windows code page is."""
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper) and stream.encoding != "utf-8":
            errors = stream.errors if stream is sys.stderr else "surrogateescape"
            stream.reconfigure(encoding="utf-8", errors=errors)


def _make_way(folder: str, our_imports: set[str]) -> None:
    """A file beside the program hides a module of the same name, even one that we have used."""
    for name in our_imports:
        package = os.path.join(folder, name.partition(".")[0])
        if os.path.isfile(f"{package}.py") or os.path.isfile(os.path.join(package, "__init__.py")):
            del sys.modules[name]


if sys.platform != "win32":
    import resource

    def serve(folder: str, *_: object) -> None:
        """Run programs on request. Each request comes on standard input, and its records go to a
        file.

        We answer with their length.
        """
        sys.path.pop()  # our own folder
        if sys.platform == "linux":
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # adopt runaways too
        gc.freeze()
        channel = open_to_write(folder, "records")
        while True:
            try:
                request = copied_here(Request(*marshal.load(sys.stdin.buffer)))
            except EOFError:
                leave(0)
            # These are cached, and far cheaper here than in a fork, which copies all it touches.
            with suppress(Exception), catch_warnings():  # the fork will meet it again
                simplefilter("ignore")
                read_and_compiled(request.text, request.path, 0)
            if request.prelude:
                prelude(request.prelude)
            os.lseek(channel, 0, os.SEEK_SET)  # making the file anew would slow a run by a fifth
            _supervise(folder, request, channel)
            remove_the_copies(request)
            os.write(1, marshal.dumps(os.lseek(channel, 0, os.SEEK_CUR)))

    def _work(folder: str, request: Request, channel: int) -> None:
        os.setsid()
        _limit_resources(int(SECONDS * request.patience) + 1)
        Run(request, UNWATCHED, folder, channel, None).execute()
        # Python's own way of ending would take longer than most of these runs do.
        if threading := sys.modules.get("threading"):
            for thread in threading.enumerate()[1:]:
                thread.join(0 if thread.daemon else None)
        atexit._run_exitfuncs()

    def _supervise(folder: str, request: Request, channel: int) -> None:
        finished, finishing = os.pipe()
        if (worker := os.fork()) == 0:
            try:
                _work(folder, request, channel)
            finally:
                os.write(finishing, b".")
                leave(0)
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
