"""docs/teaching.md, key by key, on a real terminal of 80x24."""

import pytest

pytest.importorskip("termios")

from tests.terminal import HANOI, Terminal

RIGHT, UP, END = "\x1b[C", "\x1b[A", "\x1b[F"
PARTS = {
    "play 3": [
        ("acabcbacbabcac", "Solved without help in 7 moves"),
        ("d5\rh", "Disk 5 must reach C, so disks 1-4 must first get to B"),
    ],
    "teach 5": [
        ("n", "Move 15 /"),
        ("n", "Move 16 /"),
        ("n", "Move 31 /"),
        ("NNN", "Move 0 /"),
        ("s", "B · target"),
        ("sss", "▶ hanoi(1, A, B, C)"),
        ("s", "Base case"),
        ("s", "returns to line 5 of hanoi(2, A, C, B)"),
        ("fff", "15 moves (1–15)"),
    ],
    "teach 3 --predict": [("1" * 20, "of 20 right"), ("", "No steps are left")],
    "run swapped-arguments": [
        (" ", "With 2 disks, line 7: this call takes disk 1 from B to A"),
        ("rnns", "Line 7 calls hanoi(1, B, C, A)"),
    ],
    "run no-base-case": [("sss", "hanoi(-2,"), (END, "never ends")],
    "teach 4 --panes code,counting": [
        (RIGHT * 4, "bit 3: disk 3"),
        ("d64\r", "64 disks"),
        ("g50%\r" + RIGHT, "disk 64 moves from A to C"),
        (" " + UP * 11, "Solved"),
    ],
}


@pytest.mark.parametrize("command", PARTS)
def test_a_part_of_the_lesson(command):
    with Terminal([*HANOI, *command.split(), "--theme", "light"]) as terminal:
        terminal.wait_for("q Quit")
        for keys, expected in PARTS[command]:
            terminal.send(keys)
            terminal.wait_for(expected)
