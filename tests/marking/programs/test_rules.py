"""Verdicts on programs: the samples, each kind of program, and mutations against a plain judge."""

import csv
import json
import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random

import pytest

from hanoi_tui.marking.programs.verdict_rules import grade
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child import protocol
from hanoi_tui.programs.tracing.runner import Runner
from tests import plain
from tests.solvers import HANOI, LOOP, ON_LISTS, SOLVE

SAMPLES = Path(__file__).parents[2] / "samples/programs"
with (SAMPLES / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def test_a_solver_in_a_thread_is_right_while_its_starter_goes_on(graded):
    source = (
        "import threading\n"
        + HANOI
        + "def main():\n    threading.Event().wait(0.01)\n    hanoi(3, 'A', 'B', 'C')\n"
        + "threading.Thread(target=main).start()\nprint('Started')\n"
    )
    assert graded(source).report.verdict.value == "optimal"


@pytest.mark.parametrize("options", sorted({row["options"] for row in EXPECTED}))
def test_every_sample_gets_its_verdict(cli, options, monkeypatch):
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, asked: run(self, asked._replace(patience=0.05)))
    rows = {row["file"]: row for row in EXPECTED if row["options"] == options}
    monkeypatch.chdir(SAMPLES)
    status, out, _ = cli("check", "--run", *rows, "--json", *shlex.split(options))
    reports = {Path(each["file"]).as_posix(): each for each in map(json.loads, out.splitlines())}
    assert reports.keys() == rows.keys()
    assert status == any(each["verdict"] not in ("optimal", "solved") for each in reports.values())
    for name, row in rows.items():
        report = reports[name]
        assert report["verdict"] in row["verdict"].split("|"), report
        for field in "disks", "source_line":
            assert not row[field] or report[field] == int(row[field]), report


@pytest.mark.parametrize(
    "source",
    [
        HANOI + "input('Enter to start')\n" + SOLVE + "input('Press Enter')",
        HANOI.replace("if n:", "if n >= 0:") + "hanoi(int(input()) - 1, 'A', 'B', 'C')",
        HANOI
        + "import argparse\np = argparse.ArgumentParser()\n"
        + "p.add_argument('-n', type=int, required=True)\nhanoi(p.parse_args().n, 1, 2, 3)",
        HANOI + "while True:\n    hanoi(int(input('n? ')), 'A', 'B', 'C')",
        HANOI + "import sys\nhanoi(int(sys.stdin.readline()), 1, 2, 3)\nsys.exit(0)",
        HANOI + "hanoi(int(open(0).read()), 1, 2, 3)",
        HANOI + "hanoi(int(input()), input('from? '), input('via? '), input('to? '))",
        HANOI + "while (choice := input('1 solves, 2 quits')) != '2':\n    print('what?')",
        HANOI + "n = 0\nwhile not 3 <= n <= 5:\n    n = int(input())\nhanoi(n, 'A', 'B', 'C')",
        HANOI + "import os, time\nos.system('cls')\ntime.sleep(600)\n" + SOLVE,
        HANOI + "def f(n):\n    return n and 2 * f(n - 1) + 1\nprint(f(9))\n" + SOLVE,
        HANOI + "hanoi(3, 1, 3, 2)",
        HANOI + "hanoi(3, 'B', 'A', 'C')",
        HANOI + LOOP + SOLVE + "print('and again')\nsolve(3)",
        HANOI + "import threading\nthreading.Thread(target=hanoi, args=(3, *'ABC')).start()",
        HANOI.replace('print(a, "->", c)', 'print(a, end=""); print(" to", c, end=", ")') + SOLVE,
        HANOI.replace('print(a, "->", c)', "disk = a.pop(0)\n        c.insert(0, disk)")
        + "def main():\n    log = []\n    hanoi(3, [1, 2, 3], [], [])\nmain()",
        "class Disk: pass\nclass Peg:\n    def __init__(self): self.disks = []\n"
        + HANOI.replace('print(a, "->", c)', "c.disks.append(a.disks.pop())")
        + "N = 3\nx, y, z = Peg(), Peg(), Peg()\nfor _ in range(N): x.disks.append(Disk())\n"
        + "hanoi(N, x, y, z)",
        ON_LISTS,
        ON_LISTS + "A, B, C = list(range(3, 0, -1)), [], []\nhanoi(3, A, B, C)",
        HANOI + "hanoi(2, *'ACB')\nprint('A', '->', 'C')\nhanoi(2, *'BAC')",
        ON_LISTS + "print('Going from A to C')\nA, B, C = [3, 2, 1], [], []\nhanoi(3, A, B, C)",
        LOOP,
        HANOI.replace("n - 1", "n[1:]") + "hanoi([3, 2, 1], 'A', 'B', 'C')",
        "def go(n, a, b, c):\n    if n:\n        go(n - 1, a, c, b)\n        if a[0]:\n"
        "            c[0].append(a[0].pop())\n            print(a[1], 'to', c[1])\n"
        "        go(n - 1, b, a, c)\nx = [4, 3, 2, 1], 'x'\ngo(len(x[0]), x, ([], 'y'), ([], 'z'))",
        "h = lambda n, a, b, c: h(n-1, a, c, b) + [(a, c)] + h(n-1, b, a, c) if n else []",
    ],
)
def test_right_programs_of_many_kinds_pass_at_every_size(graded, source):
    report = graded(source).report
    assert report.verdict.value == "optimal", report.message
    assert list(report.sizes) == [1, 2, 3, 4, 5, 6]
    assert report.recursive == (source != LOOP)


