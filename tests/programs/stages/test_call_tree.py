"""The call tree of a program without disks: whole or folded, and what its labels claim."""

import re

import pytest

from hanoi_tui.drawing.stage import Slot
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.tracing.heap import Heap
from hanoi_tui.programs.tracing.values import tersely
from hanoi_tui.timeline.timeline import Event
from tests.driving import palette, picture, text_of

LESSON = View(LESSON_PANES)
FIB = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib({})\n"
WIDE = "def f(n, k):\n    for i in range(40 * n):\n        f(0, i)\n    return k\nf(1, 99)\n"
DEEP = "def f(n):\n    return n and f(0) + f(n - 1)\nf(200)\n"
MEMO = """memo = {}
def fib(n):
    if n in memo:
        return memo[n]
    if n < 2:
        return n
    memo[n] = fib(n - 1) + fib(n - 2)
    return memo[n]
fib(6)
"""


@pytest.fixture
def taught(taught_grade):
    def run(text):
        player = Player(trace_of(taught_grade(text), "a.py"))
        player.animated = False
        return player

    return run


def lines_of(player, width=78, height=9):
    facts = snapshot_of(player, LESSON, ()).facts
    stage = dict(facts.state.own_stages)["tree"]
    return stage.draw(Slot(facts, palette(), width, height))


def tree(player, *size):
    return text_of(line.row for line in lines_of(player, *size))


def calls_of(player):
    moments = map(player.part.at, range(player.part.last_step))
    return [each.call for each in moments if each.event is Event.CALL and each.call.line]


def test_it_counts_calls_and_repeats(taught):
    def calls(n):
        return [n] if n < 2 else [n, *calls(n - 1), *calls(n - 2)]

    player = taught(FIB.format(8))
    player.jump_to(player.game.last_step)
    repeats = len(calls(8)) - len(set(calls(8)))
    assert lines_of(player)[0].note == f"{len(calls(8))} calls, {repeats} repeated (yellow)"


def test_a_wide_tree_folds_what_is_finished_and_does_not_label_what_is_to_come(taught):
    player = taught(FIB.format(9))
    player.jump_to([call for call in calls_of(player) if str(call) == "fib(6)"][1].first_step)
    rows = [re.split(r"  +", row.strip()) for row in tree(player).split("\n")[:5:2]]
    assert rows == [["fib(9)"], ["fib(8)", "·"], ["fib(7) = 13 …", "fib(6)"]]


@pytest.mark.parametrize("text", [FIB.format(4), FIB.format(7), WIDE, DEEP])
@pytest.mark.parametrize("size", [(78, 7), (158, 20), (24, 2)])
def test_the_present_call_is_in_sight_and_each_label_leads_to_its_call(taught, text, size):
    player = taught(text)
    calls = {call.first_step: call for call in calls_of(player)}
    for step in list(calls)[:: len(calls) // 12 + 1]:
        player.jump_to(step)
        seen = []
        for line in lines_of(player, *size):
            end = -1
            for target in line.targets:
                assert end < target.cells.start and target.cells.stop <= size[0]
                end = target.cells.stop
                label = text_of([line.row])[target.cells.start : end]
                arguments = f"({', '.join(calls[target.step].arguments)})"
                assert arguments in label if target.step <= step else label == "·"
                seen.append(target.step)
        assert step in seen


def test_the_quiz_does_not_show_whether_more_calls_come(taught):
    player = taught(WIDE)
    player.jump_to(calls_of(player)[2].first_step)
    assert "more" in tree(player)
    player.toggle_quiz()
    assert not re.search(r"more|·|=1|= 1", tree(player))
    player.jump_to(calls_of(player)[-1].first_step)
    assert "so far" in lines_of(player)[0].note


def test_a_class_name_goes_before_a_value_does(taught):
    player = taught(
        "class ChainLink:\n    def __init__(self, val, next): self.val, self.next = val, next\n"
        "def walk(link): return link and walk(link.next)\n"
        "walk(ChainLink(1, ChainLink(2, None)))\n"
    )
    player.jump_to(player.game.last_step)
    assert "walk(ChainLink 2)" in tree(player)
    assert "walk(<2>)" in tree(player, 16, 9)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (400 / 3, "133.3…"),
        (0.99999999, "0.99999…"),
        (-0.00123456789, "-0.0012345…"),
        (1234567.891, "1234567.8…"),
        (2 / 3 * 1e-20, "6.666…e-21"),
        (0.125, "0.125"),
        (float("inf"), "inf"),
    ],
)
def test_a_short_float_has_its_own_digits_and_its_size(value, text):
    assert tersely(Heap(), value, 0, 40) == text


