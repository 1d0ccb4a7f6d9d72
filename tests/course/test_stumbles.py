"""Places where a student could be misled, and what counts as help."""

import pytest

from hanoi_tui.course import problems
from hanoi_tui.course.progress import Progress
from hanoi_tui.timeline.solver_code import SOLVER
from tests.course.taking import at_step, prose, run
from tests.course.test_course import THREE_DISKS, answer, read_on
from tests.driving import asynchronous, launched, shown

# Nine lines, whose mistake takes long to explain.
LONG_AND_WRONG = (
    SOLVER.replace("n-1, source, target, spare", "n-1, spare, target, source") + "    n\n    'end'"
)


@asynchronous
async def test_the_course_opens_with_what_it_is_for():
    async with launched(["learn"]) as pilot:
        assert "teaches you to think recursively.  Page 1 of 1" in shown(pilot)


@pytest.mark.parametrize("key", ["think-two", "think-four"])
@asynchronous
async def test_code_that_is_only_read_cannot_be_broken(key):
    Progress().note(key, {"code": "def q\n"})
    async with at_step(key) as pilot:
        await pilot.press("e", "x", "ctrl+o", "h")
        assert not pilot.app.view.editing
        assert ("by position" in prose(pilot)) == (key == "think-two")
        await run(pilot, key="enter")
        assert "✓ done" in shown(pilot)
    assert Progress().of(key) == {"code": "def q\n", "done": "alone", "helped": False}


@asynchronous
async def test_a_hint_in_trace_has_no_earlier_substitution_under_it():
    async with at_step("trace") as pilot:
        while pilot.app.player.question:
            await pilot.press("h")
            assert "Press h again" in prose(pilot)
            assert "becomes" not in shown(pilot)
            await answer(pilot)


@asynchronous
async def test_the_example_explains_the_main_program_and_can_be_skipped_when_repeated():
    async with launched(["learn", "trace"]) as pilot:
        assert "Skip" not in shown(pilot)
        await pilot.press(*["enter"] * 12)
        assert "main program. That is the code outside every function" in prose(pilot)
        await read_on(pilot)
        for _ in range(3):
            await answer(pilot, rightly=False)
        await pilot.press("enter")
        assert "Ctrl+N Skip" in shown(pilot)
        await pilot.press("ctrl+n")
        assert pilot.app.player.question


@asynchronous
async def test_assemble_blames_the_misplaced_line_and_keeps_all_nine_in_state():
    async with at_step("assemble") as pilot:
        await run(pilot)
        assert "Line 2: it is further in than line 3" in shown(pilot)
        assert pilot.app.workshop.editor.cursor_location[0] == 1
        await pilot.press("escape")
        assert "9         move(source, target)" in shown(pilot)
        assert "The editor is closed" in shown(pilot)
        assert "Ctrl+U" not in shown(pilot)


@pytest.mark.parametrize("keys", [[], ["escape"], ["ctrl+t"] * 4])
@asynchronous
async def test_a_long_message_hides_no_line_of_code(keys):
    async with at_step("assemble") as pilot:
        await run(pilot, LONG_AND_WRONG)
        await pilot.press(*keys)
        await run(pilot)
        assert "✗ With" in shown(pilot)
        assert "'end'" in shown(pilot)
        assert shown(pilot).count("def hanoi") == (2 if "ctrl+t" in keys else 1)


@asynchronous
async def test_a_syntax_error_takes_the_old_marks_away():
    async with at_step("write") as pilot:
        await run(pilot, LONG_AND_WRONG)
        assert "1 ✓" in shown(pilot)
        await pilot.press("(")
        await run(pilot)
        assert "1 ✓" not in shown(pilot)


@asynchronous
async def test_a_true_recurrence_is_called_true_and_a_false_one_is_not():
    async with at_step("count-n") as pilot:
        await pilot.press(*"2*f(n-1)+1", "enter")
        assert "That is true" in shown(pilot)
        assert "✓ done" not in shown(pilot)
        await pilot.press(*"2*f(n-1)", "enter")
        assert "No. For n = 1 that gives 0" in shown(pilot)


@pytest.mark.parametrize(("hints", "how"), [(0, "alone"), (1, "helped")])
@pytest.mark.parametrize(
    ("key", "solution"),
    [
        ("play", THREE_DISKS),
        ("think-block", "abacbc"),
        ("count-4", ["1", "5", "enter"]),
        ("trace", None),
        ("write", SOLVER),
        ("ways", problems.WAYS.goal.answer),
    ],
    ids=["by hand", "block", "number", "prediction", "solver", "value"],
)
@asynchronous
async def test_one_hint_counts_as_help(key, solution, hints, how):
    async with at_step(key) as pilot:
        await pilot.press(*["ctrl+t"] * hints)
        if pilot.app.view.editing:
            await run(pilot, solution)
        elif solution:
            await pilot.press(*solution)
        while pilot.app.player.question:
            await answer(pilot)
    assert Progress().of(key)["done"] == how
