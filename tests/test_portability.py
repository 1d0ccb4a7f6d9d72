"""What Windows lacks, taken away here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COLLECT_WITHOUT_POSIX = """
import os, signal, sys
import asyncio, filelock, pytest  # they choose by the real system

for module in "fcntl", "termios", "pty", "tty", "resource", "pwd", "grp":
    sys.modules[module] = None
for name in "SIGHUP", "SIGQUIT", "SIGKILL", "SIGSTOP", "SIGTSTP", "SIGCONT", "SIGALRM", "SIGWINCH":
    vars(signal).pop(name, None)
for name in "fork", "killpg", "mkfifo", "openpty", "setsid", "geteuid", "sched_getaffinity":
    vars(os).pop(name, None)
sys.exit(pytest.main(["--collect-only", "-n0", "-p", "no:cacheprovider"]))
"""


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True)


def test_the_tests_are_collected_without_posix():
    result = python("-c", COLLECT_WITHOUT_POSIX)
    assert result.returncode == 0, result.stdout.decode(errors="replace")


@pytest.mark.parametrize("command", ["check {}/塔.txt", "check {}/塔.txt --csv", "teach {}/塔.py"])
def test_output_that_cp1252_cannot_encode_is_no_error(command, tmp_path):
    arguments = [word.format(tmp_path) for word in command.split()]
    (tmp_path / "塔.txt").write_text("A → B\nA → C\nB → C\n", "utf-8")
    (tmp_path / "塔.py").write_text("print('塔')\n", "utf-8")
    result = python("-m", "hanoi_tui", *arguments, PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout
