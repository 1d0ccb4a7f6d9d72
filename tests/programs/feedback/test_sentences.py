"""The line and the words for many wrong attempts. To renew them: pytest --renew.

Between them, the attempts reach every sentence about a tower and about a returned value.
"""

import re
from pathlib import Path

from hanoi_tui.programs.feedback import judge_program
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from tests.programs.feedback.test_blame import ATTEMPTS, CAUSES, WRONG, function, graded

GOLDEN = Path(__file__).with_name("sentences.txt")

HANOI = "hanoi(n, source, spare, target)"
ZERO = "if n == 0: return"
ONE = "if n == 1: return move(source, target)"
AWAY = "hanoi(n - 1, source, target, spare)"
MOVE = "move(source, target)"
BACK = "hanoi(n - 1, spare, source, target)"
PRINT = 'print(source, "->", target)'
OUR_MOVE = function("move(source, target)", PRINT)
DIGITS = "digit_sum(n)", "if n < 10: return n"
MOVES = "moves(n)", "if n == 1: return 1"
EMPTY = "reverse(s)", 'if s == "": return s'
NESTED = "deep_sum(xs)", "if xs == []: return 0"

# fmt: off
EXERCISES = [
    (HANOI, ZERO, "hanoi(n, source, target, spare)", MOVE, BACK),
    (HANOI, ZERO, "hanoi(n + 1, source, target, spare)", MOVE, BACK),
    (HANOI, ZERO, "hanoi(n - 2, source, target, spare)", MOVE, BACK),
    (HANOI, "if n <= 0: return", "hanoi(n - 2, source, target, spare)", MOVE, BACK),
    (HANOI, ONE, "hanoi(source, n - 1, target, spare)", MOVE, BACK),
    (HANOI, ONE, "hanoi(n - 1, source, 'X', spare)", MOVE, BACK),
    (HANOI, ONE, "hanoi(n - 1, source, spare, target)", MOVE, BACK),
    (HANOI, ONE, "hanoi(n - 1, source, spare, spare)", MOVE, BACK),
    (HANOI, ONE, AWAY, MOVE, "hanoi(n - 1, source, spare, target)"),
    (HANOI, ONE, AWAY, "move(source, spare)", BACK),
    (HANOI, ONE, AWAY, "move(target, source)", BACK),
    (HANOI, ONE, AWAY, BACK, MOVE),
    (HANOI, ONE, MOVE, AWAY, BACK),
    (HANOI, ONE, AWAY, MOVE),
    (HANOI, ONE, AWAY, MOVE, BACK, MOVE),
    (HANOI, ONE, AWAY, MOVE, BACK, BACK),
    (HANOI, ONE, "for _ in range(2):", f"    {AWAY}", f"    {MOVE}", f"    {BACK}"),
    (HANOI, MOVE),
    (HANOI, AWAY, ZERO, MOVE, BACK),
    (HANOI, "if n == 1: return", AWAY, MOVE, BACK),
    (HANOI, "if n > 1:", f"    {AWAY}", f"    {MOVE}", f"    {BACK}"),
    (HANOI, "if n == '0': return", AWAY, MOVE, BACK),
    (HANOI, f"if n == 1 or 2: return {MOVE}", AWAY, MOVE, BACK),
    (HANOI, ZERO, f"yield from {AWAY}", MOVE, BACK, "yield"),
    (HANOI, ONE, "hanoi(n - 1, source, spare, target) if n > 2 else " + AWAY, MOVE, BACK),
    (HANOI, ONE, "if n > 0:", "    source, spare = spare, source", AWAY, MOVE, BACK),
    ("creep(n, source, middle, target)", "if n == 1: return move(source, target)"),
    ("creep(n, source, middle, target)", "move(source, middle)", "move(middle, target)"),
    ("creep(n, source, middle, target)", ZERO, "creep(n - 1, source, target, middle)",
     "move(source, middle)"),
    ("digit_sum(n)", "rest = digit_sum(n // 10)", "if n < 10: return n", "return rest + n % 10"),
    ("digit_sum(n)", "if n < 0: return 0", "return n % 10 + digit_sum(n // 10)"),
    ("digit_sum(n)", "if n < 10: return None"),
    ("digit_sum(n)", "if n < 10: return print(n)"),
    ("digit_sum(n)", "if n < 10:", "    n + 0"),
    ("digit_sum(n)", "total = n"),
    ("digit_sum(n)", "if n > 9:", "    return n % 10 + digit_sum(n // 10)"),
    ("digit_sum(n)", "if n < 10: return str(n)"),
    ("digit_sum(n)", "if n < 10: return 1"),
    ("digit_sum(n)", "return n"),
    ("digit_sum(n)", "while True:", "    print(1000 * 'ha')"),
    ("digit_sum(n)", "return n / 0"),
    ("digit_sum(n, total=0)", "if n < 10: return n", "return digit_sum(n // 10, total + n % 10)"),
    (*DIGITS, "return digit_sum(str(n)[1:])"),
    (*DIGITS, "return str(n % 10) + digit_sum(n // 10)"),
    (*DIGITS, "total = n % 10", "digit_sum(n // 10)", "return total"),
    (*DIGITS, "return n % 10", "digit_sum(n // 10)"),
    (*DIGITS, "if n > 99:", "    return 0", "    print(n)"),
    (*DIGITS, "if n < 99: return n", "return n % 10 + digit_sum(n // 10)"),
    ("moves(n)", "if n == 0: return 1", "return 2 * moves(n - 1) + 1"),
    (*MOVES, "if n == 3: return 7", "return moves(n + 1) - 3"),
    ("digit_sum(n)", "total = n", "if n > 99:", "    total = n % 10 + digit_sum(n // 10)",
     "return total"),
    (*DIGITS, "return n % 10 + digit_sum(m // 10)"),
    ("deep_sum(xs)", "total = 0", "for x in xs: total += x % 100", "return total"),
    ("moves(n)", "return 2 * moves(n - 1) + 1"),
    ("moves(n)", "if n == '1': return 1", "return 2 * moves(n - 1) + 1"),
    (*MOVES, "return 2 * moves(n + 1) + 1"),
    (*EMPTY, "return reverse(s[1:]) + s[1]"),
    ("reverse(s)", "return reverse(s[1:]) + s[0]"),
    ("reverse(s)", "return s[-1] + reverse(s[:-1])"),
    ("reverse(s)", "if len(s) == 1: return s", "return s[-1] + reverse(s[:-1])"),
    (*NESTED, "return deep_sum(xs[0]) + deep_sum(xs[1:])"),
    (*NESTED, "return xs[0] + deep_sum(xs[1:])"),
    ("deep_sum(xs)", "total = 0", "for x in xs: total = x + total", "return total"),
    ("flatten(xs)", "return 0"),
    ("flatten(xs)", "out = []", "for x in xs:", "    out.append(x)", "return out"),
]
# Each ends with the rest of its file, and goes to `teach`.
PROGRAMS = [
    (HANOI, ZERO, AWAY, PRINT, "hanoi(n - 1, source, spare, target)", 'hanoi(3, "A", "B", "C")'),
    (HANOI, ZERO, AWAY, PRINT, BACK, 'hanoi(3, "A", "C", "B")'),
    (HANOI, ONE, AWAY, MOVE, BACK, f'{OUR_MOVE}hanoi(0, "A", "B", "C")'),
    (HANOI, f"if n == 1: return {PRINT}", AWAY, "show(source, target)", BACK,
     'def show(a, b): print(b, "->", a)\nhanoi(3, "A", "B", "C")'),
]
# fmt: on


