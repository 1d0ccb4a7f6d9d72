"""Every action has a key that arrives, and the keys do what a user means by them."""

import ast
import re
from pathlib import Path

import pytest
from textual import events

import hanoi_tui
from hanoi_tui.course.chapters import CHAPTERS
from hanoi_tui.playback import key_names
from hanoi_tui.timeline.solver_code import SOLVER, as_a_program
from hanoi_tui.ui.commands import COMMANDS
from tests.driving import asynchronous, eventually, is_running, launched, rest, shown, until

# What VS Code keeps, what a laptop lacks, and what macOS Terminal does not send.
UNSAFE = re.compile(r"(?i)\b(f\d\d?|ctrl\+[kpqefgj]|(ctrl|alt)\+(up|down|left|right)|alt\+\w+)\b")
SPELT = re.compile(r"\bF\d\d?\b|Ctrl\+")
PROGRAM = as_a_program(3)
COUNTS_ITS_RUNS = f"{PROGRAM}print(file=open('runs', 'a'))\n"
BREAK_IT = "e", *["down"] * 4, "ctrl+d", "ctrl+r"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text_of(pilot):
    return pilot.app.program.draft.text


async def run_with(pilot, *pressed):
    await pilot.press(*pressed)
    await eventually(lambda: not is_running(pilot.app))
    await rest(pilot)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_a_safe_key_and_shows_no_other(name):
    command = COMMANDS[name]
    assert not all(map(UNSAFE.search, command.keys.split(",")))
    assert not UNSAFE.search(f"{command.shown} {command.title}")


def test_no_text_of_the_course_names_an_unsafe_key():
    assert key_names.RUN in repr(CHAPTERS)
    assert not UNSAFE.findall(repr(CHAPTERS))
    assert not any(UNSAFE.search(key) for name, key in vars(key_names).items() if name.isupper())


def test_no_message_spells_a_key_by_hand():
    spelt = []
    for path in set(Path(hanoi_tui.__file__).parent.rglob("*.py")) - {Path(key_names.__file__)}:
        if not SPELT.search(path.read_text("utf-8")):
            continue
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
        spelt += [text for text in texts if SPELT.search(str(text))]
    assert spelt == []


@asynchronous
async def test_the_safe_keys_work():
    async with launched(["learn", "4"]) as pilot:
        assert "Ctrl+L Delete  Ctrl+T Hint" in shown(pilot)
        lines = text_of(pilot).count("\n")
        await pilot.press("ctrl+l", "ctrl+t", "ctrl+t", "ctrl+b")
        assert text_of(pilot).count("\n") == lines - 1
        assert "Hint 1" in shown(pilot)
        await pilot.press("escape", "colon")
        assert "Commands" in shown(pilot)


@asynchronous
async def test_keys_at_the_too_small_screen_leave_the_code_alone():
    async with launched(["teach"]) as pilot:
        await pilot.press("e", "#", "shift+right")
        before = text_of(pilot)
        await pilot.resize_terminal(30, 8)
        await until(pilot, "Ctrl+C quits")
        pilot.app.post_message(events.Paste("pasted"))
        await pilot.press("q", "enter", "backspace", "ctrl+d", "ctrl+z", "ctrl+o")
        assert text_of(pilot) == before
        await pilot.press("ctrl+c")
    [words] = pilot.app.last_words()  # there was no room to ask
    assert "hanoi-recovered" in words


@asynchronous
async def test_undo_after_a_run_reopens_the_editor():
    async with launched(["teach"]) as pilot:
        assert pilot.app.check_action("suspend_process", ())
        await run_with(pilot, "e", "end", "#", "ctrl+r")
        assert not pilot.app.view.editing
        await pilot.press("ctrl+z")
        assert pilot.app.view.editing
        assert text_of(pilot) == as_a_program(4)


