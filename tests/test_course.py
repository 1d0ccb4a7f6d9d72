"""The course, by real keys, and the progress that it keeps."""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hanoi_tui.course.chapters import EXERCISES
from hanoi_tui.course.formula import agrees
from hanoi_tui.course.progress import Progress
from hanoi_tui.drawing.rows import wrapped
from hanoi_tui.puzzle.notation import BadInput
from tests import plain
from tests.driving import asynchronous, launched, rest, shown, until

SAMPLE = Path(__file__).parent / "samples/progress/version-1.json"
THREE_DISKS = "".join(plain.arrows(3)).replace("->", "").lower()
# With a base case of 0 and its own printing, unlike anything that the course shows.
OWN_SOLVER = [
    *"if n:",
    "enter",
    *"hanoi(n-1,source,target,spare);print(source,'to',target);hanoi(n-1,spare,source,target)",
]


async def answer(pilot, rightly=True):
    question = pilot.app.player.question
    await pilot.press(str((question.choices.index(question.answer) + (not rightly)) % 3 + 1))
    return question.kind


async def rewrite(pilot, line, text):
    await pilot.press(*["down"] * (line - 1), "home", "shift+end", *text, "f5")
    await until(pilot, "✓ done")


@asynchronous
async def test_the_whole_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with launched(["learn"]) as pilot:
        await until(pilot, "Chapter 1 of 7")
        await pilot.press(*THREE_DISKS, "enter", *"abacbc", "enter")
        assert "Chapter 3 of 7" in shown(pilot)
        while pilot.app.player.question:
            await answer(pilot)
        await pilot.press("enter", *["down"] * 4, "ctrl+k", "down", "ctrl+k")
        await pilot.press(*["up"] * 4, *["alt+down"] * 5, "up", *["alt+up"] * 3)
        await pilot.press("down", *["alt+down"] * 2, "f5")
        await until(pilot, "✓ done")
        for line, text in (
            (3, "move(source, target)"),
            (7, "hanoi(n-1, spare, source, target)"),
            (5, "hanoi(n-1, source, target, spare)"),
        ):
            await pilot.press("enter")
            assert "Chapter 5 of 7" in shown(pilot)
            await rewrite(pilot, line, text)
        await pilot.press("enter", *OWN_SOLVER, "f5")
        await until(pilot, "✓ done")
        for typed in "15", "31", "2^n-1", "3":
            await pilot.press("enter")
            assert "Move 0 /" not in shown(pilot)
            await pilot.press(*typed, "enter")
        await pilot.press("enter")
        assert "585 billion years" in shown(pilot)
        await pilot.press("enter")
        assert shown(pilot).count("done alone") == 7
        await pilot.press("y", "enter")
        await until(pilot, "Saved")
        pilot.app.player.tick(5)
        await rest(pilot)
        assert "Saved" in shown(pilot)
    printed = subprocess.check_output([sys.executable, "hanoi.py"], text=True)
    assert printed.replace(" to ", "->").split() == plain.arrows(3)


@asynchronous
async def test_being_shown_the_solution_or_taking_four_moves_is_not_done():
    async with launched(["learn"]) as pilot:
        await until(pilot, "Chapter 1")
        await pilot.press("enter")
        assert "Enter goes on once this is done" in shown(pilot)
        await pilot.press(*["right"] * 7)
        assert "made for you" in shown(pilot)
        await pilot.press("r", *THREE_DISKS, "enter", *"acac")
        assert "Disk 6 can't go on the block" in shown(pilot)
        await pilot.press("left", "right")
        assert "more than three moves" in shown(pilot)
        await pilot.press(*"cbacbc")
        assert "That took 4 moves" in shown(pilot)
        await pilot.press("l")
        assert shown(pilot).count("done with help") == 1


@asynchronous
async def test_a_kind_of_question_that_was_missed_comes_back_until_it_is_right():
    async with launched(["learn", "trace"]) as pilot:
        await until(pilot, "Chapter 3")
        for _ in range(20):
            await answer(pilot, rightly=pilot.app.player.question.kind != "return")
        assert [await answer(pilot, rightly=False) for _ in range(9)] == ["return"] * 9
        assert "✓ done" not in shown(pilot)
        await answer(pilot)
        assert "✓ done" in shown(pilot)


@asynchronous
async def test_a_repair_is_blamed_only_on_request_and_the_hints_end_with_the_answer():
    async with launched(["learn", "5"]) as pilot:
        await until(pilot, "Editing")
        await pilot.press("f5")
        await until(pilot, "1 ✗")
        await rest(pilot)
        assert "✗ 2 " not in shown(pilot).split("Code")[1].split("Disks")[0]
        assert "line 2:" not in shown(pilot)
        await pilot.press("h")
        assert "line 2: the call for 1 disk stops early" in shown(pilot)
        await pilot.press(
            "h", "h", "h", "down", "end", *["backspace"] * 6, *"move(source, target)", "f5"
        )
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
            await answer(pilot, rightly=pilot.app.player.question.kind != "move")
        assert "What went wrong: 7 moves." in shown(pilot)
        await pilot.press("l")
        assert "Chapter 1 of 7" in shown(pilot)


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
    def truth(n):
        return 2**n - 1

    assert all(
        agrees(text, truth) for text in ("f(n) = 2^n - 1", "2**N-1", "-1+2(2^(n-1))", "2ⁿ−1")
    )
    assert not any(agrees(text, truth) for text in ("2n+1", "2^(n-1)", "9^9^9^9", "1/0", "31"))
    for text in "", "exit()", "2f(n-1)+1", "'1'":
        with pytest.raises(BadInput):
            agrees(text, truth)


@pytest.mark.parametrize("key", EXERCISES)
def test_a_task_is_one_line_and_all_else_two(key):
    _, exercise = EXERCISES[key]
    assert len(exercise.task) <= 78
    for text in (
        exercise.praise,
        *(f"Hint 1: {hint} The next is the answer." for hint in exercise.hints),
    ):
        assert len(wrapped(text, 78, 9)) <= 2


@asynchronous
async def test_a_first_attempt_with_one_move_is_right_for_one_disk():
    async with launched(["learn", "write"]) as pilot:
        await until(pilot, "Editing")
        await pilot.press(*"pass", "f5")
        await until(pilot, "It makes no moves yet")
        await pilot.press("e", "down", "home", "shift+end", *"move(source, target)", "f5")
        await until(pilot, "1 ✓  2 ✗")
        await rest(pilot)
        assert "With 2 disks, line 2: this move comes too soon" in shown(pilot)


@asynchronous
async def test_an_error_in_the_base_case_is_shown_and_an_earlier_answer_can_be_had_back():
    Progress().note("write", {"done": "alone", "solution": "# mine"})
    async with launched(["learn", "write"]) as pilot:
        await until(pilot, "Ctrl+Z brings your answer back")
        await pilot.press("ctrl+z")
        assert "# mine" in shown(pilot)
        await pilot.press("ctrl+o", "down", "end", *"if n == 1: move(n, source, target)", "f5")
        await until(pilot, "1 ✗")
        await pilot.press("d", "end")
        assert "line 2: move takes two pegs" in shown(pilot)
