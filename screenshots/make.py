"""Regenerate every picture in this folder: python -m screenshots.make (not on Windows).

The stills are the real app on a pseudo-terminal, and the GIF is `hanoi-tui export`.
"""

import subprocess
from pathlib import Path

from hanoi_tui.export.cells import Cell
from hanoi_tui.export.raster import png_of
from tests.terminal import HANOI, Terminal

HERE = Path(__file__).parent
END = "\x1b[F"

# Name: arguments, size, keys, and the seconds from the keys to the picture.
STILLS = {
    "watch": ("16 --at 21000 --paused", (80, 24), "", 0),
    "teach-dark": ("teach 5 --at 11 --panes code,stack,tree,counting", (120, 40), "", 0),
    "teach-light": ("teach 5 --theme light", (80, 24), "n", 0.68),
    "play": ("play 5", (80, 24), "acabcba", 0.5),
    "run": ("run swapped-arguments", (100, 30), END, 1),
}


def cell(character):
    ink, paper = (tuple(bytes.fromhex(colour)) for colour in (character.fg, character.bg))
    return Cell(character.data, ink, paper, character.bold)


for name, (arguments, size, keys, seconds) in STILLS.items():
    with Terminal([*HANOI, *arguments.split()], size) as terminal:
        terminal.wait_for("Quit")
        terminal.send(keys)
        terminal.read_for(seconds)
        terminal.text()
        grid = [
            [cell(terminal.screen.buffer[y][x]) for x in range(size[0])] for y in range(size[1])
        ]
    (HERE / f"{name}.png").write_bytes(png_of(grid))

subprocess.run([*HANOI, "export", "5", "--force", "-o", HERE / "solution.gif"], check=True)
