"""Textual's terminal driver, made safe against any bytes and any link. Not for Windows.

This is the one place that reaches into Textual's private parts. If it cannot be imported,
the app runs on Textual's own driver.
"""

import os
import select
import signal
import sys
import termios
from codecs import getincrementaldecoder
from contextlib import suppress
from time import perf_counter
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import InBandWindowResize, TerminalSupportsSynchronizedOutput

from hanoi_tui.ui.input_bytes import clean, is_cut_short, release
from hanoi_tui.ui.outlet import Outlet
from hanoi_tui.ui.stage import Stage

assert sys.platform != "win32"
_LONGEST_GAP_SECONDS = 2  # within a paste or a report; one that never ends would take every key


class SturdyDriver(LinuxDriver):
    _synchronised = _painting = False

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self._stage: Stage = app.main.stage
        self._stage.link, self._outlet = self, Outlet(2)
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
        """Textual's own dies of bytes that are not UTF-8, and of absurd escape sequences."""
        assert sys.__stdin__
        decode = getincrementaldecoder(sys.__stdin__.encoding)("ignore").decode
        parser = XTermParser()
        held, heard = b"", 0.0
        while not self.exit_event.is_set():
            try:
                ready = select.select([self.fileno], [], [], 0.1)[0]
                if ready and not (data := os.read(self.fileno, 4096)):
                    return
            except OSError:  # the terminal has gone, and SIGHUP is on its way
                return
            patience = _LONGEST_GAP_SECONDS if is_cut_short(held) else ESCAPE_DELAY
            cleaned = b""
            if ready:
                cleaned, held = clean(held + data, self._stage.editing)
                heard = perf_counter()
            elif held and perf_counter() - heard >= patience:
                cleaned, held = release(held), b""
            try:
                text = decode(cleaned)
                for message in parser.feed(text) if text else parser.tick():
                    self._take(message)
            except (ValueError, ArithmeticError, LookupError):
                parser = XTermParser()
            parser.mouse_pixels = False

    def _take(self, message: Message) -> None:
        self._synchronised |= isinstance(message, TerminalSupportsSynchronizedOutput)
        # The size comes from SIGWINCH alone, so that no stray bytes can set it.
        if not isinstance(message, events.Resize | InBandWindowResize):
            self.process_message(message)
