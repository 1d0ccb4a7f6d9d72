"""The course, by real keys, and the progress that it keeps."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from hanoi_tui.course import exercise_code
from hanoi_tui.course.chapters import EXERCISES
from hanoi_tui.course.exercise import Code
from hanoi_tui.course.formula import values_of
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.tutors import tutor_for
from hanoi_tui.drawing.text_rows import wrapped
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.timeline.solver_code import SOLVER
from tests import plain
from tests.driving import asynchronous, eventually, is_running, launched, player_of, shown, until

SAMPLE = Path(__file__).parents[1] / "samples/progress/version-1.json"
ATTEMPTS = Path(__file__).parents[1] / "samples/attempts"
THREE_DISKS = "".join(plain.arrows(3)).replace("->", "").lower()
# With a base case of 0 and its own printing, unlike anything that the course shows.
OWN_SOLVER = [
    *"if n:",
    "enter",
    *"hanoi(n-1,source,target,spare);print(source,'to',target);hanoi(n-1,spare,source,target)",
]


async def answer(pilot, rightly=True):
    if pilot.app.player.quiz.correcting:
        await pilot.press("enter")
    question = pilot.app.player.question
    await pilot.press(str((question.choices.index(question.answer) + (not rightly)) % 3 + 1))
    return question.kind


async def read_on(pilot):
    while "Page " in shown(pilot):
        await eventually(lambda: not is_running(pilot.app))
        if pilot.app.player.question:
            await answer(pilot)
        await pilot.press("enter")


async def hand_in(pilot, code=None):
    if code:
        pilot.app.workshop.set_text(code)
    await pilot.press("f5")
    await until(pilot, "✓ done")
    await pilot.press("enter")
    await read_on(pilot)


@asynchronous
async def test_the_whole_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with launched(["learn"]) as pilot:
        for keys in "", THREE_DISKS, "abacbc", "cacbab":
            await pilot.press(*keys, "enter")
            await read_on(pilot)
        await hand_in(pilot)
        for word in "source", "target", "spare", "spare", "source":
            await pilot.press(*word, "tab")
        await pilot.press(*"target")
        await hand_in(pilot)
        await hand_in(pilot)
        assert "Chapter 3 of 9" in shown(pilot)
        while pilot.app.player.question:
            await answer(pilot)
        await pilot.press("enter", *["down"] * 4, "ctrl+k", "down", "ctrl+k")
        await pilot.press(*["up"] * 4, *["alt+down"] * 5, "up", *["alt+up"] * 3)
        await pilot.press("down", *["alt+down"] * 2)
        await hand_in(pilot)
        for line, text in (
            (2, "if count == 0:"),
            (5, "carry(height-1, other, there, here)"),
            (4, "send(rest, home, away, size-1)"),
        ):
            assert "Chapter 5 of 9" in shown(pilot)
            await pilot.press("f5")
            await until(pilot, "✗ With")
            await pilot.press("pageup", *["down"] * (line - 1), "end", "home", "shift+end", *text)
            await hand_in(pilot)
        await pilot.press(*OWN_SOLVER)
        await hand_in(pilot)
        for typed in "15", "31", "2^n-1", "3":
            assert "Move 0 /" not in shown(pilot)
            await pilot.press(*typed, "enter", "enter")
            await read_on(pilot)
        assert "585 billion years" in shown(pilot)
        await pilot.press("enter")
        await read_on(pilot)
        await pilot.press(*"return 2 * moves(n-1) + 1 if n else 0")
        await hand_in(pilot)
        await pilot.press(*"abbcabcbbabcabbc", "enter")
        await hand_in(pilot, exercise_code.CREEP)
        await pilot.press("n", "tab", *"n//10", "tab", *"its_sum+n%10")
        await hand_in(pilot)
        await pilot.press(*"not text", "tab", *"text", "tab", *"text[:-1]", "tab")
        await pilot.press(*"text[-1]+backwards")
        await hand_in(pilot)
        await pilot.press(*"if not numbers: return 0", "down", "down", "end")
        await pilot.press(*"rest = count_evens(numbers[1:])", "down", "down", "end")
        await pilot.press(*"return rest + 1 - numbers[0] % 2")
        await hand_in(pilot)
        for _ in range(2):
            await hand_in(pilot, pilot.app.mode.tutor.exercise.goal.answer)
        assert shown(pilot).count("done alone") == 9
        assert "hanoi-tui teach FILE" in shown(pilot)
        await pilot.press("y", "enter")
        await until(pilot, "Saved")
    printed = subprocess.check_output([sys.executable, "hanoi.py"], text=True)
    assert printed.replace(" to ", "->").split() == plain.arrows(3)


@asynchronous
async def test_being_shown_the_solution_or_taking_four_goes_is_not_done():
    async with launched(["learn"]) as pilot:
        await read_on(pilot)
        await pilot.press("enter")
        assert "Enter goes on once this is done" in shown(pilot)
        await pilot.press(*["right"] * 7)
        assert "made for you" in shown(pilot)
        await pilot.press("r", *THREE_DISKS, "enter")
        await read_on(pilot)
        await pilot.press(*"acac")
        assert "Disk 6 can't go on the block" in shown(pilot)
        await pilot.press("left", "right")
        assert "more than three goes" in shown(pilot)
        await pilot.press(*"cbacbc")
        assert "That took 4 goes" in shown(pilot)
        await pilot.press("l")
        assert re.search(r"(?s)Play +done with help.*Think big +partly done", shown(pilot))


@asynchronous
async def test_three_misses_bring_hints_and_the_quiz_resumes():
    async with launched(["learn", "trace"]) as pilot:
        await read_on(pilot)
        assert "source=A spare=B target=C" in shown(pilot)
        for rightly in True, False, False, False:
            await answer(pilot, rightly)
        assert "Press Enter for the next question" in shown(pilot)
        assert "Enter Go on" in shown(pilot)
        await pilot.press("enter")
        assert "Page " not in shown(pilot)
        assert "In this call, n=2, source=A, spare=C, target=B" in shown(pilot)
        await answer(pilot)
    async with launched(["learn"]) as pilot:
        assert pilot.app.player.moment.step == 5
        while pilot.app.player.question:
            await answer(pilot)
    assert Progress().of("trace")["done"] == "helped"


def test_blind_guessing_seldom_ends_alone():
    class Unwritten(Progress):
        def write(self, patiently=False):
            pass

    chance, alone = Random(1), 0
    for _ in range(600):
        tutor = tutor_for("trace", player := player_of(3), Unwritten())
        while not tutor.done and not tutor.progress.of("trace").get("helped"):
            assert len(player.question.choices) == 3
            player.answer(chance.randrange(3))
            tutor.review()
            if player.quiz and player.quiz.correcting:
                player.answer(0)
            tutor.review()
        alone += tutor.done
    assert alone < 6


@pytest.mark.parametrize("key", [k for k, (_, e) in EXERCISES.items() if isinstance(e.goal, Code)])
def test_each_answer_passes_and_no_other_starter_does(key, runner):
    goal = EXERCISES[key][1].goal
    helpers = goal.starter.partition("\n\n")[2]

    def passes(text):
        source = Source(Path("hanoi.py").absolute(), text)
        return goal.judge(source, Task(None, "A", "C", goal.call), runner).report.passed

    assert passes(f"{goal.answer}\n{helpers}")
    assert passes(goal.starter) == (key in ("think-two", "think-four"))


@pytest.mark.parametrize(
    ("key", "code", "words"),
    [
        ("own-creep", SOLVER.replace("hanoi", "creep"), "straight from A to C"),
        (
            "think-three",
            exercise_code.MOVE_THREE.replace("(source, target)", "('A', 'C')")
            + exercise_code.MOVE_TWO,
            "move_three(B, C, A)",
        ),
    ],
)
@asynchronous
async def test_other_exercises_say_what_is_wrong(key, code, words):
    Progress().go_to(key)
    Progress().note(key, {"code": code})
    async with launched(["learn"]) as pilot:
        await pilot.press("f5")
        await eventually(lambda: words in " ".join(shown(pilot).split()), lambda: shown(pilot))
        assert pilot.app.view.editing


@asynchronous
async def test_a_wrong_number_is_told_what_it_would_mean():
    async with launched(["learn", "count"]) as pilot:
        await read_on(pilot)
        for typed, words in ("14", "no move for disk 4"), ("21", "leave 10 moves for each trip"):
            await pilot.press(*typed, "enter")
            assert words in shown(pilot)


@asynchronous
async def test_after_a_failed_run_typing_goes_to_the_line_at_fault_and_hints_go_back():
    async with launched(["learn", "write"]) as pilot:
        pilot.app.workshop.set_text((ATTEMPTS / "no-return-after-base.py").read_text())
        await pilot.press("f5")
        await until(pilot, "line 4: after the base case")
        await pilot.press(*"    return", "enter")
        assert "line 4: after the base case" in shown(pilot)
        await pilot.press("f1", "f1", "f2")
        assert "Hint 1:" in shown(pilot)
        await pilot.press("f5")
        await until(pilot, "✓ done")
        await pilot.press("question_mark")
        assert "Choose a chapter" in shown(pilot)
        assert "Solve from here" not in shown(pilot)


@asynchronous
async def test_a_whole_course_from_version_2_0_stays_done_and_keeps_its_code():
    path = Progress().path
    path.parent.mkdir()
    shutil.copy(SAMPLE.with_name("whole-course-2.0.json"), path)
    async with launched(["learn", "repair"]) as pilot:
        await pilot.press("ctrl+z")
        assert pilot.app.program.draft.text == SOLVER
        await pilot.press("f5")
        await until(pilot, "✓ done")
        await pilot.press("l")
        assert (shown(pilot).count("done alone"), shown(pilot).count("not done")) == (7, 2)


@asynchronous
async def test_a_repair_is_blamed_only_on_request_and_the_hints_end_with_the_answer():
    async with launched(["learn", "5"]) as pilot:
        await until(pilot, "Editing")
        await pilot.press("f5")
        await until(pilot, "1 ✗")
        assert "line 2:" not in shown(pilot)
        await pilot.press("f1")
        assert "line 2:" in shown(pilot) or "line 3:" in shown(pilot)
        await pilot.press("f1", "f1", "f1")
        assert "if count == 0" in shown(pilot)
        await pilot.press("down", "end", "backspace", "backspace", "0", ":", "f5")
        await until(pilot, "✓ done")
    assert Progress().of("repair-1")["done"] == "helped"


@asynchronous
async def test_version_1_opens_whole_and_resumes_without_running_anything():
    path = Progress().path
    path.parent.mkdir()
    shutil.copy(SAMPLE, path)
    async with launched(["learn"]) as pilot:
        await until(pilot, "# déjà vu")
        assert "Disks  1" not in shown(pilot)
    assert json.loads(path.read_bytes()) == json.loads(SAMPLE.read_bytes())


@asynchronous
async def test_the_footer_and_the_finish_lead_to_the_lesson_and_the_course():
    async with launched(["3", "--paused"]) as pilot:
        assert "t Teach  l Learn" in shown(pilot)
        await pilot.press("end")
        assert "Press t to see how." in shown(pilot)
        await pilot.press("g", "4", "enter", "t")
        assert all(words in shown(pilot) for words in ("Call stack", "Move 4 / 7"))
        await pilot.press("home", "p")
        for _ in range(20):
            if pilot.app.player.quiz.correcting:
                await pilot.press("1")
            await answer(pilot, rightly=pilot.app.player.question.kind != "move")
        assert "What went wrong: 7 moves." in shown(pilot)
        await pilot.press("l")
        assert "Chapter 1 of 9" in shown(pilot)


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "",
        '{"version": 2, "at": "", "exercises": {}}',
        SAMPLE.read_text("utf-8").replace("true", "7"),
    ],
)
def test_a_damaged_or_newer_file_is_set_aside(tmp_path, text):
    for _ in range(2):
        (tmp_path / "progress.json").write_text(text, "utf-8")
        progress = Progress(tmp_path / "progress.json")
        progress.go_to("play")
    assert [path.read_text("utf-8") for path in tmp_path.glob("*aside*")] == [text] * 2
    assert "It is kept as" in progress.warning


def test_two_windows_lose_nothing(tmp_path):
    one, two = (Progress(tmp_path / "progress.json") for _ in range(2))

    def finish(key):
        (window := Progress(one.path)).note(key, {"done": "alone"})
        window.write(patiently=True)

    with ThreadPoolExecutor() as pool:
        list(pool.map(finish, EXERCISES))
    for window, code in (one, "a"), (one, "ab"), (two, "x"), (two, "xy"):
        window.note("write", {"code": code, "done": "helped"})
    assert Progress(one.path).of("write") == {"done": "alone", "code": "xy", "displaced": ["ab"]}
    assert all(Progress(one.path).of(key)["done"] for key in EXERCISES)


def test_reset_asks_first():
    Progress().note("play", {"done": "alone"})
    if sys.platform != "linux":
        pytest.skip("the data folder of another process can be chosen only on Linux")
    for reply, status, left in ("\n", 1, {"done": "alone"}), ("y\n", 0, {}):
        command = [sys.executable, "-m", "hanoi_tui", "learn", "--reset"]
        assert subprocess.run(command, input=reply, text=True).returncode == status
        assert Progress().of("play") == left


def test_on_a_terminal_code_is_kept_and_an_unwritable_folder_costs_one_line(tmp_path):
    pytest.importorskip("termios")
    from tests.terminal import HANOI, Terminal

    (tmp_path / "file").touch()
    for folder, warnings in ("folder", 0), ("file", 1):
        with Terminal([*HANOI, "learn", "6"], XDG_DATA_HOME=str(tmp_path / folder)) as terminal:
            terminal.wait_for("def hanoi")
            terminal.send("# mine")
            terminal.wait_for("# mine")
            terminal.process.terminate()
            assert terminal.finish() == 143
            assert terminal.written.count(b"hanoi-tui: Progress is not saved") == warnings
    assert "# mine" in (tmp_path / "folder/hanoi-tui/progress.json").read_text()


def test_formulas():
    def agrees(text):
        return all(value == 2**n - 1 for n, value in values_of(text).items())

    assert all(map(agrees, ("f(n) = 2^n - 1", "2**N-1", "-1+2(2^(n-1))", "2ⁿ−1", "2f(n-1)+1")))
    assert not any(map(agrees, ("2n+1", "2^(n-1)", "31")))
    for text in "", "exit()", "g(n-1)", "'1'", "9^9^9^9", "1/0", "(-1)^0.5", "1+" * 2400 + "1":
        with pytest.raises(BadInput):
            values_of(text)


@pytest.mark.parametrize("key", EXERCISES)
def test_a_task_is_one_line_and_all_else_two(key):
    _, exercise = EXERCISES[key]
    goal = exercise.goal
    texts = [exercise.praise, *(f"Hint 1: {hint}" for hint in exercise.hints)]
    texts += [getattr(goal, "intro", ""), *(page.text for page in getattr(goal, "pages", ()))]
    assert len(exercise.task) <= 78
    assert [text for text in texts if len(wrapped(text, 78, 9)) > 2] == []


@asynchronous
async def test_a_first_attempt_with_one_move_is_right_for_one_disk():
    async with launched(["learn", "write"]) as pilot:
        await until(pilot, "Editing")
        await pilot.press(*"pass", "f5")
        await until(pilot, "stops early")
        await pilot.press("shift+end", *"move(source, target)", "f5")
        await until(pilot, "With 2 disks, line 2: first disk 1 has to go")


@asynchronous
async def test_an_error_in_the_base_case_is_shown_and_an_earlier_answer_can_be_had_back():
    Progress().note("write", {"done": "alone", "solution": "# mine"})
    async with launched(["learn", "write"]) as pilot:
        await until(pilot, "Ctrl+Z brings your answer back")
        await pilot.press("ctrl+z")
        assert "# mine" in shown(pilot)
        await pilot.press("ctrl+o", "down", "end", *"if n == 1: move(n, source, target)", "f5")
        await until(pilot, "1 ✗")
        assert "line 2: move takes two pegs" in shown(pilot)
