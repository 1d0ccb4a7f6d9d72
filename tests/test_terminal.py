"""The app on a real pseudo-terminal."""

import shlex
import shutil
import signal

import pytest

pytest.importorskip("termios")

from tests import plain
from tests.terminal import HANOI, Terminal

RIGHT = "\x1b[C"


def test_it_plays_to_the_finish_and_then_writes_nothing():
    with Terminal([*HANOI, "3", "--speed", "20"], TEXTUAL_ANIMATIONS="none") as terminal:
        terminal.wait_for("Solved: 3 disks in 7 moves")
        terminal.wait_for("solved")
        terminal.read_for(0.5)
        assert terminal.read_for(0.5) == b""


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), ("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_every_way_out_restores_the_terminal(ending, status):
    with Terminal(HANOI) as terminal:
        terminal.wait_for("/ 31")
        (terminal.send if isinstance(ending, str) else terminal.process.send_signal)(ending)
        assert terminal.finish() == status
        assert terminal.restored


def test_it_ends_when_its_terminal_is_closed():
    with Terminal(HANOI) as terminal:
        terminal.wait_for("Move 1 / 31")
        terminal.hang_up()
        assert terminal.process.wait(10) is not None


def test_a_burst_of_keys_loses_none_even_through_a_dialog():
    with Terminal([*HANOI, "12", "--paused"]) as terminal:
        terminal.wait_for("Move 0 /")
        terminal.send("g1,0009\x7f\r" + RIGHT * 500)
        terminal.wait_for("Move 1,500 / 4,095")


def test_dragging_the_timeline():
    with Terminal([*HANOI, "--paused"]) as terminal:
        terminal.wait_for("Move 0 /")
        terminal.send("\x1b[<0;5;23M\x1b[<32;79;10M")
        terminal.wait_for("Move 31 / 31")


def test_resizing_works_despite_exported_sizes():
    with Terminal(HANOI, (30, 8), LINES="50", COLUMNS="100") as terminal:
        terminal.wait_for("Too small")
        terminal.resize(90, 30)
        terminal.wait_for("/ 31")


def test_output_that_cannot_encode_blocks_gets_the_ascii_board():
    with Terminal([*HANOI, "--paused"], PYTHONIOENCODING="latin-1") as terminal:
        terminal.wait_for("#5#")
        terminal.send("?")
        terminal.wait_for("Play backwards")
        assert terminal.written.isascii()


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_suspend_and_resume():
    with Terminal(["bash", "--norc", "-i"], PS1="ready> ", HISTFILE="") as terminal:
        terminal.send(shlex.join([*HANOI, "--paused"]) + "\n")
        terminal.wait_for("Move 0 / 31")
        terminal.send("\x1a")
        terminal.wait_for("Stopped")
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.wait_for("Tower of Hanoi")
        terminal.send(RIGHT)
        terminal.wait_for("Move 1 / 31")
        terminal.send("q")


def test_it_draws_even_when_errors_are_redirected():
    with Terminal(["sh", "-c", f"exec {shlex.join(HANOI)} 2>/dev/null"]) as terminal:
        terminal.wait_for("/ 31")


def test_dialogs_can_be_read_without_colour():
    with Terminal([*HANOI, "--paused"], NO_COLOR="1") as terminal:
        terminal.wait_for("/ 31")
        terminal.send("?")
        terminal.wait_for("Play backwards")
        y = next(y for y, line in enumerate(terminal.screen.display) if "Play backwards" in line)
        cell = terminal.screen.buffer[y][terminal.screen.display[y].index("Play backwards")]
        assert cell.fg != cell.bg


@pytest.mark.parametrize("position", ["ABA", "CAB" * 21 + "A"])
def test_the_starting_position_is_shown(position):
    with Terminal([*HANOI, "play", "--start", position]) as terminal:
        terminal.wait_for(position)


def test_fast_typing_solves_the_puzzle():
    with Terminal([*HANOI, "play", "6"]) as terminal:
        terminal.wait_for("pick up a disk")
        terminal.send("".join(plain.arrows(6)).replace("->", "").lower())
        terminal.wait_for("Solved without help in 63 moves")


def test_a_piped_replay_still_hears_the_keyboard():
    command = f"{shlex.join(HANOI)} moves 4 | {shlex.join(HANOI)} replay --paused"
    with Terminal(["sh", "-c", command]) as terminal:
        terminal.wait_for("Move 0 / 15")
        terminal.send(RIGHT)
        terminal.wait_for("Move 1 / 15")
        terminal.send("q")
        assert terminal.finish() == 0
        assert terminal.restored
