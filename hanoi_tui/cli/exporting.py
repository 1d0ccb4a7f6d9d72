"""`hanoi-tui export`."""

import os
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from math import ceil
from pathlib import Path

from hanoi_tui.cli import opening
from hanoi_tui.cli.progress import progress
from hanoi_tui.drawing.screen import Picture, draw_screen, smallest_size
from hanoi_tui.export.cells import Cell, cells_of
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import View
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import duration, quoted
from hanoi_tui.storage import write_whole
from hanoi_tui.ui.commands import key_hints
from hanoi_tui.ui.themes import find_theme, palette_of

_LARGEST = 300, 100
_LONGEST_GIF_SECONDS = 120
_TICKS_A_FRAME = 3  # the player makes at most one move a tick, up to the app's frame rate


def export(options: Namespace) -> int:
    path = Path(options.output)
    kind = path.suffix.lower()
    if kind not in (".gif", ".png", ".svg"):
        raise BadInput(f"the file must end in .gif, .png or .svg, not {quoted(options.output)}")
    if kind != ".svg" and not find_spec("PIL"):
        raise BadInput(
            f'a {kind} file needs Pillow: in the checkout, run pip install ".[export]" '
            "(or pipx install --force, or uv tool install)"
        )
    view = opening.view_from(options, View())
    player = opening.player_from(options, opening.recursion_from(options, 5), view, kind == ".gif")
    size = _size(options.size, smallest_size(snapshot_of(player, view).facts))
    palette = palette_of(find_theme(options.theme), ascii_only=options.ascii)

    def picture() -> Picture:
        return draw_screen(snapshot_of(player, view, key_hints(player, view)), size, palette)

    def grid() -> list[list[Cell]]:
        return [cells_of(row, palette.dark) for row in picture().rows]

    if kind == ".gif":
        from hanoi_tui.export.gif import FRAME_MILLISECONDS, gif_of

        seconds = FRAME_MILLISECONDS / 1000
        frames = ceil((_playing_time(player) + 3) / seconds)
        chunks = gif_of(grid() for _ in progress(_play(player, seconds), frames, "Drawing"))
    elif kind == ".png":
        from hanoi_tui.export.raster import png_of

        chunks = iter([png_of(grid())])
    else:
        from hanoi_tui.export.svg import svg_of

        chunks = iter([svg_of(grid())])
    _save(chunks, path, options.force)
    if view.chosen and (missing := [pane for pane in view.panes if pane not in picture().boxes]):
        print(f"hanoi-tui: no room for {', '.join(missing)}; try a larger --size", file=sys.stderr)
    return 0


def _size(text: str, least: tuple[int, int]) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})[xX×]([0-9]{1,4})", text.strip())
    columns, rows = map(int, match.groups()) if match else (0, 0)
    if not (least[0] <= columns <= _LARGEST[0] and least[1] <= rows <= _LARGEST[1]):
        limits = "{}x{} to {}x{}".format(*least, *_LARGEST)
        raise BadInput(f"the size must be COLSxROWS, from {limits}, not {quoted(text)}")
    return columns, rows


def _playing_time(player: Player) -> float:
    left = player.game.length - player.moment.moves_made
    if left > player.speed * _LONGEST_GIF_SECONDS:
        least = -(-left // _LONGEST_GIF_SECONDS)
        unit = 10 ** (len(str(least)) - 1)
        raise BadInput(
            f"the GIF would last {duration(left / player.speed)}, and the limit is "
            f"{duration(_LONGEST_GIF_SECONDS)}; --speed {-(-least // unit) * unit:,} would fit"
        )
    return float(left / player.speed)


def _play(player: Player, seconds: float) -> Iterator[None]:
    """Stops at each frame, from the opening to the end of the finish."""
    yield
    while player.busy:
        for _ in range(_TICKS_A_FRAME):
            player.tick(seconds / _TICKS_A_FRAME)
        yield


def _save(chunks: Iterable[bytes], path: Path, force: bool) -> None:
    """The file appears whole or not at all."""
    if os.path.lexists(path) and not force:
        raise BadInput(f"{path} exists; --force replaces it")
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        write_whole(path, chunks)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
