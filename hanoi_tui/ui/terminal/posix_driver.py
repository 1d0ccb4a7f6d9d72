"""Textual's terminal driver, made safe against any bytes and any link. Not for Windows."""

import os
import select
import signal
import sys
import termios
from contextlib import suppress
from typing import Any

from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from hanoi_tui.ui.display import Display
from hanoi_tui.ui.terminal.key_reader import KeyReader
from hanoi_tui.ui.terminal.outlet import Outlet

assert sys.platform != "win32"


class SturdyDriver(LinuxDriver):
    _synchronised = _painting = False

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self._display: Display = app.main.picture_widget
        self._display.link = self
        self._outlet = Outlet(2)
        signal.signal(signal.SIGTSTP, self._suspend_the_job)
        signal.signal(signal.SIGCONT, signal.SIG_DFL)

    def _suspend_the_job(self, *_: object) -> None:
        """Textual stops only this process, and the shell goes on waiting for a wrapper script."""
        self.suspend_application_mode()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        with suppress(termios.error):
            termios.tcdrain(self.fileno)  # after `bg`, this stops the job again until `fg`
        signal.signal(signal.SIGTSTP, self._suspend_the_job)
        self.resume_application_mode()
        self.send_message(self.SignalResume())

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._painting = True

    def stop_application_mode(self) -> None:
        self._painting = False
        super().stop_application_mode()

    def write(self, data: str) -> None:
        """Textual would hand it to a thread, which costs a fifth of a frame and can block keys."""
        assert sys.__stderr__
        self._outlet.write(data.encode(sys.__stderr__.encoding, "replace"))

    def close(self) -> None:
        self._outlet.drain()
        super().close()

    @property
    def behind(self) -> bool:
        return bool(self._outlet.backlog)

    def paint(self, frame: str) -> None:
        if self._painting:
            self.write(f"\x1b[?2026h{frame}\x1b[?2026l" if self._synchronised else frame)

    def run_input_thread(self) -> None:
        assert sys.__stdin__
        listener = KeyReader(lambda: self._display.editing, sys.__stdin__.encoding)
        while not self.exit_event.is_set():
            try:
                ready = select.select([self.fileno], [], [], 0.1)[0]
                if ready and not (data := os.read(self.fileno, 4096)):
                    return
            except OSError:  # the terminal has gone, and SIGHUP is on its way
                return
            for message in listener.hear(data) if ready else listener.tick():
                self._take(message)

    def _take(self, message: Message) -> None:
        self._synchronised |= isinstance(message, TerminalSupportsSynchronizedOutput)
        self.process_message(message)
