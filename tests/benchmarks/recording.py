"""Recording a program: beside snoop, in the real app, and seeking in what was recorded."""

import gc
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import hanoi_tui
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.feedback.judge_program import judge
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner
from tests.benchmarks.app import until
from tests.benchmarks.measuring import Result, medians
from tests.driving import picture, player_of
from tests.terminal import HANOI, Terminal

SAMPLES = Path(__file__).parents[1] / "samples/recursions"
FIB = (
    "def fib(n):\n    if n < 2:\n        return n\n    return fib(n-1) + fib(n-2)\nprint(fib({}))\n"
)
SNOOPED = """\
import snoop, sys, time
code = compile(open(sys.argv[1]).read(), sys.argv[1], "exec")
sys.setrecursionlimit(10_000)
start = time.perf_counter()
with snoop(depth=10_000):
    exec(code, {"__name__": "__main__"})
print(time.perf_counter() - start)
"""
KNIGHTS_TOUR = """\
JUMPS = (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)
board = [[0] * 5 for _ in range(4)]
def is_free(row, column):
    return 0 <= row < 4 and 0 <= column < 5 and not board[row][column]
def tour(row, column, step):
    board[row][column] = step
    if step == 20:
        return True
    for down, right in JUMPS:
        if is_free(row + down, column + right) and tour(row + down, column + right, step + 1):
            return True
    board[row][column] = 0
    return False
print(tour(0, 0, 1))
"""
CONTAINERS = {
    "a memo stored under old keys": (
        "memo = dict.fromkeys(range(N), 0)\nfor i in range(N):\n    memo[i * 7919 % N] = i"
    ),
    "`set.add`": "seen = set()\nfor i in range(N):\n    seen.add(i * 7919)",
    "a deque's ends": (
        "from collections import deque\nqueue = deque(range(N))\n"
        "for i in range(N):\n    queue.append(queue.popleft())"
    ),
    "`heappush`": (
        "from heapq import heappush\nheap = []\n"
        "for i in range(N):\n    heappush(heap, i * 7919 % 100003)"
    ),
}
HUNGRY = {
    "A loop that appends for ever": "xs = []\ni = 0\nwhile i < 10:\n    xs.append(i)",
    "`factorial(20000)`": (
        "import sys\nsys.setrecursionlimit(10**5)\n"
        "def f(n):\n    return 1 if n == 0 else n * f(n - 1)\nprint(f(20000).bit_length())"
    ),
    "A recursion without a limit": (
        "import sys\nsys.setrecursionlimit(10**7)\ndef f(n):\n    return f(n + 1)\nf(0)"
    ),
    "A loop that prints for ever": "i = 0\nwhile True:\n    print(i)\n    i += 1",
    "A string that grows for ever": "s = ''\nwhile True:\n    s += 'x' * 80",
    "A dict that grows for ever": "d = {}\nwhile True:\n    d[len(d)] = 'x'",
    "A loop that makes objects for ever": (
        "class Node:\n    def __init__(self, rest):\n        self.rest = rest\n"
        "chain = None\nwhile True:\n    chain = Node(chain)"
    ),
}


def sample(name):
    return (SAMPLES / f"{name}.py").read_text()


def sorting(name, size):
    text = sample(name).replace("10000", str(size))
    shuffled = f"__import__('random').Random(1).sample(range({size}), {size})"
    return text.replace("[5, 2, 6, 1, 4, 3]", shuffled)


def flood(side):
    text = sample("flood_fill").replace("20", str(side))
    return f"import sys\nsys.setrecursionlimit(10_000)\n{text}"


def written(folder, text):
    path = Path(folder, f"p{abs(hash(text))}.py")
    path.write_text(text)
    return path


def recorded_seconds(path):
    """From a warm process to a recording that can be read."""
    with closing(Runner()) as runner:
        runner.warm_up(at_home=True)
        request = Source.read(path).request
        time.sleep(0.3)
        start = time.perf_counter()
        assert not runner.run_watched(request).stop
        return time.perf_counter() - start


