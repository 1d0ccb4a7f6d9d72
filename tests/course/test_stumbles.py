"""Places where a student could be misled, and what counts as help."""

import pytest

from hanoi_tui.course import problems
from hanoi_tui.course.chapters import EXERCISES
from hanoi_tui.course.exercise import Code
from hanoi_tui.course.progress import Progress
from hanoi_tui.drawing.text_rows import wrapped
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
        await answer(pilot)
        assert "← Back" in shown(pilot)
        await pilot.press("left")
        assert "Page 1 of 13" in shown(pilot)
        assert "Ctrl+N Skip" in shown(pilot)
        await pilot.press("ctrl+n")
        assert pilot.app.player.question
        assert pilot.app.player.moment.step == 1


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


@pytest.mark.parametrize(
    ("key", "keys", "words"),
    [
        ("digit-sum", [], "57 % 10 is 7"),
        ("reverse", ["ctrl+t"], "'cat'[1:] is 'at'"),
        ("flatten", ["ctrl+t", "ctrl+t"], "isinstance(x, list) tells"),
        ("assemble", [], "choose a line"),
        ("think-two", [], "are parameters"),
    ],
)
@asynchronous
async def test_after_a_run_or_a_hint_the_footer_leads_back_to_the_instructions(key, keys, words):
    async with at_step(key) as pilot:
        await pilot.press(*keys)
        await run(pilot)
        assert words not in prose(pilot)
        assert "Ctrl+B Task" in shown(pilot)
        await pilot.press("ctrl+b", "x")
        assert words in prose(pilot)


@asynchronous
async def test_the_hints_lead_back_from_the_answer_to_the_instructions_and_begin_again():
    async with at_step("digit-sum") as pilot:
        await pilot.press(*["ctrl+t"] * 4)
        for words in "Hint 3", "Hint 2", "Hint 1", "57 % 10 is 7":
            await pilot.press("ctrl+b")
            assert words in prose(pilot)
            assert "should return" in shown(pilot)
        await pilot.press("ctrl+t")
        assert "Hint 1" in shown(pilot)


def test_code_is_not_split_across_lines_if_it_fits_one():
    goals = [exercise.goal for _, exercise in EXERCISES.values()]
    for intro in (goal.intro for goal in goals if isinstance(goal, Code)):
        for width in range(38, 100):
            lines = wrapped(intro, width, 99)
            assert " ".join(lines) == intro
            assert not any(line.count("`") % 2 for line in lines)
    assert wrapped("so `one + two + three` is", 12, 9) == ["so `one +", "two + three`", "is"]


@pytest.mark.parametrize("key", ["assemble", "repair-2", "think-three", "digit-sum"])
@asynchronous
async def test_a_deleted_def_line_is_named(key):
    heading, _, body = EXERCISES[key][1].goal.starter.partition("\n")
    async with at_step(key) as pilot:
        await run(pilot, body)
        assert "the def line is missing" in prose(pilot)
        assert heading in shown(pilot)


@pytest.mark.parametrize(
    ("key", "code", "is_missing"),
    [
        ("flatten", "return [thing]", True),
        ("ways", "    return 1\ndef ways(n):\n    pass", False),
        ("ways", "def stairs(n):\n    pass\nreturn 1", False),
    ],
)
@asynchronous
async def test_a_def_line_that_is_moved_or_renamed_is_not_missing(key, code, is_missing):
    async with at_step(key) as pilot:
        await run(pilot, code)
        assert "✗ Line" in shown(pilot)
        assert ("def line is missing" in prose(pilot)) == is_missing


@asynchronous
async def test_tab_is_promised_only_for_blanks_that_are_left():
    async with at_step("think-three") as pilot:
        assert "While one is left, Tab finds it" in shown(pilot)
        await pilot.press("x", "tab", "y")
        assert "move_two(x, y, ___)" in shown(pilot)


@asynchronous
async def test_a_repair_that_keeps_its_base_case_of_one_disk_is_praised_for_that():
    starter = EXERCISES["repair-1"][1].goal.starter
    async with at_step("repair-1") as pilot:
        await run(pilot, starter.replace("return", "return move(start, end)"))
        assert "Mended. A base case has to do its whole job: one move for one disk" in prose(pilot)


@asynchronous
async def test_the_main_program_is_not_said_to_be_at_a_line_of_the_function():
    async with at_step("digit-sum") as pilot:
        await run(pilot, problems.DIGIT_SUM.goal.answer.replace(" + n % 10", ""))
        await pilot.press("escape", "end")
        rows = [row for row in shown(pilot).split("\n") if "main program" in row]
        assert rows
        assert not any("line" in row for row in rows)


@asynchronous
async def test_an_endless_loop_is_told_without_the_recorders_terms():
    async with at_step("ways") as pilot:
        await run(pilot, "def ways(n):\n    while True:\n        n += 1")
        assert "never ends" in prose(pilot)
        assert "events" not in shown(pilot)
        assert pilot.app.view.editing


@asynchronous
async def test_a_right_answer_is_praised_at_once_and_can_be_stepped_through():
    async with at_step("ways") as pilot:
        await run(pilot, problems.WAYS.goal.answer)
        assert "It is right for all" in prose(pilot)
        await pilot.press("s")
        assert "calls ways(3)" in prose(pilot)


@pytest.mark.parametrize(
    ("code", "row"),
    [
        ("def ways(n):\n    return n if n < 4 else ways(n-1) + 2", "ways(5) 8 ✗ 7"),
        (
            "def ways(n, done=[]):\n    done += [1] if n < 2 else []\n"
            "    n < 2 or (ways(n-1), ways(n-2))\n    return len(done)",
            "ways(2) later 2 ✗ 3",
        ),
    ],
)
@asynchronous
async def test_the_table_of_a_wrong_answer_has_a_wrong_row(code, row):
    async with at_step("ways") as pilot:
        await run(pilot, code)
        assert row in prose(pilot)


@asynchronous
async def test_code_that_python_refuses_is_not_called_older_than_it_is():
    async with at_step("ways") as pilot:
        await run(pilot, "def ways(n)")
        await pilot.press("escape")
        assert "before your edits" not in prose(pilot)
