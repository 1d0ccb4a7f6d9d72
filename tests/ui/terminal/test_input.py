"""From the terminal's bytes to the events that Textual makes of them."""

import re
from pathlib import Path

import pytest
from textual import events
from textual._xterm_parser import XTermParser

import hanoi_tui
from hanoi_tui.ui.terminal.input_bytes import clean, is_cut_short, release


def heard(*reads, editing=False):
    """Keys by name, and each paste as a list of its text."""
    cleaned = held = b""
    for data in reads:
        ready, held = clean(held + data, editing)
        cleaned += ready
    text = (cleaned + (release(held) if held else b"")).decode()
    messages = XTermParser().feed(text) if text else []
    return [[m.text] if isinstance(m, events.Paste) else m.key for m in messages]


def every_split(data):
    yield [bytes([byte]) for byte in data]
    for cut in range(len(data)):
        yield [data[:cut], data[cut:]]


@pytest.mark.parametrize(
    ("data", "meant"),
    [
        (b"\x1b\x1b[A\x1b\x1b[B", ["alt+up", "alt+down"]),
        (b"\x1b\x1bOA\x1b\x1bOB", ["alt+up", "alt+down"]),
        (b"\x1b[1;3A\x1b[A\x1bOB", ["alt+up", "up", "down"]),
        (b"\x1b", ["escape"]),
        (b"\x1b\x1b", ["escape", "escape"]),
        (b"\x1b\x1b\x1b[B", ["escape", "alt+down"]),
        (b"\x1b\x1b[M abc", ["escape", "c"]),
        (b"a\x1b[32;10;-5Mb", ["a", "b"]),
        (b"a\x1b[M b", ["a"]),
        (b"\x1b[200~a\r    b\r    c\x1b[201~d", [["a\r    b\r    c"], "d"]),
        (b"\x1b[200~a\x1b[M q\x1b[201~", [["a[M q"]]),
        (b"\x1b[200~never ends", [["never ends"]]),
    ],
)
@pytest.mark.parametrize("editing", [False, True])
def test_sequences_mean_the_same_however_they_are_split(data, meant, editing):
    for reads in every_split(data):
        assert heard(*reads, editing=editing) == meant


def test_an_old_style_mouse_report_is_never_keys():
    for byte in range(256):
        for report in [byte, 97, 99], [32, byte, 99], [32, 97, byte], [byte] * 3:
            for reads in every_split(b"x\x1b[M" + bytes(report) + b"y"):
                assert heard(*reads) == ["x", "y"]


def test_only_half_a_sequence_is_waited_for_at_length():
    assert all(map(is_cut_short, [b"\x1b[", b"\x1b[M ", b"\x1b[M \x1b", b"\x1b[32;1"]))
    assert not any(map(is_cut_short, [b"\x1b", b"\x1b\x1b", b"if a:\r    b"]))


@pytest.mark.parametrize(
    "code", ["if é:\r    b\r", "if a:\n\tb()", "    a()\r\nb()", "a = 1\rb = 2", "def f():\r\r  a"]
)
def test_lines_that_reach_the_editor_at_once_are_one_paste(code):
    data = code.encode()
    assert heard(data, editing=True) == [[code]]
    assert heard(data, b"\r", data + b"\x13", editing=True) == [[f"{code}\r{code}"], "ctrl+s"]


@pytest.mark.parametrize(
    ("keys", "editing"),
    [(b"g12\rs", False), (b"g12\r   d5\r", False), (b"\r" * 8, True), (b"else:\rre", True)],
)
def test_quick_typing_is_not_a_paste(keys, editing):
    assert heard(keys, editing=editing) == heard(*(bytes([key]) for key in keys))
    assert len(heard(keys, editing=editing)) == len(keys)


def test_only_the_listener_names_textuals_private_parts():
    private = re.compile(r"textual[\w.]*\._|from textual.* import _|\._driver\b")
    files = Path(hanoi_tui.__file__).parent.rglob("*.py")
    assert [f.name for f in files if private.search(f.read_text("utf-8"))] == ["key_reader.py"]
