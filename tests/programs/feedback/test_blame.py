"""The line at fault is the same everywhere, and the words name the cause. Labels are a model's."""

import csv
from pathlib import Path

import pytest

from hanoi_tui.course import judges, problems
from hanoi_tui.playback.player import Player
from hanoi_tui.programs.feedback import judge_program, judge_solver, judge_value
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.timeline.solver_code import AFTER_THE_SOLVER

ATTEMPTS = Path(__file__).parents[2] / "samples/attempts"
with (ATTEMPTS / "expected.tsv").open(encoding="utf-8") as table:
    CAUSES = {row[0]: row[1].split("|") for row in list(csv.reader(table, "excel-tab"))[1:]}
IN_A_FILE_TOO = [name for name in CAUSES if name.startswith(("no-", "return", "last", "fixed"))]


def graded(text, runner):
    source = Source(Path("a.py").absolute(), text)
    for exercise in problems.MOVES, *problems.WITHOUT_TOWERS:
        problem = exercise.goal.problem
        if f"def {problem.name}(" in text:
            return judge_value.judge(problem, source, Task(), runner)
    if "def creep(" in text:
        task = Task(None, "A", "C", 'creep(3, "A", "B", "C")')
        return judges.by_way_of_the_middle(source, task, runner)
    return judge_solver.judge(source, Task(None, "A", "C", 'hanoi(3, "A", "B", "C")'), runner)


@pytest.mark.parametrize("name", CAUSES)
def test_the_line_at_the_cause_is_blamed_wherever_the_function_starts(name, runner):
    text = (ATTEMPTS / name).read_text("utf-8")
    report = graded("# My answer\n\n\n" + text, runner).report
    assert str(report.source_line - 3) in CAUSES[name], report.message


@pytest.mark.parametrize("name", IN_A_FILE_TOO[::2])
def test_teach_run_and_check_blame_the_same_line(name, runner, cli, tmp_path):
    path = tmp_path / "a.py"
    path.write_text((ATTEMPTS / name).read_text("utf-8") + AFTER_THE_SOLVER)
    line = judge_program.judge(Source.read(path), Task(), runner).report.source_line
    assert str(line) in CAUSES[name]
    for command in ["run"], ["check", "--run"]:
        assert f"line {line}: " in cli(*command, path)[1]


def function(head, *lines):
    return "\n    ".join([f"def {head}:", *lines]) + "\n"


