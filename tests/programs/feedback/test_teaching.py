"""`teach FILE.py` is `python FILE.py`: its world, its questions, its towers and what it shows."""

import errno
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.feedback.judge_program import judge
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.timeline.timeline import Event, Fate
from tests import solvers
from tests.driving import asynchronous, eventually, launched, picture, screen, shown, until

SAMPLES = Path(__file__).parents[2] / "samples/recursions"
LESSON = View(LESSON_PANES)
TEACH = [sys.executable, "-m", "hanoi_tui", "teach"]
HANOI = solvers.HANOI + solvers.SOLVE
COUNTS_ITS_RUNS = "open('runs', 'a').write('x')\n"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def taught(fresh_runner):
    """A player for a sample's name, or for a program's text."""

    def run(text, **task):
        if "\n" not in text:
            source = Source.read(SAMPLES / f"{text}.py")
        else:
            source = Source(Path("a.py").absolute(), text)
        return Player(trace_of(judge(source, Task(**task), fresh_runner).as_it_ran(), "a.py"))

    return run


def moments(player, stride=Stride.INTO):
    player.jump_to(0)
    while player.moment.step < player.game.last_step:
        player.step(1, stride)
        yield player.moment


def calls_of(player):
    return [moment.call for moment in moments(player) if moment.event is Event.CALL]


# Its world

AS_IN_PYTHON = {
    "environment": "import os, sys\nprint(os.environ['MINE'], os.getcwd(), sys.path[0], __name__)",
    "input": "a = int(input('a? '))\nimport sys\nprint(a, sys.stdin.read().split())",
    "open(0)": "print(open(0).read())",
    "error": "def f(n):\n    return 1 / n + f(n - 1)\nprint('before')\nf(2)",
    "too deep": "def f(n):\n    return f(n + 1)\nf(0)",
    "syntax": "x = (\n",
    "exit": "import sys, atexit\natexit.register(print, 'bye')\nsys.exit('bad')",
    "status": "import os\nprint('a', flush=True)\nos._exit(7)",
    "missing": "try:\n    import maths\nexcept ImportError as error:\n    print(error)",
    "shadowed": "import ast, random\nprint(ast.MINE, random.MINE)",
    "child": "import os\nprint('a', flush=True)\nos.system('echo b')\nprint('c')",
    "lifetimes": "class A:\n    def __del__(self): print('gone')\n"
    "def f():\n    held = [A()]\n    print('in')\nf()\nprint('out')\n"
    "a = A()\ndel a\nprint('end')\nb = A()",
    "closing": "def g():\n    try: yield 1\n    finally: print('closed')\n"
    "def f():\n    each = g()\n    next(each)\nf()\nprint('after')",
    "order": "import os\nprint('a')\nos.system('echo b')\nos.write(1, b'c')",
    "sleep": "from time import *\nt = monotonic()\nsleep(0.05)\nprint(monotonic() - t > 0.03)",
    "deep cache": "import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.cache\n"
    "def f(n):\n    return n and f(n - 1) + 1\n"
    "print(f(9000 if sys.platform == 'linux' and sys.version_info < (3, 12) else 90))",
    "beyond the limit": "print('x' * (17 << 20))\nprint(len([0] * 3))\nraise SystemExit(3)",
}


@pytest.mark.parametrize("name", AS_IN_PYTHON)
def test_without_a_terminal_its_output_and_status_are_pythons(name, monkeypatch):
    monkeypatch.setenv("MINE", "here")
    Path("week").mkdir()
    for module in ("ast", "random") if name == "shadowed" else ():
        Path(f"week/{module}.py").write_text("MINE = 1")
    path = Path("week/a.py").absolute()
    path.write_text(AS_IN_PYTHON[name])
    ours, theirs = (
        subprocess.run([*command, path], input="3\n4 5\n", capture_output=True, text=True)
        for command in (TEACH, [sys.executable, "-B"])
    )
    assert (ours.stdout, ours.returncode) == (theirs.stdout, theirs.returncode)
    assert ours.stderr.splitlines()[-2:] == theirs.stderr.splitlines()[-2:]
    assert "hanoi_tui" not in ours.stderr