@pytest.mark.parametrize(
    ("source", "verdict", "line", "words"),
    [
        (HANOI.replace("print(a", "print(z") + SOLVE, "error", 4, "NameError"),
        (HANOI + SOLVE + "1 / 0", "error", 7, "solver itself is right"),
        (HANOI + "hanoi(input(), 'A', 'B', 'C')", "error", 3, "solver itself is right"),
        (HANOI + SOLVE + "print('C', '->', 'A')", "unsolved", None, "solver itself is right"),
        (HANOI + "hanoi(int(input()) - 1, *'ABC')", "unsolved", 6, "solver itself is right"),
        (HANOI + "hanoi(3, 'A', 'C', 'C')", "illegal", 6, "given C twice"),
        (HANOI.replace("if n:", "if n > 1:") + SOLVE, "unsolved", 2, "stops early"),
        (HANOI.replace("if n:", "if n > 1:") + SOLVE, "unsolved", 2, "1 from A (`a`) to C (`c`)"),
        (HANOI.replace("if n:", "if n != 9:") + SOLVE, "error", 2, "does not stop the calls"),
        (HANOI.replace("n - 1, b", "n, b") + SOLVE, "error", 5, "With 1 disk"),
        (LOOP.replace("% 3], ", "% 2], ") + "solve(3)", "illegal", 4, "is illegal"),
        (ON_LISTS.replace("pop()", "pop(0)") + "hanoi(3, [3, 2, 1], [], [])", "illegal", 4, ""),
        (HANOI.replace('print(a, "->", c)', "yield a, c"), "unsolved", 3, "yield from"),
        (HANOI + "try:\n    hanoi(int(input()), 1, 3)\nexcept: pass", "unreadable", None, "ends"),
        (HANOI + "n = int(input('Disks? '))\n" + SOLVE, "fixed", None, "whatever it is told"),
        (HANOI.replace('print(a, "->", c)', "steps += 1"), "error", 4, "UnboundLocalError"),
        (HANOI.replace("b, a, c", "b, c"), "error", 5, "TypeError"),
        (
            ON_LISTS.replace("pop())", "pop(0))\n        print(A, B, C)")
            + "A, B, C = [3, 2, 1], [], []\nhanoi(3, A, B, C)",
            "illegal",
            4,
            "",
        ),
        (
            ON_LISTS.replace("pop()", "pop(0)") + "hanoi(3, [3, 2, 1], [], [])",
            "illegal",
            4,
            "With 2 disks",
        ),
        (LOOP.replace('"ACB"', '"ABC"') + "solve(3)", "unsolved", None, "With 1 disk it ends on C"),
        (HANOI.replace('a, "->", c', '"{a} to {c}"') + SOLVE, "unreadable", None, "names of its"),
        (
            HANOI.replace("b, a, c", "b, c, a")
            + "hanoi(int(input()), *'ABC')\nif input('Again? ')[0] == 'y': pass",
            "unsolved",
            5,
            "With 2 disks",
        ),
        ("x = (\n", "error", 1, "SyntaxError"),
        ("while True:\n    try: print('A->B' * 999)\n    except: pass", "error", 2, "16 MiB"),
        ("import sys\nsys.exit('bad')", "error", 2, "exit('bad')"),
        ("print('A->B\\nA->C\\nB->C')", "fixed", None, "right for 2 disks"),
    ],
)
def test_wrong_programs_are_told_where_and_why(graded, source, verdict, line, words):
    report = graded(source).report
    said = " ".join([report.message, *report.notes])
    assert (report.verdict.value, report.source_line) == (verdict, line), said
    assert words in said


