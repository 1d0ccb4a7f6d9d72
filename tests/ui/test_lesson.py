"""docs/teaching.md is followed as written, and the towers hold still in it and in the course."""

import re
from pathlib import Path

import pytest

from hanoi_tui.course.chapters import EXERCISES
from hanoi_tui.course.progress import Progress
from hanoi_tui.drawing.geometry import geometry
from tests.driving import asynchronous, eventually, is_running, launched, rest, shown

PAGE = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")
TABLE = r"```sh\nhanoi-tui ([^\n]*)\n```(?:(?!```).)*?\|---\|\n((?:\|[^\n]*\n)+)"
PARTS = dict(re.findall(TABLE, PAGE, re.DOTALL))


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def keys_in(cell):
    for word in re.findall("`(.*?)`", cell):
        if re.fullmatch(r"Ctrl\+.+|(?:[A-Z][a-z]+)+|←|↑", word):
            yield word.lower().replace("←", "left").replace("↑", "up")
        else:
            yield from word


class Stillness:
    """Where the towers have stood, in each mode."""

    def __init__(self, pilot):
        self.pilot, self.places = pilot, {}

    async def press(self, *keys):
        app = self.pilot.app
        for key in keys:
            await self.pilot.press(key)
            await eventually(lambda: not is_running(app))
            await rest(self.pilot)
            about, disks, view = app.player.game.about, app.player.towers.disks, app.view
            board = app.main.picture_widget.picture.board
            step = getattr(getattr(app.mode, "tutor", None), "key", disks)
            mode = (
                step,
                view.editing,
                view.panes,
                bool(view.answer),
                bool(about.judged.sizes) and not view.brief,
            )
            assert self.places.setdefault(mode, board) == board, shown(self.pilot)
            if 0 < disks <= 6 and not view.answer and (not view.editing or disks <= 4):
                assert geometry(disks, board.width, board.height - 1).numbered, shown(self.pilot)


def test_the_page_has_its_parts():
    assert len(PARTS) == PAGE.count("| Keys |") >= 8


@pytest.mark.parametrize("command", PARTS)
@asynchronous
async def test_the_pages_keys_show_what_it_says(command):
    async with launched(command.split()) as pilot:
        stillness = Stillness(pilot)
        for line in PARTS[command].splitlines():
            keys, words, _ = line.strip("| ").split(" | ")
            await stillness.press(*keys_in(keys))
            assert words in re.sub(" +", " ", shown(pilot)), shown(pilot)


@pytest.mark.parametrize("disks", [5, 6])
@asynchronous
async def test_a_quiz_moves_nothing_and_a_correction_stands_alone(disks):
    async with launched(["teach", disks]) as pilot:
        stillness = Stillness(pilot)
        await stillness.press("s", "p")
        for key in "1231221333" * 3:
            await stillness.press(key)
            text = shown(pilot)
            _, _, after_a_correction = text.partition("No, it was")
            assert not re.search(r"comes next|return to|  1  ", after_a_correction)
            assert "hanoi(n-1, spare, source, target)" in text


@pytest.mark.parametrize("key", EXERCISES)
@asynchronous
async def test_the_towers_hold_still_in_each_step_of_the_course(key):
    Progress().go_to(key)
    Progress().note(key, {"helped": True})
    async with launched(["learn"], wait=key != "count-64") as pilot:  # which plays for ever
        stillness, tutor = Stillness(pilot), pilot.app.mode.tutor
        keys = {
            "READING": ["right"] * (len(getattr(tutor.exercise.goal, "pages", "")) - 1),
            "COUNTING": "hh" if getattr(tutor.exercise.goal, "truth", None) else "",
            "CODING": ["right", "f1", "ctrl+r", "f1", "f1"],
            "PREDICTING": [*"1h2h3112"],
        }
        await stillness.press(*keys.get(tutor.activity.name, "hacahh"))


@asynchronous
async def test_a_verdict_says_when_the_code_has_changed_since():
    async with launched(["teach", 3]) as pilot:
        await Stillness(pilot).press("n", "e", "ctrl+d", "ctrl+r")
        assert "efore your edits" not in shown(pilot)
        await Stillness(pilot).press("ctrl+z")
        assert shown(pilot).count("efore your edits") == 2


@asynchronous
async def test_every_line_that_is_to_be_sorted_is_in_state():
    async with launched(["learn", 4]) as pilot:
        lines = pilot.app.program.draft.text.strip().split("\n")
        assert re.search(rf"\n +{len(lines)} ", shown(pilot))


@asynchronous
async def test_so_does_a_syntax_error():
    async with launched(["teach", 3]) as pilot:
        await pilot.press("n", "e", "end", ")", "ctrl+r", "end", "backspace")
        assert "Before your edits: Line 5: unmatched" in shown(pilot)
