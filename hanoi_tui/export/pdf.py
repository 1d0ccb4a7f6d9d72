"""A PDF with one page for each grid. Its text is text, and it prints sharp at any size."""

from collections.abc import Iterable
from io import BytesIO

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hanoi_tui.export.cells import FONT_SIZE, WIDTH, Cells, Rgb, font_file
from hanoi_tui.export.outlines import fills, size_of, words

_POINTS_A_PIXEL = 0.6
_MARGIN = 36  # points: half an inch, which printers can reach
UPRIGHT = 595, 792  # as wide as A4 and as tall as Letter, so that it fits on both


def pdf_of(grids: Iterable[Cells], page: tuple[float, float] | None = None) -> bytes:
    """A PDF in which each grid fills the width of a page, from the top.

    If no size of page is given, the page is cut to fit.
    """
    regular_font = font_file(bold=False)
    bold_font = font_file(bold=True)
    for font in regular_font, bold_font:
        registerFont(TTFont(font.stem, str(font)))
    vars(rl_config)["useA85"] = False  # slow, and a quarter larger
    file = BytesIO()
    pdf = Canvas(file, invariant=True)  # no date, so the same grids give the same bytes
    pdf.setTitle("Tower of Hanoi")
    for grid in grids:
        width, height = size_of(grid)
        scale = (page[0] - 2 * _MARGIN) / width if page else _POINTS_A_PIXEL
        across, up = page or (width * scale + 2 * _MARGIN, height * scale + 2 * _MARGIN)
        pdf.setPageSize((across, up))
        pdf.addLiteral(f"{_numbers(grid[0][0].paper)} rg 0 0 {across:.1f} {up:.1f} re f 0 w")
        pdf.transform(scale, 0, 0, scale, _MARGIN, up - _MARGIN - height * scale)
        for colour, rectangles in fills(grid)[1:]:
            # Written out here, since ReportLab's formatting of numbers took half the time.
            boxes = (f"{a} {height - d} {c - a} {d - b} re " for a, b, c, d in rectangles)
            # The thinnest outline covers the seam that a viewer leaves between two colours.
            pdf.addLiteral(f"{_numbers(colour)} rg {_numbers(colour)} RG {''.join(boxes)}B")
        for letters, baseline, ink, bold in words(grid):
            pdf.addLiteral(f"{_numbers(ink)} rg")
            pdf.setFont(bold_font.stem if bold else regular_font.stem, FONT_SIZE)
            word = "".join(glyph for _, glyph in letters)
            spare = WIDTH - pdf.stringWidth("0")
            pdf.drawString(letters[0][0], height - baseline, word, charSpace=spare)
        pdf.showPage()
    pdf.save()
    return file.getvalue()


def _numbers(colour: Rgb) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in colour)
