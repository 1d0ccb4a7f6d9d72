"""What the program has printed so far, with the newest text marked."""

from functools import lru_cache

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.drawing.text_rows import between_items, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import cleaned, counted, printable

_NARROW, _BY_THE_CODE, _ON_TOP = 24, 32, 78  # columns
_MOST_ROWS = 100


def needs(facts: Facts) -> Needs:
    if facts.view.stage == "output":
        rows = _rows_for(facts.state.final_output, _ON_TOP)
        return Needs(999, 999, rows, good_rows=rows + 1)
    rows = _rows_for(facts.state.final_output, _BY_THE_CODE)
    return Needs(_NARROW, 40, 6, rows)


@lru_cache(maxsize=4)
def _rows_for(text: str, width: int) -> int:
    return sum(len(_pieces(line, width)) for line in _lines(text)[-_MOST_ROWS:])


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def _pieces(line: str, width: int) -> list[str]:
    return between_items(printable(cleaned(line).expandtabs(4)), width)


def draw(slot: Slot) -> list[Line]:
    state = slot.facts.state
    text = state.output
    if not text:
        return slot.note("Nothing yet.")
    first_new = text.count("\n", 0, len(text) - state.newest)
    pieces = [
        (number, index, piece)
        for number, line in list(enumerate(_lines(text)))[-slot.height :]
        for index, piece in enumerate(_pieces(line, slot.width))
    ][-slot.height :]
    lines = []
    for number, _, piece in pieces:
        style = slot.palette.current if number >= first_new else slot.palette.text
        lines.append(Line(row(slot.width, style, (piece, style))))
    number, index, _ = pieces[0]
    note = _what_is_above(state.earlier_output + number, and_a_part=index > 0)
    return [lines[0]._replace(note=note), *lines[1:]]


def _what_is_above(lines: int, and_a_part: bool) -> str:
    if not lines:
        return "more above" if and_a_part else ""
    return f"{'over ' if and_a_part else ''}{counted(lines, 'line')} above"
