"""The commands that need no terminal, timed as whole processes."""

import gc
import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from PIL import Image

from hanoi_tui.cli.replay_command import replay_of
from hanoi_tui.marking.text.judge_text import check as check_text
from hanoi_tui.playback.player import Player
from hanoi_tui.programs.feedback.report import Task
from tests import terminal
from tests.benchmarks.measuring import Result, medians, shell_seconds
from tests.driving import picture

HANOI = shlex.join(terminal.HANOI)
PYTHON = f"{shlex.quote(sys.executable)} -E"  # so that its output is buffered as usual
IN_C = r"""
#include <stdio.h>
static void hanoi(int n, char source, char spare, char target) {
    if (n > 1) hanoi(n - 1, source, target, spare);
    putchar_unlocked(source); putchar_unlocked('-'); putchar_unlocked('>');
    putchar_unlocked(target); putchar_unlocked('\n');
    if (n > 1) hanoi(n - 1, spare, source, target);
}
int main(void) { hanoi(28, 'A', 'B', 'C'); }
"""


def race(*commands):
    return medians(*(partial(shell_seconds, command) for command in commands))


def moves():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(f"cc -O2 -x c -o {folder}/c -", shell=True, input=IN_C.encode(), check=True)
        scattered = f"{HANOI} moves --start {'BCA' * 20} --count {2**28 - 1} | cat"
        ours, started, in_c = race(f"{HANOI} moves 28 | cat", scattered, f"{folder}/c | cat")
    yield Result("`moves 28` through a pipe", ours, "s", in_c, "C", "0.25x", 4 * ours <= in_c)
    name = "As many moves with `--start`, 60 disks"
    yield Result(name, started, "s", ours, "`moves 28`", "1.2x", started < 1.2 * ours)


TEXTBOOK = """
def hanoi(n, source, spare, target):
    global step
    if n:
        hanoi(n - 1, source, target, spare)
        {}
        hanoi(n - 1, spare, source, target)
step = 0
hanoi({}, "A", "B", "C")
"""
STYLES = {
    "arrows": 'print(f"{source}->{target}")',
    "sentences": 'print(f"Move disk {n} from {source} to {target}")',
    "numbered sentences": 'step += 1; print(f"{step}. Disk {n} goes from {source} to {target}")',
}


def printing(folder, style, disks):
    """A command that prints a solution into a file, and that file."""
    program = Path(folder, f"{style[0]}{disks}.py")
    program.write_text(TEXTBOOK.format(STYLES[style], disks))
    return f"{PYTHON} {program} > {program}.txt", f"{program}.txt"


def peak_mb(command):
    """Through a small launcher, since a child's peak begins at its parent's size."""
    launcher = "import os, sys; print(os.wait4(os.spawnv(1, sys.argv[1], sys.argv[1:]), 0)[2][2])"
    output = subprocess.check_output([sys.executable, "-c", launcher, *shlex.split(command)])
    return round(int(output.split()[-1]) / 1000)


def check():
    with tempfile.TemporaryDirectory() as folder:
        for style in STYLES:
            command, output = printing(folder, style, 20)
            printed, checked = race(command, f"{HANOI} check {output}")
            name = f"`check`, a million {style}"
            yield Result(name, checked, "s", printed, "printing them", "2x", checked <= 2 * printed)
        shell_seconds(
            f"sed '900000s/to [ABC]/to A/;900001s/to [ABC]/to A/' {output} > {folder}/wrong"
        )
        [wrong] = race(f"{HANOI} check {folder}/wrong")
        name = "The same, with an illegal move near the end"
        yield Result(name, wrong, "s", printed, "printing them", "2x", wrong <= 2 * printed)
        command, larger = printing(folder, style, 22)
        shell_seconds(command)
        [four_times] = race(f"{HANOI} check {larger}")
        name = "`check`, four million of those"
        yield Result(
            name, four_times, "s", checked, "a million", "linear", four_times < 4.5 * checked
        )
        large, small = (peak_mb(f"{HANOI} check {file}") for file in (larger, output))
        yield Result(
            "Its peak memory", large, "MB", small, "a million", "linear", large < 4.5 * small
        )
        yield seeking(output)
    [refusal] = race(f"yes 'A->B' | {HANOI} check")
    yield Result("Refusing `yes 'A->B'`", refusal, "s", target="seconds", met=refusal < 5)


