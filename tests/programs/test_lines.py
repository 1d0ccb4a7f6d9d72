"""Lines, variables and output, with disks and without, against a plain tracer."""

import io
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_tui import Peg, Towers
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, PANES, View
from hanoi_tui.programs.feedback.judge_program import judge
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.trace import Trace
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.solver_code import LISTINGS, as_a_program
from hanoi_tui.timeline.timeline import Event
from tests.driving import asynchronous, launched, player_of, rest, screen, shown, until

LESSON = View(LESSON_PANES)
PROGRAMS = {
    "merge sort": """\
def sort(items):
    if len(items) < 2:
        return items
    half = len(items) // 2
    left = sort(items[:half])
    right = sort(items[half:])
    merged = []
    while left and right:
        smaller = left if left[0] < right[0] else right
        merged.append(smaller.pop(0))
    return merged + left + right
print(sort(ITEMS))
""",
    "permutations": """\
def extend(chosen, rest):
    if not rest:
        print(chosen)
    for item in rest:
        chosen.append(item)
        extend(chosen, rest[: rest.index(item)] + rest[rest.index(item) + 1 :])
        chosen.pop()
extend([], ITEMS[:3])
""",
    "memoised": """\
memo = {}
calls = 0
def fib(n):
    global calls
    calls += 1
    if n not in memo:
        memo[n] = n if n < 2 else fib(n - 1) + fib(n - 2)
    return memo[n]
print(fib(len(ITEMS)), calls)
""",
    "mutual": """\
def even(n):
    print("even?", n, end=" ")
    return n == 0 or odd(n - 1)
def odd(n):
    if n == 0:
        raise ValueError("zero")
    return even(n - 1)
try:
    answer = even(len(ITEMS))
except ValueError:
    answer = "no"
print(answer)
""",
    "generator": """\
def walk(items):
    if items:
        yield items[0]
        for item in walk(items[1:]):
            yield item
def double(x):
    return 2 * x
for value in walk(ITEMS):
    print(double(value))
""",
}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def viewed(text, runner):
    return Player(trace_of(judge(Source(Path("a.py").absolute(), text), Task(), runner), "a.py"))


def plainly_traced(text, names=None):
    """Before each line: its number, the variables of each active frame, and the output so far."""
    output, seen = io.StringIO(), []

    def trace(frame, event, _):
        if frame.f_code.co_filename != "plain":
            return None
        if event == "line":
            frames, line = [], frame.f_lineno
            while frame and frame.f_code.co_filename == "plain":
                found = frame.f_locals.items()
                data = {k: repr(v) for k, v in found if k[:2] != "__" and not callable(v)}
                frames.insert(0, data)
                frame = frame.f_back
            seen.append((line, frames, output.getvalue()))
        return trace

    with redirect_stdout(output):
        sys.settrace(trace)
        try:
            exec(compile(text, "plain", "exec"), names or {})
        finally:
            sys.settrace(None)
    return seen


def every_line(player):
    player.jump_to(0)
    while player.moment.step < player.game.last_step:
        player.step(1, Stride.LINE)
        if player.moment.event is Event.LINE:
            yield player.moment, player.part.state(player.moment)


@given(st.sampled_from(list(PROGRAMS)), st.lists(st.integers(0, 99), unique=True, max_size=6))
def test_lines_variables_and_output_are_those_of_a_plain_tracer(runner, name, items):
    text = PROGRAMS[name].replace("ITEMS", str(items))
    player, ours = viewed(text, runner), []
    assert not player.towers.disks
    for moment, _ in every_line(player):
        state = Trace.state(player.part, moment)  # with the values that the stage would draw
        frames = [{v.name: v.value for v in variables} for variables in state.variables]
        if not state.just_tested:
            ours.append((moment.line, frames, state.output))
    assert ours == plainly_traced(text)


@pytest.mark.parametrize("position", ["AAA", "CAB", "BBCA", "CCA"])
def test_the_lines_of_our_listing_are_pythons_own(position):
    pegs = list(position[::-1])
    names = {
        "move": lambda a, b: pegs.__setitem__(pegs.index(a), b),
        "peg_of": lambda n: pegs[n - 1],
        "third": lambda a, b: "ABC".replace(a, "").replace(b, ""),
    }
    call = "hanoi(3, *'ABC')" if position == "AAA" else f"gather({len(position)}, 'C')"
    expected = [line for line, _, _ in plainly_traced(f"{LISTINGS['python']}{call}", names)][3:]
    player = Player(Recursion(Towers.placed([Peg[peg] for peg in position]), Peg.C))
    assert [moment.line for moment, _ in every_line(player)] == expected


@pytest.mark.parametrize("name", PROGRAMS)
def test_lines_step_back_the_way_they_came_and_every_screen_draws(runner, name):
    player, seen = viewed(PROGRAMS[name].replace("ITEMS", "[3, 1, 2]"), runner), []
    player.jump_to(0)
    while player.moment.step < player.game.last_step:
        seen.append(player.moment)
        for size in (80, 24), (40, 12):
            assert "disk" not in screen(player, size, View(tuple(PANES)))
        player.toggle_quiz()
        assert not player.question or len(set(player.question.choices)) > 1
        player.cancel()
        player.step(1, Stride.LINE)
    for moment in reversed(seen):
        player.step(-1, None)
        assert player.moment == moment


