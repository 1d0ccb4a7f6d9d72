"""Running students' programs, and playing what they did."""

import io
import os
import sys
import time
from pathlib import Path

import pytest

from hanoi_tui.cli.examples import EXAMPLES, example_path
from hanoi_tui.drawing.view import LESSON_PANES, PANES, View
from hanoi_tui.homework.judging.verdict import check
from hanoi_tui.homework.program import Program
from hanoi_tui.homework.report import Task
from hanoi_tui.homework.timelines import replay_of, trace_of
from hanoi_tui.playback import hand, predicting
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from tests import listings
from tests.driving import asynchronous, running, screen, settle

SAMPLES = Path(__file__).parent / "samples"
LESSON = View(LESSON_PANES)
HANOI = """\
def hanoi(n, a, b, c):
    if n:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        hanoi(n - 1, b, a, c)
"""
SOLVE = "hanoi(3, 'A', 'B', 'C')\n"


@pytest.fixture
def program(tmp_path):
    def run(source, call=None, encoding="utf-8", **task):
        (tmp_path / "student.py").write_text(source, encoding)
        return Program(tmp_path / "student.py", Task(**task), call)

    return run


def test_the_trace_of_our_own_listing_is_pythons_own(program):
    source = listings.LISTINGS["python"] + "move = lambda *pegs: print(*pegs)\n"
    traced = trace_of(
        program(source.replace("lambda *pegs: print(*pegs)", "print"), "hanoi(4, *'ABC')"), ""
    )
    steps = [
        (event, calls[1:], lines[1:], move)
        for event, calls, lines, move in listings.steps_of(traced)[1:-1]
    ]
    assert steps == listings.steps_in_python("AAAA", "hanoi(4, *'ABC')")


@pytest.mark.parametrize(
    "source",
    [
        HANOI + "input('Enter to start')\n" + SOLVE + "input('Press Enter')",
        HANOI.replace("if n:", "if n >= 0:") + "hanoi(int(input()) - 1, 'A', 'B', 'C')",
        HANOI
        + "import argparse\np = argparse.ArgumentParser()\n"
        + "p.add_argument('-n', type=int, default=9)\nhanoi(p.parse_args().n, 1, 2, 3)",
        HANOI + "while True:\n    hanoi(int(input('n? ')), 'A', 'B', 'C')",
        HANOI + "import sys\nhanoi(int(sys.stdin.readline()), 1, 2, 3)\nsys.exit(0)",
        HANOI + "import os, time\nos.system('cls')\ntime.sleep(600)\n" + SOLVE,
        HANOI + "def f(n):\n    return n and 2 * f(n - 1) + 1\nprint(f(9))\n" + SOLVE,
        HANOI.replace('print(a, "->", c)', 'print(a, end=""); print(" to", c, end=", ")') + SOLVE,
        HANOI.replace('print(a, "->", c)', "disk = a.pop(0)\n        c.insert(0, disk)")
        + "def main():\n    log = []\n    hanoi(3, [1, 2, 3], [], [])\nmain()",
        "class Disk: pass\nclass Peg:\n    def __init__(self): self.disks = []\n"
        + HANOI.replace('print(a, "->", c)', "c.disks.append(a.disks.pop())")
        + "x, y, z = Peg(), Peg(), Peg()\nfor _ in range(3): x.disks.append(Disk())\n"
        + "hanoi(3, x, y, z)",
        HANOI.replace('print(a, "->", c)', "c.append(a.pop())")
        + "print('Going from A to C')\nhanoi(3, [3, 2, 1], [], [])",
        "for m in range(1, 8):\n    print((m & m - 1) % 3, '->', ((m | m - 1) + 1) % 3)",
    ],
)
def test_right_programs_of_many_kinds_pass(program, source):
    report = program(source).report
    assert (report.verdict.value, report.disks) == ("optimal", 3), report.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_program_runs_however_it_was_saved(program, encoding):
    assert program(f"# déplacer\r\n{HANOI}{SOLVE}", encoding=encoding).report.passed


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (HANOI.replace("print(a", "print(z") + SOLVE, 4, "NameError"),
        (HANOI + SOLVE + "1 / 0", 7, "ZeroDivisionError"),
        ("x = (\n", 1, "SyntaxError"),
        ("while True:\n    try: print('A->B' * 999)\n    except: pass", 2, "printed more than"),
        ("import sys\nsys.exit('bad')", 2, "exit('bad')"),
    ],
)
def test_errors_have_plain_words_and_a_line_and_can_be_stepped_to(program, source, line, words):
    run = program(source)
    assert (run.report.verdict.value, run.report.fault.line) == ("error", line)
    player = Player(trace_of(run, "student.py"))
    player.jump_to(player.game.last_step)
    assert words in screen(player, (120, 40), LESSON)
    assert player.moment.line == line


