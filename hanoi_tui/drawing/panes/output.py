"""What the program has printed so far, with the newest text marked."""

from rich.cells import chop_cells

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.drawing.rows import row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import printable


def needs(facts: Facts) -> Needs:
    return Needs(24, 40, 6, Place.BY_THE_TOWERS)


def draw(slot: Slot) -> list[Line]:
    text, newest, palette = slot.facts.sight.output, slot.facts.sight.newest, slot.palette
    if not text:
        return slot.note("Nothing yet.")
    printed = text.removesuffix("\n").split("\n")
    first_new = text.count("\n", 0, len(text) - newest)
    lines = []
    for number, line in list(enumerate(printed))[-slot.height :]:
        style = palette.current if number >= first_new else palette.text
        for piece in chop_cells(printable(line.expandtabs(4)), slot.width) or [""]:
            lines.append(Line(row(slot.width, style, (piece, style))))
    return lines[-slot.height :]
