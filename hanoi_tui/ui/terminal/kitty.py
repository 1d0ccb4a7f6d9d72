"""Under the kitty keyboard protocol, Textual loses some keys and garbles an input method's text."""

import re

from textual.driver import Driver

_ON_OR_OFF = re.compile(r"\x1b\[[<>][0-9]*u")


def without_kitty(driver: type[Driver]) -> type[Driver]:
    """The same driver, but it never asks the terminal for the protocol.

    TEXTUAL_DISABLE_KITTY_KEY will not do: it turns Alt+Up into Esc, and Windows asks regardless.
    """

    class WithoutKitty(driver):  # type: ignore[valid-type, misc]
        def write(self, data: str) -> None:
            if not _ON_OR_OFF.fullmatch(data):
                super().write(data)

    return WithoutKitty
