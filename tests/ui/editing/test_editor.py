"""Changing the code, running it and saving it, by real keys."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from hanoi_tui.cli.examples import example_path
from hanoi_tui.timeline.solver_code import as_a_program
from tests import plain
from tests.driving import asynchronous, eventually, launched, rest, shown, until
from tests.solvers import HANOI, SOLVE

THEIRS = """\
def shift(count, here, there, via):
    if count == 0:
        return []
    first = shift(count - 1, here, via, there)
    return first + [(here, there)] + shift(count - 1, via, there, here)

print(shift(3, "left", "right", "mid"))
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text_of(pilot):
    return pilot.app.program.draft.text


@asynchronous
async def test_three_keys_swap_two_lines_and_show_what_goes_wrong():
    async with launched(["teach", "--step", "21"]) as pilot:
        assert "▶ 5" in shown(pilot)
        await pilot.press("e")
        assert "Ctrl+R Run" in shown(pilot)
        await pilot.press("alt+down", "f5")
        await until(pilot, "1 ✓  2 ✗  3 ✗  4 ✗")
        await rest(pilot)
        assert "With 4 disks, line 5: this move comes too soon" in shown(pilot)
        assert pilot.app.focused.cursor_location == (4, 8)
        await pilot.press("escape")
        await until(pilot, "Call stack")
        assert re.search(r"✗ 5 +move\(source, target\)", shown(pilot))
        await pilot.press("ctrl+o")
        assert pilot.app.player.game.is_textbook
        await pilot.press("q")
        assert pilot.app.return_code == 0


@asynchronous
async def test_letters_indentation_and_undo_are_the_editors_and_escape_keeps_the_text():
    async with launched(["3", "--paused"]) as pilot:
        await pilot.press(
            "e", "end", "enter", *"if q:", "enter", *"pass", "enter", "backspace", "x"
        )
        assert text_of(pilot).split("\n")[1:4] == ["    if q:", "        pass", "    x"]
        await pilot.press(*["ctrl+z"] * 9)
        assert text_of(pilot) == as_a_program(3)
        await pilot.press("#", "escape")
        assert "Edited: Ctrl+R runs it." in shown(pilot)
        assert pilot.app.player.game.is_textbook
        await pilot.press("f5")
        await until(pilot, "6 ✓")


@asynchronous
async def test_a_syntax_error_keeps_the_editor_open_on_its_line():
    async with launched(["teach"]) as pilot:
        await pilot.press("e", "down", "end", "backspace", "up", "ctrl+r")
        assert "Line 2: expected ':'" in shown(pilot)
        assert pilot.app.focused.cursor_location[0] == 1


@asynchronous
async def test_escape_stops_an_endless_loop():
    async with launched(["teach"]) as pilot:
        await pilot.press("e", *"sum(range(10**12))", "enter", "f5")
        assert "Esc stops it" in shown(pilot)
        await eventually(lambda: pilot.app.workshop.runner._runner._live)  # it has begun
        await pilot.press("s", "escape")
        await until(pilot, "You stopped it")
        await pilot.press("e", "ctrl+o", "ctrl+r")
        await until(pilot, "6 ✓")


@asynchronous
async def test_move_can_be_edited_and_too_many_disks_become_fewer():
    async with launched(["teach", "64", "--lang", "java"]) as pilot:
        await pilot.press("e")
        assert "Editing is in Python" in shown(pilot)
        await pilot.press(*["down"] * 10, "end", *["backspace"] * 7, *"source)", "f5")
        await until(pilot, "64 disks are too many to record, so it ran with 8.")
        assert pilot.app.player.game.about.judged.blamed_line == 11


@asynchronous
async def test_the_listing_asks_for_a_name_and_plain_python_runs_it():
    Path("mine.py").write_text("precious")
    async with launched(["teach"]) as pilot:
        await pilot.press("e", "ctrl+s", *"mine", "enter")
        await until(pilot, "mine.py exists")
        await pilot.press("n", "ctrl+s", *"new.py", "enter")
        await until(pilot, "Saved")
    assert Path("mine.py").read_text() == "precious"
    printed = subprocess.check_output([sys.executable, "new.py"], text=True)
    assert printed.replace(" ", "").split() == plain.arrows(4)


@pytest.mark.parametrize(
    ("head", "encoding", "ending"),
    [("# é\n", "utf-8-sig", "\r\n"), ("# coding: cp1252\n# é\n", "cp1252", "\n")],
)
@asynchronous
async def test_a_file_keeps_its_encoding_and_is_not_overwritten_unasked(head, encoding, ending):
    def saved(text):
        return text.replace("\n", ending).encode(encoding)

    path, text = Path("a.py"), head + HANOI + SOLVE
    path.write_bytes(saved(text))
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", "pagedown", "pagedown", "#")
        assert path.read_bytes() == saved(text)
        await pilot.press("ctrl+s")
        assert path.read_bytes() == saved(text + "#")
        await pilot.press("!")
        path.write_bytes(saved("# theirs\n"))
        pilot.app.workshop.watch_the_file()
        await pilot.press("ctrl+q")
        assert "Save your edits before quitting?" in shown(pilot)
        await pilot.press("y")
        assert "a.py has changed on disk" in shown(pilot)
        assert path.read_bytes() == saved("# theirs\n")
        await pilot.press("y")
        assert pilot.app.return_code == 0
    assert path.read_bytes() == saved(text + "#!")


