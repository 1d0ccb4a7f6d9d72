"""docs/teaching.md, key by key, on a real terminal of 80x24."""

import pytest

pytest.importorskip("termios")

from tests.terminal import HANOI, Terminal

LEFT, END, ALT_DOWN, F5 = "\x1b[D", "\x1b[F", "\x1b[1;3B", "\x1b[15~"
PARTS = {
    "play 3": [
        ("ab", "detour"),
        (LEFT + "\r", "Solved"),
        ("d5\rh", "Disk 5 must reach C, so disks 1-4 must first get to B"),
    ],
    "teach 5": [
        ("nnn", "Move 31 /"),
        ("NNN", "Move 0 /"),
        ("s", "B · target"),
        ("ssss", "Base case"),
        ("s", "returns to line 5 of hanoi(2, A, C, B)"),
        ("p1", "of 1 right"),
    ],
    "teach 3": [
        ("ne" + ALT_DOWN + F5, "With 3 disks, line 5: this line comes too soon"),
        ("\x0f", "The original is back"),
    ],
    "teach no-base-case": [(END, "no base case")],
    "teach 4 --panes code,counting": [("d64\r", "585 billion years")],
}


@pytest.mark.parametrize("command", PARTS)
def test_a_part_of_the_lesson(command):
    with Terminal([*HANOI, *command.split(), "--theme", "light"]) as terminal:
        terminal.wait_for("q Quit")
        for keys, expected in PARTS[command]:
            terminal.send(keys)
            terminal.wait_for(expected)
