"""What the recursion works on: rows, grids or nodes."""

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.drawing.stages import chain, grids, nodes, rows
from hanoi_tui.drawing.stages.paper import Paper
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.timeline.exhibits import Chain, Forest, Grids, Rows


def needs(facts: Facts) -> Needs:
    assert facts.sight.stage
    exhibit, _, extent = facts.sight.stage
    match exhibit:
        case Rows():
            least, most = rows.rows_wanted(extent.data_levels)
        case Grids():
            least, most = grids.rows_wanted(extent.data_levels)
        case Forest():
            least, most = nodes.rows_wanted(extent.data_levels)
        case _:
            least, most = chain.ROWS_WANTED
    return Needs(38, 999, least, most_rows=most)


def draw(slot: Slot) -> list[Line]:
    assert slot.facts.sight.stage
    exhibit, _, extent = slot.facts.sight.stage
    paper = Paper(slot.width, slot.height, slot.palette)
    match exhibit:
        case Rows():
            rows.draw(paper, exhibit, extent.data_levels)
        case Grids():
            grids.draw(paper, exhibit)
        case Forest():
            nodes.draw(paper, exhibit, extent.data_levels)
        case Chain():
            chain.draw(paper, exhibit)
    first, *others = paper.rows()
    return [Line(first, note=" · ".join(paper.notes)), *map(Line, others)]
