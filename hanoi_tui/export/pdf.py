"""A PDF with one page for each grid. Its text is text, and it prints sharp at any size."""

from collections.abc import Iterable
from io import BytesIO

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hanoi_tui.export.cells import FONT_SIZE, WIDTH, Grid, font_file
from hanoi_tui.export.shapes import fills, size_of, words

_POINTS_A_PIXEL = 0.6


def pdf_of(grids: Iterable[Grid]) -> bytes:
    regular_font, bold_font = font_file(bold=False), font_file(bold=True)
    for font in regular_font, bold_font:
        registerFont(TTFont(font.stem, str(font)))
    vars(rl_config)["useA85"] = False  # slow, and a quarter larger
    file = BytesIO()
    pdf = Canvas(file)
    pdf.setTitle("Tower of Hanoi")
    for grid in grids:
        width, height = size_of(grid)
        pdf.setPageSize((width * _POINTS_A_PIXEL, height * _POINTS_A_PIXEL))
        pdf.scale(_POINTS_A_PIXEL, _POINTS_A_PIXEL)
        for (red, green, blue), rectangles in fills(grid):
            pdf.addLiteral(f"{red / 255:.4f} {green / 255:.4f} {blue / 255:.4f} rg")
            # Written out here, since ReportLab's formatting of numbers took half the time.
            boxes = (f"{a} {height - d} {c - a} {d - b} re " for a, b, c, d in rectangles)
            pdf.addLiteral("".join(boxes) + "f")
        for letters, baseline, (red, green, blue), bold in words(grid):
            pdf.addLiteral(f"{red / 255:.4f} {green / 255:.4f} {blue / 255:.4f} rg")
            pdf.setFont(bold_font.stem if bold else regular_font.stem, FONT_SIZE)
            word = "".join(glyph for _, glyph in letters)
            spare = WIDTH - pdf.stringWidth("0")
            pdf.drawString(letters[0][0], height - baseline, word, charSpace=spare)
        pdf.showPage()
    pdf.save()
    return file.getvalue()