def snooped_seconds(folder, path):
    command = [sys.executable, written(folder, SNOOPED), path]
    return float(subprocess.check_output(command, stderr=subprocess.DEVNULL).split()[-1])


def beside_snoop():
    programs = {
        "`fib(20)`": FIB.format(20),
        "a merge sort of 1,000": sorting("merge_sort_large", 1000),
        "a quicksort of 1,000": sorting("quicksort", 1000),
        "the sudoku": sample("sudoku"),
        "a flood fill of 20x20": flood(20),
        "a knight's tour of 4x5": KNIGHTS_TOUR,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in programs.items():
            path = written(folder, text)
            jobs = partial(recorded_seconds, path), partial(snooped_seconds, folder, path)
            ours, theirs = medians(*jobs)
            yield Result(
                f"Recording {name}", ours, "s", theirs, "snoop", "0.1x", ours <= theirs / 10
            )


def shown_seconds(path):
    """To record a program, build its timeline, and draw its first and last steps."""
    with closing(Runner()) as runner:
        runner.warm_up(at_home=True)
        time.sleep(0.3)
        start = time.perf_counter()
        trace = trace_of(judge(Source.read(path), Task(), runner), "a")
        player = Player(trace)
        for step in 0, trace.last_step:
            player.jump_to(step)
            picture(player, view=View(LESSON_PANES))
        seconds = time.perf_counter() - start
    assert not trace.recording.stop
    return seconds


def growing_containers():
    with tempfile.TemporaryDirectory() as folder:
        for name, text in CONTAINERS.items():
            paths = {n: written(folder, f"N = {n}\n{text}\n") for n in (2000, 20_000, 200_000)}
            jobs = (
                partial(recorded_seconds, paths[2000]),
                partial(snooped_seconds, folder, paths[2000]),
            )
            ours, theirs = medians(*jobs)
            met = ours <= theirs / 10
            yield Result(f"Recording {name}, 2,000 times", ours, "s", theirs, "snoop", "0.1x", met)
            before = None
            for size, path in paths.items():
                seconds = shown_seconds(path)
                if before:
                    target = "a tenth of the work", "15x", seconds <= 15 * before
                    yield Result(f"Showing it, {size:,} times", seconds, "s", before, *target)
                    if not target[-1]:
                        break  # the next would take minutes
                before = seconds


def peak_mb(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1000


def children_of(pid):
    tasks = Path(f"/proc/{pid}/task")
    return [
        each
        for task in os.listdir(tasks)
        for each in (tasks / task / "children").read_text().split()
    ]


def memory_of_both_processes():
    """The app's peak plus its child's, though they need not come at the same time."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in HUNGRY.items():
            path = written(folder, text)
            child = 0
            deadline = time.monotonic() + 30
            with Terminal([*HANOI, "teach", str(path)], (120, 40)) as terminal:
                app = terminal.process.pid
                while b"Quit" not in terminal.written and time.monotonic() < deadline:
                    terminal.read_for(0.005)
                    with suppress(OSError, IndexError):  # a child has just ended
                        child = max([child, *map(peak_mb, children_of(app))])
                used = peak_mb(app) + child
                met = used <= 300 and b"Quit" in terminal.written
            yield Result(f"{name} opens in", used, "MB", target="300 MB", met=met)


def opened(path, reruns=0):
    """The seconds until the recording is on screen, those of the slowest rerun, and the memory."""
    start = time.perf_counter()
    with Terminal([*HANOI, "teach", str(path), "--step", "2"], (120, 40)) as terminal:
        until(terminal, b"step 2")
        times = [time.perf_counter() - start]
        for _ in range(reruns):
            terminal.send("s")
            terminal.read_for(0.5)
            terminal.written.clear()
            start = time.perf_counter()
            terminal.send("\x12")  # Ctrl+R
            until(terminal, b"Step 1 /")
            times.append(time.perf_counter() - start)
        return times[0], max(times[1:], default=0), peak_mb(terminal.process.pid)


def opening_programs():
    programs = [
        ("The sudoku", sample("sudoku"), 0.6),
        ("The flood fill", sample("flood_fill"), 0.6),
        ("A flood fill of ten times as many cells", flood(63), 0),
        ("Eight queens", sample("eight_queens"), 2),
        ("A merge sort of 10,000", sample("merge_sort_large"), 4),
        ("`fib(25)`", FIB.format(25), 4),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name, text, most in programs:
            path = written(folder, text)
            seconds = statistics.median(opened(path)[0] for _ in range(3))
            target = (f"{most} s", seconds <= most) if most else ("", None)
            yield Result(f"{name} opens", seconds, "s", None, "", *target)
            if most == 4:
                _, again, used = opened(path, reruns=3)
                yield Result(
                    "Its slowest of three reruns", again, "s", target="4 s", met=again <= 4
                )
                yield Result("Its peak memory then", used, "MB", target="300 MB", met=used <= 300)


def seeking_in_programs():
    programs = {
        "`fib(25)`": FIB.format(25),
        "a merge sort of 10,000": sample("merge_sort_large"),
        "eight queens": sample("eight_queens"),
        "5,000 open calls": sample("raised_limit"),
    }
    for name, text in programs.items():
        with closing(Runner()) as runner:
            player = Player(
                trace_of(judge(Source(Path("a.py").absolute(), text), Task(), runner), "a")
            )
        picture(player, view=View(LESSON_PANES))
        gc.collect()
        gc.freeze()  # as the app does after a run
        times = []
        for step in random.Random(1).sample(range(player.game.last_step), 200):
            start = time.perf_counter()
            player.jump_to(step)
            player.step(1, Stride.LINE)
            picture(player, (160, 48), View(LESSON_PANES))
            times.append(1000 * (time.perf_counter() - start))
        gc.unfreeze()
        slowest = round(max(times[1:]), 1)
        yield Result(
            f"Slowest seek and draw in {name}", slowest, "ms", target="17 ms", met=slowest < 17
        )


def frames_of_each_stage():
    """While playing, beside a frame of the towers' lesson."""
    examples = Path(hanoi_tui.__file__).parent / "examples"
    chain = "lst = None\nfor n in range(500):\n    lst = Node(n, lst)"
    programs = {
        "a row of 12": (examples / "binary-search.py").read_text(),
        "rows of up to 10,000": sample("merge_sort_large"),
        "a grid of 9x9": sample("sudoku"),
        "a grid of 63x63": flood(63),
        "a tree of 7": (examples / "tree-sum.py").read_text(),
        "a tree of 300": (SAMPLES.parent / "stages/search_tree.py").read_text(),
        "a chain of 4": sample("linked_list"),
        "a chain of 500": re.sub(r"lst = Node.*", chain, sample("linked_list")),
        "the calls of `fib(5)`": FIB.format(5),
        "the calls of `fib(20)`": FIB.format(20),
    }

    def frame_ms(player):
        first = player.game.last_step // 2
        times = []
        for step in range(first, min(first + 100, player.game.last_step)):
            start = time.perf_counter()
            player.jump_to(step)
            picture(player, (120, 40), View(LESSON_PANES))
            times.append(1000 * (time.perf_counter() - start))
        return statistics.median(times)

    for name, text in programs.items():
        with closing(Runner()) as runner:
            grade = judge(Source(Path("a.py").absolute(), text), Task(), runner)
        ours = frame_ms(Player(trace_of(grade, "a")))
        towers = frame_ms(player_of(8))
        yield Result(f"A frame of {name}", ours, "ms", towers, "8 disks", "5 ms", ours < 5)


BENCHMARKS = [
    beside_snoop,
    growing_containers,
    memory_of_both_processes,
    opening_programs,
    seeking_in_programs,
    frames_of_each_stage,
]
