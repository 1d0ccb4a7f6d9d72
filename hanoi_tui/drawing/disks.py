"""One disk from the side: a rectangle whose colour varies across it like light on a cylinder."""

from functools import lru_cache
from math import sqrt

from hanoi_tui.drawing.canvas import Canvas, Stripe
from hanoi_tui.drawing.palette import BLACK, SHADE, WHITE, Palette, mix


def draw_disk(
    canvas: Canvas, palette: Palette, ink: str, faded: bool, left: int, width: int, rows: range
) -> str:
    """`rows` are half rows. Gives the ink in its middle, where its number goes."""
    if palette.ascii_only:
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


@lru_cache(maxsize=1024)
def _lit(ink: str, faded: bool, offset: int, width: int, tones: int, palette: Palette) -> Stripe:
    """A cell has only two inks, so the light changes between cells and never inside one."""
    if faded or not palette.shaded:  # shadows would turn a pale disk to mud
        return Stripe(offset, (ink,) * width)
    inks: list[str] = []
    while len(inks) < width:
        eighths = min(8 - (offset + len(inks)) % 8, width - len(inks))
        across = (2 * len(inks) + eighths) / width - 1  # from -1 to 1
        facing = 0.92 * sqrt(1 - across**2) - 0.38 * across
        shadow = round(0.5 * (1 - facing) * tones) / tones
        gleam = round(0.3 * max(0, facing) ** 14 * tones) / tones
        tone = mix(mix(ink, BLACK, shadow), WHITE, gleam)
        inks += [tone] * eighths
    return Stripe(offset, tuple(inks))
