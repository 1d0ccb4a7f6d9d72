"""One disk from the side: a rectangle whose colour varies across it like light on a cylinder."""

from functools import lru_cache
from math import sqrt

from hanoi_tui.drawing.canvas import Canvas, Stripe
from hanoi_tui.drawing.palette import BLACK, SHADE, WHITE, Depth, Palette, mix

_GREY = "#909090"


def draw_disk(
    canvas: Canvas, palette: Palette, ink: str, faded: bool, left: int, width: int, rows: range
) -> str:
    """`rows` are half rows. Gives the ink in its middle, where its number goes."""
    if palette.ascii_only:
        ink = _flat(ink, faded, palette)
        cells = max(2, round(width / 8))
        body = f"({('-' if faded else '#') * (cells - 2)})"
        writing = palette.lettering(ink) if ink == SHADE else (ink, ink, False)
        for y in range(rows.start // 2, rows.stop // 2):
            canvas.write((left + width // 2 + 4 - 4 * cells) // 8, y, body, writing)
        return ink
    # Two disks of a silhouette share each cell, and few tones make few pairs to paint.
    stripe = _lit(ink, faded, left % 8, width, 8 if len(rows) < 2 else 64, palette)
    canvas.lay(left // 8, stripe, rows.start, rows.stop)
    return stripe.inks[width // 2]


def _faded(ink: str, palette: Palette) -> str:
    """Dark paper swallows colour sooner, above all on a projector."""
    return mix(palette.paper, ink, 0.42 if palette.dark else 0.33)


def _flat(ink: str, faded: bool, palette: Palette) -> str:
    if not faded or palette.depth is not Depth.MANY:
        return ink
    return _faded(mix(ink, _GREY, 0.88), palette)  # 256 colours have no pale ones, but many greys


@lru_cache(maxsize=1024)
def _lit(ink: str, faded: bool, offset: int, width: int, tones: int, palette: Palette) -> Stripe:
    """A cell has only two inks, so the light changes between cells and never inside one."""
    if not palette.shaded:
        return Stripe(offset, (_flat(ink, faded, palette),) * width)
    inks: list[str] = []
    while len(inks) < width:
        eighths = min(8 - (offset + len(inks)) % 8, width - len(inks))
        across = (2 * len(inks) + eighths) / width - 1  # from -1 to 1
        facing = 0.92 * sqrt(1 - across**2) - 0.38 * across
        shadow = round(0.5 * (1 - facing) * tones) / tones
        gleam = round(0.3 * max(0, facing) ** 14 * tones) / tones
        tone = mix(mix(ink, BLACK, shadow), WHITE, gleam)
        inks += [_faded(tone, palette) if faded else tone] * eighths
    return Stripe(offset, tuple(inks))
