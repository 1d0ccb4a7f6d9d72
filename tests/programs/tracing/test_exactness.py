"""The recording against plain Python and an independent tracer.

It needs only the standard library and pytest, so it can be run on every Python:
`python3.14 -m pytest -o addopts= --noconftest tests/programs/tracing`.
SEEDS=500 tries more programs.
"""

import ast
import os
import pickle
import subprocess
import sys
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pytest

from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import LINE, PROGRAM
from hanoi_tui.programs.tracing.runner import Runner
from tests.programs.tracing.generating import program

SAMPLES = Path(__file__).parents[2] / "samples/recursions"
LARGE = {"eight_queens", "merge_sort_large", "lecture_file", "sudoku", "flood_fill"}
DEEP = {"caught_recursion_error", "raised_limit"}
ELSEWHERE = {"own_package", "two_questions"}
SMALL = sorted({path.stem for path in SAMPLES.glob("*.py")} - LARGE - DEEP - ELSEWHERE)
DATA = "dict", "named tuple", "list", "tuple", "set", "fields"


def frozen(heap, value, tick, inside=()):
    if type(value) is not tuple:
        return value
    thing = heap.get(value)
    if not thing or thing.shape.form not in DATA or thing.shape.name.endswith("Error"):
        return ("other",)
    if thing in inside:
        return ("cycle",)
    items = [frozen(heap, item, tick, (*inside, thing)) for item in thing.items(tick)]
    return (thing.shape.form, items)


def recorded_lines(recording):
    def variables(entry, tick, hidden=()):
        found = recording.variables(entry, tick).items()
        return {
            k: frozen(recording.heap, v, tick)
            for k, v in found
            if k[:2] != "__" and k not in hidden
        }

    for tick in recording.ticks_of(LINE):
        entries = [e for e in recording.stack_of(recording.owners[tick]) if e != PROGRAM]
        starts = [recording.entries.starts[entry] for entry in entries[1:]]
        stack = []
        for entry, at in zip(entries, [*starts, tick], strict=False):
            function = recording.function_of(entry)
            hidden = function.borrowed if at != tick else ()
            stack.append((function.name, recording.lines[at], variables(entry, tick, hidden)))
        yield recording.lines[tick], variables(PROGRAM, tick), stack


def first_visits(lines):
    """From 3.12 each turn of a comprehension is a line, with its variable among the call's own."""
    return [
        next(run) for _, run in groupby(lines, lambda seen: (seen[0], [s[:2] for s in seen[2]]))
    ]


def without_returns_to_a_line(lines, text):
    """Within a statement or a test of several lines, each Python goes to and fro in its own way."""
    nodes = [getattr(node, "test", node) for node in ast.walk(ast.parse(text))]
    nodes = [n for n in nodes if isinstance(n, ast.stmt | ast.expr) and not hasattr(n, "orelse")]
    spans = [range(n.lineno, n.end_lineno + 1) for n in nodes if not hasattr(n, "body")]
    span_of = {line: span for span in spans if len(span) > 1 for line in span}
    for span, run in groupby(lines, lambda seen: span_of.get(seen[0])):
        visited = set()
        for seen in run:
            if not span or seen[0] not in visited:
                yield seen
            visited.add(seen[0])


def in_python(path, **options):
    command = [sys.executable, "-B", path]
    return subprocess.run(command, capture_output=True, text=True, cwd=path.parent, **options)


def assert_exact(path, recording, tmp_path):
    tracer = Path(__file__).with_name("plain_tracer.py")
    command = [sys.executable, "-B", tracer, path, tmp_path / "seen"]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    expected, ours = pickle.loads((tmp_path / "seen").read_bytes()), list(recorded_lines(recording))
    expected, ours = (
        list(without_returns_to_a_line(lines, path.read_bytes())) for lines in (expected, ours)
    )
    if sys.version_info >= (3, 12):
        text = path.read_text(encoding="utf-8").split("\n")
        inlined = {n for n, line in enumerate(text, 1) if " for " in line.strip()}
        expected, ours = (
            [
                seen
                for seen in first_visits(lines)
                if not inlined & {seen[0], *(s[1] for s in seen[2])}
            ]
            for lines in (expected, ours)
        )
    for mine, theirs in zip(ours, expected, strict=False):
        assert mine == theirs
    assert len(ours) == len(expected)
    python = in_python(path)
    assert recording.output.replace("\r\n", "\n") == python.stdout
    assert bool(recording.stop) == bool(python.returncode)
    assert not recording.stop or recording.stop.error in python.stderr.splitlines()[-1]


