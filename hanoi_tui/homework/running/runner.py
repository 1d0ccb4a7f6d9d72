"""Running programs in a child process, each in a scratch folder, with a bare environment."""

import marshal
import os
import subprocess
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from hanoi_tui.homework.running.child.protocol import LIMIT, Happening, Request, Run, Stop

_START = "import sys; sys.path.append(sys.argv[1]); from child.server import serve; serve()"


class Cancelled(Exception):
    """The runner was closed while it was needed."""


class Runner:
    """It runs one program at a time. Any thread may close it, which ends that program."""

    def __init__(self) -> None:
        self._closed = False
        self._start()

    def _start(self) -> None:
        self._home = TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True)
        self._folder = mkdtemp(dir=self._home.name)
        self._result = FileIO(Path(self._home.name, "run"), "w+")
        environment = dict.fromkeys(["HOME", "TMPDIR", "TEMP"], self._home.name)
        environment["PATH"] = os.defpath
        if sys.platform == "win32":
            environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]  # Python cannot start without it
        self._child = subprocess.Popen(
            [sys.executable, "-IBu", "-X", "utf8", "-c", _START, str(Path(__file__).parent)],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def run(self, request: Request) -> Run:
        child = self._child
        assert child.stdin and child.stdout
        served, run = False, Run([], Stop(LIMIT, "It crashed, or it never ends."))
        # The child's files are written over each time: making them anew slows a run by a fifth.
        with suppress(OSError, ValueError, EOFError, TypeError):
            self._result.seek(0)
            self._result.write(b"\0")
            child.stdin.write(marshal.dumps((self._folder, tuple(request))))
            child.stdin.flush()
            alive = child.stdout.read(1)
            self._result.seek(0)
            events, stop, lists, stand_ins = marshal.loads(self._result.readall())
            run = Run(list(map(Happening._make, events)), stop and Stop(*stop), lists, stand_ins)
            served = bool(alive) and not os.listdir(self._folder)
        if self._closed:
            raise Cancelled
        if not served:  # or it has left something in its folder
            self._end()
            self._start()
        return run

    def _end(self) -> None:
        assert self._child.stdin and self._child.stdout
        if sys.platform == "win32":
            self._child.kill()
        with suppress(OSError):
            self._child.stdin.close()
        self._child.wait()
        self._child.stdout.close()
        self._result.close()
        self._home.cleanup()

    def close(self) -> None:
        self._closed = True
        self._end()
