"""Terminals that are not what they seem: GNU screen, double-width ones, and dragged windows."""

import signal
import unicodedata

import pytest

pytest.importorskip("termios")

from hanoi_tui.ui.terminal.double_width import narrowed
from tests.terminal import HANOI, Terminal

WHERE_IS_THE_CURSOR = b"\x1b[6n"
AFTER_ONE_CELL = "\x1b[2;2R"
AFTER_TWO_CELLS = "\x1b[2;3R"


@pytest.mark.parametrize(
    ("environment", "true_colour"),
    [
        ({"TERM": "screen.xterm-256color", "STY": "1.pts-0.host"}, False),
        ({"TERM": "xterm-256color", "STY": "1.pts-0.host"}, False),
        ({"TERM": "screen-256color"}, False),  # over ssh, from inside screen
        ({"TERM": "screen-256color", "TMUX": "/tmp/tmux,1,0"}, True),
        ({"TERM": "xterm-256color"}, True),
    ],
)
def test_gnu_screen_gets_256_colours_whatever_it_inherited(environment, true_colour):
    with Terminal([*HANOI, "--paused"], **environment) as terminal:
        terminal.wait_for("Move 0 /")
        assert (b"48;2;" in terminal.written) == true_colour
        assert true_colour or b"48;5;" in terminal.written


def ambiguous(text):
    return {character for character in text if unicodedata.east_asian_width(character) == "A"}


def test_a_double_width_terminal_gets_no_ambiguous_character():
    with Terminal([*HANOI, "teach"]) as terminal:
        terminal.wait_for("Quit")  # so the first screen does not wait for the answer
        assert WHERE_IS_THE_CURSOR in terminal.written
        assert ambiguous(terminal.text())
        terminal.send(AFTER_TWO_CELLS)
        terminal.wait_until(lambda: not ambiguous(terminal.text()))
        for keys, words in ("e", "Ctrl+R Run"), ("\x1b", "Call stack"), ("?", "Play backwards"):
            terminal.send(keys)
            terminal.wait_for(words)
            assert not ambiguous(terminal.text())


@pytest.mark.parametrize("answer", [AFTER_ONE_CELL, AFTER_TWO_CELLS])
def test_the_answer_is_no_key_and_takes_none(answer):
    with Terminal([*HANOI, "teach"]) as terminal:
        terminal.wait_for("Quit")
        terminal.send("e#a" + answer[:4])
        terminal.wait_for("#a")
        terminal.send(answer[4:] + "b")
        terminal.wait_for("#abdef")
        is_single = answer == AFTER_ONE_CELL
        terminal.wait_until(lambda: bool(ambiguous(terminal.text())) == is_single)


def test_stand_ins_keep_the_width_and_leave_wide_characters_alone():
    assert narrowed("┌─┐ “café” ≤ 汉字") == '+-+ "cafe" < 汉字'


@pytest.mark.parametrize(("keys", "words"), [("", "Quit"), ("e", "Ctrl+R"), ("?", "backwards")])
def test_a_window_that_shrinks_and_returns_unnoticed_is_drawn_again(keys, words):
    with Terminal([*HANOI, "teach"]) as terminal:
        terminal.wait_for("Quit")
        terminal.send(keys)
        terminal.wait_for(words)
        while terminal.read_for(0.5):
            pass
        before = terminal.text()
        terminal.process.send_signal(signal.SIGSTOP)
        terminal.resize(40, 10)
        terminal.resize(80, 24)
        assert terminal.text() != before
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_until(lambda: terminal.text() == before)
