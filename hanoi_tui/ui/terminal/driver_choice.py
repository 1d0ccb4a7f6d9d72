"""The choice of a driver for this system."""

import sys
from contextlib import suppress

from textual.driver import Driver

from hanoi_tui.ui.terminal.double_width import minding_double_width
from hanoi_tui.ui.terminal.kitty import without_kitty


def best_driver(textuals_own: type[Driver]) -> type[Driver]:
    driver = textuals_own
    with suppress(ImportError):  # a Textual without the private part that ours need
        if sys.platform == "win32":
            from hanoi_tui.ui.terminal.windows_driver import WindowsDriver

            driver = WindowsDriver
        else:
            from hanoi_tui.ui.terminal.posix_driver import SturdyDriver

            driver = SturdyDriver
    return minding_double_width(without_kitty(driver))