def seeking(output):
    with open(output, "rb") as file:
        player = Player(replay_of(check_text(file, Task()), "replay"))
    gc.collect()
    gc.freeze()  # as the app does once it has started
    times = []
    for move in random.Random(1).sample(range(player.game.length), 300):
        start = time.perf_counter()
        player.seek(move)
        picture(player, (200, 60))
        times.append(1000 * (time.perf_counter() - start))
    gc.unfreeze()
    slowest, name = round(max(times[1:]), 1), "Slowest seek and draw in a replay of a million"
    return Result(name, slowest, "ms", target="17 ms", met=slowest < 17)


def grading():
    with tempfile.TemporaryDirectory() as folder:
        for index in range(150):
            source = TEXTBOOK.format(list(STYLES.values())[index % 3], 3 + index % 4)
            wrong = source.replace("spare, source, target", "spare, target, source")
            Path(folder, f"{index}.py").write_text(source if index % 5 > 1 else wrong)
        one_by_one = f"for file in {folder}/*.py; do {PYTHON} $file; done"
        graded, plain = race(f"{HANOI} check --run {folder}", one_by_one)
        name = "`check --run`, 150 programs at six sizes"
        yield Result(name, graded, "s", plain, "running each once", "2.5x", graded <= 2.5 * plain)
        Path(folder, "stuck.py").write_text(TEXTBOOK.format("sum(range(10**12))", 3))
        stuck = shell_seconds(f"{HANOI} check --run {folder}/stuck.py")
        yield Result("`check --run`, a runaway", stuck, "s", 10, "the limit", "1.5x", stuck <= 15)
        traced, plain = race(f"{HANOI} run correct --disks 14", printing(folder, "arrows", 14)[0])
        yield Result("`run`, 14 disks", traced, "s", plain, "running it")


def export():
    with tempfile.TemporaryDirectory() as folder:
        for arguments in "5", "64 --speed 4e18 --panes all --size 200x60":
            command = f"{HANOI} export {arguments} --force -o {folder}/picture"
            gif, png, svg = race(*(f"{command}.{kind}" for kind in ("gif", "png", "svg")))
            with Image.open(f"{folder}/picture.gif") as image:
                each = 1000 * gif / image.n_frames
            yield Result(
                f"`export {arguments}`, a GIF frame", each, "ms", target="20 ms", met=each <= 20
            )
            yield Result("The same as a PNG, whole command", png, "s", svg, "as an SVG")
            if arguments == "5":
                size = round(os.path.getsize(f"{folder}/picture.gif") / 1e6, 2)
                yield Result("The GIF of 5 disks", size, "MB", target="1 MB", met=size < 1)


def handouts():
    with tempfile.TemporaryDirectory() as folder:
        for arguments in "3", "7 --panes all --size 160x48", "6 --predict":
            command = f"{HANOI} export {arguments} --force -o {folder}/picture"
            pdf, svg = race(f"{command}.pdf", f"{command}.svg")
            yield Result(f"`export {arguments}` as a PDF", pdf, "s", svg, "one page as an SVG")


def small_inputs():
    commands = "moves 3", "moves 64 --skip 1,000,000,000,000 --count 9", "check", "run correct"
    [idle] = race(f"{PYTHON} -c pass")
    for command in commands:
        [seconds] = race(f"echo 'A->C' | {HANOI} {command}")
        yield Result(f"`{command}`, small input", seconds, "s", idle, "starting Python")
    with tempfile.TemporaryDirectory() as folder:
        shell_seconds(f"{HANOI} moves 3 > {folder}/small.txt")
        [seconds] = race(f"{HANOI} check {folder}/small.txt")
    name = "`check`, a file of 7 moves"
    yield Result(name, seconds, "s", idle, "starting Python", "0.11 s", seconds <= 0.11)


def long_formats():
    for arguments in (
        "25 --format words",
        "24 --format json",
        "23 --format trace",
        "27 --format grouped",
    ):
        command = f"{HANOI} moves {arguments}"
        size = int(subprocess.check_output(f"{command} | wc -c", shell=True))
        ours, zeros = race(f"{command} | cat", f"head -c {size} /dev/zero | cat")
        yield Result(f"`moves {arguments}`", ours, "s", zeros, "as many zeros")


BENCHMARKS = [moves, long_formats, check, grading, export, handouts, small_inputs]