def taught(text, runner):
    return judge_program.judge(
        Source(Path("a.py").absolute(), text), Task(None, "A", "C"), runner
    ).as_it_ran()


def attempts():
    """Each text, with its judge."""
    for name in CAUSES:
        yield (ATTEMPTS / name).read_text("utf-8"), graded
    for _, _, *lines in WRONG:
        yield function(*lines), graded
    for lines in EXERCISES:
        yield function(*lines), graded
    for *lines, call in PROGRAMS:
        yield f"{function(*lines)}{call}\n", taught


def test_every_wrong_attempt_gets_its_line_and_its_words(runner, request):
    entries = []
    for text, judge in attempts():
        report = judge(text, runner).report
        assert not report.passed, text
        lines = [
            f"{'>' if number == report.source_line else ' '}{number:2} {line}".rstrip()
            for number, line in enumerate(text.splitlines(), 1)
        ]
        entries.append("\n".join([*lines, report.message, ""]))
    said = "\n".join(entries)
    if request.config.getoption("--renew"):
        GOLDEN.write_text(said, "utf-8", newline="\n")
    assert said == GOLDEN.read_text("utf-8")


def test_no_disk_is_said_to_leave_a_peg_that_it_is_not_on(runner):
    """By its parameters this solver starts from B, but the only disk is on A and never moves."""
    text = function("hanoi(n, spare, source, target)", "if n == 1: return",
                    "hanoi(n - 1, target, source, spare)", MOVE,
                    "hanoi(n - 1, source, spare, target)")  # fmt: skip
    message = graded(text, runner).report.message
    assert "A [1], B [], C []" in message
    assert not re.search("from [BC]", message)


def test_a_call_for_too_few_disks_is_named(cli, tmp_path):
    """Only the marking knows how many disks were asked for, apart from the call."""
    path = tmp_path / "a.py"
    call = 'disks = int(input("Disks: "))\nhanoi(disks - 1, "A", "B", "C")\n'
    path.write_text(function(HANOI, ZERO, AWAY, PRINT, BACK) + call)
    assert "line 7: this call is for 0 disks, but it has to be for 1." in cli("run", path)[1]


def test_lines_that_tell_of_calls_do_not_accuse_right_lists(runner):
    move = "pegs[target].append(pegs[source].pop())"
    text = function(HANOI, ZERO, 'print("hanoi", n, source, target)', AWAY, move, BACK)
    text += 'pegs = {"A": [3, 2, 1], "B": [], "C": []}\nhanoi(3, "A", "B", "C")\n'
    assert taught(text, runner).report.passed
