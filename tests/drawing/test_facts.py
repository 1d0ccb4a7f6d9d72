"""Small facts that the screen states, each of which no other test would miss."""

import errno
import re
from fractions import Fraction

from hanoi_tui import Peg
from hanoi_tui.playback import hand
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, View
from tests.driving import asynchronous, launched, player_of, screen, shown

LESSON = View(LESSON_PANES)


async def click_on(pilot, words):
    y, line = next((y, line) for y, line in enumerate(shown(pilot).split("\n")) if words in line)
    await pilot.click(offset=(line.index(words), y))


@asynchronous
async def test_the_quiz_lists_no_coming_move_of_ours_or_of_theirs():
    for command in "3", "replay tests/samples/outputs/xyz.txt":
        async with launched([*command.split(), "--paused"], (140, 30)) as pilot:
            await pilot.press("right", "right", "p")
            assert re.findall(r"(\d)  (?:disk|\w+ ?-)", shown(pilot)) == ["1", "2"]


@asynchronous
async def test_a_click_chooses_the_move_or_the_answer_under_it():
    async with launched(["teach", "3", "--panes", "moves,code"], (140, 30)) as pilot:
        await click_on(pilot, "4  disk 3")
        assert pilot.app.player.moment.moves_made == 4
        for step in range(6):
            await pilot.press("escape", "home", *"s" * step, "p")
            await click_on(pilot, f" {pilot.app.player.question.answer}  ")
            assert "1 of 1 right" in shown(pilot)


@asynchronous
async def test_a_dialog_holds_playback():
    async with launched(["9", "--paused"]) as pilot:
        await pilot.press("space", "g")
        assert pilot.app.main.clock is None


def test_each_position_gets_the_reason_before_the_move():
    player = player_of(3)
    hand.hint(player)
    for peg in Peg.A, Peg.C:
        hand.touch(player, peg)
    hand.hint(player)
    assert "must reach" in player.remark.text


def test_dimming_stops_when_it_would_flicker():
    for speed, lit in (2, 2), (20, None):
        player = player_of(4, step=2, speed=Fraction(speed))
        player.play()
        assert snapshot_of(player, LESSON).scene.lit == lit


def test_going_backwards_says_so():
    player = player_of(5)
    player.seek(4)
    player.step(-1, Stride.MOVE)
    assert "Disk 3 goes back from C to A." in screen(player)
    player.play(-1)
    assert "2 s left" in screen(player)
    player.jump_to(0)
    for direction in 1, -1:
        player.step(direction, Stride.OVER)
    assert "undo hanoi(4, A, C, B)" in screen(player, view=LESSON)


def test_a_deep_stack_accounts_for_every_call():
    player = player_of(64)
    player.seek(1)
    text = screen(player, view=LESSON)
    assert int(re.search(r"(\d+) more calls", text)[1]) + len(re.findall(r"hanoi\(\d", text)) == 64


def test_a_goal_that_we_chose_is_not_pointed_out(cli, tmp_path):
    source = "def f(n, a, c, b):\n if n: f(n-1, a, b, c); print(a, '->', c); f(n-1, b, c, a)\n"
    for name, call in ("a", ""), ("b", "f(3, *'ACB')"), ("c", "f(3, *'ACB')"):
        (tmp_path / f"{name}.py").write_text(source + call)
    assert "! It ends on" not in cli("check", "--run", tmp_path)[1]


def test_only_a_closed_pipe_is_a_quiet_end(cli, monkeypatch):
    def failing(chunks):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("hanoi_tui.cli.moves_command.write", failing)
    status, _, error = cli("moves", 3)
    assert (status, "Invalid argument" in error) == (1, True)