@pytest.fixture(scope="module")
def runners():
    with closing(Runner()) as usual, closing(Runner(forking=False)) as without_fork:
        yield [usual.run_watched, usual.run, without_fork.run]


@pytest.mark.parametrize("name", SMALL)
def test_a_sample(name, runners, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    path = SAMPLES / f"{name}.py"
    assert_exact(path, runners[0](Source.read(path).request), tmp_path)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 12))))
def test_a_generated_program(seed, runners, tmp_path):
    path = tmp_path / "generated.py"
    path.write_text(program(seed))
    assert_exact(path, runners[seed % 3](Source.read(path).request), tmp_path)


DEPTH = """\
import sys
from functools import lru_cache
LIMIT
deepest = 0
DECORATOR
def down(n):
    global deepest
    deepest = n
    down(n + 1)
for _ in "ab":
    try:
        down(1)
    except RecursionError:
        print(deepest, sys.getrecursionlimit())
"""


@pytest.mark.parametrize("limit", ["", "sys.setrecursionlimit(60)", "sys.setrecursionlimit(3000)"])
@pytest.mark.parametrize("way", range(3))
def test_it_meets_its_recursion_limit_where_python_does(limit, way, runners, tmp_path):
    path = tmp_path / "deep.py"
    path.write_text(DEPTH.replace("LIMIT", limit).replace("DECORATOR", ""))
    recording = runners[way](Source.read(path).request)
    assert recording.output.split() == in_python(path).stdout.split()
    assert not recording.stop
    assert len(recording.entries.starts) - 1 == 2 * int(recording.output.split()[0])


THREADS = """\
import threading
turn = threading.Barrier(2)
def down(name, n):
    turn.wait()
    mine = name * n
    return down(name, n - 1) if n else name
def start(name):
    down(name, 3)
threads = [threading.Thread(target=start, args=(name,)) for name in "ab"]
for thread in threads: thread.start()
"""


@pytest.mark.parametrize("way", range(3))
def test_threads_that_take_turns_keep_their_own_callers(way, runners, tmp_path):
    recording = runners[way](Source(tmp_path / "a.py", THREADS).request)
    arguments = recording.entries.arguments
    stacks = [
        [arguments[e] for e in recording.stack_of(entry)] for entry in range(1, len(arguments))
    ]
    assert sorted(stacks) == [
        [(name,), *[(name, n) for n in range(3, last, -1)]]
        for name in "ab"
        for last in range(3, -2, -1)
    ]
    for entry, given in enumerate(arguments):
        if len(given) == 2:
            assert recording.variables(entry, recording.ticks)["mine"] == given[0] * given[1]


LONG = """\
from collections import defaultdict, deque
from heapq import heappop, heappush
heap, queue, memo = list(range(5, 125)), deque(range(120)), dict.fromkeys(range(120), 0)
rows = defaultdict(list, {key: [] for key in range(120)})
for i in range(4):
    heappush(heap, 4 - i)
    heappop(heap)
    queue.appendleft(i)
    queue.pop()
    queue.append(-i)
    queue.popleft()
    queue.append(queue.popleft())
    memo[i * 30] += i
    memo[i, i] = 1
    rows[i * 50] += [len(rows[-i])]
"""


def test_long_containers_are_exact(runners, tmp_path):
    path = tmp_path / "long.py"
    path.write_text(LONG)
    assert_exact(path, runners[1](Source.read(path).request), tmp_path)


def test_a_container_that_is_no_longer_followed_has_only_its_length(runners, tmp_path):
    text = "xs = list(range(5000))\nfor i in range(500):\n    xs.insert(1, i)\n"
    recording = runners[1](Source(tmp_path / "a.py", text).request)
    end = recording.ticks
    xs = recording.heap.get(recording.variables(PROGRAM, end)["xs"])
    assert (list(xs.items(end)), xs.length(end)) == ([], 5500)