@pytest.mark.parametrize("file", [[], ["a.py"]])
@asynchronous
async def test_the_original_comes_back_without_the_failure_and_without_a_run(file):
    Path("a.py").write_text(COUNTS_ITS_RUNS)
    async with launched(["teach", *file]) as pilot:
        await run_with(pilot, *BREAK_IT)
        assert "✗" in shown(pilot)
        broken = text_of(pilot)
        Path("runs").write_text("")
        await run_with(pilot, "ctrl+o")
        await pilot.press("e")
        assert "✗" not in shown(pilot)
        assert text_of(pilot) == pilot.app.program.draft.original
        assert pilot.app.player.game.is_textbook == (not file)
        assert Path("runs").read_text() == ""
        await pilot.press("ctrl+z")
        assert text_of(pilot) == broken


@asynchronous
async def test_starting_again_in_the_course_drops_the_verdict_and_keeps_the_editor():
    async with launched(["learn", "write"]) as pilot:
        pilot.app.workshop.set_text(SOLVER.replace("n == 1", "n == 2"))
        await run_with(pilot, "ctrl+r")
        assert "✗" in shown(pilot)
        await pilot.press("ctrl+o")
        assert pilot.app.view.editing
        await pilot.press("escape")
        assert "✗" not in shown(pilot)


@asynchronous
async def test_a_syntax_error_takes_the_old_marks_away():
    async with launched(["teach"]) as pilot:
        await run_with(pilot, *BREAK_IT)
        await pilot.press("(", "ctrl+r")
        assert "1 ✓" not in shown(pilot)
        assert "Line " in shown(pilot)


@asynchronous
async def test_the_chosen_number_of_disks_outlasts_a_syntax_error():
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", "a.py", "--disks", "5"]) as pilot:
        await run_with(pilot, "e", "(", "ctrl+r", "backspace", "ctrl+r")
        assert pilot.app.player.towers.disks == 5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PROGRAM, "1 to 14"),
        ("print(1)", "moves no disks"),
        (PROGRAM.partition("\n\n\n")[2].rpartition("hanoi(")[0] + "move('A', 'C')", "cannot be"),
    ],
    ids=["solver", "no disks", "fixed moves"],
)
@asynchronous
async def test_d_says_at_once_what_a_program_can_be_asked(text, words):
    Path("a.py").write_text(text)
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("d")
        assert words in shown(pilot)


@pytest.mark.parametrize("file", [[], ["a.py"]])
@asynchronous
async def test_a_mended_syntax_error_leaves_text_that_is_not_on_screen(file):
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", *file]) as pilot:
        await run_with(pilot, "e", "end", "#", "ctrl+r")
        await pilot.press("e", "home", "(", "ctrl+r", "ctrl+z", "escape")
        assert "(def" not in text_of(pilot)
        assert "Edited: Ctrl+R runs it." in shown(pilot)


@pytest.mark.parametrize("keys", [["ctrl+r"], ["ctrl+o"], ["e", "(", "ctrl+r"]])
@asynchronous
async def test_the_board_keeps_disks_that_were_chosen_after_an_edit(keys):
    async with launched(["teach"]) as pilot:
        await run_with(pilot, "e", "end", "#", "escape", "d", "2", "enter", *keys)
        assert pilot.app.player.towers.disks == 2


@asynchronous
async def test_the_original_is_offered_as_a_way_out_only_if_it_is_one():
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", "#", "escape", "l")
        assert "or drop them with Ctrl+O" in shown(pilot)
        await pilot.press("ctrl+s", "ctrl+o", "l")
        assert "First save your edits with Ctrl+S." in shown(pilot)


@asynchronous
async def test_dropped_edits_can_be_brought_back_after_a_change_of_disks():
    async with launched(["teach"]) as pilot:
        await pilot.press("e", "#", "ctrl+o", "d", "2", "enter", "ctrl+z")
        assert text_of(pilot) == f"#{as_a_program(4)}"
