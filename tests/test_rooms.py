"""The visualizer stands alone: a copy of the package without its rooms still works."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import hanoi_tui

ROOMS = "programs", "course", "marking"
USE_IT = """
import asyncio
import os

import hanoi_tui
from hanoi_tui.cli import main
from tests.driving import launched, rest, shown, until

assert os.path.samefile(hanoi_tui.__path__[0], "hanoi_tui")
assert main(["moves", "2"]) == main(["export", "3", "--panes", "all", "-o", "a.svg"]) == 0
for command in ["learn"], ["check"], ["teach", "maze"], ["export", "maze", "-o", "b.svg"]:
    assert main(command) == 2


async def press_keys():
    async with launched(["3", "--paused"]) as pilot:
        assert "Teach" in shown(pilot) and "Learn" not in shown(pilot)
        await pilot.press("l", "end")
        await until(pilot, "Solved")
        await pilot.press("home", "t", "e", "ctrl+r", "ctrl+s", "s")
        await until(pilot, "def hanoi")
        assert "Edit" not in shown(pilot)
        for key, words in ("p", "Answer"), ("v", "Counting"), (":", "Dark theme"), ("?", "Rest"):
            await pilot.press(key)
            await until(pilot, words)
            assert "Learn:" not in shown(pilot) and "Run it" not in shown(pilot)
            await pilot.press("escape")
        assert pilot.app.last_words() == []
    async with launched(["play", "1"]) as pilot:
        await pilot.press("a", "c")
        await rest(pilot)
        assert pilot.app.player.solved


asyncio.run(press_keys())
"""


def test_the_visualizer_works_without_its_rooms(tmp_path):
    package = Path(hanoi_tui.__file__).parent
    shutil.copytree(package, tmp_path / "hanoi_tui", ignore=shutil.ignore_patterns(*ROOMS))
    (tmp_path / "tests").mkdir()
    for name in "__init__.py", "driving.py":
        shutil.copy(Path(__file__).with_name(name), tmp_path / "tests")
    result = subprocess.run(
        [sys.executable, "-c", USE_IT],
        cwd=tmp_path,
        env=os.environ | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.split() == ["A->B", "A->C", "B->C"]
    assert "<svg" in (tmp_path / "a.svg").read_text("utf-8")
