"""What the program has printed so far, with the newest text marked."""

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.drawing.text_rows import between_items, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import cleaned, printable

_NARROW = 24  # columns
_MOST_ROWS = 100


def needs(facts: Facts) -> Needs:
    lines = facts.state.output.removesuffix("\n").split("\n")
    rows = sum(1 + len(line) // _NARROW for line in lines[-_MOST_ROWS:])
    return Needs(_NARROW, 40, 6, rows, Place.BY_THE_STAGE)


def draw(slot: Slot) -> list[Line]:
    text = slot.facts.state.output
    newest = slot.facts.state.newest
    palette = slot.palette
    if not text:
        return slot.note("Nothing yet.")
    printed = text.removesuffix("\n").split("\n")
    first_new = text.count("\n", 0, len(text) - newest)
    lines = []
    for number, line in list(enumerate(printed))[-slot.height :]:
        style = palette.current if number >= first_new else palette.text
        for piece in between_items(printable(cleaned(line).expandtabs(4)), slot.width):
            lines.append(Line(row(slot.width, style, (piece, style))))
    return lines[-slot.height :]