def test_floats_stay_long_where_only_that_tells_brothers_apart(taught):
    player = taught("def f(x):\n    if x == 1: f(1.00000001); f(1.00000002)\nf(1)\n")
    player.jump_to(calls_of(player)[-1].first_step)
    assert "1.00000002" in tree(player, 22, 9)


@pytest.mark.parametrize(
    "body", ["print(n); return 1", "return print(end='x') or 1", "math.sqrt(n)"]
)
def test_a_call_that_is_made_for_its_effect_is_not_yellow(taught, body):
    player = taught(f"import math\ndef f(n):\n    {body}\nf(1); f(1)\n")
    assert [call.repeated for call in calls_of(player)] == [False, False]


def test_a_call_that_answers_from_a_memo_says_so_once_it_has(taught):
    player = taught(MEMO)
    hits = [call for call in calls_of(player) if call.from_memo]
    assert list(map(str, hits)) == ["fib(2)", "fib(3)", "fib(4)"]
    player.jump_to(hits[0].first_step)
    assert "memo" not in tree(player)
    player.jump_to(hits[0].last_step)
    assert re.search(r"\(2\) ?= ?1, memo", tree(player))
    assert "fib(2) finds 1 in the memo" in snapshot_of(player, LESSON, ()).facts.remark.text


@pytest.mark.parametrize(
    "text",
    [
        "a = [1, 2]\ndef f(i):\n    return a[i]\nf(0); f(0)\n",
        "up = [0, 0, 1]\ndef find(x):\n    if up[x] != x:\n        up[x] = find(up[x])\n"
        "    return up[x]\nfind(2); up[0] = 3; up.append(3); find(2); find(2)\n",
        "seen = set()\ndef go(n):\n    if n in seen:\n        return 0\n    seen.add(n)\n"
        "    return go(1 - n)\ngo(0); go(0)\n",
    ],
)
def test_other_look_ups_are_not_called_a_memo(taught, text):
    assert not any(call.from_memo for call in calls_of(taught(text)))


def test_a_large_run_that_is_over_shows_as_many_levels_as_fit(taught):
    player = taught(FIB.format(9))
    player.jump_to(player.game.last_step)
    lowest = re.findall(r"\((\d)\) ?= ?\d+ …", tree(player))
    assert lowest == list("65545443")


def test_the_title_names_yellow_only_while_it_is_in_sight(taught_grade):
    text = "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)\nf(9)"
    player = Player(trace_of(taught_grade(text), "a.py"))
    seen = set()
    for step in range(60):
        player.jump_to(step)
        lines = picture(player, view=View(("code",))).lines["tree"]
        is_yellow = any(part.style in palette().repeated for line in lines for part in line.row)
        assert ("(yellow)" in lines[0].note) == is_yellow
        seen.add(("repeated" in lines[0].note, is_yellow))
    assert {(True, True), (True, False)} <= seen


def test_a_call_is_finished_at_the_next_line(taught_grade):
    text = "def f(n):\n    if n:\n        f(n - 1)\n        n = 0\nf(1)"
    player = Player(trace_of(taught_grade(text), "a.py"))
    player.glide_to(3, 1)
    lines = picture(player, view=View(("code",))).lines["tree"]
    [style] = [part.style for line in lines for part in line.row if "f(0)" in part.text]
    assert style in palette().finished


@pytest.mark.parametrize(
    "text", [MEMO, MEMO.replace("memo = {}\n", "").replace("memo", "fib.memo")]
)
def test_a_function_with_a_memo_has_nothing_left_to_save(taught, text):
    text = text.replace("fib(6)", "fib.memo = {}\nfib(6)")
    repeated = {str(call) for call in calls_of(taught(text + "fib(6); fib(6)")) if call.repeated}
    assert repeated == set()
