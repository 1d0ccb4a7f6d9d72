import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from hanoi_tui.drawing.palette import contrast
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, PANES, View
from hanoi_tui.timeline.timeline import Event
from tests import listings, plain
from tests.driving import asynchronous, palette, picture, player_of, running, screen, settle

LESSON = View(LESSON_PANES)
EVERYTHING = View(tuple(PANES), chosen=True)


@pytest.mark.parametrize("stride", [Stride.INTO, Stride.OVER])
def test_stepping_back_retraces_stepping_forward(stride):
    player = player_of(5)
    for step in range(player.game.last_step):
        player.jump_to(step)
        before = player.moment, player.towers
        player.step(1, stride)
        if stride is Stride.OVER and player.game.at(step + 1).event is Event.RETURN:
            player.step(-1, Stride.INTO)  # that step left the call, so there was none to pass over
        else:
            player.step(-1, stride)
        assert (player.moment, player.towers) == before


@pytest.mark.parametrize("disks", [5, 64])
def test_three_steps_over_solve_it_as_blocks_and_three_undo_it(disks):
    player, half = player_of(disks), 2 ** (disks - 1)
    seen = []
    for direction in 1, 1, 1, -1, -1, -1:
        player.step(direction, Stride.OVER)
        seen.append((player.moment.moves_made, player.flight.transfer.size))
        if len(seen) == 1:
            assert f" hanoi({disks - 1}, A, C, B) " in screen(player, view=View(()))
    block = disks - 1
    assert seen == [
        (half - 1, block),
        (half, 1),
        (2 * half - 1, block),
        (half, block),
        (half - 1, 1),
        (0, block),
    ]


def test_the_screen_at_80x24_shows_the_towers_the_code_and_the_whole_stack():
    player = player_of(6)
    player.seek(11)
    text = screen(player, view=LESSON)
    assert re.search(r"A · target +B · spare +C · source", text)
    assert re.search(r"▶ 3 +move\(source, target\)", text)
    assert re.search(r"▷ 7 +hanoi\(n-1, spare, source, target\)", text)
    assert re.search(r"hanoi\(3, B, A, C\) +at line 5", text)
    assert len(re.findall(r"hanoi\(\d, ", text)) == 6
    assert "Base case: one disk goes straight from C to A." in text
    assert "Call tree" not in text
    assert "Call tree" in screen(player, (120, 40), LESSON)


def test_a_deep_stack_keeps_both_ends():
    player = player_of(64)
    player.seek(1)
    assert re.search(r"(?s)hanoi\(64, .*\d\d more calls.*▶ hanoi\(1, ", screen(player, view=LESSON))


def test_the_counting():
    player = player_of(4)
    player.seek(12)
    text = screen(player, (200, 60), EVERYTHING)
    for words in "f(3) = 2·3 + 1 = 7", "2^4 - 1 = 15", "Calls made 12 · depth 2", "1100", "bit 3":
        assert words in text


@given(
    st.integers(1, 64),
    st.fractions(0, 1),
    st.tuples(st.integers(40, 220), st.integers(12, 70)),
    st.lists(st.sampled_from(list(PANES)), unique=True),
    st.sampled_from(["python", "java"]),
    st.booleans(),
    st.booleans(),
)
def test_any_panes_fill_any_size_exactly(disks, share, size, panes, language, quiz, ascii_only):
    player = player_of(disks)
    player.glide_to(int(share * player.game.last_step))
    player.quiz = Quiz(seed=1) if quiz else None
    text = screen(player, size, View(tuple(panes), language, True), ascii_only=ascii_only)
    assert [cell_len(line) for line in text.split("\n")] == [size[0]] * size[1]
    assert text.isascii() or not ascii_only


def test_the_quiz_has_one_true_answer_in_no_fixed_place_and_gives_nothing_away():
    player = player_of(4)
    player.quiz = Quiz(seed=7)
    places = Counter()
    for event, calls, lines, move in listings.steps_in_python("AAAA", "hanoi(4, 'A', 'B', 'C')")[
        1:
    ]:
        question = player.quiz.question(player.game, player.moment)
        assert len(set(question.choices)) == 3
        if event == "RETURN":
            truth = f"line {lines[-1]} of {calls[-1][:7]}, …)" if calls else "the main program"
        else:
            truth = calls[-1] if event == "CALL" else move.replace("->", " → ")
        player.remark = None
        settle(player)
        text = screen(player, (200, 60), View(("code", "stack", "tree", "counting")))
        assert text.count(truth) == 1
        assert not re.search("waits at|at line [57]\n|source=|▷|· target", text)
        places[question.choices.index(truth)] += 1
        player.answer(question.choices.index(truth))
    assert (player.quiz.right, player.quiz.asked) == (44, 44)
    assert min(places[place] for place in range(3)) > 7


def test_the_wrong_choices_are_students_mistakes():
    player = player_of(3)
    choices = Quiz().question(player.game, player.moment).choices
    assert set(choices) == {"hanoi(2, A, C, B)", "hanoi(2, A, B, C)", "hanoi(3, A, C, B)"}