DIGITS = "digit_sum(n)", "if n < 10:", "    return n"
EMPTY = "reverse(s)", 'if s == "":', "    return s"
# fmt: off
RIGHT = [
    (*DIGITS, "return n % 10 + digit_sum(n // 10)"),
    (*EMPTY, "half = len(s) // 2",
     "return s if not half else reverse(s[half:]) + reverse(s[:half])"),
    ("count_evens(xs, seen=0)", "return count_evens(xs[1:], seen + 1 - xs[0] % 2) if xs else seen"),
    ("ways(n)", "if n < 1: return int(n == 0)", "return ways(n - 1) + ways(n - 2)"),
    ("deep_sum(x)", "return sum(map(deep_sum, x)) if isinstance(x, list) else x"),
    ("flatten(xs)", "out = []", "for x in xs:",
     "    out.extend(flatten(x) if type(x) is list else [x])", "return out"),
]
WRONG = [
    (4, "`/` gives a fraction", *DIGITS, "return n % 10 + digit_sum(n / 10)"),
    (4, "which is no smaller", *DIGITS, "return n % 10 + digit_sum(n)"),
    (4, "drops it", *DIGITS, "n % 10 + digit_sum(n // 10)"),
    (4, "is only printed", *DIGITS, "print(n % 10 + digit_sum(n // 10))"),
    (5, "never used", *DIGITS, "rest = digit_sum(n // 10)", "return n % 10"),
    (4, "the smaller problem that helps", *DIGITS, "rest = digit_sum(n - 1)", "return n + rest"),
    (2, "`n <= 10` is True", "digit_sum(n)", "if n <= 10:", "    return n",
     "return n % 10 + digit_sum(n // 10)"),
    (3, "`print` only shows", "digit_sum(n)", "if n < 10:", "    print(n)"),
    (3, "has no `return`", "digit_sum(n)", "if n < 10:", "    n", "return digit_sum(n // 10)"),
    (2, "there is no base case", "digit_sum(n)", "return n % 10 + digit_sum(n // 10)"),
    (4, "'n' + 'o' = 'no', but it should return 'on'", *EMPTY, "return s[0] + reverse(s[1:])"),
    (2, "Now get them from a call", "reverse(s)", "return s[::-1]"),
    (4, "`ways(2)` calls `ways(0)`", "ways(n)", "if n == 1:", "    return 1",
     "return ways(n - 1) + ways(n - 2)"),
    (4, "goes past the base case", "moves(n)", "if n == 1:", "    return 1", "return moves(n - 3)"),
    (3, "the recursion does not do the work", "moves(n)", "if n == 1: return 1",
     "return moves(1) * 2**n - 1"),
    (1, "gives a generator", "flatten(xs)", "yield from xs"),
    (None, "`reverse('no')` returns 'no', but", "reverse(s)",
     "def go(i): return s[i] + go(i + 1) if s[i:] else ''", "return go(0)"),
    (3, "one too many here", "hanoi(n, source, spare, target)",
     "if n == 1: return move(source, target)", "move(source, spare)",
     "hanoi(n - 1, source, target, spare)", "move(source, target)",
     "hanoi(n - 1, spare, source, target)"),
    (5, "one too many here", "hanoi(n, source, spare, target)",
     "if n == 1: return move(source, target)", "hanoi(n - 1, source, target, spare)",
     "move(source, target)", "move(spare, target)", "hanoi(n - 1, spare, source, target)"),
    (4, "should return 31", "moves(n)", "if n == 1:", "    return 1",
     "return min(15, 2 * moves(n - 1) + 1)"),
    (3, "in the middle of the loop", "deep_count(xs)", "if xs == []: return 0",
     "for x in xs: return 1"),
    (4, "`/` gives", *DIGITS, "rest = n / 10", "return n % 10 + digit_sum(rest)"),
    (5, "is inside the loop", "deep_count(xs)", "total = 0", "for x in xs:", "    total += 1",
     "    return total"),
    (3, "makes no move", "hanoi(n, source, spare, target)", "if n == 1:", "    print(source)"),
    (4, "never runs", "hanoi(n, source, spare, target)", "if n == 0:", "    return",
     "    move(source, target)"),
    (4, "the smaller problem that", *DIGITS, "rest = n % 10", "return n % 10 + digit_sum(rest)"),
    (2, "is always true", "ways(n)", "if n == 1 or 2:", "    return n",
     "return ways(n - 1) + ways(n - 2)"),
    (4, "write `*`", "moves(n)", "if n == 1:", "    return 1", "return 2(moves(n - 1)) + 1"),
    (4, "as one item", "flatten(xs)", "out = []", "for x in xs:",
     "    out.append(flatten(x) if type(x) is list else x)", "return out"),
    (3, "this changes `n`, so the call for 1 disk stops",
     "hanoi(n, source, spare, target)", "if n > 0:", "    n = n - 1",
     "    hanoi(n - 1, source, target, spare)"),
    (4, "only shows words", "hanoi(n, source, spare, target)",
     "if n == 1: return move(source, target)", "hanoi(n - 1, source, target, spare)",
     "print(source, target)", "hanoi(n - 1, spare, source, target)"),
    (3, "has no `return`", "hanoi(n, source, spare, target)", "if n == 0:", "    pass",
     "hanoi(n - 1, source, target, spare)"),
    (4, "That takes a move", "hanoi(n, source, spare, target)",
     "if n == 1: return move(source, target)", "hanoi(n - 1, source, target, spare)",
     "hanoi(n - 1, source, spare, target)", "hanoi(n - 1, spare, source, target)"),
    (5, "works out a value and drops it", "count_evens(xs)", "if not xs: return 0",
     "rest = count_evens(xs[1:])", "if xs[0] % 2 == 0:", "    rest + 1", "return rest"),
    (None, "== 1` was False", "count_evens(xs)", "if not xs: return 0",
     "rest = count_evens(xs[1:])", "if xs[0] % 2 == 1: rest += 1", "return rest"),
    (5, "It leaves out what", "count_evens(xs)", "if not xs: return 0",
     "rest = count_evens(xs[1:])", "if xs[0] % 2 == 0: return rest + 1", "return 0"),
    (4, "what it does with their answers", "ways(n)", "if n == 1: return 1", "if n == 2: return 2",
     "return ways(n - 1) * ways(n - 2)"),
    (2, "this gives None", "moves(n)", "if n == 1: return None if n else 0"),
    (3, "`n == 1` is False, and no line", "moves(n)", "if n == 2: return 3",
     "if n == 1: return moves(2) - 2"),
    (2, "is False, and no line", "digit_sum(n)", "if n > 9: print(n)"),
    (2, "with no items it never runs", "deep_count(xs)", "for x in xs: return 1"),
    (4, "replaces what `total` held", "deep_sum(xs)", "total = 0", "for x in xs:",
     "    if type(x) is list: total = deep_sum(x)", "    else: total += x", "return total"),
]
# fmt: on


@pytest.mark.parametrize("lines", RIGHT, ids=lambda lines: lines[0])
def test_any_right_recursion_passes(lines, runner):
    grade = graded(function(*lines), runner)
    assert grade.report.passed, grade.report.message
    assert all(case.is_right and case.actual == case.expected for case in grade.cases)


@pytest.mark.parametrize("case", WRONG, ids=lambda case: case[1])
def test_a_wrong_value_is_traced_to_its_cause(case, runner):
    line, words, *lines = case
    report = graded(function(*lines), runner).report
    assert not report.passed
    assert (report.source_line, words in report.message) == (line, True), report.message


def test_a_problem_may_have_true_or_false_for_its_answer(runner):
    problem = problems.REVERSE.goal.problem._replace(
        answer=lambda s: s == s[::-1], hidden=("level",)
    )

    def report_on(*lines):
        source = Source(Path("a.py").absolute(), function("reverse(s)", *lines))
        return judge_value.judge(problem, source, Task(), runner).report

    step = "return s[0] == s[-1] and reverse(s[1:-1])"
    assert report_on("if len(s) < 2: return True", step).passed
    assert "returns 1, but it should return True" in report_on("if len(s) < 2: return 1").message


def test_a_failed_run_opens_at_the_call_at_fault(runner):
    grade = graded(function(*EMPTY, "return s[0] + reverse(s[1:])"), runner)
    trace = trace_of(grade, "a.py")
    assert str(trace.at(trace.scene_of_the_fault).stack[-1]) == "reverse('no')"
    assert [(case.actual, case.is_right) for case in grade.cases[1:3]] == [
        ("'a'", True),
        ("'no'", False),
    ]


def test_a_run_that_goes_on_to_fail_is_never_called_solved(runner):
    trace = trace_of(graded((ATTEMPTS / "no-return-after-base.py").read_text("utf-8"), runner), "")
    player = Player(trace, step=trace.scene_of_the_fault)
    assert player.towers.all_on(trace.target)
    assert not player.solved
