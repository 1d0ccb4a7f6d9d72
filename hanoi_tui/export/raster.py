"""Cells as pixels, for PNG and GIF."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from hanoi_tui.export.cells import BASELINE, FONT_SIZE, HEIGHT, RECTANGLES, WIDTH, Cells, font_file
from hanoi_tui.export.outlines import size_of


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), FONT_SIZE)


@cache
def coverage(glyph: str, bold: bool) -> Image.Image:
    """How much ink each pixel of a cell gets."""
    mask = Image.new("L", (WIDTH, HEIGHT))
    if glyph in RECTANGLES:
        for rectangle in RECTANGLES[glyph]:
            mask.paste(255, rectangle)
    else:
        ImageDraw.Draw(mask).text((0, BASELINE), glyph, 255, _font(bold), "ls")
    return mask


def is_in_the_font(glyph: str) -> bool:
    return coverage(glyph, False).tobytes() != coverage("\uffff", False).tobytes()


def png_of(grid: Cells) -> bytes:
    image = Image.new("RGB", size_of(grid))
    for y, cells in enumerate(grid):
        for x, (glyph, ink, paper, bold) in enumerate(cells):
            box = x * WIDTH, y * HEIGHT, (x + 1) * WIDTH, (y + 1) * HEIGHT
            image.paste(paper, box)
            if glyph != " ":
                image.paste(ink, box, coverage(glyph, bold))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
