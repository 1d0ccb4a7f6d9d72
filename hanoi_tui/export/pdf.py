"""A PDF with one page for each grid. Its text is text, and it prints sharp at any size."""

from collections.abc import Iterable
from io import BytesIO

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hanoi_tui.export.cells import FONT_SIZE, FONTS, WIDTH, Grid
from hanoi_tui.export.shapes import fills, size_of, words

_POINTS_A_PIXEL = 0.6
_NON_ZERO = 1  # the rule of filling under which rectangles may overlap


def pdf_of(grids: Iterable[Grid]) -> bytes:
    for font in FONTS:
        registerFont(TTFont(font.stem, str(font)))
    file = BytesIO()
    pdf = Canvas(file)
    pdf.setTitle("Tower of Hanoi")
    for grid in grids:
        width, height = size_of(grid)
        pdf.setPageSize((width * _POINTS_A_PIXEL, height * _POINTS_A_PIXEL))
        pdf.scale(_POINTS_A_PIXEL, _POINTS_A_PIXEL)
        for (red, green, blue), rectangles in fills(grid):
            pdf.setFillColorRGB(red / 255, green / 255, blue / 255)
            path = pdf.beginPath()
            for left, top, right, bottom in rectangles:
                path.rect(left, height - bottom, right - left, bottom - top)
            pdf.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)
        for letters, baseline, (red, green, blue), bold in words(grid):
            pdf.setFillColorRGB(red / 255, green / 255, blue / 255)
            pdf.setFont(FONTS[bold].stem, FONT_SIZE)
            word, spare = "".join(glyph for _, glyph in letters), WIDTH - pdf.stringWidth("0")
            pdf.drawString(letters[0][0], height - baseline, word, charSpace=spare)
        pdf.showPage()
    pdf.save()
    return file.getvalue()
