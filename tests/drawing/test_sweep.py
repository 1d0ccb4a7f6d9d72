"""Any program can be drawn at any moment, in any window, and the picture fills that window.

The usual run takes a seeded sample. To draw every sample program, up to 300 steps and their lines:

    SWEEP=full pytest tests/drawing/test_sweep.py

Set SWEEP_SEED to any word for other windows, panes and colours.
"""

import os
import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len

import hanoi_tui
from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.screen import SMALLEST
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, PANES, Setting, View
from hanoi_tui.programs.feedback.judge_program import judge
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.stages.paper import Paper
from hanoi_tui.puzzle.rules import PEGS, Towers
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.solver_code import LISTINGS
from tests.driving import palette, picture, text_of

IS_FULL = os.environ.get("SWEEP") == "full"
SEED = os.environ.get("SWEEP_SEED", "")
SAMPLES = Path(__file__).parents[1] / "samples"
EXAMPLES = Path(hanoi_tui.__file__).parent / "examples"
ODD = sorted(SAMPLES.glob("crashes/*.py"))
ORDINARY = sorted({*SAMPLES.glob("*/*.py"), *EXAMPLES.glob("*.py")} - set(ODD))
SLOW_TO_RECORD = "large", "huge", "benchmark", "lecture", "endless", "never_ends", "sudoku"
MOST_STEPS = 300 if IS_FULL else 16  # of a longer run, so many are picked
MOST_BEATS = 100 if IS_FULL else 3  # after one step
FEWEST_FRAMES = 300 if IS_FULL else 60  # a short run is drawn several times
USUAL_SIZES = SMALLEST, (80, 12), (100, 12), (80, 24), (100, 30), (120, 36)


def is_picked(path):
    """Each by its own name, so that a new sample does not change which others are picked."""
    is_slow = any(word in path.name for word in SLOW_TO_RECORD)
    return IS_FULL or (not is_slow and Random(SEED + path.name).random() < 0.06)


def opened(path, runner, folder):
    """A player for a copy of the program, since some write files beside themselves."""
    shutil.copytree(path.parent, folder, dirs_exist_ok=True)
    grade = judge(Source.read(folder / path.name), Task(), runner, at_home=False)
    return Player(trace_of(grade.as_it_ran(), path.name))


def moments(game, chance):
    last = game.last_step
    steps = range(last + 1)
    if last > MOST_STEPS:
        steps = sorted({0, last, *(chance.randrange(last) for _ in range(MOST_STEPS))})
    found = []
    for step in steps:
        beats = range(game.beats(step) + 1)
        found += [(step, beat) for beat in chance.sample(beats, min(len(beats), MOST_BEATS))]
    return found * max(1, FEWEST_FRAMES // len(found))


def any_size(chance):
    low = chance.randint(40, 130), chance.randint(12, 18)
    other = chance.randint(40, 200), chance.randint(12, 60)
    return chance.choice([chance.choice(USUAL_SIZES), low, other])


def any_view(chance):
    setting = chance.choice([Setting.APP, Setting.APP, *Setting])
    if chance.random() < 0.5:
        return View(LESSON_PANES, setting=setting)
    panes = chance.sample(list(PANES), chance.randint(0, len(PANES)))
    view = View(tuple(panes), chance.choice(list(LISTINGS)), chosen=True, setting=setting)
    if setting is not Setting.APP:
        return view
    return view._replace(by_hand=chance.random() < 0.2, editing=chance.random() < 0.2)


def any_look(chance):
    return {
        "theme": chance.choice(["dark", "light"]),
        "depth": chance.choice(list(Depth)),
        "ascii_only": chance.random() < 0.3,
    }


def check_a_frame(player, step, beat, chance):
    """It is of this moment, or now and then of where a key leads from there."""
    size, view, look = any_size(chance), any_view(chance), any_look(chance)
    player.quiz = chance.choice([None, Quiz(seed=0)])
    player.glide_to(step, beat)
    if chance.random() < 0.2:
        player.answer(chance.choice([None, 0, 1]))
    elif chance.random() < 0.2:
        player.step(chance.choice([1, -1]), chance.choice(list(Stride)))
    player.tick(chance.random())
    print(f"step {step}, beat {beat}, quiz {bool(player.quiz)}", size, view, look)
    drawn = picture(player, size, view, **look)
    check(drawn, size)
    if look["ascii_only"] and player.game.about.source.isascii():
        assert text_of(drawn.rows).isascii()


def check(drawn, size):
    lines = [text_of([row]) for row in drawn.rows]
    assert list(map(cell_len, lines)) == [size[0]] * size[1]
    assert all(line.isprintable() for line in lines)
    for name, pane in drawn.lines.items():  # or else the screen had to cut something off
        assert {cell_len(text_of([line.row])) for line in pane} <= {drawn.boxes[name].width}


@pytest.mark.parametrize(
    "path", [*ODD, *filter(is_picked, ORDINARY)], ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_every_frame_fills_its_window(path, runner, tmp_path):
    player = opened(path, runner, tmp_path)
    chance = Random(SEED + path.name)
    for step, beat in moments(player.game, chance):
        check_a_frame(player, step, beat, chance)


@pytest.mark.parametrize("disks", range(1, 65) if IS_FULL else [1, 4, 64])
def test_so_does_every_frame_of_the_built_in_solver(disks):
    chance = Random(f"{SEED}{disks}")
    start = Towers.placed(chance.choices(PEGS, k=disks)) if disks % 2 else Towers.stacked(disks)
    player = Player(Recursion(start, chance.choice(PEGS[1:])))
    for step, beat in moments(player.game, chance):
        check_a_frame(player, step, beat, chance)


@pytest.mark.parametrize(
    "name", ["full_stack_row", "low_window_quiz", "low_window_stack", "n_is_a_float"]
)
def test_the_first_steps_can_be_drawn_in_every_usual_window(name, runner, tmp_path):
    player = opened(SAMPLES / "crashes" / f"{name}.py", runner, tmp_path)
    for step, size, quiz in product(range(6), USUAL_SIZES, [None, Quiz(seed=0)]):
        player.quiz = quiz
        player.jump_to(min(step, player.game.last_step))
        check(picture(player, size, View(LESSON_PANES)), size)


def test_the_quiz_asks_about_an_n_that_is_no_whole_number(runner, tmp_path):
    player = opened(SAMPLES / "crashes" / "n_is_a_float.py", runner, tmp_path)
    player.toggle_quiz()
    answers = []
    for step in range(player.game.last_step):
        player.jump_to(step)
        if player.question and player.question.kind == "call":
            answers.append(player.question.answer)
    assert answers[-4:] == ["halvings(8)", "halvings(4.0)", "halvings(2.0)", "halvings(1.0)"]


@pytest.mark.parametrize("x, expected", [(0, "x…字"), (1, "…x字"), (2, "漢x…")])
def test_writing_over_half_a_wide_letter_takes_all_of_it(x, expected):
    paper = Paper(4, 1, palette())
    paper.write(0, 0, ("漢字", palette().text))
    paper.write(x, 0, ("x", palette().text))
    assert text_of(paper.rows()) == expected
