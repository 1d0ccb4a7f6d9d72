"""What happens at an awkward time: keys that come at once, and runs that end behind a dialog."""

from pathlib import Path
from textwrap import indent

import pytest
from textual import events
from textual.geometry import Size

from hanoi_tui.timeline.solver_code import as_a_program
from tests.driving import asynchronous, eventually, launched, until
from tests.ui.editing.typing_ahead import burst, threads_have_ended

PROGRAM = as_a_program(3)
WAITS = """\
import os, time
while os.path.exists("wait"):
    time.sleep(0.01)
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def ends_with(pilot, text):
    def draft():
        return pilot.app.program.draft.text if pilot.app.program else ""

    await eventually(lambda: "#" in draft())
    assert draft() == text


@asynchronous
async def test_a_page_is_a_page_before_the_editor_has_been_drawn():
    async with launched(["teach"]) as pilot:
        with pilot.app.batch_update():  # no layout, as between two frames
            burst(pilot, "e", "pagedown", "pagedown", "#")
            await ends_with(pilot, f"{as_a_program(4)}#")


@asynchronous
async def test_a_key_waits_for_the_click_before_it():
    async with launched(["teach"]) as pilot:
        [box] = [box for box, name in pilot.app.picture.buttons if name == "edit"]
        pilot.app.post_message(events.MouseDown(None, box.x, box.y, 0, 0, 1, False, False, False))
        burst(pilot, "x", "#")
        await ends_with(pilot, f"x#{as_a_program(4)}")


@pytest.mark.parametrize(
    ("dialog", "keys"), [("v", ["1", "4", "escape"]), ("g", ["2", "0", "enter"])]
)
@asynchronous
async def test_a_run_that_ends_waits_for_the_dialog_about_the_last_one(dialog, keys):
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", "a.py"]) as pilot:
        Path("wait").touch()
        pilot.app.workshop.set_text(f"{WAITS}print('another')")
        await pilot.press("ctrl+r", dialog)
        before = pilot.app.player.game
        Path("wait").unlink()
        await eventually(threads_have_ended)
        await pilot.pause()
        assert pilot.app.player.game is before
        await pilot.press(*keys)
        await eventually(lambda: "another" in pilot.app.player.game.about.source)


@asynchronous
async def test_the_question_about_quitting_outlasts_the_programs_own():
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", "a.py"]) as pilot:
        Path("wait").touch()
        text = f"import threading\ndef leave():\n{indent(WAITS, ' ')} os._exit(0)\n"
        text += "threading.Thread(target=leave).start()\ninput()"
        pilot.app.workshop.set_text(text)
        await pilot.press("ctrl+r")
        await until(pilot, "The program asks")
        await pilot.press("ctrl+q")
        Path("wait").unlink()
        await eventually(threads_have_ended)
        await pilot.pause()
        await pilot.press("y")
        assert Path("a.py").read_text() == text


@asynchronous
async def test_d_says_nothing_about_the_disks_of_a_program_that_is_still_running():
    Path("a.py").write_text(WAITS + PROGRAM)
    Path("wait").touch()
    async with launched(["teach", "a.py"], wait=False) as pilot:
        await pilot.press("d")
        assert pilot.app.player.remark.text.endswith("Esc stops it.")  # as its progress does


@asynchronous
async def test_two_sizes_in_a_screens_queue_do_not_take_turns_for_ever():
    async with launched(["3", "--paused"]) as pilot:
        screen, heard = pilot.app.screen, []

        def listen(message):
            if isinstance(message, events.Resize):
                heard.append(message)
                if len(heard) > 20:  # or the test would freeze with the app
                    screen.disable_messages(events.Resize)

        screen.message_signal.subscribe(screen, listen, immediate=True)
        for size in Size(60, 18), pilot.app.size:
            screen.post_message(events.Resize(size, size))
            screen.call_later(lambda: None)  # or Textual would keep only the second
        await pilot.pause()
        assert 2 <= len(heard) < 20
        assert screen.outer_size == pilot.app.size
