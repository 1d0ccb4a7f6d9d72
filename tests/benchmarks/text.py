"""The commands that need no terminal, timed as whole processes."""

import shlex
import subprocess
import tempfile
from functools import partial

from tests import terminal
from tests.benchmarks.measuring import Result, medians, shell_seconds

HANOI = shlex.join(terminal.HANOI)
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
    yield Result(name, started, "s", ours, "`moves 28`", "about 1x", started < 1.2 * ours)


BENCHMARKS = [moves]
