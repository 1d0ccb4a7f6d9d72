"""An animated GIF, streamed. A frame holds only the cells that changed, in their exact colours."""

import struct
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import chain
from math import dist
from tempfile import TemporaryFile

from PIL import GifImagePlugin, Image

from hanoi_tui.export.cells import HEIGHT, WIDTH, Cell, Grid, Rgb
from hanoi_tui.export.raster import coverage
from hanoi_tui.export.shapes import size_of

FRAME_MILLISECONDS = 40
_LAST_FRAME_MILLISECONDS = 2000
_THREADS, _MOST_PENDING = 2, 4
_SHADES = 7  # between paper and ink, at the edges of letters
_UNCHANGED = 0  # the transparent colour
_PIXELS_START = 13 + 3 * 256 + 10  # in a still GIF: after its header, palette and frame header
_KEEP_AND_SEE_THROUGH, _OWN_256_COLOURS = 0x05, 0x87  # a frame's flags, as GIF89a defines them

_Change = tuple[int, int, Cell]


def gif_of(grids: Iterable[Grid]) -> Iterator[bytes]:
    """Compressing a frame takes longer than drawing it, so threads do that meanwhile."""
    grids = iter(grids)
    first = next(grids)
    yield from GifImagePlugin.getheader(Image.new("P", size_of(first)), info={"loop": 0})[0]
    with ThreadPoolExecutor(_THREADS) as pool:
        pending: deque[Future[bytes]] = deque()
        for changes, milliseconds in _timed(chain([first], grids)):
            image, corner = _painted(changes)
            pending.append(pool.submit(_frame, image, corner, milliseconds))
            if len(pending) > _MOST_PENDING:
                yield pending.popleft().result()
        for frame in pending:
            yield frame.result()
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


class _Colours:
    """One frame's palette. Once it is full, a new colour gets the nearest one."""

    def __init__(self) -> None:
        self.entries: list[Rgb] = [(0, 0, 0)]
        self._indexes: dict[Rgb, int] = {}

    def index(self, colour: Rgb) -> int:
        if colour not in self._indexes:
            if len(self.entries) < 256:
                self.entries.append(colour)
                self._indexes[colour] = len(self.entries) - 1
            else:
                nearest = min(range(1, 256), key=lambda index: dist(self.entries[index], colour))
                self._indexes[colour] = nearest
        return self._indexes[colour]


def _painted(changes: list[_Change]) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest image that holds the changes, and where its top left corner goes."""
    columns, rows = [x for x, _, _ in changes], [y for _, y, _ in changes]
    left, top = min(columns), min(rows)
    size = (max(columns) - left + 1) * WIDTH, (max(rows) - top + 1) * HEIGHT
    image, colours = Image.new("P", size, _UNCHANGED), _Colours()
    cells = dict.fromkeys(cell for _, _, cell in changes)
    for cell in cells:  # solid colours take their places before any shade does
        colours.index(cell.paper)
        colours.index(cell.ink)
    tiles = {cell: _tile(cell, colours) for cell in cells}
    for x, y, cell in changes:
        image.paste(tiles[cell], ((x - left) * WIDTH, (y - top) * HEIGHT))
    image.putpalette(bytes(chain.from_iterable(colours.entries)).ljust(3 * 256, b"\0"))
    return image, (left * WIDTH, top * HEIGHT)


def _frame(image: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytes:
    """Pillow lets other threads run only while it saves to a real file, so we take one apart."""
    with TemporaryFile() as file:
        image.save(file, "GIF", optimize=False, interlace=False)
        file.seek(_PIXELS_START)
        pixels = file.read().removesuffix(b";")
    timing = struct.pack("<BHBx", _KEEP_AND_SEE_THROUGH, milliseconds // 10, _UNCHANGED)
    place = struct.pack("<HHHHB", *corner, *image.size, _OWN_256_COLOURS)
    return b"!\xf9\x04" + timing + b"," + place + bytes(image.getpalette() or []) + pixels


def _tile(cell: Cell, colours: _Colours) -> Image.Image:
    shades, used = _shades(cell.glyph, cell.bold)
    indexes = bytes(colours.index(_blend(cell.paper, cell.ink, shade)) for shade in used)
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
