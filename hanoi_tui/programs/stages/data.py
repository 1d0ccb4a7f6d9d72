"""What the recursion works on: rows, grids or nodes."""

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.programs.stages import chain_stage, grid_stage, row_stage, tree_stage
from hanoi_tui.programs.stages.exhibits import Chain, Forest, Grids, Rows
from hanoi_tui.programs.stages.paper import Paper


def needs(facts: Facts) -> Needs:
    assert facts.state.stage
    exhibit, _, extent = facts.state.stage
    match exhibit:
        case Rows():
            least, most = row_stage.rows_wanted(extent.data_levels)
        case Grids():
            least, most = grid_stage.rows_wanted(extent.data_levels)
        case Forest():
            least, most = tree_stage.rows_wanted(extent.data_levels)
        case _:
            least, most = chain_stage.ROWS_WANTED
    return Needs(38, 999, least, most_rows=most)


def draw(slot: Slot) -> list[Line]:
    assert slot.facts.state.stage
    exhibit, _, extent = slot.facts.state.stage
    paper = Paper(slot.width, slot.height, slot.palette)
    match exhibit:
        case Rows():
            row_stage.draw(paper, exhibit, extent.data_levels)
        case Grids():
            grid_stage.draw(paper, exhibit)
        case Forest():
            tree_stage.draw(paper, exhibit, extent.data_levels)
        case Chain():
            chain_stage.draw(paper, exhibit)
    first, *others = paper.rows()
    return [Line(first, note=" · ".join(paper.notes)), *map(Line, others)]
