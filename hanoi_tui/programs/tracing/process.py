"""A child process with its scratch folder, and the reading of what it records."""

import errno
import marshal
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import IO

from hanoi_tui.programs.tracing.child.protocol import LENGTH_BYTES, OUTPUT, SHARING
from hanoi_tui.programs.tracing.recording import Recording

# The current folder is taken off the path, as a student's ast.py may lie there.
_START = """\
import sys
started_with = set(sys.modules)
sys.path[:] = [*filter(None, sys.path), sys.argv[1]]
from child.server import {0}
{0}(*sys.argv[2:], started_with)
"""
_OWN_FOLDERS = "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"
_OUR_FILES = {"home", "output", "records", "request"}
_LEAST_FREE = 4 * OUTPUT  # bytes, for its output and its records


class Process:
    def __init__(self, server: str, mode: str, at_home: bool) -> None:
        """Start the process.

        `at_home` gives it our folder and environment, in place of empty ones.
        """
        require_room()
        self._scratch = TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self._home = self.folder / "home"
        self._home.mkdir()
        (self.folder / "records").touch()
        self.output = open(self.folder / "output", "w+b", buffering=0)  # noqa: SIM115
        self._at_home = at_home
        self._mode = mode
        self._server = server

    def start(self) -> None:
        options = ["-Bu"] if self._at_home else ["-IBu", "-X", "utf8"]
        start = [
            _START.format(self._server),
            os.path.dirname(__file__),
            str(self.folder),
            self._mode,
        ]
        shares = self._mode in SHARING
        self.child = subprocess.Popen(
            [sys.executable, *options, "-c", *start],
            cwd=None if self._at_home else self._home,
            env=None if self._at_home else self._bare_environment(),
            stdin=None if shares else subprocess.PIPE,
            stdout=None if shares else subprocess.PIPE,
            stderr=None if shares else subprocess.DEVNULL,
            start_new_session=True,
        )

    def _bare_environment(self) -> dict[str, str]:
        environment = dict.fromkeys(_OWN_FOLDERS, str(self._home)) | {"PATH": os.defpath}
        if sys.platform == "win32":
            environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]  # Python cannot start without it
        return environment

    @property
    def is_littered(self) -> bool:
        return bool(os.listdir(self._home) or set(os.listdir(self.folder)) - _OUR_FILES)

    def tell(self, data: bytes) -> None:
        assert self.child.stdin
        with suppress(OSError, ValueError):  # it has gone, as the reader will find
            self.child.stdin.write(data)
            self.child.stdin.flush()

    def kill(self) -> None:
        """Kill the process and, where the system can tell them, those that it has started."""
        with suppress(OSError):
            if self.child.returncode is None and sys.platform != "win32":
                os.killpg(self.child.pid, signal.SIGKILL)
            self.child.kill()

    def pass_on(self, number: int) -> None:
        """Send it a signal that we have received. Windows gives Ctrl+C to both of us itself."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.child.pid, number)
                os.kill(self.child.pid, signal.SIGURG)  # which ends its recording

    def hang_up(self) -> None:
        with suppress(OSError):
            if self.child.stdin:
                self.child.stdin.close()

    def clean_up(self) -> None:
        self.hang_up()
        self.child.wait()
        if self.child.stdout:
            self.child.stdout.close()
        self.output.close()
        self._scratch.cleanup()


def require_room() -> None:
    """Raise OSError if the temporary folder is nearly full.

    A program's own prints would fail there, and it would seem to be at fault.
    """
    if shutil.disk_usage(gettempdir()).free < _LEAST_FREE:
        words = f"this temporary folder has less than {_LEAST_FREE >> 20} MiB free"
        raise OSError(errno.ENOSPC, words, gettempdir())


def read_batch(channel: IO[bytes], recording: Recording) -> bool:
    """Add the next batch of records to the recording, and say whether there was a whole one."""
    length = int.from_bytes(channel.read(LENGTH_BYTES), "little")
    try:
        records = marshal.loads(channel.read(length))
    except (EOFError, ValueError, TypeError):
        return False
    recording.take(records)
    return True
