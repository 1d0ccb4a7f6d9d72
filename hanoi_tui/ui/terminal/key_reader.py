"""From what a terminal sends to Textual's messages, on every system.

This is the one place that imports a private part of Textual. If it cannot be imported, the app
runs on Textual's own driver.
"""

from codecs import getincrementaldecoder
from collections.abc import Callable
from time import perf_counter

from textual import events
from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.message import Message
from textual.messages import InBandWindowResize

from hanoi_tui.ui.terminal.input_bytes import clean, is_cut_short, release

_LONGEST_GAP_SECONDS = 2  # within a paste or a report; one that never ends would take every key
_SIZES = events.Resize, InBandWindowResize  # only the system tells the size, never stray bytes


class KeyReader:
    """Textual's parser alone dies of bytes that are not UTF-8, and of absurd escape sequences."""

    def __init__(self, is_editing: Callable[[], bool], encoding: str = "utf-8") -> None:
        self._is_editing = is_editing
        self._decode = getincrementaldecoder(encoding)("ignore").decode
        self._parser = XTermParser()
        self._held = b""
        self._last_heard = 0.0

    def hear(self, data: bytes) -> list[Message]:
        ready, self._held = clean(self._held + data, self._is_editing())
        self._last_heard = perf_counter()
        return self._parse(ready)

    def tick(self) -> list[Message]:
        """Give up what was held, if nothing has followed it in time."""
        patience = _LONGEST_GAP_SECONDS if is_cut_short(self._held) else ESCAPE_DELAY
        ready = b""
        if self._held and perf_counter() - self._last_heard >= patience:
            ready = release(self._held)
            self._held = b""
        return self._parse(ready)

    def _parse(self, data: bytes) -> list[Message]:
        messages = []
        try:
            text = self._decode(data)
            for message in self._parser.feed(text) if text else self._parser.tick():
                if not isinstance(message, _SIZES):
                    messages.append(message)
        except (ValueError, ArithmeticError, LookupError):
            self._parser = XTermParser()
        self._parser.mouse_pixels = False
        return messages
