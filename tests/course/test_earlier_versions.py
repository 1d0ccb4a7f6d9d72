"""Progress files that versions 2.0, 3.0 and 4.0 wrote."""

import json
import shutil
from pathlib import Path

import pytest

from hanoi_tui.course.chapters import EXERCISES
from hanoi_tui.course.exercise import Code
from hanoi_tui.course.progress import Progress
from tests.driving import asynchronous, launched, shown, until

SAMPLES = Path(__file__).parents[1] / "samples/progress"


def install(name):
    """Gives the sample's records."""
    path = Progress().path
    path.parent.mkdir()
    shutil.copy(SAMPLES / f"{name}.json", path)
    return json.loads(path.read_bytes())["exercises"]


def test_a_changed_task_has_a_new_key():
    """Add a new key to tasks.json. Never change or remove one that is there."""
    known = json.loads((SAMPLES / "tasks.json").read_bytes())
    for key, (_, exercise) in EXERCISES.items():
        if isinstance(exercise.goal, Code):
            assert known[key] == {"starter": exercise.goal.starter, "call": exercise.goal.call}


@pytest.mark.parametrize(
    ("name", "chapters_done", "resumes_with"),
    [
        ("half-course-2.0", 4, "An earlier version"),
        ("whole-course-2.0", 7, "A recursion that hands values back"),
        ("half-course-3.0", 4, "# mine"),
        ("whole-course-3.0", 8, "1 of 5: digit_sum"),
        ("half-course-4.0", 5, "if n:"),
        ("most-course-4.0", 8, "# mine"),
        ("whole-course-4.0", 9, "What you have learned"),
    ],
)
@asynchronous
async def test_what_was_done_stays_done_and_nothing_is_lost(name, chapters_done, resumes_with):
    records = install(name)
    async with launched(["learn"]) as pilot:
        await until(pilot, resumes_with)
        await pilot.press("escape", "escape", "l")
        assert shown(pilot).count("done alone") == chapters_done
    now = json.loads(Progress().path.read_bytes())
    assert now["version"] == 1
    for key, record in records.items():
        kept = now["exercises"][key]
        if "earlier" in kept:
            kept["code"] = kept["earlier"][0]
        assert record.items() <= kept.items()


@asynchronous
async def test_unfinished_code_for_another_program_is_offered_as_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = install("half-course-2.0")["repair-2"]["code"]
    async with launched(["learn"]) as pilot:
        await until(pilot, "An earlier version")
        await pilot.press("enter")
        assert "def carry" in shown(pilot)
        assert "def hanoi" not in shown(pilot)
    async with launched(["learn"]) as pilot:
        await pilot.press("y", "enter")
        await until(pilot, "Saved")
    assert (tmp_path / "hanoi.py").read_text().startswith(code.rstrip())
    assert Progress().of("repair-2")["earlier"] == [code]