def test_the_blame_is_in_the_students_own_names(graded):
    report = graded(
        "def shift(count, here, there, spare):\n    if count:\n"
        "        shift(count - 1, here, spare, there)\n        print(here, '->', there)\n"
        "        shift(count - 1, spare, here, there)\nshift(4, 'A', 'C', 'B')"
    ).report
    assert report.message == (
        "With 2 disks, line 5: this call takes disk 1 from B to A (`here`), "
        "but it has to go to C (`there`)."
    )
    assert report.quote == "shift(count - 1, spare, here, there)"


def test_call_and_disks(graded):
    report = graded(HANOI + SOLVE, "hanoi(5, 'X', 'Y', 'Z')", disks=9).report
    assert (list(report.sizes), report.names, report.moves) == ([*range(1, 7), 9], (*"XYZ",), 511)
    wrong_at_nine = HANOI.replace("if n:", "if n and n != 9:") + SOLVE
    assert graded(wrong_at_nine).report.passed
    assert graded(wrong_at_nine, disks=9).report.disks == 9
    assert "not tried" in graded(HANOI + SOLVE, disks=64).report.notes[0]
    assert graded(HANOI + SOLVE, disks=14).report.moves == 2**14 - 1
    assert graded(HANOI + SOLVE, target="B").report.source_line == 6
    assert graded(HANOI + SOLVE, target="Q").report.verdict.value == "unreadable"
    assert graded(HANOI, "missing(3)").report.verdict.value == "unreadable"
    assert graded(HANOI, target="B").report.passed  # since we chose its pegs


def test_watching_runs_none_of_its_methods(graded):
    methods = [
        "__eq__",
        "__repr__",
        "__str__",
        "__len__",
        "__iter__",
        "__hash__",
        "__bool__",
        "__getattribute__",
    ]
    body = "".join(f"    def {name}(*_): __import__('os')._exit(9)\n" for name in methods)
    traps = f"class Trap:\n{body}class Pile(list):\n{body}"
    source = traps + HANOI.replace("c):", "c, t=Trap(), p=Pile([Trap()])):", 1)
    assert graded(source + "x = [Trap(), Pile()]\nx[0] = Trap()\n" + SOLVE).report.passed


def test_the_child_has_a_scratch_folder_and_none_of_our_environment(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("GRADES", "secret")
    monkeypatch.chdir(tmp_path)
    source = "import os\nassert 'GRADES' not in os.environ\nopen('litter', 'x')\n"
    Path("student.py").write_text(source + HANOI + SOLVE)
    assert cli("check", "--run", "student.py")[0] == 0
    assert os.listdir(tmp_path) == ["student.py"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these guards")
def test_memory_is_limited_and_nothing_outlives_the_program(graded, tmp_path):
    assert "memory" in graded("x = bytearray(3 << 30)").report.message
    source = f"""import subprocess
child = subprocess.Popen(["sleep", "60"], start_new_session=True)
open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
"""
    started = time.monotonic()
    assert graded(source + HANOI + SOLVE).report.passed
    assert not Path("/proc", (tmp_path / "pid").read_text()).exists()
    assert time.monotonic() - started < 60  # so it was ended, and did not just finish


def test_a_runaway_costs_one_limit(runner, tmp_path):
    spent = []

    class Counting:
        def run(self, request):
            done = runner.run(request._replace(patience=request.patience / 10))
            spent.append(request.patience * bool(done.stop and done.stop.kind == protocol.LIMIT))
            return done

    source = Source(tmp_path / "a.py", HANOI.replace("if n:", "while n:") + SOLVE)
    assert grade(source, Task(), Counting()).report.verdict.value == "error"
    assert sum(spent) < 1.25


@pytest.mark.parametrize("forking", [True, False] if hasattr(os, "fork") else [False])
@pytest.mark.parametrize(
    ("source", "kind", "words"),
    [
        ("while True:\n    x = 1", protocol.LIMIT, "150,000 lines"),
        ("while True: sum(range(10**6))", protocol.LIMIT, "limit of 0.5 s"),
        ("import threading\nthreading.Event().wait()", protocol.STALLED, "waited for 0.5 s"),
        ("sum(range(10**12))", protocol.STALLED, "stuck"),
    ],
)
def test_each_limit_fires_and_hands_the_recording_back(source, kind, words, forking):
    with closing(Runner(forking)) as runner:
        recording = runner.run(protocol.Request("a.py", f"print('hi')\n{source}", patience=0.05))
    assert (recording.stop.kind, words in recording.stop.reason) == (kind, True)
    assert words == "stuck" or recording.output == "hi\n"


def verdicts_of(names, runner):
    reports = (grade(Source.read(SAMPLES / name), Task(), runner).report for name in names)
    return [(report.verdict.value, report.source_line) for report in reports]


def test_the_path_without_fork_gives_the_same_verdicts(runner):
    names = "asks_for_n.py clears_the_screen.py waits_for_a_key.py bug_second_call.py"
    names += " bug_no_base_case.py right_stdin_buffer.py right_os_write.py silent_lists.py"
    with closing(Runner(forking=False)) as other:
        assert verdicts_of(names.split(), other) == verdicts_of(names.split(), runner)


@pytest.mark.skipif(sys.platform != "linux", reason="it pins processes to one core")
def test_a_busy_core_changes_no_verdict(tmp_path):
    core = {min(os.sched_getaffinity(0))}
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
    try:
        with closing(Runner()) as slow:

            class Impatient:  # so that a clock on the wall would run out
                def run(self, request):
                    return slow.run(request._replace(patience=0.03))

            slow.warm_up(at_home=False)
            for pid in slow._server.child.pid, *(hog.pid for hog in hogs):
                os.sched_setaffinity(pid, core)
            work = Source(tmp_path / "a.py", f"{HANOI}sum(range(4_000_000))\nhanoi(30, *'ABC')")
            assert grade(work, Task(), Impatient()).report.verdict.value == "optimal"
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.parametrize(
    ("source", "verdicts"),
    [
        (HANOI + SOLVE + "import os\nos._exit(0)", "optimal"),
        (HANOI + "n = int(input())\nwhile True:\n    a, b = input('Move? ').split()", "optimal"),
        (HANOI + "int(input())\nwhile input('Move? ') != 'q':\n    1 / 0", "optimal"),
        (HANOI + SOLVE + "for n in range(10**9):\n    pass", "optimal"),
        (HANOI + "n = int(input())\nhanoi(n, *'ABC')\nwhile True:\n    n += 1", "optimal"),
        (
            ON_LISTS.replace("c.append(a.pop())", "c = c + a[-1:]") + "hanoi(3, [3, 2, 1], [], [])",
            "unreadable",
        ),
        (
            HANOI.replace('print(a, "->", c)', "step(a, c)")
            + "def step(a, c):\n    return a, c\n"
            + SOLVE,
            "unreadable",
        ),
        (
            LOOP.replace("solve(n):", "solve(game):\n    n = game['size']") + "solve({'size': 3})",
            "unreadable",
        ),
        (LOOP.replace("def solve(n):", "n = 40\nif n:"), "unreadable"),
    ],
)
def test_nothing_that_we_may_have_caused_is_held_against_it(impatient, tmp_path, source, verdicts):
    report = grade(Source(tmp_path / "a.py", source), Task(), impatient).report
    assert report.verdict.value in verdicts.split(), report.message


def test_no_run_finds_what_another_left(graded):
    places = "[os.path.expanduser('~'), tempfile.gettempdir(), '.', '..']"
    leave = f"for place in {places}:\n    assert not os.path.exists(place + '/mine')\n"
    leave += f"for place in {places}:\n    open(place + '/mine', 'w')\n"
    assert graded("import os, tempfile\n" + leave + HANOI + SOLVE).report.verdict.value == "optimal"


def assert_every_sentence_is_true(report, text, moves):
    """Against the moves that the solver makes here, for the size in the report."""
    said, line = " ".join([report.message, *report.notes]), report.quote
    assert "None" not in said
    assert report.message.startswith(f"With {report.disks} disk")
    assert not line or line == text.split("\n")[report.source_line - 1].strip()
    assert "this move" not in said or not line.startswith(("if", "go("))
    assert "this call" not in said or line.startswith("go(")
    assert "this test" not in said or line.startswith("if")
    assert "never ends" not in said or moves is None
    assert "stops early" not in said or moves is None or len(moves) < 2**report.disks - 1
    assert len(set(re.findall(r"not all on (\w+)\.", said))) <= 1
    if ended := re.search(r"ends after (\d+) move", said):
        assert int(ended[1]) == len(moves)
    if illegal := re.search(r"[Mm]ove (\d+) is illegal", said):
        position = "A" * report.disks
        for move in moves[: int(illegal[1]) - 1]:
            position = plain.after(position, *move)
        source, target = moves[int(illegal[1]) - 1]
        assert position
        assert not plain.after(position, source, target) or "top disk" in said


def moves_made(shape, holes, disks):
    names = {}
    exec(solver_text(shape, ORDERS[0], STYLES[3], holes), names)
    try:
        names["go"](disks, "A", "B", "C")
    except RecursionError:
        return None
    return names["log"]


# A solver is lines with holes. Each mutation fills one hole in another way.
SOLVERS = {
    "base 0": "def go({P}):\n    if n == {zero}:\n        return\n    {F}\n    {M}\n    {S}\n",
    "guard": "def go({P}):\n    if n > {zero}:\n        {F}\n        {M}\n        {S}\n",
    "base 1": "def go({P}):\n    if n == {one}:\n        {B}\n    else:\n"
    "        {F}\n        {M}\n        {S}\n",
}
ORDERS = "{n}, {a}, {b}, {c}", "{n}, {a}, {c}, {b}", "{a}, {b}, {c}, {n}"
STYLES = (
    "print({a}, '->', {c})",
    "print('Move disk', n, 'from', {a}, 'to', {c})",
    "print(f'{{{a}}} => {{{c}}}', end='; ')",
    "log.append(({a}, {c}))",
    "say({a}, {c})",
)
PRELUDE = "log = []\ndef say(x, y):\n    print('Scheibe von', x, 'nach', y)\n"
MAINS = (
    "",
    "go({4})",
    "print('Towers of Hanoi')\nn = int(input('How many? '))\ngo({n})\nprint('Done')",
    "import sys\nif __name__ == '__main__':\n    n = int(sys.argv[1])\n    go({n})",
    "def main():\n    n = 3\n    print(f'Moving {{n}} disks')\n    go({n})\nmain()",
    "for n in range(2, 5):\n    print('-----')\n    go({n})",
    "while input('solve or quit? ') != 'quit':\n    if input('sure? ') == 'yes':\n        go({4})",
)
RIGHT = {"zero": "0", "one": "1", "F": "acb1", "S": "bac1", "M": "ac", "B": "ac"}
MUTATIONS = [("zero", "1"), ("one", "2"), ("one", "0")]
MUTATIONS += [("F", x) for x in ("abc1", "bca1", "cab1", "cba1", "bac1", "acb2", "acb0", "acc1")]
MUTATIONS += [("S", x) for x in ("abc1", "bca1", "cab1", "cba1", "acb1", "bac2", "bac0", "bcc1")]
MUTATIONS += [(hole, x) for hole in "MB" for x in ("ab", "bc", "ca")]


def solver_text(shape, order, style, holes):
    def filled(hole):
        value = holes[hole]
        if hole in "FS":
            arguments = order.format(n=f"n - {value[3]}", a=value[0], b=value[1], c=value[2])
            return f"go({arguments})"
        return style.format(a=value[0], c=value[1]) if hole in "MB" else value

    parameters = order.format(n="n", a="a", b="b", c="c")
    return PRELUDE + SOLVERS[shape].format(P=parameters, **{hole: filled(hole) for hole in holes})


def smallest_failure(shape, holes):
    """By running it here, with moves that go straight onto plain towers."""
    names, ends = {}, set()
    exec(solver_text(shape, ORDERS[0], STYLES[3], holes), names)
    for n in range(1, 7):
        names["log"].clear()
        try:
            names["go"](n, "A", "B", "C")
        except RecursionError:
            return n
        position = "A" * n
        for move in names["log"]:
            position = position and plain.after(position, *move)
        ends.add(position and position[0])
        if position not in ("B" * n, "C" * n) or len(ends) > 1:
            return n
    return None


def mutants():
    """Each mutation, and each main program unharmed, in ever other surroundings."""
    choose = Random(0).choice
    all_pegs = "ABC", "123", ("left", "middle", "right")
    for mutation, main in zip([None] * len(MAINS) + MUTATIONS, cycle(MAINS)):
        shapes = [name for name in SOLVERS if not mutation or f"{{{mutation[0]}}}" in SOLVERS[name]]
        yield choose(shapes), choose(ORDERS), choose(STYLES), main, choose(all_pegs), mutation


@pytest.mark.parametrize(("shape", "order", "style", "main", "pegs", "mutation"), list(mutants()))
def test_mutations_against_an_independent_judge(runner, shape, order, style, main, pegs, mutation):
    holes = RIGHT | dict([mutation] if mutation else [])
    right, text = (solver_text(shape, order, style, h) for h in (RIGHT, holes))
    a, b, c = map(repr, pegs)
    for size in "4n":
        main = main.replace(f"{{{size}}})", order.format(n=size, a=a, b=b, c=c) + ")")
    source = Source(Path("student.py"), text + main.replace("{{n}}", "{n}"))
    report, failure = grade(source, Task(), runner).report, smallest_failure(shape, holes)
    assert report.passed == (failure is None), report.message
    if failure and mutation[1] != "ca":  # which is also how "to C from A" would be printed
        assert report.verdict.value in ("illegal", "unsolved", "error"), report.message
        pairs = zip(right.split("\n"), text.split("\n"), strict=True)
        [mutated] = [number for number, (old, new) in enumerate(pairs, 1) if old != new]
        assert report.disks == failure, report.message
        assert_every_sentence_is_true(report, source.text, moves_made(shape, holes, failure))
        # With these, mending another line makes a right solver too; only C says which was meant.
        either = mutation in (("M", "ab"), ("S", "cba1")) and (
            pegs[0] == "left" or "go" not in main
        )
        assert report.source_line == mutated or either, report.message


def test_a_missing_module_is_named(cli):
    assert "module pile" in cli("check", "--run", SAMPLES / "missing_own_module.py")[1]


def test_nothing_is_quoted_that_the_program_did_not_print(cli):
    assert "'" not in cli("check", "--run", SAMPLES / "slices_and_drawing.py")[1]


def test_a_call_of_ours_is_not_blamed_on_the_program(impatient):
    report = grade(Source.read(SAMPLES / "endless_loop.py"), Task(), impatient).report
    assert re.fullmatch(r"With 2 disks, line \d+: it was still running at our .*", report.message)


def test_a_loop_is_not_told_of_a_recursions_slip(graded):
    text = "def solve(n):\n    for _ in range(n):\n        print('A -> C')\nsolve(3)"
    report = graded(text).report
    assert (report.verdict.value, report.slip) == ("illegal", "")


@pytest.mark.parametrize("pegs", ["'B', 'A', 'C'", "'C', 'A', 'B'"])
def test_no_disk_has_to_leave_a_peg_that_it_is_not_on(graded, pegs):
    text = HANOI.replace("a, c, b)", "a, b, c)") + f"hanoi(3, {pegs})"
    report = graded(text, source="A").report
    assert report.verdict.accuses
    assert not re.search("to go from [BC]", report.message)


def test_right_lists_do_not_excuse_moves_that_are_printed_backwards(graded):
    step = "pegs[c].append(pegs[a].pop()); print('from', c, 'to', a)"
    text = HANOI.replace('print(a, "->", c)', step)
    text += "n = int(input())\npegs = {'A': [*range(n, 0, -1)], 'B': [], 'C': []}\n"
    assert not graded(text + "hanoi(n, *'ABC')").report.passed