@asynchronous
async def test_it_asks_the_user_goes_on_and_runs_only_when_asked():
    text = COUNTS_ITS_RUNS + "print('Welcome')\n" + (SAMPLES / "two_questions.py").read_text()
    Path("a.py").write_text(text)
    async with launched(["teach", "a.py"]) as pilot:
        await until(pilot, "Enter answers")
        assert re.search(r"(?s)The program asks.*Welcome.*a\?", shown(pilot))
        await pilot.press(*"12", "enter", *"18", "enter")
        await until(pilot, "gcd(12, 18)")
        await pilot.press("end")
        assert pilot.app.player.game.opened.recording.output == "Welcome\na? 12\nb? 18\n6\n"
        Path("a.py").write_text(text + "# saved\n")
        await until(pilot, "saved elsewhere")
        assert Path("runs").read_text() == "x"
        await pilot.press("f5")
        await until(pilot, "Enter answers")
        await pilot.press("escape")
        await until(pilot, "Cut off. You stopped it.")
    assert Path("runs").read_text() == "xx"


@asynchronous
async def test_other_sizes_are_not_run_in_its_folder():
    Path("a.py").write_text(COUNTS_ITS_RUNS + HANOI.replace("(3,", "(int(input('n? ')),"))
    async with launched(["teach", "a.py", "--disks", "4"]) as pilot:
        assert re.search(r"(?s)4 disks.*4 ✓", shown(pilot))
        await pilot.press("d", "9", "enter")
        await until(pilot, "· 9 disks")
    assert Path("runs").read_text() == "x"


@asynchronous
async def test_a_file_of_definitions_asks_for_a_call_which_is_made_as_typed(cli):
    path = SAMPLES / "only_definitions.py"
    async with launched(["teach", path]) as pilot:
        await until(pilot, "It defines triangle(n)")
        await pilot.press(*"triangle(4)", "enter")
        await until(pilot, "triangle(4) is called")
    assert cli("teach", path, "--call", "triangle(4)")[:2] == (0, "10\n")
    assert "--call" in cli("export", path, "-o", "a.svg")[2]


@asynchronous
async def test_a_long_run_shows_progress_and_opens_when_it_is_stopped():
    Path("a.py").write_text("def f(n):\n    print('in')\n    while n: pass\nimport threading\n"
                            "f(0)\nthreading.Event().wait()")  # fmt: skip
    async with launched(["teach", "a.py"], wait=False) as pilot:
        await until(pilot, "1 call so far. Esc stops it.")
        await pilot.press("escape")
        await until(pilot, "You stopped it")
        await pilot.press("end")
        assert re.search(r"(?s)at line 6.*The recording ends here", shown(pilot))
        assert "✗" not in shown(pilot)


@asynchronous
async def test_an_option_that_the_recording_refutes_is_one_line():
    async with launched(["teach", "fibonacci", "--step", "99"], wait=False) as pilot:
        await eventually(lambda: pilot.app.complaint)
    assert "from 0 to 31" in str(pilot.app.complaint)


@pytest.mark.skipif(sys.platform == "win32", reason="its shells quote in other ways")
def test_a_missing_module_is_named_with_our_python_and_no_package(taught, monkeypatch):
    python = Path("Ann's $HOME").absolute()
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"')
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))
    judged = taught("import_typo").game.about.judged
    assert "ModuleNotFoundError" in judged.ending
    module, command = re.findall("`(.*?)`", judged.effect)
    assert module == "maths"
    assert str(python) in shlex.split(command)
    assert "maths" not in command


def test_its_own_package_is_stepped_through(taught):
    assert [str(call) for call in calls_of(taught("own_package"))][:2] == ["fact(3)", "fact(2)"]


def test_our_limits_and_faults_are_not_the_programs(taught, cli, monkeypatch):
    for text, words in [
        ("while True:\n    print('x' * 100_000)", "our limit of 16 MiB"),
        ("import sys\nsys.settrace(None)\nx = 1", "tracing was switched off"),
        ("__hanoi_tui__.thread.running.plan = None\nx = 1", "hanoi-tui failed"),
    ]:
        about = taught(text).game.about
        assert (about.judged.cut_off, about.judged.fails, words in about.judged.notice) == (
            True,
            False,
            True,
        )
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(9, 9, 0))
    with pytest.raises(OSError, match="temporary folder") as raised:
        taught("memo")
    assert raised.value.errno == errno.ENOSPC