@asynchronous
async def test_another_editors_save_is_run():
    Path("a.py").write_text(HANOI + SOLVE)
    async with launched(["run", "a.py"]) as pilot:
        assert "2 ✓" in shown(pilot)
        Path("a.py").write_text(HANOI.replace("b, a, c", "b, c, a") + SOLVE + "\n")
        await until(pilot, "2 ✗")


@asynchronous
async def test_d_asks_their_solver_and_a_recording_has_one_size():
    async with launched(["run", "swapped-arguments"]) as pilot:
        await pilot.press("d", "4", "enter")
        await until(pilot, "4 disks")
        await pilot.press("end")
        assert "With 4 disks, line 7" in shown(pilot)
        await pilot.press("d", "1", "enter")
        await until(pilot, "1 disk ")
        assert "2 ✗" in shown(pilot)
    Path("out.txt").write_text("\n".join(plain.arrows(3)))
    async with launched(["replay", "out.txt", "--paused"]) as pilot:
        await pilot.press("d")
        assert "cannot change" in shown(pilot)


@asynchronous
async def test_anybodys_recursion_is_a_lesson_in_its_own_words():
    Path("a.py").write_text(THEIRS)
    async with launched(["run", "a.py"], (120, 40)) as pilot:
        await pilot.press("s")
        assert re.search(r"left · here +mid · there +right · via", shown(pilot))
        assert "To free disk 3, a new copy of shift takes disks 1-2 from left to mid." in shown(
            pilot
        )
        assert re.search(r"(?s)count=2 here='left' there='mid'.*via='right'", shown(pilot))
        await pilot.press("S", "n")
        assert pilot.app.player.flight.transfer.size == 2
        assert "returns [('left', 'right'), " in shown(pilot)
        await pilot.press("r", "p", "s")
        assert "one disk fewer, with via and there swapped" in shown(pilot)


@asynchronous
async def test_a_loop_steps_with_its_variables_and_g_goes_to_a_step():
    async with launched(["run", "iterative"], (120, 40)) as pilot:
        await pilot.press("g", "4", "enter")
        assert re.search(r"(?s)step 4.*k=3.*here='C'.*there='B'", shown(pilot))
        await pilot.press("g", *"move 7", "enter")
        assert "k=7" in shown(pilot)


@asynchronous
async def test_a_long_argument_gives_way_before_n():
    source = HANOI.replace("a, b, c):", "a, b, c, note):").replace("b)\n", "b, note)\n")
    Path("a.py").write_text(
        source.replace("a, c)\n", "a, c, note)\n") + "hanoi(3, *'ABC', 'x' * 70)"
    )
    async with launched(["run", "a.py"]) as pilot:
        assert re.search(r"▶ hanoi\(3, A, B, C, 'x+…\)", shown(pilot))


def test_the_broken_examples_differ_from_the_listing_only_by_their_mistake():
    ours = as_a_program(3).split("\n")
    assert example_path("correct").read_text().split("\n") == ours
    for name, line in ("swapped-arguments", 7), ("silent-base-case", 3):
        pairs = zip(ours, example_path(name).read_text().split("\n"), strict=True)
        assert [number for number, (a, b) in enumerate(pairs, 1) if a != b] == [line]
    without = [line.strip() for line in ours[:1] + ours[4:]]
    assert list(map(str.strip, example_path("no-base-case").read_text().split("\n"))) == without


def test_on_a_terminal_a_burst_keeps_its_order_and_a_signal_keeps_the_edits(tmp_path):
    pytest.importorskip("termios")
    from tests.terminal import HANOI as COMMAND
    from tests.terminal import Terminal

    with Terminal([*COMMAND, "teach"], (200, 30), XDG_DATA_HOME=str(tmp_path)) as terminal:
        terminal.wait_for("Quit")
        terminal.send("e#ac\x1b[Db\x1b[Cdx\x7f\x1b[200~ef\r\x1b[201~\x1b[1;3A\x1b[1;3B")
        terminal.wait_for("#abcdef")
        terminal.send("\x1b")
        terminal.wait_for("Edited")
        terminal.process.send_signal(signal.SIGTERM)
        assert (terminal.finish(), terminal.restored) == (143, True)
    [rescued] = tmp_path.glob("hanoi-tui/recovered/*.py")
    assert rescued.read_text() == "#abcdef\n" + as_a_program(4)
    assert str(rescued).encode() in terminal.written


@asynchronous
async def test_else_finds_its_if_and_return_ends_a_block():
    lines = ["if n == 1:", "if a: b", "else: c", "else:", "if d:", "return", "e"]
    async with launched(["learn", "write"]) as pilot:
        await until(pilot, "Editing")
        await pilot.press(*(key for line in lines for key in [*line, "enter"]))
        typed = text_of(pilot).split("\n")[1:8]
    assert [len(line) - len(line.lstrip()) for line in typed] == [4, 8, 8, 4, 8, 12, 8]


@asynchronous
async def test_the_listing_saved_unchanged_keeps_its_name():
    async with launched(["teach"]) as pilot:
        await pilot.press("e", "ctrl+s", *"mine", "enter")
        await until(pilot, "Saved")
        await pilot.press("escape", "e", "#", "ctrl+s")
    assert Path("mine.py").read_text() == "#" + as_a_program(4)
