"""What a class must be able to see, and what the screen says of all that it leaves out."""

import re
from pathlib import Path

import pytest

from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.feedback.playable import trace_of
from tests.driving import picture, settle, text_of

SAMPLES = sorted((Path(__file__).parents[1] / "samples" / "lectures").glob("*.py"))
LESSON = View(LESSON_PANES)


@pytest.fixture
def opened(taught_grade):
    def run(text):
        if "\n" not in text:
            text = next(path for path in SAMPLES if path.stem == text).read_text("utf-8")
        return Player(trace_of(taught_grade(text), "a.py"))

    return run


def pane(drawn, name):
    """Its title and its rows, as they are on the screen."""
    x, y, width, height = drawn.boxes[name]
    return [text_of([row])[x : x + width].rstrip() for row in drawn.rows[y : y + height]]


def code_in_sight(drawn):
    """By line number, without spaces."""
    lines = {}
    number = None
    for text in pane(drawn, "code")[1:]:
        number = int(text[1:3]) if text[1:3].strip().isdigit() else number
        lines[number] = lines.get(number, "") + text[4:].replace(" ", "")
    return lines


@pytest.mark.parametrize("size", [(80, 24), (60, 18)])
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_the_line_that_the_caption_names_is_in_sight_and_whole(opened, path, size):
    player = opened(path.stem)
    source = path.read_text("utf-8").replace(" ", "").split("\n")
    named = 0
    for step in range(min(20, player.game.last_step)):
        for beat in range(player.part.beats(step) + 1):
            player.glide_to(step, beat)
            settle(player)
            drawn = picture(player, size, LESSON)
            caption = " ".join(re.findall(r"(?m)^ ┃ (.*?) *$", text_of(drawn.rows)))
            for number in map(int, re.findall(r"[Ll]ine (\d+)", caption)):
                assert source[number - 1] in code_in_sight(drawn).get(number, ""), (step, beat)
                named += 1
    assert named > 10


def test_so_is_the_line_of_the_call_that_a_question_asks_for(opened):
    player = opened("long_function")
    player.quiz = Quiz(seed=0)
    player.jump_to(2)
    assert "low,mid-1)" in code_in_sight(picture(player, (80, 24), LESSON))[10]


@pytest.mark.parametrize("printed", [3, 40, 3000])
def test_hidden_output_is_counted_however_long_it_is(opened, printed):
    player = opened(f"def f():\n    for n in range({printed}):\n        print(n, 'of many')\nf()\n")
    player.jump_to(player.game.last_step)
    title, first, *_ = pane(picture(player, (80, 24), View(("output",), chosen=True)), "output")
    above = int(first.split()[0])
    assert (above > 0) == (printed > 3)
    assert re.findall(r"([\d,]+) lines above", title) == ([f"{above:,}"] if above else [])


def test_variables_that_have_no_room_are_not_dropped_in_silence(opened):
    player = opened("".join(f"name_{n} = 'a rather long text {n}'\n" for n in range(30)))
    player.jump_to(player.game.last_step)
    title, *rows = pane(picture(player, (80, 24), LESSON), "stack")
    assert "more rows" in title or rows[-1].endswith("…")


def test_a_title_never_stands_over_no_rows(opened):
    player = opened("ruler")
    player.quiz = Quiz(seed=0)
    player.jump_to(40)
    for height in range(12, 30):
        drawn = picture(player, (80, height), LESSON)
        for name, box in drawn.boxes.items():
            assert box.height != 1 or not pane(drawn, name)[0]


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_the_boxes_keep_still_while_the_output_grows(opened, size):
    player = opened("ruler")
    layouts = set()
    for step in range(10, 60, 7):
        player.jump_to(step)
        layouts.add(tuple(picture(player, size, LESSON).boxes.items()))
    assert len(layouts) == 1


def test_the_output_on_top_has_the_whole_width_and_most_rows(opened):
    player = opened("ruler")
    player.jump_to(player.game.last_step)
    for size, shown in ((80, 24), 11), ((160, 48), 15):
        drawn = picture(player, size, LESSON._replace(stage="output"))
        assert drawn.boxes["output"].width == size[0] - 2
        assert len(drawn.lines["output"]) == shown


def test_the_code_has_no_empty_row_while_some_of_it_is_hidden(opened):
    player = opened("quicksort")
    for step in range(player.game.last_step):
        player.jump_to(step)
        drawn = picture(player, (80, 24), LESSON)
        assert "more lines" in pane(drawn, "code")[0]
        assert len(drawn.lines["code"]) == drawn.boxes["code"].height - 1


def test_a_folded_tree_leaves_room_for_the_whole_function(opened):
    tests = "".join(f"    if n == -{number}:\n        return 0\n" for number in range(4))
    player = opened(f"def f(n):\n{tests}    return f(n - 1) + f(n - 2)\nf(5)\n")
    player.jump_to(3)
    assert set(range(1, 11)) <= set(code_in_sight(picture(player, (80, 24), LESSON)))


def test_a_program_without_code_has_no_line_0(opened):
    player = opened("# to do\n")
    for beat in range(player.part.beats(0) + 1):
        player.glide_to(0, beat)
        assert "ine 0" not in text_of(picture(player, (80, 24), LESSON).rows)
