"""The app on a real pty. Frames are counted by the marks of synchronised output."""

import os
import select
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_tui import Peg
from hanoi_tui.playback import hand
from hanoi_tui.playback.stepping import Stride
from tests.benchmarks.measuring import Result, medians
from tests.driving import picture, player_of
from tests.terminal import FRAME_END, HANOI, Terminal

EMPTY = [sys.executable, "-m", "tests.benchmarks.empty_app"]
STATIC = [sys.executable, "-m", "tests.benchmarks.static_app"]
EMACS = ["emacs", "-nw", "-Q", "--eval", "(hanoi 10)"]
RIGHT = "\x1b[C"


def until(terminal, wanted, since=0):
    deadline = time.monotonic() + 20
    while wanted not in terminal.written[since:]:
        if not terminal.read(20) or time.monotonic() > deadline:
            raise TimeoutError(wanted)


def first_screen_ms(command):
    start = time.perf_counter()
    with Terminal(command) as terminal:
        until(terminal, b"Quit")
        return 1000 * (time.perf_counter() - start)


def cpu_ms(terminal):
    threads = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


def memory_mb(terminal):
    pages = int(Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def play(command, size, keys="", seconds=5):
    """Frames written a second, and CPU milliseconds for each."""
    with Terminal(command, size) as terminal:
        until(terminal, b"Quit")
        terminal.send(keys)
        terminal.read_for(1.3)
        before = cpu_ms(terminal)
        frames = terminal.read_for(seconds).count(FRAME_END)
        return frames / seconds, (cpu_ms(terminal) - before) / frames


def key_times_ms(command, keys, size=(120, 40)):
    """From writing a key to the end of the frame that shows its move."""
    times = []
    with Terminal(command, size) as terminal:
        until(terminal, b"Quit")
        terminal.read_for(0.5)
        for index, (key, move) in enumerate(keys):
            since, start = len(terminal.written), time.perf_counter()
            terminal.send(key)
            until(terminal, f"Move {move}".encode(), since)
            until(terminal, FRAME_END, terminal.written.rfind(b"Move "))
            times.append(1000 * (time.perf_counter() - start))
            terminal.read_for(0.03 + index % 7 * 0.003)  # out of step with every timer
    return statistics.median(times), statistics.quantiles(times, n=100)[98]


def start_up():
    for arguments, most in (
        ("", 1.2),
        ("64", 1.2),
        ("play", 1.2),
        ("teach", 1.3),
        ("learn", 1.5),
        ("run correct", 2),
    ):
        ours, empty = medians(
            partial(first_screen_ms, HANOI + arguments.split()),
            partial(first_screen_ms, EMPTY),
            rounds=11,
        )
        name = f"First screen, `{f'hanoi-tui {arguments}'.strip()}`"
        yield Result(name, round(ours), "ms", empty, "empty app", f"{most}x", ours <= most * empty)


def frames():
    for disks, size in ("5", (80, 24)), ("12", (120, 40)), ("64", (200, 60)):
        where = "{} disks, {}x{}".format(disks, *size)
        _, cost = play([*HANOI, disks], size)
        _, whole = play([*STATIC, disks], size)
        met = cost <= 2 and 3 * cost <= whole
        yield Result(f"CPU a frame, {where}", cost, "ms", whole, "`Static`", "2 ms, 0.33x", met)
    for disks, size, speed in ("11", (80, 24), "60"), ("64", (200, 60), "1e18"):
        rate, _ = play([*HANOI, disks, "--speed", speed], size)
        name = "Frame rate, {} disks at {} moves/s, {}x{}".format(disks, speed, *size)
        yield Result(name, rate, "fps", target="60", met=rate >= 60)


def peer():
    def cpu_ms_a_second(command):
        with Terminal(command, (120, 40)) as terminal:
            terminal.read_for(2.5)
            before = cpu_ms(terminal)
            terminal.read_for(5)
            return (cpu_ms(terminal) - before) / 5

    commands = [*HANOI, "10"], EMACS
    ours, emacs = medians(*(partial(cpu_ms_a_second, command) for command in commands), rounds=5)
    name = "CPU a second, 10 disks playing at 120x40"
    yield Result(name, ours, "ms", emacs, "Emacs", "0.3x", ours <= 0.3 * emacs)


def slow_link():
    with Terminal([*HANOI, "12", "--speed", "60"], (120, 40)) as terminal:
        until(terminal, b"Quit")
        start, pressed, taken = time.perf_counter(), None, 0
        while terminal.process.poll() is None:
            elapsed = time.perf_counter() - start
            if elapsed > 5 and not pressed:
                terminal.send("q")
                pressed = time.perf_counter()
            if taken < 100_000 * elapsed and select.select([terminal.master], [], [], 0)[0]:
                taken = max(taken, 100_000 * elapsed - 1000) + len(os.read(terminal.master, 1000))
            time.sleep(0.002)
        seconds = time.perf_counter() - pressed
    yield Result(
        "From `q` to the end, on a link of 100 kB/s", seconds, "s", target="1 s", met=seconds < 1
    )


def every_pane():
    command = [*HANOI, "64", "--panes", "all", "--speed", "1e18"]
    rate, cost = play(command, (200, 60))
    where = "every pane, 64 disks at 1e18 moves/s, 200x60"
    yield Result(f"Frame rate, {where}", rate, "fps", target="60", met=rate >= 60)
    _, whole = play([*STATIC, "64"], (200, 60))
    yield Result(f"CPU a frame, {where}", cost, "ms", whole, "`Static`", "5 ms", cost <= 5)


def keys():
    presses = [(RIGHT, move) for move in range(1, 301)]
    median, slowest = key_times_ms([*HANOI, "12", "--paused"], presses)
    empty_median, empty_slowest = key_times_ms(EMPTY, presses)
    yield Result(
        "Key to paint, median", median, "ms", empty_median, "empty app", "5 ms", median < 5
    )
    name = "Key to paint, 99th percentile"
    yield Result(name, slowest, "ms", empty_slowest, "empty app", "17 ms", slowest < 17)


def editing():
    runs, typed = [], []
    with Terminal([*HANOI, "teach", "5"], (120, 40)) as terminal:
        until(terminal, b"Quit")
        for _ in range(21):
            terminal.send("e")
            terminal.read_for(0.5)
            for key, wanted, times in ("é", "é".encode(), typed), ("\x12", b"playing", runs):
                since, start = len(terminal.written), time.perf_counter()
                terminal.send(key)
                until(terminal, wanted, since)
                times.append(1000 * (time.perf_counter() - start))
                terminal.send("\x7f" * (key == "é"))
                terminal.read_for(0.1)
    empty, _ = key_times_ms(EMPTY, [(RIGHT, move) for move in range(1, 101)])
    run, key = statistics.median(runs), statistics.median(typed)
    yield Result(
        "From Ctrl+R to the first frame, 5 disks",
        run,
        "ms",
        empty,
        "a key, empty app",
        "50 ms",
        run <= 50,
    )
    yield Result("A typed letter to paint", key, "ms", empty, "empty app", "16.6 ms", key <= 16.6)


def typing_in_a_long_file():
    function = 'def f(n):\n    """Halve it."""\n    return f(n // 2) + 1 if n else "0"  # why\n\n'
    times = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "long.py")
        path.write_text(function * 250 + "x = 1")
        with Terminal([*HANOI, "teach", str(path)], (120, 40), XDG_DATA_HOME=folder) as terminal:
            terminal.wait_for("Step 0")
            terminal.send("e" + "\x1b[6~" * 100)
            terminal.read_for(2)
            for letter in "àáâãäåæçèéêëìíîïðñòóô":
                since, start = len(terminal.written), time.perf_counter()
                terminal.send(letter)
                until(terminal, letter.encode(), since)
                times.append(1000 * (time.perf_counter() - start))
                terminal.read_for(0.1)
    empty, _ = key_times_ms(EMPTY, [(RIGHT, move) for move in range(1, 101)])
    key = statistics.median(times)
    name = "A typed letter to paint, at line 1,000"
    yield Result(name, key, "ms", empty, "empty app", "16.6 ms", key <= 16.6)


