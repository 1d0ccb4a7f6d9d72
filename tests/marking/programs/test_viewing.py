"""Running students' programs, and playing what they did."""

import io
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from hanoi_tui.cli.examples import EXAMPLES
from hanoi_tui.cli.replay_command import replay_of
from hanoi_tui.marking.programs.judge_for_run import judge
from hanoi_tui.marking.programs.verdict_rules import grade
from hanoi_tui.marking.text.judge_text import check
from hanoi_tui.playback import hand
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, PANES, View
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from tests import listings, plain
from tests.driving import asynchronous, running, screen, settle
from tests.solvers import HANOI, SOLVE

SAMPLES = Path(__file__).parents[2] / "samples"
LESSON = View(LESSON_PANES)


def test_the_trace_of_our_own_listing_is_pythons_own(graded):
    traced = trace_of(graded(listings.LISTINGS["python"] + "move = print", "hanoi(4, *'ABC')"), "")
    steps = [
        (event, calls[1:], lines[1:], move)
        for event, calls, lines, move in listings.steps_of(traced)[1:-1]
    ]
    assert steps == listings.steps_in_python("AAAA", "hanoi(4, *'ABC')")


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (HANOI.replace("print(a", "print(z") + SOLVE, 4, "NameError"),
        (HANOI + SOLVE + "1 / 0", 7, "ZeroDivisionError"),
        ("x = (\n", 1, "SyntaxError"),
        ("import sys\nsys.exit('bad')", 2, "exit('bad')"),
    ],
)
def test_errors_can_be_stepped_to(graded, source, line, words):
    player = Player(trace_of(graded(source), "student.py"))
    player.jump_to(player.game.last_step)
    assert words in screen(player, (120, 40), LESSON)
    assert player.moment.line == line


def test_the_examples_open_by_name(cli):
    assert [cli("run", name)[1] for name in EXAMPLES[5:7]] == ["24\n", "5\n"]
    assert [cli("run", name)[1].split()[1] for name in EXAMPLES[:5]] == [
        "optimal",
        "optimal",
        "error",
        "unsolved",
        "unsolved",
    ]


@pytest.mark.parametrize(
    "path", sorted((SAMPLES / "programs").glob("*.py"))[::2], ids=lambda p: p.name
)
def test_samples_can_be_stepped_through_both_ways_and_then_solved(path, impatient):
    player = Player(trace_of(judge(Source.read(path), Task(), impatient), path.name))
    everything, seen = View(tuple(PANES)), []
    for step in range(min(24, player.game.last_step)):
        seen.append((player.moment, player.towers))
        if step % 5 == 0:
            screen(player, (160, 48), everything)
            player.toggle_quiz()
            screen(player, view=LESSON)
            player.cancel()
        player.step(1, Stride.INTO)
    for expected in reversed(seen):
        player.step(-1, Stride.INTO)
        assert (player.moment, player.towers) == expected
    player.jump_to(player.game.last_step)
    screen(player, (160, 48), everything)
    if not player.towers.disks:
        return
    hand.solve(player)
    settle(player)
    assert player.towers.all_on(player.game.opened.target)
    screen(player, (160, 48), everything)


@pytest.mark.parametrize("name", ["prints.py", "generator.py", "silent_lists.py"])
def test_stepping_over_a_students_call_carries_a_block(name, runner):
    program = grade(Source.read(SAMPLES / "programs" / name), Task(), runner, for_viewing=True)
    player = Player(trace_of(program, name), step=trace_of(program, name).opening_step)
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


@pytest.mark.parametrize("size", [(80, 24), (41, 14), (97, 30), (160, 48)])
def test_wide_characters_keep_every_row_to_its_width_and_every_argument(runner, size):
    program = grade(Source.read(SAMPLES / "programs/chinese.py"), Task(), runner, for_viewing=True)
    player = Player(trace_of(program, "汉诺塔.py"))
    for step in range(player.game.last_step + 1):
        player.glide_to(step)
        player.tick(0.2)
        for quiz in None, Quiz():
            player.quiz = quiz
            text = screen(player, size, View(tuple(PANES)))
            assert {cell_len(line) for line in text.split("\n")} == {size[0]}
    player.jump_to(3)
    assert "汉诺塔(3, 甲, 乙, 丙)" in screen(player, view=LESSON)


@pytest.mark.parametrize(
    ("name", "steps", "pattern"),
    [
        ("view_dict_shown_as_list.py", 0, r"posts=\{'A': \[3, 2, 1\], 'B': \[\]"),
        ("view_peg_named_self.py", 0, r"home · here +away · there +rest · spare"),
        ("view_named_pegs.py", 0, r"left · src +middle · tmp +right · dst"),
        ("view_several_sizes.py", 0, r"(?s)· (\d) disks.*▶ carry\(\1,"),
        ("view_generator_line.py", 1, r"(?s)trial.*route\(3\W[^\n]* at line 3.*▶ route\(2"),
    ],
)
def test_what_is_shown_of_a_solver_is_true(runner, name, steps, pattern):
    player = Player(trace_of(judge(Source.read(SAMPLES / "programs" / name), Task(), runner), name))
    player.jump_to(player.game.opened.opening_step + steps)
    assert re.search(pattern, screen(player, (160, 48), LESSON))


def test_run_says_what_it_made_up(cli):
    assert "the module maths" in cli("run", SAMPLES / "recursions/import_typo.py")[2]
    assert "2 answers" in cli("run", SAMPLES / "recursions/two_questions.py")[2]


@pytest.mark.parametrize(
    ("stray", "disks", "is_a_guess"), [("A->B", None, True), ("A->B", 3, False), ("", None, False)]
)
def test_an_unsolved_replay_says_if_it_guessed_the_disks(stray, disks, is_a_guess):
    text = "\n".join([*plain.arrows(3), stray]).encode()
    player = Player(replay_of(check(io.BytesIO(text), Task(disks)), "out.txt"))
    assert ("disks is a guess" in screen(player)) == is_a_guess
