"""A program's printed quiz: its whole code once, questions with room to write, and then the key."""

from rich.cells import chop_cells
from rich.style import Style

from hanoi_tui.drawing.highlighting import highlighted
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.text_rows import Row, between_items, console, row
from hanoi_tui.export.sheet import paged
from hanoi_tui.playback.question import Question
from hanoi_tui.puzzle.wording import printable

_WIDTH = 90
_HEIGHT = 58  # rows below the heading
_MARGIN = 6  # columns, for the numbers of lines and questions
_HOW = (
    "Follow the program from its start. Number each function's calls 1, 2, 3 and so on, "
    "in the order in which its body begins to run."
)

Block = list[Row]  # rows that stay together on a page


def quiz_pages(title: str, code: str, questions: list[Question], palette: Palette) -> list[Block]:
    gap = [row(_WIDTH, palette.text)]
    line_to_write_on = _paragraph("", "_" * (_WIDTH - _MARGIN), palette.quiet, palette)
    sheet = [*_listing(code, palette), gap + _paragraph("", _HOW, palette.strong, palette)]
    key = []
    for number, question in enumerate(questions, 1):
        asked = _paragraph(f"{number}.", question.text, palette.text, palette)
        sheet.append(gap + asked + gap + line_to_write_on)
        answer = _paragraph(f"{number}.", question.answer, palette.strong, palette)
        why = _paragraph("", f"Why: {question.why}.", palette.text, palette) if question.why else []
        key.append(answer + why + gap)
    return _pages(title, "Quiz", sheet, palette) + _pages(title, "Key", key, palette)


def _paragraph(label: str, text: str, style: Style, palette: Palette) -> Block:
    rows = []
    for line in between_items(text, _WIDTH - _MARGIN):
        margin = f"{label} ".rjust(_MARGIN), palette.accent
        rows.append(row(_WIDTH, palette.text, margin, (line, style)))
        label = ""
    return rows


def _listing(code: str, palette: Palette) -> list[Block]:
    """Every character of every line. A long line goes on in rows that have no number."""
    source = "\n".join(map(printable, code.rstrip().expandtabs(4).split("\n")))
    blocks = []
    for number, line in enumerate(highlighted(source, "python", palette).split(), 1):
        label = str(number)
        start = 0
        for piece in chop_cells(line.plain, _WIDTH - _MARGIN) or [""]:
            segments = line[start : start + len(piece)].render(console())
            parts = [(segment.text, palette.text + segment.style) for segment in segments]
            margin = f"{label}  ".rjust(_MARGIN), palette.quiet
            blocks.append([row(_WIDTH, palette.text, margin, *parts)])
            label = ""
            start += len(piece)
    return blocks


def _pages(title: str, name: str, blocks: list[Block], palette: Palette) -> list[Block]:
    bodies = paged(blocks, _HEIGHT)
    pages = []
    blank = row(_WIDTH, palette.text)
    for number, body in enumerate(bodies, 1):
        note = f" · {name} · Page {number} of {len(bodies)}"
        heading = row(_WIDTH, palette.text, (title, palette.strong), (note, palette.quiet))
        pages.append([heading, blank, *body])
    return pages
