"""The Windows driver and Textual's own reading thread, on a stand-in for the console."""

import asyncio
import ctypes
import sys
import threading
import time
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
import textual.drivers
from textual import events
from textual.constants import ESCAPE_DELAY

import hanoi_tui.ui.terminal
from tests.driving import asynchronous

KEY_EVENT = 1
CODE = "if é:\r    B()\r    c()"


@pytest.fixture
def win32():
    """Textual's module, loaded afresh with no Windows behind it, and forgotten afterwards."""
    with (
        patch.dict(sys.modules, msvcrt=Mock()),
        patch.dict(vars(textual.drivers)),
        patch.dict(vars(hanoi_tui.ui.terminal)),
        patch.object(ctypes, "WinDLL", Mock(), create=True),
    ):
        sys.modules.pop("hanoi_tui.ui.terminal.windows_driver", None)
        sys.modules.pop("textual.drivers.win32", None)
        yield import_module("textual.drivers.win32")


def heard(win32, reads, editing):
    """Keys by name, and each paste as a list of its text."""
    app = Mock(main=SimpleNamespace(picture_widget=SimpleNamespace(editing=editing)))
    import_module("hanoi_tui.ui.terminal.windows_driver").WindowsDriver(app)
    pending = list(reads)
    silences = [2 * ESCAPE_DELAY]
    finished = threading.Event()

    def wait_for_handles(handles, _timeout):
        if pending:
            return handles[0]
        if silences:
            time.sleep(silences.pop())
        else:
            finished.set()
        return None

    def read_console(_handle, records, _most, count):
        text = pending.pop(0)
        count._obj.value = len(text)
        for record, character in zip(records._obj, text, strict=False):
            record.EventType = KEY_EVENT
            record.Event.KeyEvent.bKeyDown = True
            record.Event.KeyEvent.uChar.UnicodeChar = character

    win32.wait_for_handles = wait_for_handles
    win32.KERNEL32.ReadConsoleInputW = read_console
    messages = []
    win32.EventMonitor(asyncio.get_running_loop(), app, finished, messages.append).run()
    app.log.error.assert_not_called()
    return [[each.text] if isinstance(each, events.Paste) else each.key for each in messages]


@pytest.mark.parametrize(
    ("reads", "editing", "meant"),
    [
        ([CODE], True, [[CODE]]),
        ([CODE[:12], CODE[12:]], True, [[CODE]]),
        ([CODE.replace("B", "\0B")], True, [[CODE]]),
        ([f"\x1b[200~{CODE}\x1b[201~x"], True, [[CODE], "x"]),
        (["a", "\r", "\x1b[A", "\x1b"], True, ["a", "enter", "up", "escape"]),
        (["g\rsss"], False, ["g", "enter", "s", "s", "s"]),
    ],
)
@asynchronous
async def test_lines_at_once_are_a_paste_and_keys_stay_keys(win32, reads, editing, meant):
    assert heard(win32, reads, editing) == meant
