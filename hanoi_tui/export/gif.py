"""An animated GIF, streamed. A frame holds only the cells that changed, in its own palette."""

import struct
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import chain
from tempfile import TemporaryFile

from PIL import GifImagePlugin, Image

from hanoi_tui.export.cells import HEIGHT, WIDTH, Cell, Cells, Rgb
from hanoi_tui.export.outlines import size_of
from hanoi_tui.export.raster import coverage

FRAME_MILLISECONDS = 40
_LAST_FRAME_MILLISECONDS = 2000
_THREADS = 2
_MOST_PENDING = 4
_SHADES = 7  # between paper and ink, at the edges of letters
_UNCHANGED = 0  # the transparent colour
_UNCHANGED_TILE = bytes([_UNCHANGED]) * WIDTH * HEIGHT
_MOST_COLOURS = 255  # besides the transparent one
_ALWAYS_EXACT = 16  # the commonest colours: paper that is a shade off shows as patches
_STEPS = 1, 4, 6, 8, 10, 12, 14, 16, 20, 24, 32, 128  # how far apart colours that share may be
_EDGE_STEP = 64  # the same at the edges of letters, where it hardly shows
_PIXELS_START = 13 + 3 * 256 + 10  # in a still GIF: after its header, palette and frame header
# These are a frame's flags, as GIF89a defines them.
_KEEP_AND_SEE_THROUGH = 0x05
_OWN_PALETTE = 0x80

_Change = tuple[int, int, Cell]


def gif_of(grids: Iterable[Cells]) -> Iterator[bytes]:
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


def _timed(grids: Iterable[Cells]) -> Iterator[tuple[list[_Change], int]]:
    """Each frame that differs from the last, once we know how long it lasts."""
    shown: Cells = ()
    waiting: list[_Change] = []
    milliseconds = 0
    for grid in grids:
        if changes := list(_changes(shown, grid)):
            if waiting:
                yield waiting, milliseconds
            waiting = changes
            milliseconds = 0
        shown = grid
        milliseconds += FRAME_MILLISECONDS
    yield waiting, milliseconds + _LAST_FRAME_MILLISECONDS


def _changes(old: Cells, new: Cells) -> Iterator[_Change]:
    for y, cells in enumerate(new):
        if not old or cells != old[y]:
            yield from (
                (x, y, cell) for x, cell in enumerate(cells) if not old or cell != old[y][x]
            )


def _palette(cells: Counter[Cell]) -> tuple[bytes, dict[Rgb, int]]:
    """A frame's palette, and each colour's place in it. Of too many, near neighbours share one."""
    uses: Counter[Rgb] = Counter()
    for cell, times in cells.items():
        for colour in _colours(cell):
            uses[colour] += times
    ranked = [colour for colour, _ in uses.most_common()]
    solid = {colour for cell in cells for colour in (cell.paper, cell.ink)}
    for step in _STEPS:
        near: dict[tuple[int, ...], list[Rgb]] = {}
        for colour in ranked[_ALWAYS_EXACT:]:
            size = step if colour in solid or step == 1 else _EDGE_STEP
            red, green, blue = colour
            # On a shaded disk a wrong hue shows as a stain, and a wrong lightness hardly at all.
            kind = (red - green) // size, (blue - green) // size, sum(colour) // (5 * size)
            near.setdefault((size, *kind), []).append(colour)
        if _ALWAYS_EXACT + len(near) <= _MOST_COLOURS:
            break
    groups = [*([colour] for colour in ranked[:_ALWAYS_EXACT]), *near.values()]
    means = (sum(part) // len(part) for group in groups for part in zip(*group, strict=True))
    indexes = {colour: index for index, group in enumerate(groups, 1) for colour in group}
    return bytes(3) + bytes(means), indexes


def _painted(changes: list[_Change]) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest image that holds the changes, and where its top left corner goes."""
    columns = [x for x, _, _ in changes]
    rows = [y for _, y, _ in changes]
    left = min(columns)
    top = min(rows)
    size = (max(columns) - left + 1) * WIDTH, (max(rows) - top + 1) * HEIGHT
    image = Image.new("P", size, _UNCHANGED)
    cells = Counter(cell for _, _, cell in changes)
    palette, indexes = _palette(cells)
    tiles = {cell: _tile(cell, indexes) for cell in cells}
    # Tiles one above another are simply their bytes in a row, so a column takes one paste.
    strips: dict[int, dict[int, bytes]] = {}
    for x, y, cell in changes:
        strips.setdefault(x, {})[y] = tiles[cell]
    for x, strip in strips.items():
        span = range(min(strip), max(strip) + 1)
        pixels = b"".join([strip.get(y, _UNCHANGED_TILE) for y in span])
        column = Image.frombytes("P", (WIDTH, len(span) * HEIGHT), pixels)
        image.paste(column, ((x - left) * WIDTH, (span.start - top) * HEIGHT))
    image.putpalette(palette)
    return image, (left * WIDTH, top * HEIGHT)


def _frame(image: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytes:
    """Pillow lets other threads run only while it saves to a real file, so we take one apart."""
    palette = bytes(image.getpalette() or [])
    bits = (len(palette) // 3 - 1).bit_length()  # a palette's size is a power of two
    image.putpalette(palette.ljust(3 * 256, b"\0"))  # so that we know where the pixels start
    with TemporaryFile() as file:
        image.save(file, "GIF", optimize=False, interlace=False)
        file.seek(_PIXELS_START)
        pixels = file.read().removesuffix(b";")
    timing = struct.pack("<BHBx", _KEEP_AND_SEE_THROUGH, milliseconds // 10, _UNCHANGED)
    place = struct.pack("<HHHHB", *corner, *image.size, _OWN_PALETTE | (bits - 1))
    return b"!\xf9\x04" + timing + b"," + place + palette.ljust(3 * 2**bits, b"\0") + pixels


def _tile(cell: Cell, indexes: dict[Rgb, int]) -> bytes:
    shades, used = _shades(cell.glyph, cell.bold)
    places = bytes(indexes[colour] for colour in _colours(cell))
    return shades.translate(bytes.maketrans(used, places))


@lru_cache(maxsize=8192)
def _colours(cell: Cell) -> list[Rgb]:
    """The colours of a cell, one for each shade that occurs in its glyph."""
    return [_blend(cell.paper, cell.ink, shade) for shade in _shades(cell.glyph, cell.bold)[1]]


@lru_cache(maxsize=512)
def _shades(glyph: str, bold: bool) -> tuple[bytes, bytes]:
    """Each pixel's shade, and which shades occur."""
    shades = bytes(round(ink * _SHADES / 255) for ink in coverage(glyph, bold).tobytes())
    return shades, bytes(set(shades))


def _blend(paper: Rgb, ink: Rgb, shade: int) -> Rgb:
    red, green, blue = (a + (b - a) * shade // _SHADES for a, b in zip(paper, ink, strict=True))
    return red, green, blue
