"""Values that come back, the optional challenge, and the problems without towers."""

import re

import pytest

from hanoi_tui.course import problems, route
from hanoi_tui.course.chapters import EXERCISES
from hanoi_tui.course.progress import Progress
from tests.course.taking import at_step, prose, run
from tests.driving import asynchronous, launched, shown, until

NESTED = {"deep-sum", "deep-count", "flatten"}


@pytest.mark.parametrize(("choice", "verdict"), [("64", "Yes, 64"), ("57", "No, it was 64")])
@asynchronous
async def test_the_worked_example_shows_values_coming_back_and_asks_for_one(choice, verdict):
    async with launched(["learn", "8"]) as pilot:
        await until(pilot, "Call tree")
        await pilot.press("enter")
        assert "The call tree at the top draws each call" in prose(pilot)
        await pilot.press("enter")
        assert "fare(2) + 7" in shown(pilot)
        assert "fare(1) + 7" in shown(pilot)
        for value in "fare(1) = 50", "fare(2) = 57":
            assert value not in shown(pilot)
            await pilot.press("enter")
            assert value in shown(pilot)
        await pilot.press("enter", "enter")
        assert "What does fare(3) return?" in shown(pilot)
        assert shown(pilot).count("64") == 1
        choices = pilot.app.player.question.choices
        assert set(choices) == {"64", "57", "3"}
        await pilot.press(str(choices.index(choice) + 1))
        assert verdict in shown(pilot)
        assert "fare(3) = 64" in shown(pilot)
        await pilot.press("enter")
        assert "The recipe: 1. Answer the smallest case" in prose(pilot)


@asynchronous
async def test_nested_lists_have_a_worked_example_before_their_problem():
    async with at_step(route.after("ways", Progress())) as pilot:
        for words in "two items", "✓ largest(40)", "▶ largest([90, 20])", "✓ largest([90, 20])":
            assert words in shown(pilot)
            await pilot.press("enter")
        assert "returns 90" in shown(pilot)
        await pilot.press("enter")
        assert "5 of 5: write" in shown(pilot)


@pytest.mark.parametrize("key", ["own-rule", "own-creep-by-hand", "own-creep"])
@asynchronous
async def test_the_challenge_can_be_skipped_and_its_chapter_is_done(key):
    Progress().note("own-count", {"done": "alone"})
    async with at_step(key) as pilot:
        assert "Ctrl+N Skip" in shown(pilot)
        await pilot.press("ctrl+n")
        assert "digit_sum(n)" in shown(pilot)
        assert "Skip" not in shown(pilot)
        await pilot.press("ctrl+n", "escape", "l")
        assert re.search("On your own +done alone", shown(pilot))
    assert Progress().at == "digit-sum"


@asynchronous
async def test_by_hand_a_move_between_the_ends_is_refused():
    async with at_step("own-creep-by-hand") as pilot:
        await pilot.press(*"ac")
        assert "No disk may go straight from A to C" in shown(pilot)
        await pilot.press("right", *"abbcab", *"ca")
        assert "No disk may go straight from C to A" in shown(pilot)
        assert pilot.app.player.moment.moves_made == 3
        await pilot.press(*"cbbabcabbc")
        assert "✓ done" in shown(pilot)
    assert Progress().of("own-creep-by-hand")["done"] == "alone"


@asynchronous
async def test_expected_values_stand_beside_actual_ones_and_the_run_can_be_stepped_through():
    async with at_step("digit-sum") as pilot:
        assert re.search(r"digit_sum\(42\) +6 +not run yet", shown(pilot))
        await pilot.press("n", "tab", *"n//10", "tab", *"its_sum")
        await run(pilot)
        assert re.search(r"digit_sum\(7\) +7 +✓ 7", shown(pilot))
        assert re.search(r"digit_sum\(42\) +6 +✗ 4", shown(pilot))
        await pilot.press("escape")
        assert re.search(r"digit_sum\(\d+\) is called", shown(pilot))
        await pilot.press("j")
        assert "Line 2 is next" in shown(pilot)
        await pilot.press("enter", "(")
        assert "yours, before your edits" in shown(pilot)
        await run(pilot)
        assert shown(pilot).count("not run yet") == 4


@pytest.mark.parametrize("key", [k for k, (n, e) in EXERCISES.items() if n == 9 and e.hints])
def test_the_smaller_problem_is_the_students_to_choose(key):
    _, exercise = EXERCISES[key]
    assert not re.search(r"//|\[|-|for ", exercise.goal.starter)
    assert re.search(r"(?i)which (smaller|shorter)|How many can be left", exercise.hints[0])


def test_each_nested_problem_is_drawn_and_one_under_way_stays():
    progress = Progress()
    assert {route.after("nested-example", progress) for _ in range(200)} == NESTED
    progress.note("flatten", {"code": "def"})
    assert {route.after("nested-example", progress) for _ in range(20)} == {"flatten"}


@asynchronous
async def test_whoever_needed_the_answer_gets_a_fresh_problem():
    async with at_step("deep-sum") as pilot:
        assert pilot.app.program.draft.text == ""
        await pilot.press(*["ctrl+t"] * 4)
        assert "The answer" in shown(pilot)
        await run(pilot, problems.DEEP_SUM.goal.answer)
        await pilot.press("enter")
        fresh = pilot.app.mode.tutor.exercise
        assert fresh.key in NESTED - {"deep-sum"}
        assert "Ctrl+N Skip" in shown(pilot)
        assert route.standing_in(9, Progress()) == "done with help"
        await run(pilot, fresh.goal.answer)
        await pilot.press("enter")
        assert "What you have learned" in shown(pilot)
        await pilot.press("enter", "enter", "enter")
        assert re.search("Without towers +done alone", shown(pilot))
        await pilot.press("enter")
        assert "t Teach" in shown(pilot)


@pytest.mark.parametrize("size", [(40, 12), (60, 18), (160, 50)])
@asynchronous
async def test_the_table_leaves_room_to_type_in_any_window(size):
    async with launched(["learn", "9"], size) as pilot:
        await pilot.press(*"mine")
        await until(pilot, "return mine")
        assert "digit_sum(7)" in shown(pilot)


@asynchronous
async def test_a_blank_survives_enter_and_is_selected_again_on_starting_afresh():
    async with at_step("digit-sum") as pilot:
        editor = pilot.app.workshop.editor
        first = editor.selection
        await pilot.press("enter")
        assert editor.text.count("___") == 3
        await pilot.press("n", "down", "down", "ctrl+o")
        assert editor.selection == first