def test_the_outermost_call_says_how_many_disks_were_meant(program):
    silent = HANOI.replace("if n:", "if n > 1:").replace("print(a", "print('disk', n, a")
    report = program(silent + "hanoi(4, 'A', 'B', 'C')").report
    assert (report.verdict.value, report.disks) == ("unsolved", 4)
    assert "base case prints nothing" in report.slip


def test_a_program_is_held_to_the_number_that_it_asked_for(program):
    report = program(HANOI + "hanoi(int(input()) - 1, 'A', 'B', 'C')").report
    assert (report.verdict.value, report.disks) == ("unsolved", 3)


def test_lists_that_are_used_as_queues_do_not_pass(program):
    source = (
        HANOI.replace('print(a, "->", c)', "c.append(a.pop(0))") + "hanoi(3, [3, 2, 1], [], [])"
    )
    assert program(source).report.verdict.value == "illegal"


def test_a_menu_is_no_error_and_call_gets_past_it(program):
    source = HANOI + "while (choice := input('1 solves, 2 quits')) != '2':\n    print('what?')"
    assert "--call" in program(source).report.message
    assert program(source, SOLVE).report.passed


def test_call_replaces_a_fixed_n(program):
    assert program(HANOI + SOLVE, "hanoi(5, 'A', 'B', 'C')").report.moves == 31
    assert "never asks" in program(HANOI + SOLVE, disks=5).report.notes[0]


def test_fourteen_disks_can_be_traced():
    program = Program(example_path("correct"), Task(14))
    assert trace_of(program, "").route.length == 2**14 - 1


def test_the_child_has_a_scratch_folder_and_none_of_our_environment(program, monkeypatch, tmp_path):
    monkeypatch.setenv("GRADES", "secret")
    monkeypatch.chdir(tmp_path)
    source = "import os\nassert 'GRADES' not in os.environ\nopen('litter', 'w')\n"
    assert program(source + HANOI + SOLVE).report.passed
    assert os.listdir(tmp_path) == ["student.py"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these guards")
def test_memory_is_limited_and_nothing_outlives_the_program(program, tmp_path):
    assert "memory" in program("x = bytearray(3 << 30)").report.message
    source = f"""import subprocess
child = subprocess.Popen(["sleep", "60"], start_new_session=True)
open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
"""
    started = time.monotonic()
    assert program(source + HANOI + SOLVE).report.passed
    assert not Path("/proc", (tmp_path / "pid").read_text()).exists()
    assert time.monotonic() - started < 60  # so it was ended, and did not just finish


def test_the_examples_open_by_name(cli):
    assert [cli("run", name)[1].split()[1] for name in EXAMPLES] == [
        "optimal",
        "error",
        "unsolved",
        "illegal",
    ]


@pytest.mark.parametrize("path", sorted((SAMPLES / "programs").glob("*.py")), ids=lambda p: p.name)
def test_every_sample_can_be_stepped_through_both_ways_and_then_solved(path):
    player = Player(trace_of(Program(path, Task()), path.name))
    everything, seen = View(tuple(PANES)), []
    for _ in range(min(120, player.game.last_step)):
        seen.append((player.moment, player.towers))
        screen(player, (160, 48), everything)
        predicting.toggle(player)
        screen(player, view=LESSON)
        player.cancel()
        player.step(1, Stride.INTO)
    for expected in reversed(seen):
        player.step(-1, Stride.INTO)
        assert (player.moment, player.towers) == expected
    player.jump_to(player.game.last_step)
    screen(player, (160, 48), everything)
    hand.solve(player)
    settle(player)
    assert "Solved" in screen(player, (160, 48), everything)


@pytest.mark.parametrize("name", ["prints.py", "generator.py", "silent_lists.py"])
def test_stepping_over_a_students_call_carries_a_block(name):
    program = Program(SAMPLES / "programs" / name, Task())
    player = Player(trace_of(program, name), step=program.opening_step)
    player.step(1, Stride.OVER)
    assert player.flight.transfer.size == player.towers.disks - 1
    assert "def " in screen(player, view=LESSON)


@asynchronous
async def test_a_replay_stops_at_the_fault_and_enter_shows_the_way_on():
    text = b"[b]go[/] left to right\n[b]go[/] left to middle\n[b]go[/] middle to right\n" * 2
    player = Player(replay_of(check(io.BytesIO(text), Task(3)), "out.txt"))
    async with running(player) as (pilot, shown):
        await pilot.press("end")
        assert "Move 3: Disk 2 can't go on the smaller disk 1." in shown()
        assert "✗ 3  [b]go[/] middle to right" in shown()
        assert "Move 2 / 6" in shown()
        await pilot.press("enter", "end")
        assert "Solved with help in 7 moves" in shown()
