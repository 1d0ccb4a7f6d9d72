"""The app on a real pseudo-terminal."""

import os
import random
import re
import shlex
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest
import textual

pytest.importorskip("termios")

from hanoi_tui.playback.view import LESSON_PANES, View
from tests import plain
from tests.driving import player_of, screen
from tests.terminal import HANOI, Terminal

RIGHT = "\x1b[C"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # random keys may save a file


def test_it_plays_to_the_finish_and_then_writes_nothing():
    with Terminal([*HANOI, "3", "--speed", "20"], TEXTUAL_ANIMATIONS="none") as terminal:
        terminal.wait_for("Solved: 3 disks in 7 moves")
        terminal.wait_for("solved")
        terminal.read_for(0.5)
        assert terminal.read_for(0.5) == b""


@pytest.mark.parametrize(
    ("ending", "status"),
    [("q", 0), ("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129), (signal.SIGQUIT, 131)],
)
def test_every_way_out_restores_the_terminal(ending, status):
    with Terminal(HANOI) as terminal:
        terminal.wait_for("/ 31")
        (terminal.send if isinstance(ending, str) else terminal.process.send_signal)(ending)
        assert terminal.finish() == status
        assert terminal.restored


def test_it_ends_when_its_terminal_is_closed():
    with Terminal(HANOI) as terminal:
        terminal.wait_for("/ 31")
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
@pytest.mark.parametrize("wrapped", [False, True])
def test_suspend_and_resume(wrapped):
    command = shlex.join([*HANOI, "--paused"])
    Path("wrapper").write_text(f"{command}\necho over\n")
    with Terminal(["bash", "--norc", "-ib"], PS1="ready> ", HISTFILE="") as terminal:
        terminal.send("sh wrapper\n" if wrapped else f"{command}\n")
        terminal.wait_for("Move 0 / 31")
        for move, while_stopped in enumerate(["echo $((6 * 7))th", "bg"], 1):
            terminal.send("\x1a")
            terminal.wait_for("Stopped")
            terminal.screen.reset()
            terminal.send(f"{while_stopped}\n")
            terminal.wait_for("Stopped" if while_stopped == "bg" else "42th")
            terminal.screen.reset()
            terminal.send("fg\n")
            terminal.wait_for("Tower of Hanoi")
            terminal.send(RIGHT)
            terminal.wait_for(f"Move {move} / 31")
        terminal.send("q")
        terminal.wait_for("ready> ")


def test_with_no_shell_to_return_to_it_carries_on_after_ctrl_z():
    with Terminal([*HANOI, "--paused"]) as terminal:
        terminal.wait_for("Move 0 / 31")
        terminal.send("\x1a")
        terminal.wait_until(lambda: terminal.written.count(b"\x1b[?2004h") == 2)
        terminal.send(RIGHT)
        terminal.wait_for("Move 1 / 31")


def asked_for_kitty_keys(terminal):
    return re.search(rb"\x1b\[[>=][0-9;]*u", terminal.written)


def test_alt_arrows_and_a_bare_paste_in_the_editor():
    program = Path("mine.py")
    program.write_text("one = 1\ntwo = 2\n")
    pasted = "def f(n):\n    if n:\n        f(n - 1)\nf(3)\n"
    with Terminal([*HANOI, "teach", "mine.py"], TEXTUAL_DISABLE_KITTY_KEY="1") as terminal:
        terminal.wait_for("Quit")
        terminal.send("e")
        terminal.wait_for("Save")
        terminal.send("\x1b[A\x1b[A\x1b[H")
        for keys, saved in [
            ("\x1b\x1b[B", "two = 2\none = 1\n"),
            ("\x1b\x1bOA", "one = 1\ntwo = 2\n"),
            ("\x1b[1;3B", "two = 2\none = 1\n"),
            (pasted.replace("\n", "\r"), f"two = 2\n{pasted}one = 1\n"),
        ]:
            terminal.send(keys + "\x13")
            terminal.wait_until(lambda saved=saved: program.read_text() == saved, repr(saved))
        assert not asked_for_kitty_keys(terminal)


def test_an_old_style_mouse_report_moves_no_disk():
    with Terminal([*HANOI, "play", "3"]) as terminal:
        terminal.wait_for("pick up a disk")
        os.write(terminal.master, b"\x1b[M \xff\xffac" + b"\x1b[M\x80ab\x1b[32;1;2M")
        terminal.send("".join(plain.arrows(3)[1:]).replace("->", "").lower())
        terminal.wait_for("Solved without help in 7 moves")


def test_it_works_with_a_textual_that_renamed_its_private_parser(tmp_path):
    private = "_xterm_parser"
    copy = shutil.copytree(Path(textual.__file__).parent, tmp_path / "textual")
    for file in list(copy.rglob("*.py")):
        text, count = re.subn(rf"\b{private}\b", f"{private}_2", file.read_text("utf-8"))
        if count:
            file.write_text(text, "utf-8")
        if file.stem == private:
            file.rename(file.with_stem(f"{private}_2"))
    path = os.pathsep.join([str(tmp_path), *sys.path])
    with Terminal([*HANOI, "--paused"], PYTHONPATH=path) as terminal:
        terminal.wait_for("Move 0 / 31")
        terminal.send(RIGHT)
        terminal.wait_for("Move 1 / 31")
        terminal.send("q")
        assert terminal.finish() == 0
        assert terminal.restored
        assert not asked_for_kitty_keys(terminal)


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


def send_bytes(terminal, data):
    for start in range(0, len(data), 500):
        os.write(terminal.master, data[start : start + 500])
        terminal.read_for(0.01)


def is_alive_and_quits(terminal):
    terminal.send("\x1b[201~")
    terminal.read_for(0.5)
    assert terminal.process.poll() is None, terminal.text()
    terminal.send("\x03")
    return terminal.finish() == 0 and terminal.restored and b"Traceback" not in terminal.written


QUITTING = b"qQ\x03\x11\x1a"
ABSURD = [
    b"\xe9x",
    b"\xf0\x9f",
    b"\x1b[99999999999u",
    b"\x1b[97;1;55296u",
    b"\x1b[48;0;0;0;0t\x1b[<0;5;5M",
    b"\x1b[48;99999;99999;1;1t",
    b"\x1b[<0;99999;99999M\x1b[<0;99999;99999m",
]


@pytest.mark.parametrize("opening", [b"", b"g"])
def test_no_bytes_crash_it(opening):
    noise = random.Random(1).randbytes(1500).translate(None, QUITTING + b"eE")
    with Terminal([*HANOI, "teach"]) as terminal:
        terminal.wait_for("Quit")
        send_bytes(terminal, opening + b"".join(ABSURD) + noise)
        assert is_alive_and_quits(terminal)


def test_no_burst_of_keys_and_clicks_crashes_a_dialog():
    chance = random.Random(0)
    keys = [
        "\x10",
        "\x10",
        "\r",
        "\r",
        "\x1b[6~",
        "\x1b[A",
        "\x1b[B",
        "\x1b[27u",
        "\x7f",
        *"gdv?1t",
    ]
    keys += [f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m" for x, y in [(30, 5), (30, 11), (3, 24)]]
    burst = "\x10\x1b[6~\x1b[27u\x10\r\r" + "".join(chance.choices(keys, k=120))
    with Terminal([*HANOI, "teach"]) as terminal:
        terminal.wait_for("Quit")
        send_bytes(terminal, burst.encode())
        terminal.send("\x1b[27u\x1b[27ud17\r")
        terminal.wait_for("17 disks", 60)
        assert is_alive_and_quits(terminal)


def test_caps_lock_the_keypad_and_a_clicker():
    with Terminal([*HANOI, "--paused"]) as terminal:
        terminal.wait_for("Quit")
        for keys, words in [
            ("AC", "Move 1 /"),
            ("H", "must reach"),
            ("G3\r", "Move 3 /"),
            ("\x1b[57413u", "4 moves/s"),
            ("\x1b[57412u", "2 moves/s"),
            ("\x1b[15;2~", "playing"),
        ]:
            terminal.send(keys)
            terminal.wait_for(words)
        terminal.send("Q")
        assert terminal.finish() == 0


@pytest.mark.parametrize(
    ("broken", "keys"),
    [
        ("menus.Menus.go", "g"),
        ("terminal.posix_driver.SturdyDriver._take", "g"),
        ("main_screen.MainScreen._tick", ""),
        ("editing.workshop.Program.run_again", "e\x12"),
    ],
)
def test_a_crash_gives_the_terminal_back_and_names_a_file(broken, keys, tmp_path):
    module = re.match(r"[a-z_.]+(?=\.)", broken)[0]
    code = f"import hanoi_tui.ui.{module}; hanoi_tui.ui.{broken} = lambda *_: [].pop.oops\n"
    command = [HANOI[0], "-c", code + "from hanoi_tui.cli import main; exit(main())"]
    with Terminal(command, TMPDIR=str(tmp_path)) as terminal:
        terminal.wait_until(lambda: b"\x1b[?2004h" in terminal.written)
        terminal.send(keys)
        assert terminal.finish() == 70
        assert terminal.restored
        (report,) = tmp_path.glob("hanoi-tui-crash-*")
        last_words = terminal.written.rpartition(b"\x1b[?1049l")[2]
        assert last_words.count(b"\n") == 2
        assert bytes(report) in last_words
        assert "no attribute 'oops'" in report.read_text("utf-8")


def test_a_link_that_takes_nothing_costs_frames_and_leaves_no_backlog():
    with Terminal([*HANOI, "12", "--speed", "60"], (120, 40)) as terminal:
        terminal.wait_for("Move 1")
        time.sleep(2)
        before = len(terminal.written)
        terminal.send("q")
        time.sleep(0.5)
        assert terminal.finish() == 0
        assert len(terminal.written) - before < 100_000  # the pty's buffer, and two frames


def test_painting_only_the_changes_leaves_the_screen_that_was_drawn():
    player = player_of(6)
    player.seek(40)
    with Terminal([*HANOI, "teach", "6", "--speed", "20"], (120, 40)) as terminal:
        terminal.wait_for("Quit")
        terminal.send(" ")
        terminal.wait_until(lambda: re.search(r"Move \d\d", terminal.text()))
        terminal.send("gm40\r")
        terminal.wait_for("Move 40 /")
        terminal.send("\x1b[6~\x1b[5~" + "\x1b[B" * 3)
        terminal.wait_for(screen(player, (120, 40), View(LESSON_PANES)))


def test_neither_a_terminals_replies_nor_an_unfinished_paste_take_the_keys():
    with Terminal([*HANOI, "--paused"]) as terminal:
        terminal.wait_for("Quit")
        terminal.send(RIGHT + "\x1b]11;rgb:0/0/0\x07\x1b[?62;4c" + RIGHT + "g\x1b[200~00029")
        terminal.wait_for("Move 2 /")
        terminal.wait_for("00029")
        terminal.send("\r")
        terminal.wait_for("Move 29 /")
        terminal.send("q")
        assert terminal.finish() == 0