@asynchronous
async def test_a_lesson_by_keys_clicker_and_mouse():
    async with running(player_of(5), LESSON, (120, 40)) as (pilot, text):
        for key, made in zip(
            ["n", "pagedown", "n", "N", "pageup", "N"], [15, 16, 31, 16, 15, 0], strict=True
        ):
            await pilot.press(key)
            assert f"Move {made} / 31" in text()
        await pilot.press("s", "s", "f")
        assert re.search(r"✓ hanoi\(3, A, B, C\) +returned", text())
        await pilot.press("F")
        assert pilot.app.player.moment.step == 0
        y = next(y for y, line in enumerate(text().split("\n")) if "hanoi(4, B, A, C)" in line)
        await pilot.click(offset=(100, y))
        assert re.search(r"▶ hanoi\(4, B, A, C\) +at line 1", text())
        await pilot.press("p", "1")
        assert " of 1 right" in text()
        await pilot.press("escape")
        assert "right" not in text()


@asynchronous
async def test_the_pane_chosen_last_gets_the_room():
    async with running(player_of(5), LESSON) as (pilot, _):
        await pilot.press("v", "4", "escape")
        assert set(picture(pilot.app.player, view=pilot.app.view).boxes) == {
            "towers",
            "code",
            "counting",
        }
        await pilot.press("v", "4", "enter")
        assert set(pilot.app.main.picture_widget.picture.boxes) == {"towers", "code", "stack"}


@pytest.mark.parametrize("disks", [1, 3, 11])
def test_the_trace_format(cli, disks):
    expected = []
    for event, calls, _, move in listings.steps_in_python("A" * disks, f"hanoi({disks}, *'ABC')"):
        words = calls[-1] if event == "CALL" else f"move {move}" if move else "return"
        expected.append("  " * (len(calls) - (event == "CALL")) + words)
    assert cli("moves", disks, "--format", "trace")[1].splitlines() == expected


def test_the_grouped_format(cli):
    assert cli("moves", 1, "--format", "grouped")[1] == "A->C\n"
    assert (
        cli("moves", 3, "--format", "grouped")[1] == "[A->C, A->B, C->B] A->C [B->A, B->C, A->C]\n"
    )
    halves = (", ".join(plain.arrows(15, *pegs)) for pegs in ("ACB", "BAC"))
    assert cli("moves", 16, "--format", "grouped")[1] == "[{}] A->C [{}]\n".format(*halves)


@pytest.mark.parametrize("language", ["python", "javascript", "java", "c"])
def test_both_recursive_calls_are_in_view_at_80x24(language):
    player = player_of(6)
    player.seek(11)
    text = screen(player, view=View(LESSON_PANES, language))
    assert re.search(r"(?s)1 .*hanoi\(.*▷ 5 .*▷ 7 ", text)


def test_the_smallest_terminal_still_shows_the_question_and_its_choices():
    player = player_of(4, step=4)
    player.quiz = Quiz()
    text, question = (
        screen(player, (40, 12), LESSON),
        player.quiz.question(player.game, player.moment),
    )
    assert all(words in text for words in [question.text, *question.choices])


def test_restarting_clears_the_tally():
    player = player_of(3)
    player.toggle_quiz()
    player.answer(0)
    player.restart()
    assert "0 of 0 right" in screen(player)


def test_the_quiz_marks_only_the_true_answer_right_and_says_which_pegs_swap():
    player = player_of(3)
    for step, swap in (0, "spare and target"), (None, "source and spare"):
        for choice in range(3):
            player.jump_to(player.game.step_after(4) if step is None else step)
            player.quiz = Quiz(seed=1)
            right = player.question.choices[choice] in ("hanoi(2, A, C, B)", "hanoi(2, B, A, C)")
            player.answer(choice)
            assert (player.quiz.right, player.quiz.asked) == (right, 1)
            assert player.remark.text.startswith("✓ Yes" if right else "No, ")
            assert f"with {swap} swapped" in player.remark.text


def test_the_first_call_frees_the_largest_disk_and_the_second_covers_it():
    player = player_of(4, step=1)
    assert "To free disk 4, a new copy of hanoi takes disks 1-3 from A to B." in screen(player)
    player.jump_to(player.game.step_after(8) + 1)
    assert "To cover disk 4, a new copy of hanoi takes disks 1-3 from B to C." in screen(player)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_disks_that_a_call_ignores_fade_toward_the_paper(theme):
    def standing_out(step):
        rows = picture(player_of(4, step=step), view=LESSON, theme=theme).rows[1:11]
        behind = {part.text: part.style.bgcolor.name for row in rows for part in row}
        return [contrast(behind[disk], palette(theme).paper) for disk in "1234"]

    pairs = zip(standing_out(2), standing_out(0), strict=True)
    assert [faded < whole for faded, whole in pairs] == [False, False, True, True]


def test_the_count_for_64_disks_is_given_in_full():
    text = screen(player_of(64), view=View(("code", "counting")))
    assert text.count("18,446,744,073,709,551,615") == 2


def test_the_timeline_bar_follows_the_moves():
    player, places = player_of(5), []
    for move in range(32):
        player.seek(move)
        places.append(screen(player).split("\n")[-2].index("●"))
    bar = picture(player).bar
    assert places == sorted(set(places))
    assert (places[0], places[-1]) == (bar.x, bar.x + bar.width - 1)
