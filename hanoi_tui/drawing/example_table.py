"""The course's table of calls: what each should return, beside what it did return."""

from collections.abc import Sequence

from rich.cells import cell_len

from hanoi_tui.drawing.layout import GUTTER, Box
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.text_rows import Part, Row, row
from hanoi_tui.playback.view import Example
from hanoi_tui.puzzle.wording import printable

_CALL, _EXPECTED = "The call", "should return"


def rows_needed(examples: Sequence[Example]) -> int:
    """With the headings, and an empty row above and below."""
    return len(examples) + 3


def draw_examples(
    examples: Sequence[Example], is_outdated: bool, box: Box, palette: Palette
) -> list[Row]:
    gap = GUTTER if box.width < 60 else 2 * GUTTER
    calls = gap + max(len(_CALL), *(cell_len(example.call) for example in examples))
    values = gap + max(len(_EXPECTED), *(cell_len(example.expected) for example in examples))
    has_run = any(example.actual for example in examples)
    yours = "yours, before your edits" if is_outdated and has_run else "yours returns"
    lines: list[list[Part]] = [[(f" {_CALL:<{calls}}{_EXPECTED:<{values}}{yours}", palette.quiet)]]
    for example in examples:
        call = f" {example.call:<{calls}}", palette.accent
        expected = f"{example.expected:<{values}}", palette.text
        lines.append([call, expected, _actual(example, palette)])
    if box.height >= rows_needed(examples):
        lines.insert(0, [])
    lines += [[]] * box.height
    return [row(box.width, palette.text, *parts) for parts in lines[: box.height]]


def _actual(example: Example, palette: Palette) -> Part:
    if not example.actual:
        return "not run yet", palette.quiet
    if example.is_right:
        return f"✓ {printable(example.actual)}", palette.good
    return f"✗ {printable(example.actual)}", palette.bad
