"""Running programs in a child process, each in an empty folder, with a bare environment."""

import marshal
import os
import subprocess
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_tui.tracing.child.protocol import STALLED, Happening, Request, Stop
from hanoi_tui.tracing.recording import Recording

_START = "import sys; sys.path.append(sys.argv[1]); from child.server import {0}; {0}()"
_LOST = Stop(STALLED, "It was stuck in one call of a library, or Python itself crashed.")
_OWN_FOLDERS = "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"
_OUR_FILES = {"home", "run", "stdin", "stdout"}


class Cancelled(Exception):
    """The runner was closed while it was needed."""


class Runner:
    """It runs one program at a time. Any thread may close it, which ends that program."""

    def __init__(self, forking: bool = hasattr(os, "fork")) -> None:
        self._forking, self._closed = forking, False
        self._start()

    def _start(self) -> None:
        self._scratch = TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True)
        self._home = os.path.join(self._scratch.name, "home")
        os.mkdir(self._home)
        self._result = FileIO(Path(self._scratch.name, "run"), "w+")
        environment = dict.fromkeys(_OWN_FOLDERS, self._home) | {"PATH": os.defpath}
        if sys.platform == "win32":
            environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]  # Python cannot start without it
        start = _START.format("serve" if self._forking else "serve_one")
        self._child = subprocess.Popen(
            [sys.executable, "-IBu", "-X", "utf8", "-c", start, str(Path(__file__).parent)],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def run(self, request: Request) -> Recording:
        child = self._child
        assert child.stdin and child.stdout
        reusable, recording = False, Recording(request.text, stop=_LOST)
        # The child's files are written over each time: making them anew slows a run by a fifth.
        with suppress(OSError, ValueError, EOFError, TypeError):
            self._result.seek(0)
            self._result.write(b"\0")
            child.stdin.write(marshal.dumps((self._home, tuple(request))))
            child.stdin.flush()
            alive = child.stdout.read(1)
            self._result.seek(0)
            events, stop, *facts = marshal.loads(self._result.readall())
            happenings = [Happening(*event) for event in events]
            recording = Recording(request.text, happenings, stop and Stop(*stop), *facts)
            littered = os.listdir(self._home) or set(os.listdir(self._scratch.name)) - _OUR_FILES
            reusable = self._forking and bool(alive) and not littered
        if self._closed:
            raise Cancelled
        if not reusable:
            self._end()
            self._start()
        return recording

    def _end(self) -> None:
        assert self._child.stdin and self._child.stdout
        if not self._forking:
            self._child.kill()
        with suppress(OSError):
            self._child.stdin.close()
        self._child.wait()
        self._child.stdout.close()
        self._result.close()
        self._scratch.cleanup()

    def close(self) -> None:
        self._closed = True
        self._end()
