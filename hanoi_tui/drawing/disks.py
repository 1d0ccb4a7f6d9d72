"""One disk, seen from the side: rounded at the ends, and lit from above."""

from hanoi_tui.drawing.canvas import Canvas
from hanoi_tui.drawing.palette import SHADE, Depth, Palette, mix


def draw_disk(
    canvas: Canvas, palette: Palette, ink: str, dimmed: bool, centre: int, width: int, rows: range
) -> str:
    """`rows` are half rows. A dimmed disk is hollow. Gives the ink that lies behind its number."""
    left, right, bottom, top = centre - width // 2, centre + width // 2, rows.start, rows.stop
    if palette.ascii_only:
        cells = max(2, round(width / 8))
        body = f"({('-' if dimmed else '#') * (cells - 2)})"
        inks = (palette.ink, palette.paper) if ink == SHADE else (ink, ink)
        for y in range(bottom // 2, top // 2):
            canvas.write((centre + 4 - 4 * cells) // 8, y, body, *inks)
        return ink
    many = palette.depth is Depth.MANY
    face = ink
    if dimmed and many:  # on dark paper, a large tinted face turns orange to brown
        face = palette.ghost(ink, 0.07 if palette.dark and len(rows) > 2 else 0.18)
    if len(rows) < 2:  # part of a silhouette
        canvas.fill(left, right, bottom, top, palette.ghost(ink, 0.7) if dimmed and many else ink)
        return face
    if len(rows) == 2:  # bevelled, in half cells
        left, right = (left + 2) // 4 * 4, -((2 - right) // 4) * 4
        canvas.fill(left, right, bottom, bottom + 1, ink)
        left, right = left + 4, right - 4
        canvas.fill(left, right, bottom, top, ink)
    # A cell has only two inks, so a change of ink inside the disk falls between cells.
    inner = -(-(left + 3) // 8) * 8, (right - 3) // 8 * 8
    if len(rows) > 2:
        light, dark = (mix(ink, "#ffffff", 0.3), mix(ink, "#000000", 0.22)) if many else (ink, ink)
        canvas.fill(left, right, bottom + 1, top - 1, ink)
        if dimmed and many:
            light = dark = palette.ghost(ink, 0.75)
        canvas.fill(*inner, top - 1, top, light)
        canvas.fill(*inner, bottom, bottom + 1, dark)
        canvas.fill(*inner, bottom + 1, top - 1, face)
    if many and len(rows) == 2 and bottom % 2 == 0:
        cells, edge = (inner[1] - inner[0]) // 8, ink if dimmed else mix(ink, "#000000", 0.28)
        canvas.write(inner[0] // 8, (bottom + 1) // 2, "▁" * cells, edge, face)
    return face
