"""Textual's terminal driver, made safe against any bytes and any link. Not for Windows.

This is the one place that reaches into Textual's private parts.
"""

import os
import re
import select
import sys
from codecs import getincrementaldecoder
from time import perf_counter
from typing import TYPE_CHECKING, Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import InBandWindowResize, TerminalSupportsSynchronizedOutput

if TYPE_CHECKING:
    from hanoi_tui.ui.app import HanoiApp

_REPLY = re.compile(r"\x1b[\]P_][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[[?>][0-9;]*[cnu]")  # not keys
_LONGEST_PASTE_GAP = 2


class SturdyDriver(LinuxDriver):
    _synchronised = _painting = False

    def __init__(self, app: "HanoiApp", **options: Any) -> None:
        super().__init__(app, **options)
        app.main.stage.link = self

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._painting = True

    def stop_application_mode(self) -> None:
        self._painting = False
        super().stop_application_mode()

    @property
    def behind(self) -> bool:
        """Textual would queue 30 writes and then block, keys and all."""
        return bool(self._writer_thread and self._writer_thread._queue.qsize())

    def paint(self, frame: str) -> None:
        if self._painting:
            self.write(f"\x1b[?2026h{frame}\x1b[?2026l" if self._synchronised else frame)

    def run_input_thread(self) -> None:
        """Textual's own dies of bytes that are not UTF-8, and of absurd escape sequences."""
        assert sys.__stdin__
        decode, parser = (
            getincrementaldecoder(sys.__stdin__.encoding)("ignore").decode,
            XTermParser(),
        )
        heard = 0.0
        while not self.exit_event.is_set():
            try:
                ready = select.select([self.fileno], [], [], 0.1)[0]
                if ready and not (data := os.read(self.fileno, 4096)):
                    return
            except OSError:  # the terminal has gone, and SIGHUP is on its way
                return
            try:
                text = _REPLY.sub("", decode(data)) if ready else ""
                heard = perf_counter() if ready else heard
                if heard and perf_counter() - heard > _LONGEST_PASTE_GAP:
                    text, heard = "\x1b[201~", 0  # a paste that never ends would take every key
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
