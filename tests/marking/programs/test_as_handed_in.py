"""Whichever question takes the number, what a pass rests on, and lines that are no moves."""

import json
from pathlib import Path

import pytest

from hanoi_tui.marking.caution import Caution
from tests.solvers import HANOI, SOLVE

SAMPLES = Path(__file__).parents[2] / "samples/programs"
DISKS = "n = int(input('How many disks? '))\n"
NAME = "name = input('Name? ').strip()\nprint(f'Hello, {name}!')\n"
AGE = "age = int(input('Age? '))\nprint(age, 'years')\n"
CALL = "hanoi(n, 'A', 'B', 'C')\n"


def cautions(report):
    return [note for note in report.notes if isinstance(note, Caution)]


@pytest.mark.parametrize("questions", [DISKS + NAME, NAME + AGE + DISKS])
@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [
        ("", "", "optimal"),
        ("'B', 'C'", "'C', 'B'", "unsolved"),
        ("int(input('How many disks? '))", "input('How many disks? ')", "error"),
        ("hanoi(n,", "hanio(n,", "error"),
        (CALL, CALL + "1 / 0", "error"),
        ("hanoi(n,", "hanoi(3,", "fixed"),
    ],
)
def test_other_questions_change_no_verdict(graded, questions, right, wrong, verdict):
    report = graded(HANOI + (questions + CALL).replace(right, wrong), target="C").report
    assert (report.verdict.value, cautions(report)) == (verdict, []), report.message


@pytest.mark.parametrize(
    ("main", "verdict"), [(SOLVE + "1 / 0", "error"), ("hanoi(3, 'A', 'C', 'B')", "unsolved")]
)
def test_a_name_does_not_excuse_a_program_with_its_own_number(graded, main, verdict):
    assert graded(HANOI + NAME + main, target="C").report.verdict.value == verdict


@pytest.mark.parametrize(
    "main",
    [
        "name = ''\nwhile not name:\n    name = input()\n" + DISKS + CALL,
        "if input('1 solves, 2 quits') == '1':\n    hanoi(int(input()), 'A', 'B', 'C')",
        "def ask(words):\n    return input(words)\nask('Name?')\nn = int(ask('Disks?'))\n" + CALL,
    ],
)
def test_the_number_is_found_behind_other_questions(graded, main):
    report = graded(HANOI + main).report
    assert (report.verdict.value, report.disks_from) == ("optimal", "answered")


@pytest.mark.parametrize(
    "main",
    [
        "first, last = input('Name? ').split()\n" + DISKS + CALL,
        "name = input()\n" + DISKS + "print(\n    name.split()[1])\n" + CALL,
        "name = input()\n" + DISKS + "last = name.split()[1]\n" + CALL,
        "goal = input()\n" + DISKS + "hanoi(n, *('ABC' if goal == 'C' else 'ACB'))",
        "a = input()\nb = input()\nc = input()\n" + DISKS + "hanoi(n, a, b, c)",
        "class Game:\n    goal = input()\n"
        + DISKS
        + "hanoi(n, *('ABC' if Game.goal == 'C' else 'ACB'))",
        DISKS + AGE + CALL,
    ],
)
def test_an_answer_of_ours_fails_nobody(graded, main):
    report = graded(HANOI + main, target="C").report
    [caution] = cautions(report)
    assert (report.verdict.value, "We called `hanoi`" in caution) == ("optimal", True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HANOI, "We called `hanoi` ourselves"),
        ("import randon\n" + HANOI + SOLVE, "the module randon."),
        (HANOI + NAME + DISKS + CALL + "print(name + n)", "it crashes on line"),
        ("import os.pth\n" + HANOI + SOLVE, "the module os.pth."),
        ("import turtle\nfrom colours import red\n" + HANOI + SOLVE, "modules turtle, colours."),
        (HANOI + DISKS + "if n > 5:\n    import tqdn\n" + CALL, "the module tqdn."),
    ],
)
def test_every_report_says_what_a_pass_rests_on(cli, tmp_path, text, words):
    (tmp_path / "a.py").write_text(text)
    (tmp_path / "b.py").write_text("import random\n" + HANOI + SOLVE)
    for name in tmp_path, tmp_path / "a.py":
        status, out, _ = cli("check", "--run", name)
        [line] = [line for line in out.splitlines() if line.lstrip().startswith("! ")]
        assert (status, words in line) == (0, True)
    assert words in json.loads(cli("check", "--run", tmp_path / "a.py", "--json")[1])["message"]


def test_a_failure_says_that_the_call_was_ours(graded):
    report = graded(HANOI.replace("n - 1", "n", 1).replace("n-1", "n", 1)).report
    assert not report.passed
    assert any("We called `hanoi` ourselves" in note for note in report.notes)


def test_a_call_that_the_teacher_gave_needs_no_caution(graded):
    assert not cautions(graded(HANOI, "hanoi(3, 'A', 'B', 'C')").report)


DEBUGGED = (SAMPLES / "prints_its_arguments.py").read_text()
LINE = "    print(lowest, here, other, there)\n"
TRACE = "def trace(f):\n    return lambda *given: print(*given) or f(*given)\n"
TWO_PEGS = """\
def go(n, a, c):
    print('go', n, a, c)
    b = 6 - a - c
    if n > 1: go(n - 1, a, b)
    print(a, '->', c)
    if n > 1: go(n - 1, b, c)
go(3, 1, 3)
"""


@pytest.mark.parametrize(
    "text",
    [
        DEBUGGED,
        DEBUGGED.replace("print(lowest, ", "print("),
        "def debug(*given):\n    print(*given)\n" + DEBUGGED.replace("print(low", "debug(low"),
        TRACE + DEBUGGED.replace(LINE, "").replace("def shift", "@trace\ndef shift"),
        TWO_PEGS.replace("print(a, '->', c)", "pass"),
    ],
    ids=["all", "pegs", "helper", "decorator", "two pegs"],
)
def test_printed_arguments_do_not_accuse(graded, text):
    assert graded(text).report.verdict.value == "unreadable"


def test_teach_does_not_take_them_for_moves_either(taught_grade):
    assert not taught_grade(DEBUGGED).has_disks


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (TWO_PEGS, "optimal"),
        (HANOI.replace('a, "->", c', "'from', a, 'to', c, 'using', b") + SOLVE, "optimal"),
        (
            HANOI.replace(
                "    if n:", "    print(f'enter hanoi({n}, {a}, {b}, {c})')\n    if n:"
            ).replace("b, a, c", "b, c, a")
            + SOLVE,
            "unsolved",
        ),
    ],
)
def test_moves_still_count_beside_arguments(graded, text, verdict):
    assert graded(text).report.verdict.value == verdict
