"""Regenerate every picture in this folder: python -m screenshots.make (not on Windows).

The stills are the real app on a pseudo-terminal. The GIF is its rows, after the keys in LESSON.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_tui.export.cells import Cell, cells_of
from hanoi_tui.export.gif import FRAME_MILLISECONDS, gif_of
from hanoi_tui.export.raster import png_of
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, View
from tests.driving import picture, player_of
from tests.terminal import HANOI, Terminal

HERE = Path(__file__).parent
END, ALT_DOWN, F5 = "\x1b[F", "\x1b[1;3B", "\x1b[15~"

# Name: arguments, size, keys, and the seconds from the keys to the picture.
STILLS = {
    "watch": ("5 --at 11 --paused", (80, 24), "", 0.3),
    "teach-dark": ("teach 4 --at 11 --panes code,stack,tree,counting", (120, 40), "", 0.3),
    "teach-light": ("teach 5 --theme light", (80, 24), "n", 0.68),
    "fibonacci": ("teach fibonacci --step 24", (100, 30), "", 0.3),
    "binary-search": ("teach binary-search --theme light", (80, 24), "sjjj", 0.3),
    "play": ("play", (100, 30), "acabcaa", 0.5),
    "run": ("run swapped-arguments --disks 4", (100, 34), END, 1),
    "learn": ("learn 3", (80, 24), "\r\r\r", 1.2),
    "edit": ("teach", (80, 24), "ne" + ALT_DOWN + F5, 2.5),
}

# After the opening moves, a block is carried, taken back and opened: direction, stride, seconds.
LESSON = [(1, Stride.OVER, 1.8), (-1, Stride.OVER, 1.5)]
LESSON += [(1, Stride.INTO, 0.9)] * 4 + [(1, Stride.OUT, 0.5), (1, Stride.OUT, 1)]


def cell(character):
    ink, paper = (tuple(bytes.fromhex(colour)) for colour in (character.fg, character.bg))
    ink, paper = (paper, ink) if character.reverse else (ink, paper)
    return Cell(character.data, ink, paper, character.bold)


def still(arguments, size, keys, seconds):
    with (
        TemporaryDirectory() as data,
        Terminal([*HANOI, *arguments.split()], size, XDG_DATA_HOME=data) as terminal,
    ):
        terminal.wait_for("Quit")
        terminal.send(keys)
        terminal.read_for(seconds)
        terminal.text()
        rows = terminal.screen.buffer
        return png_of([[cell(rows[y][x]) for x in range(size[0])] for y in range(size[1])])


def film(player, view, seconds):
    for _ in range(round(1000 * seconds / FRAME_MILLISECONDS)):
        yield [cells_of(row, True) for row in picture(player, (84, 29), view).rows]
        player.tick(FRAME_MILLISECONDS / 1000)


def lesson():
    player = player_of(5)
    player.seek(9)
    player.play()
    player.tick(0.01)
    player.tick(0.2)
    yield from film(player, View(()), 3.2)
    player = player_of(4)
    for direction, stride, seconds in LESSON:
        player.step(direction, stride)
        yield from film(player, View(LESSON_PANES), seconds)


if __name__ == "__main__":
    for name, recipe in STILLS.items():
        (HERE / f"{name}.png").write_bytes(still(*recipe))
    (HERE / "lesson.gif").write_bytes(b"".join(gif_of(lesson())))
