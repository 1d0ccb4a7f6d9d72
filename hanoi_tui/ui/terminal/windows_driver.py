"""Textual's driver for Windows, made to read keys and pastes as they are read elsewhere."""

from typing import Any

from textual.drivers import win32, windows_driver
from textual.message import Message

from hanoi_tui.ui.display import Display
from hanoi_tui.ui.terminal.key_reader import KeyReader


class _ConsoleListener(KeyReader):
    """With `feed` and `tick`, it stands in for Textual's parser."""

    def feed(self, text: str) -> list[Message]:
        # A key with no character, such as Shift, comes as a NUL, which would cut a paste in two.
        return self.hear(text.replace("\0", "").encode())


class WindowsDriver(windows_driver.WindowsDriver):
    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        display: Display = app.main.picture_widget
        # The thread that reads the console makes its own parser, and has no other way in.
        vars(win32)["XTermParser"] = lambda **_: _ConsoleListener(lambda: display.editing)
