"""The map of all positions, with the way so far. Beyond what fits, it goes by the largest disks."""

from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.palette import Depth, Palette, pen
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.drawing.text_rows import Part, centred, overlaid, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.rules import Peg, third
from hanoi_tui.puzzle.triangle import Edge, Spot, edges, spot_of
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.timeline import Timeline

_MOST_DISKS = 6
_MOST_PARTS = 200  # of a long game by hand, only the latest moves leave a trail
_MARGIN = 2  # on each side, for the names of the corners


def needs(facts: Facts) -> Needs:
    """Beside a lesson it is modest. In a narrow window it waits to be asked for."""
    view = facts.view
    rows = 2 * 2 ** min(facts.towers.disks, 3 if view.lesson else 4)
    board = 45 if view.chosen else 60
    return Needs(
        33, max(33, 2 * rows + 3), rows + 1, place=Place.BESIDE, leaves=board, below=view.chosen
    )


def draw(slot: Slot) -> list[Line]:
    facts = slot.facts
    game = slot.facts.game
    disks = facts.towers.disks
    goal = game.opened.target
    side = min(slot.height, (slot.width - 2 * _MARGIN + 1) // 2)  # in rows, and in pairs of cells
    shown = max(1, min(disks, _MOST_DISKS, (side + 1).bit_length() - 2))
    spacing = 2
    if shown < disks and 2**disks <= side:  # the slanting lines give way, if that shows every disk
        shown = disks
        spacing = 1
    corners = game.source, third(game.source, goal), goal

    trail: set[Edge] = set()
    made = facts.moment.moves_made
    until = game.length
    for part in reversed(game.parts[-_MOST_PARTS:]):
        last = min(made, until) - part.moves_before
        if last > 0:
            trail.update(edge for edge, first in _crossed(part, shown, corners) if first <= last)
        until = part.moves_before
    here = spot_of(facts.towers.places[:shown], corners)
    names = tuple(game.about.names[peg] for peg in corners)
    lines = _drawn(shown, spacing, frozenset(trail), here, names, slot.width, slot.palette)
    key = f"A bridge is a move of disk {disks}"
    if len(lines) < slot.height:
        lines = [*lines, Line(centred(slot.width, slot.palette.text, (key, slot.palette.bridge)))]
    note = f"largest {counted(shown, 'disk')}" if shown < disks else ""
    return [lines[0]._replace(note=note), *lines[1 : slot.height]]


@lru_cache(maxsize=2 * _MOST_PARTS)
def _crossed(part: Timeline, shown: int, corners: tuple[Peg, ...]) -> list[tuple[Edge, int]]:
    """Each edge that a timeline follows, with the number of the first move along it."""
    disks = part.route.start.disks
    first: dict[Edge, int] = {}
    places = part.route.start.places[:shown]
    here = spot_of(places, corners)
    for number, move in part.route.moves_above(disks - shown):
        places[disks - move.disk] = move.target
        there = spot_of(places, corners)
        first.setdefault((min(here, there), max(here, there)), number)
        here = there
    return list(first.items())


@lru_cache(maxsize=4)
def _drawn(
    disks: int,
    spacing: int,
    trail: frozenset[Edge],
    here: Spot,
    names: tuple[str, ...],
    width: int,
    palette: Palette,
) -> list[Line]:
    last = spacing * (2**disks - 1)
    middle = width // 2
    cells: list[list[Part]] = [[(" ", palette.text)] * width for _ in range(last + 1)]
    nodes: dict[Spot, list[Part]] = {}

    def cell_of(spot: Spot) -> tuple[int, int]:
        return spacing * spot[0], middle + spacing * (2 * spot[1] - spot[0])

    def put(spot: Spot, parts: list[Part]) -> None:
        y, x = cell_of(spot)
        reach = len(parts) // 2
        cells[y][x - reach : x + reach + 1] = parts

    rising, falling = "▞▚" if _in_blocks(palette) else "╱╲"
    for edge, disk in sorted(edges(disks), key=lambda pair: (pair[0] in trail, pair[1])):
        (y, x), (y2, x2) = map(cell_of, edge)
        followed = edge in trail
        bridge = disk == disks and disks > 1
        if followed:
            style = palette.accent
        elif bridge:
            style = palette.bridge
        else:
            style = palette.unvisited
        if y == y2:
            stroke = "━" if _in_blocks(palette) or followed or bridge else "─"
            cells[y][x + 1 : x2] = [(stroke, style)] * (x2 - x - 1)
        elif spacing > 1:
            cells[y + 1][(x + x2) // 2] = falling if x2 > x else rising, style
        nodes.update(dict.fromkeys(edge, _node(followed, style, spacing, palette)))
    for spot, node in nodes.items():
        put(spot, node)
    marker = pen(*palette.lettering(palette.good_ink))
    put(here, [(glyph, marker) for glyph in "(◆)"])
    rows = [
        row(width, palette.text, *(("".join(c for c, _ in run), style) for style, run in runs))
        for runs in (groupby(line, lambda cell: cell[1]) for line in cells)
    ]
    room = middle - last - 1
    top, left, right = (name if cell_len(name) <= room else name[:1] for name in names)
    rows[0] = overlaid(rows[0], middle + 2, (top, palette.strong))
    rows[-1] = overlaid(rows[-1], room - cell_len(left), (left, palette.strong))
    rows[-1] = overlaid(rows[-1], middle + last + 2, (right, palette.strong))
    return list(map(Line, rows))


def _in_blocks(palette: Palette) -> bool:
    """Dots and strokes are too fine for a projector, but blocks need colour to show the way."""
    return palette.depth is not Depth.NONE and not palette.ascii_only


def _node(visited: bool, style: Style, spacing: int, palette: Palette) -> list[Part]:
    if not _in_blocks(palette):
        return [("●" if visited else "•", style)]
    if spacing == 1:
        return [("█", style)]
    middle = ("●", palette.chip) if visited else ("█", style)
    return [("▐", style), middle, ("▌", style)]
