"""An animated GIF, streamed. A frame holds only the cells that changed, in their exact colours."""

import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache
from itertools import chain
from math import dist
from multiprocessing import get_context

from PIL import GifImagePlugin, Image

from hanoi_tui.export.cells import HEIGHT, WIDTH, Cell, Grid, Rgb
from hanoi_tui.export.raster import coverage
from hanoi_tui.export.shapes import size_of

FRAME_MILLISECONDS = 40
_LAST_FRAME_MILLISECONDS = 2000
_WORKERS, _MOST_PENDING = 2, 16
_SHADES = 7  # between paper and ink, at the edges of letters
_UNCHANGED = 0  # the transparent colour

_Change = tuple[int, int, Cell]


def gif_of(grids: Iterable[Grid]) -> Iterator[bytes]:
    """Compressing a frame takes longer than drawing it, so other processes do that meanwhile."""
    first = next(grids := iter(grids))
    yield from GifImagePlugin.getheader(Image.new("P", size_of(first)), info={"loop": 0})[0]
    calm = signal.SIGINT, signal.SIG_IGN
    with ProcessPoolExecutor(_WORKERS, get_context("spawn"), signal.signal, calm) as pool:
        pending: deque[Future[list[bytes]]] = deque()
        for changes, milliseconds in _timed(chain([first], grids)):
            pending.append(pool.submit(_frame, changes, milliseconds))
            if len(pending) > _MOST_PENDING:
                yield from pending.popleft().result()
        for frame in pending:
            yield from frame.result()
    yield b";"


def _timed(grids: Iterable[Grid]) -> Iterator[tuple[list[_Change], int]]:
    """Each frame that differs from the last, once we know how long it lasts."""
    shown: Grid = ()
    waiting: list[_Change] = []
    milliseconds = 0
    for grid in grids:
        if changes := list(_changes(shown, grid)):
            if waiting:
                yield waiting, milliseconds
            waiting, milliseconds = changes, 0
        shown = grid
        milliseconds += FRAME_MILLISECONDS
    yield waiting, milliseconds + _LAST_FRAME_MILLISECONDS


def _changes(old: Grid, new: Grid) -> Iterator[_Change]:
    for y, cells in enumerate(new):
        if not old or cells != old[y]:
            yield from (
                (x, y, cell) for x, cell in enumerate(cells) if not old or cell != old[y][x]
            )


class _Colours(dict[Rgb, int]):
    """One frame's palette. Once it is full, a new colour gets the nearest one."""

    def __init__(self) -> None:
        self.entries: list[Rgb] = [(0, 0, 0)]

    def __missing__(self, colour: Rgb) -> int:
        if len(self.entries) < 256:
            self[colour] = len(self.entries)
            self.entries.append(colour)
        else:
            self[colour] = min(range(1, 256), key=lambda index: dist(self.entries[index], colour))
        return self[colour]


def _frame(changes: list[_Change], milliseconds: int) -> list[bytes]:
    columns, rows = [x for x, _, _ in changes], [y for _, y, _ in changes]
    left, top = min(columns), min(rows)
    size = (max(columns) - left + 1) * WIDTH, (max(rows) - top + 1) * HEIGHT
    image, colours = Image.new("P", size, _UNCHANGED), _Colours()
    cells = dict.fromkeys(cell for _, _, cell in changes)
    for cell in cells:  # solid colours take their places before any shade does
        colours[cell.paper], colours[cell.ink]
    tiles = {cell: _tile(cell, colours) for cell in cells}
    for x, y, cell in changes:
        image.paste(tiles[cell], ((x - left) * WIDTH, (y - top) * HEIGHT))
    image.putpalette([channel for colour in colours.entries for channel in colour])
    return GifImagePlugin.getdata(
        image,
        (left * WIDTH, top * HEIGHT),
        duration=milliseconds,
        transparency=_UNCHANGED,
        disposal=1,
        include_color_table=True,
    )


def _tile(cell: Cell, colours: _Colours) -> Image.Image:
    shades, used = _shades(cell.glyph, cell.bold)
    indexes = bytes(colours[_blend(cell.paper, cell.ink, shade)] for shade in used)
    return Image.frombytes("P", (WIDTH, HEIGHT), shades.translate(bytes.maketrans(used, indexes)))


@lru_cache(maxsize=512)
def _shades(glyph: str, bold: bool) -> tuple[bytes, bytes]:
    """Each pixel's shade, and which shades occur."""
    shades = bytes(round(ink * _SHADES / 255) for ink in coverage(glyph, bold).tobytes())
    return shades, bytes(set(shades))


@lru_cache(maxsize=4096)
def _blend(paper: Rgb, ink: Rgb, shade: int) -> Rgb:
    red, green, blue = (a + (b - a) * shade // _SHADES for a, b in zip(paper, ink, strict=True))
    return red, green, blue
