"""Recording a program: beside snoop, in the real app, and seeking in what was recorded."""

import gc
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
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
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in programs.items():
            path = written(folder, text)
            jobs = partial(recorded_seconds, path), partial(snooped_seconds, folder, path)
            ours, theirs = medians(*jobs)
            yield Result(
                f"Recording {name}", ours, "s", theirs, "snoop", "0.1x", ours <= theirs / 10
            )


def peak_mb(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) // 1000


def opened(path, reruns=0):
    """The seconds until the recording is on screen, those of the slowest rerun, and the memory."""
    start = time.perf_counter()
    with Terminal([*HANOI, "teach", str(path), "--step", "2"], (120, 40)) as terminal:
        until(terminal, b"step 2")
        times = [time.perf_counter() - start]
        for _ in range(reruns):
            terminal.read_for(0.5)
            terminal.written.clear()
            start = time.perf_counter()
            terminal.send("\x12")  # Ctrl+R
            until(terminal, b"has ended")
            times.append(time.perf_counter() - start)
        return times[0], max(times[1:], default=0), peak_mb(terminal)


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


BENCHMARKS = [beside_snoop, opening_programs, seeking_in_programs, frames_of_each_stage]
