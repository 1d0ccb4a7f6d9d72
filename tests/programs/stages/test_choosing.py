"""What is on top at first, how the user changes it, and where playing pauses."""

import gc
import re
import weakref
from itertools import groupby, pairwise
from pathlib import Path

import pytest
from pypdf import PdfReader

from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.programs.feedback.playable import trace_of
from tests.driving import asynchronous, eventually, launched, shown, until

SAMPLES = Path(__file__).parents[2] / "samples"
FIRST = {
    "stages/coins": "tree",
    "stages/choices_no_tree": "tree",
    "stages/mixed_rows": "tree",
    "stages/permutations": "tree",
    "stages/merge_sort": "data",
    "stages/palindrome": "data",
    "stages/wrong_data": "data",
    "recursions/binary_search": "data",
}
HALVES = """\
def top(a, lo, hi):
    if lo == hi:
        return a[lo]
    mid = (lo + hi) // 2
    return max(top(a, lo, mid), top(a, mid + 1, hi))
top([4, 4, 4, 4, 4], 0, 4)
"""
BUBBLES = """\
def sort(a, n):
    for i in range(n - 1):
        if a[i] > a[i + 1]:
            a[i], a[i + 1] = a[i + 1], a[i]
            seen.append(tuple(a)) if seen is not None else 0
    if n > 2:
        sort(a, n - 1)
seen = None
sort([4, 3, 2, 1], 4)
"""


def stages_of(trace):
    return trace.state(trace.at(trace.opening_step)).stages


@pytest.mark.parametrize("name", FIRST)
def test_the_first_choice_follows_what_the_calls_do(taught_grade, name):
    trace = trace_of(taught_grade((SAMPLES / f"{name}.py").read_text()), "a.py")
    assert stages_of(trace)[0] == FIRST[name]
    assert {"data", "tree"} <= set(stages_of(trace))


def test_a_row_that_is_divided_by_indexes_comes_first(taught_grade):
    assert stages_of(trace_of(taught_grade(HALVES), "a.py")) == ("data", "tree")


@pytest.mark.parametrize("direction", [1, -1])
def test_playing_shows_every_swap(taught_grade, direction):
    plain = {"seen": [(4, 3, 2, 1)]}
    exec(BUBBLES.replace("seen = None", ""), plain)
    trace = trace_of(taught_grade(BUBBLES), "a.py")
    player = Player(trace, step=trace.last_step if direction < 0 else 0)
    player.play(direction)
    rows = []
    while player.direction:
        strip = dict(trace.state(player.moment).own_stages)["data"].strips[:1]
        rows += [tuple(int(each.cell(at).text) for at in range(4)) for each in strip]
        player.tick(0.1)
    assert [row for row, _ in groupby(rows)][::direction] == plain["seen"]
    player.jump_to(1)
    player.step(1, Stride.INTO)
    assert (player.moment.step, player.moment.beat) == (2, 0)


@pytest.mark.parametrize(
    ("program", "tops"),
    [
        ("3", ["towers", "tree", "towers"]),
        ("correct", ["towers", "tree", "output", "towers"]),
        ("binary-search", ["data", "tree", "output", "data"]),
    ],
)
@asynchronous
async def test_tab_goes_round_and_the_footer_names_the_next(program, tops):
    async with launched(["teach", program]) as pilot:
        for top, following in pairwise(tops):
            assert next(iter(pilot.app.picture.boxes)) == top
            assert f"Tab {following.title()}" in shown(pilot)
            await pilot.press("tab", "s")
        assert next(iter(pilot.app.picture.boxes)) == tops[-1]


@asynchronous
async def test_data_that_is_not_on_top_is_written_in_the_stack():
    async with launched(["teach", "binary-search", "--panes", "tree,stack"]) as pilot:
        assert next(iter(pilot.app.picture.boxes)) == "tree"
        assert "items=[" in shown(pilot)
        await pilot.press("v")
        assert re.findall(r"\d  (Code|Call \w+|Output|Map|Moves|Counting) ", shown(pilot)) == [
            "Code",
            "Call stack",
            "Output",
        ]


@asynchronous
async def test_a_run_opens_at_its_start():
    async with launched(["teach", "factorial"]) as pilot:
        opening = pilot.app.player.moment.step
        before = pilot.app.player.game
        await pilot.press("end", "ctrl+r")
        await eventually(lambda: pilot.app.player.game is not before)
        assert pilot.app.player.moment.step == opening


@asynchronous
async def test_a_program_that_waits_is_said_to(tmp_path):
    (tmp_path / "a.py").write_text("import threading\nthreading.Event().wait(20)\n")
    async with launched(["teach", tmp_path / "a.py"], wait=False) as pilot:
        await until(pilot, "close that to go on")


def test_slides_have_a_page_for_every_swap(cli, tmp_path):
    (tmp_path / "a.py").write_text(BUBBLES)
    assert cli("export", tmp_path / "a.py", "-o", tmp_path / "a.pdf")[0] == 0
    pages = [page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages]
    assert sum("Line 5 is next" in page for page in pages) == 3 + 2 + 1


def test_the_top_follows_the_recursion_that_is_running(taught_grade):
    trace = trace_of(taught_grade((SAMPLES / "stages/towers_then_another.py").read_text()), "a.py")
    for moment in map(trace.at, range(trace.last_step + 1)):
        names = {call.name for call in (*moment.stack, moment.call) if call}
        assert trace.state(moment).stages[0] == ("data" if "mirror" in names else "towers")


@asynchronous
async def test_a_program_that_is_still_running_has_no_end_to_go_to(tmp_path):
    (tmp_path / "a.py").write_text("import threading\nthreading.Event().wait(20)\n")
    async with launched(["teach", tmp_path / "a.py"], wait=False) as pilot:
        await until(pilot, "Running")
        await pilot.press("end", "s", "j", "space", "left", "tab", "p", "home", "end")
        assert "returned" not in shown(pilot)
        assert "has ended" not in shown(pilot)


@asynchronous
async def test_a_program_that_fails_before_any_call_opens_at_its_error(tmp_path):
    (tmp_path / "a.py").write_text("import sklurn\n")
    async with launched(["teach", tmp_path / "a.py"]) as pilot:
        assert "pip install" in shown(pilot)


@asynchronous
async def test_the_recording_of_an_earlier_run_is_let_go():
    async with launched(["teach", "fibonacci"]) as pilot:
        earlier = weakref.ref(pilot.app.player.part.recording)
        await pilot.press("s", "tab", "tab", "ctrl+r")
        await eventually(lambda: pilot.app.player.part.recording is not earlier())
        await pilot.press("s")
        gc.unfreeze()
        gc.collect()
        assert earlier() is None