def test_any_line_of_64_disks_is_reached_at_once():
    player = player_of(64)
    player.seek(2**63)
    player.step(1, Stride.LINE)
    text = screen(player, view=LESSON)
    assert "hanoi(n-1, spare, source, target) becomes hanoi(63, B, A, C)" in text
    assert "if n == 1:  False" in text


def test_the_quiz_hides_the_values_put_in_only_where_they_are_the_answer():
    player = player_of(3)
    player.toggle_quiz()
    player.glide_to(0, 2)
    assert "hanoi(2, A, C, B)" in player.question.choices
    assert "becomes" not in screen(player, view=LESSON)
    player.answer(None)
    assert "It was hanoi(2, A, C, B)" in screen(player, view=LESSON)


@asynchronous
async def test_a_print_before_and_after_the_call_comes_up_unasked_and_shrinks_again():
    text = as_a_program(2).replace("    if n", '    print("[b]in\\x07", n)\n    if n')
    Path("a.py").write_text(text.replace("\n\n\ndef move", '\n    print("out", n)\n\n\ndef move'))
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("end")
        assert re.search(r"(?s)Output.*A -> C.*\[b\]in\? 1.*B -> C.*out 1.*out 2", shown(pilot))
        await pilot.press("S", "J", "J", "pageup")
        assert "out 2" not in shown(pilot)
    Path("a.py").write_text(text.replace('"->"', '"to"').replace('"[b]in\\x07", n', '"hello"'))
    async with launched(["run", "a.py", "--panes", "moves"], (100, 30)) as pilot:
        assert re.search(r"(?s) 1  A to B.* 2  A to C.* 3  B to C", shown(pilot))


@asynchronous
async def test_a_program_without_disks_plays_and_asks_what_a_call_returns():
    async with launched(["teach", "fibonacci"]) as pilot:
        await pilot.press("a", "h", "d", "enter", "g", "1", "8", "enter")
        text = shown(pilot)
        assert not re.search("[Dd]isk|Move|█", text)
        for words in "Step 18 / 31", "fib(3)=2", "4 repeated", "fib(4) + fib(5 - 2)":
            assert words in re.sub(" +", " ", text)
        await pilot.press("p")
        assert "What does fib(4) return?" in shown(pilot)
        await pilot.press(str(pilot.app.player.question.choices.index("3") + 1))
        assert "Yes, 3: it returns fib(n - 1) + fib(n - 2), which is 2 + 1." in shown(pilot)
        await pilot.press("space")
        await rest(pilot)
        assert re.search(r"(?s)Output ─+\s.* 5 .*The program has ended", shown(pilot))


def test_what_has_just_changed_is_marked(runner):
    player = viewed(
        "total = 0\ndef f(n):\n    global total\n    m = n\n    total += m\nf(2)", runner
    )
    changed = [
        [
            variable.name
            for variables in state.variables
            for variable in variables
            if variable.changed
        ]
        for _, state in every_line(player)
    ]
    assert changed == [[], ["total"], [], [], ["m"]]


def test_an_endless_recursion_can_be_stepped_to_its_limit(runner):
    player = viewed("def down(n):\n    return down(n - 1)\ndown(3)", runner)
    player.jump_to(player.game.last_step)
    assert "1,000 calls deep" in screen(player, view=LESSON)
    player.step(-1, Stride.INTO)
    assert "down(-995)" in screen(player, view=LESSON)


@pytest.mark.parametrize(
    "text",
    [
        "def w(n, s, x, y):\n    if n:\n        w(n-1, s+x, x, y)\n        w(n-1, s+y, x, y)\n"
        "    else:\n        print(s)\nw(2, '', 'A', 'B')",
        "def t(n, a, b, c):\n    return t(n-1, b, c, a+b+c) if n else a\nprint(t(5, 0, 0, 1))",
        "def p(n, a, b, c):\n    return p(n-1, a, c, b) + p(n-1, b, a, c) if n else a\n"
        "p(2, 1, 2, 3)",
        "def gcd(a, b):\n    print(a, b)\n    return gcd(b, a % b) if b else a\ngcd(3, 2)",
    ],
)
def test_other_recursions_get_no_towers(runner, text):
    assert not viewed(text, runner).towers.disks


def test_a_solver_that_leaves_out_a_move_keeps_its_towers(runner):
    silent = as_a_program(3).replace("        move(source, target)", "        pass", 1)
    assert "stops early" in viewed(silent, runner).game.about.judged.ending


@asynchronous
async def test_an_edited_number_sets_the_board():
    async with launched(["teach", "3"]) as pilot:
        for number, words in (5, "5 disks"), (8, "8 disks"), (0, "n is 0 at the start"):
            await pilot.press("e")
            pilot.app.workshop.set_text(as_a_program(number))
            await pilot.press("f5")
            await until(pilot, words)
            assert f"hanoi({number}, " in pilot.app.player.game.about.source


def test_counting_says_whose_count_it_is(runner):
    far = """\
def go(n, a, b, c):
    if n:
        go(n - 1, a, b, c)
        print(a, "->", b)
        go(n - 1, c, b, a)
        print(b, "->", c)
        go(n - 1, a, b, c)
go(3, "A", "B", "C")
"""
    assert "This run: 26" in screen(
        viewed(far, runner), (100, 30), View(("counting",), chosen=True)
    )


def test_teach_takes_disks(cli, capfd):
    assert cli("teach", "--disks", 2)[1].split() == ["A->B", "A->C", "B->C"]
    with pytest.raises(SystemExit):
        cli("teach", "--help")
    assert "--disks" in capfd.readouterr().out
