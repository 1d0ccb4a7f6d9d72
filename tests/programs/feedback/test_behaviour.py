"""An answer passes by what it does. Each is also run in plain Python, which has to agree."""

import pytest

from hanoi_tui.course import problems
from tests.programs.feedback.test_blame import graded

VISIT = """\
    for x in thing:
        if isinstance(x, list):
            {}
        else:
            out.append(x)
    return out
"""
RIGHT = {
    "a list that is handed on": "def flatten(thing, out=None):\n"
    "    out = [] if out is None else out\n" + VISIT.format("flatten(x, out)"),
    "an inner helper that appends": """\
def flatten(thing):
    out = []
    def visit(x):
        if type(x) == list:
            for item in x:
                visit(item)
        else:
            out.append(x)
    visit(thing)
    return out
""",
    "an inner generator": """\
def deep_sum(thing):
    def walk(x):
        for item in x:
            yield from walk(item) if type(item) is list else [item]
    return sum(walk(thing))
""",
    "a global that is set back": """\
def hanoi(k):
    global count
    if k:
        hanoi(k - 1)
        count += 1
        hanoi(k - 1)
def moves(n):
    global count
    count = 0
    hanoi(n)
    return count
""",
    "a print that was left in": """\
def reverse(text):
    if not text:
        return ""
    print(reverse(text[1:]))
    return reverse(text[1:]) + text[0]
""",
    "a memo that a line below fills": """\
known = {}
def ways(n):
    if n not in known:
        known[n] = ways(n - 1) + ways(n - 2)
    return known[n]
known.update({1: 1, 2: 2})
assert ways(20) == 10946
""",
    "a decorator": """\
def traced(f):
    return lambda *given: f(*given)
@traced
def digit_sum(n):
    return n and n % 10 + digit_sum(n // 10)
""",
    "two functions that call each other": """\
def rest(numbers):
    return count_evens(numbers[1:])
def count_evens(numbers):
    return 1 - numbers[0] % 2 + rest(numbers) if numbers else 0
""",
}
# Each has the line to blame, and words of the message.
RIGHT_ONLY_ONCE = {
    "a default list": (
        "def flatten(thing, out=[]):\n" + VISIT.format("flatten(x, out)"),
        1,
        "`flatten([1, [2, 3]])` returns [1, 2, 3] at first, but after `flatten([4, 2])` it returns "
        "[4, 2, 1, 2, 3]. The default for `out` keeps",
    ),
    "a helper's default list": (
        "def flatten(thing):\n    return go(thing)\n"
        "def go(thing, out=[]):\n" + VISIT.format("go(x, out)"),
        3,
        "The default for `out` keeps",
    ),
    "a global list, tried below": (
        "out = []\ndef flatten(thing):\n" + VISIT.format("flatten(x)") + "x = flatten([1])\n",
        7,
        "`out` is global",
    ),
    "a global counter": (
        "count = 0\ndef count_evens(xs):\n    global count\n    if not xs:\n        return count\n"
        "    count += xs[0] % 2 == 0\n    return count_evens(xs[1:])\n",
        6,
        "after `count_evens([4])` it returns 2. `count` is global",
    ),
    "an attribute of the function": (
        "def moves(n):\n    if n:\n        moves(n - 1)\n        moves.made += 1\n"
        "        moves(n - 1)\n    return moves.made\nmoves.made = 0\n",
        None,
        "after `moves(1)` it returns 4. Something keeps",
    ),
}


def is_right_in_turn(text):
    exercises = problems.MOVES, *problems.WITHOUT_TOWERS
    [problem] = [e.goal.problem for e in exercises if f"def {e.goal.problem.name}(" in text]
    names = {}
    exec(text, names)
    return all(eval(problem.call(x), names) == problem.answer(x) for x in problem.inputs)


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_answer_passes_in_any_style(style, runner):
    assert is_right_in_turn(RIGHT[style])
    grade = graded(RIGHT[style], runner)
    assert grade.report.passed, grade.report.message
    assert all(case.is_right for case in grade.cases)


@pytest.mark.parametrize("state", RIGHT_ONLY_ONCE)
def test_what_is_left_over_is_shown_by_two_calls(state, runner):
    text, line, words = RIGHT_ONLY_ONCE[state]
    assert not is_right_in_turn(text)
    report = graded(text, runner).report
    assert (report.passed, report.source_line) == (False, line)
    assert words in report.message


@pytest.mark.parametrize(
    "text",
    [
        "def flatten(thing, out=None):\n    out = out or []\n" + VISIT.format("flatten(x, out)"),
        "out = [0]\ndef flatten(thing):\n" + VISIT.format("flatten(x)"),
        "count = 0\ndef moves(n):\n    count += 1\n",
    ],
)
def test_what_is_shared_is_never_called_each_calls_own(text, runner):
    report = graded(text, runner).report
    assert not report.passed
    assert "its own" not in report.message
    assert "thrown away" not in report.message
