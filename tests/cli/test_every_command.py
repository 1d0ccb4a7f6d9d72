"""Every command in the docs runs as written, outside the checkout.

HANOI_TUI names an installed program to try in place of this checkout.
"""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

pytest.importorskip("termios")

from tests.terminal import HANOI, Terminal
from tests.ui.test_lesson import PARTS

ROOT = Path(__file__).parents[2]
PROGRAM = shlex.quote(os.environ["HANOI_TUI"]) if "HANOI_TUI" in os.environ else shlex.join(HANOI)
DOCUMENTED = [
    line
    for page in sorted((ROOT / "docs").glob("*.md"))
    for block in re.findall(r"(?s)```sh\n(.*?)```", page.read_text("utf-8"))
    for line in block.splitlines()
] + re.findall(r"(?m)^\| `(hanoi-tui.*?)` \|", (ROOT / "README.md").read_text("utf-8"))


def test_the_docs_show_every_command():
    shown = set(re.findall(r"hanoi-tui ([a-z]+)", "\n".join(DOCUMENTED)))
    assert shown == {"learn", "teach", "play", "moves", "check", "replay", "run", "export"}


# Some are on several pages, and test_lesson.py runs those of the lesson plan with their keys.
@pytest.mark.parametrize("command", sorted(set(DOCUMENTED) - {f"hanoi-tui {c}" for c in PARTS}))
def test_it_runs(command, tmp_path, monkeypatch):
    if "tests/samples" in command:
        shutil.copytree(ROOT / "tests/samples", tmp_path / "tests/samples")
    (tmp_path / "submissions").mkdir()
    for name in "hanoi.py", "submissions/first.py", "submissions/second.py":
        shutil.copy(ROOT / "tests/samples/programs/prints.py", tmp_path / name)
    shutil.copy(ROOT / "tests/samples/outputs/xyz.txt", tmp_path / "output.txt")
    monkeypatch.chdir(tmp_path)
    with Terminal(["sh", "-c", command.replace("hanoi-tui", PROGRAM)]) as terminal:
        if not re.search("(moves [^|]*|(check|export).*)$", command):
            terminal.wait_for("q Quit")
            terminal.send("q")
        assert terminal.finish(60) == 0, terminal.text()
        assert b"Traceback" not in terminal.written