def test_teaching_imports_nothing_of_the_marking():
    command = [sys.executable, "-X", "importtime", *TEACH[1:], "correct"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "hanoi_tui.programs.feedback.tower_finding" in loaded
    assert "marking" not in loaded


# Towers

LISTS = HANOI.replace('print(a, "->", c)', "c.append(a.pop())")


@pytest.mark.parametrize(
    "text",
    [
        HANOI,
        HANOI.replace('a, "->", c', 'f"Move disk {n} from {a} to {c}"').replace(
            "'A', 'B', 'C'", "1, 2, 3"
        ),
        HANOI.replace('a, "->", c', 'f"Move a disk to {c} from {a}"').replace(
            "'A', 'B', 'C'", "*'abc'"
        ),
        HANOI.replace('a, "->", c', 'f"把{n}从{a}移到{c}"'),
        HANOI.replace("    if n:", "    print('call', n, a, b, c)\n    if n:"),
        HANOI.replace("    if n:", "    print(f'Solving {n} for {a} and {c}')\n    if n:"),
        HANOI.replace('print(a, "->", c)', "say(a, c)").replace(
            "def", "def say(x, y):\n    print(x, y)\ndef"
        ),
    ],
)
def test_a_solver_that_prints_has_towers_and_marks(taught, text):
    player = taught(text)
    player.jump_to(player.game.last_step)
    assert (player.solved, player.game.length) == (True, 7)
    assert player.game.about.judged.sizes == tuple((disks, True) for disks in range(1, 7))


def test_three_lists_are_towers_but_are_not_asked_for_other_sizes(taught):
    player = taught(LISTS.replace("'A', 'B', 'C'", "[3, 2, 1], [], []"))
    player.jump_to(player.game.last_step)
    assert (player.solved, player.game.length, player.game.about.judged.sizes) == (True, 7, ())


def test_a_wrong_solver_is_blamed_in_its_own_run(taught):
    about = taught(HANOI.replace("b, a, c)", "b, c, a)")).game.about
    assert (about.judged.blamed_line, about.judged.sizes[:2]) == (5, ((1, True), (2, False)))


@pytest.mark.parametrize(
    "text",
    [
        "rod_cutting",
        "letter_pairs",
        "# The towers of Hanoi\ndef hanoi(disks):\n    return 2**disks - 1\nprint(hanoi(3))",
        HANOI.replace('print(a, "->", c)', "pass"),
        HANOI.replace('a, "->", c', '"disk", max(1, n - 1), a, "->", c'),
        "a, b, c = [1, 2, 3], [], []\nwhile a:\n    b.append(a.pop())",
    ],
)
def test_nothing_else_has_towers(taught, text):
    assert not taught(text).towers.disks


def test_towers_do_not_hide_the_rest_of_the_program(taught):
    other = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nprint(fib(3))"
    player = taught(HANOI + other)
    trace = player.game.opened
    assert trace.state(trace.at(trace.last_step - 1)).stages[0] == "tree"
    assert "fib(3)" in map(str, calls_of(player))
    illegal = taught(HANOI.replace("a, c, b)", "a, b, c)") + other)
    assert "fib(3)" in map(str, calls_of(illegal))


# What is shown


def test_a_calls_parent_is_its_real_caller(taught):
    stacks = {tuple(map(str, moment.stack[1:])) for moment in moments(taught("generator_and_call"))}
    assert stacks == {(), ("count(3)",), ("square(3)",), ("square(2)",), ("square(1)",)}
    fates = {moment.call.fate for moment in moments(taught("coroutine")) if moment.call}
    assert fates == {Fate.AWAITS, Fate.RETURNED}


def test_every_argument_is_shown(taught):
    assert [str(call) for call in calls_of(taught("star_args"))][:2] == [
        "total(4, 5, 6)",
        "total(5, 6)",
    ]
    [call] = calls_of(taught("def f(a, *, b=2, **c): pass\nf(1, z=[3])"))
    assert str(call) == "f(1, b=2, z=[3])"
    assert str(calls_of(taught("method_on_nodes"))[-2]) == "total(Node 20)"


def test_an_exception_has_its_own_name(taught):
    text = "def f():\n    try: 1 / 0\n    finally:\n"
    text += "        try: [][0]\n        except IndexError: pass\n"
    [call] = calls_of(taught(text + "try: f()\nexcept Exception: pass"))
    assert (call.fate, call.result) == (Fate.RAISED, "ZeroDivisionError")


def test_a_hit_in_the_cache_is_a_leaf_that_says_so(taught):
    player = taught("cached")
    hits = [call for call in calls_of(player) if call.fate is Fate.CACHED]
    assert [(str(call), call.result) for call in hits] == [
        (f"fib({n})", str(value)) for n, value in [(1, 1), (2, 1), (3, 2), (4, 3)]
    ]
    player.jump_to(hits[-1].last_step)
    assert "The cache gives 3 for fib(4)" in screen(player, view=LESSON)


@pytest.mark.parametrize(
    ("text", "repeats"),
    [
        ("def f(n):\n    return n if n < 2 else f(n-1) + f(n-2)\nf(4)", "f(1) f(2) f(1) f(0)"),
        ("memo", ""),
        ("star_args", ""),
        ("def g(k):\n    def f(n): return k > 0\n    f(1); f(1)\ng(1); g(2)", "f(1) f(1)"),
        ("def f(a): return 0\nf(2); f(2.0); f(2.0)", "f(2.0)"),
        ("found = []\ndef f(): found.append(len(found))\nf(); f()", ""),
        ("def f(): print(n)\nfor n in 1, 2, 2: f()", ""),
        ("method_on_nodes", ""),
        ("def f(a): return 0\nf([0] * 300 + [1]); f([0] * 300 + [2])", ""),
        ("def f(a): return 0\nx = [[1]]\nf(x); x[0][0] = 2; f(x); f([[2]])", "f([[2]])"),
        ("from itertools import count\nn = count()\ndef f(): return next(n)\nf(); f()", ""),
        (
            "def f(n, m):\n    if n in m: return m[n]\n"
            "    m[n] = f(n-1, m) + f(n-2, m) + f(n-2, m)\n    return m[n]\nf(4, {0: 0, 1: 1})",
            "",
        ),
    ],
)
def test_only_the_same_work_again_is_yellow(taught, text, repeats):
    assert " ".join(str(call) for call in calls_of(taught(text)) if call.repeated) == repeats


def test_a_test_does_not_outlive_its_turn_of_a_loop(taught):
    player = taught("loop_test")
    seen = [(m.line, player.part.state(m).tests) for m in moments(player, Stride.LINE) if m.beat]
    assert seen[2:] == [
        (2, ()),
        (3, ((2, True),)),
        (4, ((2, True), (3, True))),
        (2, ()),
        (3, ((2, True),)),
        (6, ((2, True), (3, False))),
        (2, ()),
        (7, ((2, False),)),
    ]


def test_a_one_line_if_has_a_stop(taught):
    player = taught("def f(n):\n    if n < 2: return n\nf(1)")
    screens = [screen(player, view=LESSON) for _ in moments(player, Stride.LINE)]
    assert sum("The test on line 2 is True" in each for each in screens) == 1


def test_the_last_assignment_is_seen(taught):
    player = taught("last_assignment")
    screens = "".join(screen(player, view=LESSON) for _ in moments(player))
    assert re.search(r"(?s)rest=1.*rest=0.*answer=42", screens)


def last_values(player):
    player.jump_to(player.game.last_step)
    return {v.name: v.value for v in player.part.state(player.moment).variables[0]}


def test_a_global_that_a_call_changes_is_not_stale(taught):
    player = taught("n = 0\ndef f():\n    global n\n    n = 5\n    pass\nf()")
    inside = [player.part.state(m) for m in moments(player, Stride.LINE) if m.line == 5 and m.beat]
    assert [state.variables[0][0][:2] for state in inside] == [("n", "5")]


def test_values_read_as_in_python(taught):
    head = (SAMPLES / "library_values.py").read_text().partition("def show")[0]
    texts = [
        *("deque([1, 2], 3)", "defaultdict(int, a=1)", "Counter('abb')", "Fraction(1, 3)"),
        *("Decimal('0.10')", "C.RED", "datetime.date(2020, 1, 2)", "Bag([1])", "P(1, [2])"),
        *("range(3)", "frozenset({1})", "set()", "(1,)", "{1: 2}.items()", "bytearray(b'a')"),
        *("array.array('i', [1])", "KeyError('a')", "'a\\nb'", "1j", "2**70"),
    ]
    program = head + "".join(f"v{n} = {text}\n" for n, text in enumerate(texts))
    names = {}
    exec(program, names)
    assert last_values(taught(program)) == {
        f"v{n}": repr(names[f"v{n}"]) for n in range(len(texts))
    }


def test_long_lists_cycles_and_objects(taught):
    values = last_values(
        taught(
            "class A:\n    def __repr__(self): 1 / 0\n    def __eq__(self, other): 1 / 0\n"
            "a = A()\na.x = [1]\nlong = [0] * 500\nloop = [1]\nloop.append(loop)"
        )
    )
    assert (values["a"], values["loop"]) == ("A(x=[1])", "[1, [...]]")
    assert values["long"].endswith(", 0, …]")


def test_the_newest_output_is_marked_and_never_hidden_by_wrapping(taught):
    player = taught("for n in range(9):\n    print('old ' * 30)\nprint('newest')")
    player.jump_to(player.game.last_step)
    lines = picture(player, view=LESSON).lines["output"]
    assert "newest" in lines[-1].row[0].text
    assert lines[-1].row[0].style != lines[-2].row[0].style


def test_a_deep_stack_counts_all_its_calls(taught):
    player = taught("raised_limit")
    player.jump_to(5001)
    assert player.moment.depth == 5002
    assert re.search(r"(?s)… 4,99\d more calls.*f\(0\)", screen(player, view=LESSON))


def test_nothing_is_left_in_the_temporary_folder(tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    environment = os.environ | dict.fromkeys(["TMPDIR", "TEMP"], str(folder))
    subprocess.run([*TEACH, "correct"], env=environment, check=True, capture_output=True)
    assert not list(folder.iterdir())


def test_a_shared_variable_is_up_to_date_as_a_call_returns(taught):
    player = taught(
        "def outer():\n    count = 0\n    def go(n):\n        nonlocal count\n"
        "        if n: go(n - 1)\n        else: count += 1\n    go(1)\nouter()"
    )
    returned = next(m for m in moments(player) if m.event is Event.RETURN)
    _, outer, go = player.part.state(returned).variables
    assert [v.value for v in outer + go if v.name == "count"] == ["1", "1"]


def test_a_modules_lines_have_their_own_numbers(taught):
    player = taught("own_package")
    player.jump_to(2)
    text = screen(player, (120, 30), LESSON)
    assert re.search(r"(?s)Code · __init__.py.*▶ 1 def fact.*Line 2 of __init__.py calls", text)
    assert "from helpers" not in text


def test_a_wrong_solver_keeps_the_goal_that_its_smaller_sizes_reach(taught):
    text = HANOI.replace("b, a, c)", "b, c, a)").replace("'B', 'C'", "'C', 'B'")
    assert str(taught(text).game.opened.target) == "B"


def test_a_task_is_not_said_to_return_to_the_line_that_runs_the_loop(taught):
    player = taught("import asyncio\nasync def f(): return 1\nasyncio.run(f())")
    said = "".join(screen(player, view=LESSON) for _ in moments(player))
    assert "f() is done, and returns 1." in said
    assert "Line 3 calls" not in said


def test_an_error_that_passes_a_finally_is_not_pinned_on_the_caller(taught):
    player = taught(
        "def f(n):\n    if not n: 1 / 0\n    try: f(0)\n    finally:\n        n = 9\nf(1)"
    )
    player.jump_to(player.game.last_step)
    assert (str(player.moment.stack[-1]), player.moment.line) == ("f(1)", 5)
    assert player.game.about.judged.blamed_line == 2


@pytest.mark.parametrize("name", ["generator_left_early", "coroutine", "cached"])
def test_the_quiz_goes_on_to_the_last_step(taught, name):
    player = taught(name)
    player.jump_to(0)
    player.toggle_quiz()
    while question := player.question:
        assert len(question.choices) > 1
        player.answer(None)
        player.quiz.correcting = False
    assert player.moment.step == player.game.last_step - 1


def test_an_illegal_move_is_of_the_disk_that_was_printed(taught):
    text = HANOI.replace('print(a, "->", c)', 'for _ in "12": print("disk", n, a, "->", c)')
    assert "top disk on A is disk 2, not disk 1" in taught(text).game.about.judged.fault.reason


def test_lists_that_count_from_the_largest_say_so(taught):
    player = taught(LISTS.replace("'A', 'B', 'C'", "[1, 2, 3], [], []"))
    assert "the other way round" in player.game.about.judged.notice


def test_a_line_that_is_skipped_at_the_end_of_a_finally_is_no_stop(taught):
    text = "def f(n):\n    try: 1 / 0\n    finally:\n        if n:\n            return 1\nf(0)"
    assert 5 not in [moment.line for moment in moments(taught(text), Stride.LINE)]