def long_game():
    def undoing_ms(moves):
        player = player_of(8)
        for peg in [Peg.A, Peg.B, Peg.B, Peg.A] * (moves // 2):
            hand.touch(player, peg)
        start = time.perf_counter()
        for direction in ([-1] * 20 + [1] * 20) * 10:
            player.step(direction, Stride.MOVE)
            picture(player, (120, 40))
        return 1000 * (time.perf_counter() - start) / 400

    long, short = medians(partial(undoing_ms, 10_000), partial(undoing_ms, 40))
    name = "Undo and draw after 10,000 moves by hand"
    yield Result(name, long, "ms", short, "after 40", "1.2x", long < 1.2 * short)


def memory():
    with Terminal(EMPTY, (120, 40)) as terminal:
        terminal.read_for(2)
        empty = round(memory_mb(terminal), 1)
    with Terminal([*HANOI, "20", "--speed", "8"], (120, 40)) as terminal:
        for name, seconds in ("30 s", 30), ("3 min", 150):
            terminal.read_for(seconds)
            used = round(memory_mb(terminal), 1)
            yield Result(
                f"Memory after {name} of play", used, "MB", empty, "empty app", "60 MB", used < 60
            )


BENCHMARKS = [
    start_up,
    frames,
    peer,
    slow_link,
    every_pane,
    keys,
    editing,
    typing_in_a_long_file,
    long_game,
    memory,
]
