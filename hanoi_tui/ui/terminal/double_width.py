"""Some terminals, above all in East Asia, give two cells to characters of ambiguous width.

Rich and Textual count one, so on such a terminal none of these characters may be written.
"""

import re
import unicodedata
from functools import cache

from rich.cells import cell_len
from textual import events
from textual.driver import Driver
from textual.message import Message

from hanoi_tui.drawing.text_rows import plainer

# Print one, ask where the cursor is, and wipe it. An answer from the top row would look like F3.
_QUESTION = "\x1b[2;1H●\x1b[6n\r\x1b[K\x1b[H"
_ASKED_ROW = 1
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_LOOK_ALIKES = str.maketrans("‘’“”—―−×÷≤≥│║═", "''\"\"---x/<>||=")


class DoubleWidth(Message):
    """The terminal has turned out to be one of them."""


def minding_double_width(driver: type[Driver]) -> type[Driver]:
    """The same driver, but it asks the terminal. Nothing waits: the answer comes among the keys."""

    class MindingDoubleWidth(driver):  # type: ignore[valid-type, misc]
        _doubles = False

        def start_application_mode(self) -> None:
            super().start_application_mode()
            self.write(_QUESTION)
            self.flush()

        def process_message(self, message: Message) -> None:
            if not isinstance(message, events.CursorPosition):
                super().process_message(message)
            elif message.y == _ASKED_ROW and message.x > 1:
                self._doubles = True
                self.send_message(DoubleWidth())

        def write(self, data: str) -> None:
            super().write(narrowed(data) if self._doubles else data)

    return MindingDoubleWidth


def narrowed(text: str) -> str:
    """The text with an ASCII stand-in for each character of ambiguous width."""
    return _NOT_ASCII.sub(lambda found: _stand_in(found[0]), text)


@cache
def _stand_in(character: str) -> str:
    if unicodedata.east_asian_width(character) != "A" or cell_len(character) != 1:
        return character
    alike = plainer(character).translate(_LOOK_ALIKES)
    unaccented = unicodedata.normalize("NFKD", alike)[0]
    if unaccented.isascii():
        return unaccented
    if "─" <= character <= "╿":  # the corners and joints of boxes
        return "+"
    if "▀" <= character <= "▟":  # blocks, as at the ends of a scrollbar
        return " "
    return "?"
