"""Answering a running program's questions."""

import subprocess
import sys
from pathlib import Path

import pytest
from textual import events

from tests.driving import asynchronous, eventually, launched, shown, until

SECRET = """\
import getpass
def mask(s):
    return "" if not s else "*" + mask(s[1:])
who = input("User: ")
word = getpass.getpass("Secret: ")
print(who, mask(word), input("Town: "))
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def teaching(text):
    Path("a.py").write_text(text)
    return launched(["teach", "a.py"])


async def output_of(pilot):
    await eventually(lambda: pilot.app.program.last_grade, lambda: shown(pilot))
    return pilot.app.program.last_grade.shown.recording.output


@asynchronous
async def test_pasted_lines_all_arrive_in_order():
    async with teaching("print([input() for _ in range(205)])") as pilot:
        await until(pilot, "The program asks")
        numbers = [str(number) for number in range(200)]
        await pilot.press("a")
        pilot.app.post_message(events.Paste("\r".join(["b\r\n\nc\x0cd", *numbers, "e"])))
        await pilot.press("f", "enter", "g", "tab", "h", "enter")
        lines = ["ab", "", "c\x0cd", *numbers, "ef", "g\th"]
        assert (await output_of(pilot)).endswith(f"{lines}\n")


@pytest.mark.parametrize("reading", ["sys.stdin.read()", "list(sys.stdin)", "input(), input()"])
@asynchronous
async def test_the_end_of_the_input_keeps_what_was_typed(reading):
    text = f"import sys\nprint([{reading}])"
    python = subprocess.run([sys.executable, "-c", text], input=b"a\nbc", capture_output=True)
    async with teaching(text) as pilot:
        await until(pilot, "The program asks")
        await pilot.press("a", "enter", "b", "c", "ctrl+d")
        assert await output_of(pilot) == f"a\nbc{python.stdout.decode().strip()}\n"


@asynchronous
async def test_getpass_hides_its_answer_and_no_other():
    async with teaching(SECRET) as pilot:
        await until(pilot, "User:")
        await pilot.press(*"Ann", "enter")
        await until(pilot, "Secret:")
        await pilot.press(*"xyzzy")
        await until(pilot, "•••••")
        await pilot.press("enter")
        await until(pilot, "Town:")
        await pilot.press(*"Hue")
        await until(pilot, "Hue")
        await pilot.press("enter")
        assert await output_of(pilot) == "User: Ann\nSecret: \nTown: Hue\nAnn ***** Hue\n"
        await pilot.press("home", *"j" * 8, "end")


@asynchronous
async def test_a_question_goes_when_its_program_ends():
    text = """\
import os, threading
def leave():
    while not os.path.exists("now"):
        threading.Event().wait(0.02)
    os._exit(0)
threading.Thread(target=leave).start()
input("Quick: ")
"""
    async with teaching(text) as pilot:
        await until(pilot, "The program asks")
        Path("now").touch()
        assert await output_of(pilot) == "Quick: "
        assert "The program asks" not in shown(pilot)
