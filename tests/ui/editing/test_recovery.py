"""Edits are kept as they are typed, and offered once their window has closed."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import pytest

from hanoi_tui.programs import recovery
from hanoi_tui.timeline.solver_code import as_a_program
from tests.driving import asynchronous, eventually, launched, shown, until

PROGRAM = as_a_program(3)
QUESTION = "Edits were left unsaved"
REMINDER = "The : menu has unsaved edits."


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.py").write_text(PROGRAM)


async def close_a_window_on_edits(*file):
    async with launched(["teach", *file]) as pilot:
        await pilot.press("e", "pageup", "#")
        pilot.app.last_words()


def leave_edits(text, file=""):
    """As version 4.0 wrote them: with no lock, and no word of what was opened."""
    path = recovery._folder() / f"hanoi-recovered-{len(recovery.waiting())}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    fingerprint = sha256(Path(file).read_bytes() if file else b"").hexdigest()
    note = {"file": file and str(Path(file).absolute()), "fingerprint": fingerprint}
    path.with_suffix(".json").write_text(json.dumps(note))
    return path


def copies():
    with suppress(FileNotFoundError):  # a newer copy has just taken its place
        return [path.read_text() for path in recovery._folder().glob("*.py")]
    return []


@pytest.mark.parametrize("start", [["teach", "a.py"], ["teach"], ["3"], ["learn"]])
@asynchronous
async def test_only_their_own_program_asks_and_they_are_saved_to_their_own_file(start):
    leave_edits(f"#{PROGRAM}", "a.py")
    async with launched(start) as pilot:
        if "a.py" not in start:
            await until(pilot, REMINDER)
            assert QUESTION not in shown(pilot)
            await pilot.press(":", "enter")
        await until(pilot, QUESTION)
        await pilot.press("y")
        assert "#def hanoi" in shown(pilot)
        assert Path("a.py").read_text() == PROGRAM
        assert copies() == [f"#{PROGRAM}"]
        await pilot.press("ctrl+s")
    assert Path("a.py").read_text() == f"#{PROGRAM}"
    assert not list(recovery._folder().iterdir())


@asynchronous
async def test_an_example_asks_about_its_own_edits():
    await close_a_window_on_edits("factorial")
    async with launched(["teach", "factorial"]) as pilot:
        await until(pilot, QUESTION)


@asynchronous
async def test_the_copy_follows_the_typing_and_goes_with_the_edits(monkeypatch):
    monkeypatch.setattr("hanoi_tui.ui.app._KEEP_SECONDS", 0.02)
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", "pageup", "#")
        await eventually(lambda: copies() == [f"#{PROGRAM}"])
        await pilot.press("!")
        await eventually(lambda: copies() == [f"#!{PROGRAM}"])
        assert not recovery.waiting()
        await pilot.press("ctrl+q", "n")
    assert (pilot.app.last_words(), list(recovery._folder().iterdir())) == ([], [])


@asynchronous
async def test_a_copy_stays_while_no_newer_one_can_be_written(monkeypatch):
    keeper = recovery.Keeper()
    keeper.keep([recovery.Edits("ours")])
    leave_edits("theirs", "a.py")
    monkeypatch.setattr(recovery, "_write", lambda edits: None)
    assert not keeper.keep([recovery.Edits("newer")])
    async with launched(["teach", "a.py"]) as pilot:
        await until(pilot, QUESTION)
        await pilot.press("y")
    assert sorted(copies()) == ["ours", "theirs"]


@asynchronous
async def test_a_file_that_has_changed_since_is_not_overwritten_unasked():
    await close_a_window_on_edits("a.py")
    Path("a.py").write_text("print('newer')")
    async with launched(["teach", "a.py"]) as pilot:
        await until(pilot, QUESTION)
        await pilot.press("y", "ctrl+s")
        assert "has changed on disk" in shown(pilot)


@asynchronous
async def test_edits_without_a_file_outlast_a_second_closing():
    await close_a_window_on_edits()
    async with launched(["teach"]) as pilot:
        await until(pilot, QUESTION)
        await pilot.press("y", "!")
        pilot.app.last_words()
    assert [kept.edits.text for kept in recovery.waiting()] == [f"!#{as_a_program(4)}"]


@asynchronous
async def test_each_windows_edits_are_kept_until_they_are_discarded():
    leave_edits("one")
    leave_edits("two", "a.py").with_suffix(".json").write_text("[damaged")
    async with launched(["teach"]) as pilot:
        await until(pilot, QUESTION)
        await pilot.press("n", "x")
        assert QUESTION not in shown(pilot)
    assert len(recovery.waiting()) == 1


def test_edits_outlast_a_kill_and_are_not_offered_before_it():
    pytest.importorskip("termios")
    from tests.terminal import HANOI, Terminal

    with Terminal([*HANOI, "teach", "a.py"]) as terminal:
        terminal.wait_for("3 ✓")
        terminal.send("e#mine")
        terminal.wait_until(lambda: any("#mine" in text for text in copies()))
        assert not recovery.waiting()
        terminal.process.kill()
    with Terminal([*HANOI, "teach", "a.py"]) as terminal:
        terminal.wait_for(QUESTION)
        terminal.send("y\x13")
        terminal.wait_for("Saved")
    assert Path("a.py").read_text().count("#mine") == 1


def test_a_terminal_that_hangs_up_loses_nothing():
    pytest.importorskip("termios")
    from tests.terminal import HANOI, Terminal

    with Terminal([*HANOI, "teach"]) as terminal:
        terminal.wait_for("Quit")
        terminal.send("e#mine")
        terminal.wait_for("#mine")
        terminal.hang_up()
        terminal.process.wait(30)
    with Terminal([*HANOI, "teach"]) as terminal:
        terminal.wait_for(QUESTION)
        terminal.send("y")
        terminal.wait_for("#mine")


@asynchronous
async def test_the_original_of_restored_edits_is_the_built_in_solver():
    leave_edits("mine")
    async with launched(["teach"]) as pilot:
        await until(pilot, QUESTION)
        await pilot.press("y", "ctrl+o")
        assert "def hanoi" in pilot.app.program.draft.text


@asynchronous
async def test_the_question_does_not_take_letters_that_are_meant_for_the_editor():
    Path("a.py").write_text("import os\nwhile not os.path.exists('go'): os.listdir()")
    leave_edits("mine", "a.py")
    async with launched(["teach", "a.py"], wait=False) as pilot:
        await pilot.press("e")
        Path("go").touch()
        await eventually(lambda: pilot.app.program.last_grade)
        await pilot.press("x")
        assert [kept.edits.text for kept in recovery.waiting()] == ["mine"]


@asynchronous
async def test_no_key_waits_for_a_copy_to_be_written(monkeypatch):
    monkeypatch.setattr("hanoi_tui.ui.app._KEEP_SECONDS", 3600)
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", "ctrl+d", "ctrl+d", "ctrl+z")
        assert pilot.app.mode.unsaved and not copies()
