"""Edits that a closed window left are offered at the next start."""

from pathlib import Path

import pytest

from hanoi_tui import recovery
from hanoi_tui.timeline.listings import as_a_program
from tests.driving import asynchronous, launched, shown, until

PROGRAM = as_a_program(3)
QUESTION = "Edits were left unsaved"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.py").write_text(PROGRAM)


async def close_a_window_on_edits(*file):
    async with launched(["teach", *file]) as pilot:
        await pilot.press("e", "pageup", "#")
        pilot.app.last_words()


@pytest.mark.parametrize("start", [["teach", "a.py"], ["3"], ["learn", "write"]])
@asynchronous
async def test_any_start_offers_them_and_they_are_saved_to_their_own_file(start):
    await close_a_window_on_edits("a.py")
    async with launched(start) as pilot:
        await until(pilot, QUESTION)
        await pilot.press("y")
        assert "#def hanoi" in shown(pilot)
        assert Path("a.py").read_text() == PROGRAM
        assert recovery.waiting()
        await pilot.press("ctrl+s")
    assert Path("a.py").read_text() == f"#{PROGRAM}"
    assert not recovery.waiting()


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
    assert [kept.text for kept in recovery.waiting()] == [f"!#{as_a_program(4)}"]


@asynchronous
async def test_each_windows_edits_are_kept_until_they_are_discarded():
    for text in "one", "two":
        path = recovery.keep(text, Path("a.py").absolute(), "")
    path.with_suffix(".json").write_text("[damaged")
    async with launched(["teach"]) as pilot:
        await until(pilot, QUESTION)
        await pilot.press("n", "x")
        assert QUESTION not in shown(pilot)
    assert len(recovery.waiting()) == 1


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
