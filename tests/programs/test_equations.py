"""Every equation on screen is evaluated, with the variables that Python had when it returned."""

import os
import sys
from copy import deepcopy
from random import Random

import pytest

from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import View
from hanoi_tui.programs.feedback.playable import trace_of
from tests.driving import screen

PROGRAM = """\
import heapq
count, shared, rows = 0, [], [[1], [2]]
def grow(n):
    global count
    count += 1
    {change}
    return {gift}
def f(n, xs):
    if n == 0:
        return {base}
    return {first} + {second} + {third}
f(2, [3, 1, 2])
"""
CHANGES = ["shared.append(n)", "rows[0].append(n)", "heapq.heappush(shared, -n)", "pass"]
LISTS = ["shared", "rows[0]", "[n]", "[count]", "[len(shared)]", "[]"]
TERMS = [*LISTS, "xs[:1]", "[xs[n - 1]]", "[len(rows[0])]", "grow(n)", "[len(grow(n))]", "rows[:1]"]


def states_at_returns(text):
    states = []

    def follow(frame, event, _):
        if event == "return" and frame.f_code.co_name in ("f", "grow"):
            names = frame.f_globals | frame.f_locals
            states.append(deepcopy({k: v for k, v in names.items() if type(v) in (int, list)}))

    sys.setprofile(follow)
    try:
        exec(text, {})
    finally:
        sys.setprofile(None)
    return states


def equations(trace):
    """For each return, what is put in and the result."""
    for moment in map(trace.at, range(trace.last_step + 1)):
        if answer := trace.state(moment).answer:
            yield answer.put_in, moment.call.result


def test_every_equation_is_true(taught_grade):
    checked = 0
    for seed in range(int(os.environ.get("SEEDS", 24))):
        chance = Random(seed)
        terms = [*chance.sample(TERMS, 2), "f(n - 1, xs)"]
        terms[chance.randrange(2)] = chance.choice(["grow(n)", terms[0]])
        first, second, third = chance.sample(terms, 3)
        gift, base = chance.choices(LISTS, k=2)
        text = PROGRAM.format(change=chance.choice(CHANGES), **locals())
        shown = equations(trace_of(taught_grade(text), "a.py"))
        for (put_in, result), names in zip(shown, states_at_returns(text), strict=True):
            if put_in and "…" not in put_in + result:
                assert eval(put_in, names) == eval(result), f"{put_in} = {result} in\n{text}"
                checked += 1
    assert checked > 20


def test_a_call_that_was_never_made_is_not_spelled_out(taught_grade):
    text = "def up(xs, i):\n    return xs[i] <= xs[i + 1] and up(xs, i + 1)\nup([4, 9, 7], 0)"
    assert next(equations(trace_of(taught_grade(text), "a.py"))) == ("(9 <= 7 and …)", "False")


@pytest.mark.parametrize(
    "test", ["(\n        n < 0\n        or n == 0\n    )", "(n < 0\n  or n == 0)"]
)
def test_the_outcome_of_several_lines_stands_by_the_if(taught_grade, test):
    text = f"def fall(n):\n    if {test}:\n        return 0\n    return fall(n - 1)\nfall(0)"
    player = Player(trace_of(taught_grade(text), "a.py"), step=2)
    [line] = [line for line in screen(player, view=View(("code",))).split("\n") if "True" in line]
    assert "if (" in line
    assert line.rstrip().endswith("if: True")


@pytest.mark.parametrize(
    "text",
    [
        "class Twice(list):\n    def __getitem__(self, i): return 2 * super().__getitem__(i)\n"
        "def f(n):\n    return n and a[n] + f(n - 1)\na = Twice([1, 2, 3])\nf(2)",
        "def f(n):\n    x = 1\n    return n and f(n - 1) + (x := 5) + x\nf(2)",
    ],
)
def test_nothing_is_put_in_that_the_expression_does_not_read(taught_grade, text):
    names = {}
    exec(text, names)
    shown = list(equations(trace_of(taught_grade(text), "a.py")))
    assert shown[-1][1] == str(names["f"](2))
    for put_in, result in shown:
        if put_in and "super" not in put_in:
            assert eval(put_in, names) == eval(result)
