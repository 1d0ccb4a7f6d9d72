"""A program on a real pseudo-terminal. POSIX only."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

HANOI = [sys.executable, "-m", "hanoi_tui"]
FRAME_END = b"\x1b[?2026l"


class Terminal:
    def __init__(self, command, size=(80, 24), stdin=None, **environment):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.resize(*size)
        self.settings = termios.tcgetattr(self.slave)
        self.written = bytearray()
        self._shown = 0
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONIOENCODING": "utf-8"}
        self.process = subprocess.Popen(
            command,
            stdin=stdin or self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | usual | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout):
        """Whatever comes first within the time."""
        if not select.select([self.master], [], [], timeout)[0]:
            return b""
        data = os.read(self.master, 1 << 20)
        if b"\x1b[?2026$p" in data:
            self.send("\x1b[?2026;2$y")  # accept synchronised output, which marks each frame
        self.written += data
        return data

    def read_for(self, seconds):
        start, deadline = len(self.written), time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.read(left)
        return bytes(self.written[start:])

    def text(self):
        self._stream.feed(bytes(self.written[self._shown :]))
        self._shown = len(self.written)
        return "\n".join(self.screen.display)

    def wait_for(self, wanted, seconds=30):
        self.wait_until(lambda: wanted in self.text(), repr(wanted), seconds)

    def wait_until(self, happened, what="change", seconds=30):
        deadline = time.monotonic() + seconds
        while not happened():
            assert time.monotonic() < deadline, f"no {what} in\n{self.text()}"
            self.read_for(0.05)

    def finish(self, seconds=30):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.05)
        self.read_for(0.05)
        return self.process.poll()

    @property
    def restored(self):
        left_screen = self.written.rfind(b"\x1b[?1049l") > self.written.rfind(b"\x1b[?1049h")
        return left_screen and termios.tcgetattr(self.slave) == self.settings
