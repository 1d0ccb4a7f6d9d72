"""The towers."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, pi, sin
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from hanoi_tui.drawing.canvas import Canvas
from hanoi_tui.drawing.disks import draw_disk
from hanoi_tui.drawing.geometry import Geometry, geometry
from hanoi_tui.drawing.layout import TOWER_ROWS, Needs
from hanoi_tui.drawing.palette import ROD, Depth, Palette
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.drawing.text_rows import Part, Row, centred, length, overlaid, row
from hanoi_tui.playback.snapshot import Block, Facts, Scene
from hanoi_tui.puzzle.rules import PEGS, Peg
from hanoi_tui.puzzle.wording import counted


class _Backdrop(NamedTuple):
    """The tinted box behind a block's disks, in cells."""

    left: int
    right: int
    bottom: int
    top: int


def needs(facts: Facts) -> Needs:
    """They can shrink to a silhouette, but would rather have a row for each disk."""
    disks = facts.towers.disks
    return Needs(
        least=42,
        best=min(4 * disks, 78),
        rows=0,
        most_rows=999,
        fewest_rows=TOWER_ROWS,
        good_rows=max(disks + 3, 9),
        share=0.5,
    )


def draw(slot: Slot) -> list[Line]:
    assert slot.scene
    return list(map(Line, draw_towers(slot.scene, slot.width, slot.height, slot.palette)))


def draw_towers(scene: Scene, width: int, height: int, palette: Palette) -> list[Row]:
    shape = geometry(scene.towers.disks, width, height - 1, 2 if palette.ascii_only else 1)
    stacks = list(scene.towers.pegs)
    peg_top = shape.peg_top
    block = scene.block
    size = centre = bottom = gap = 0
    peg = Peg.A
    backdrop = None
    if scene.flight:
        size, peg, _ = scene.flight.transfer
        centre, bottom, peg_top = shape.airborne(scene.flight)
    elif block:
        size = block.size
        peg = block.peg
        centre = shape.centre(peg)
        bottom = shape.floor + shape.height(len(stacks[peg]) - size)
    staying = len(stacks[peg]) - size
    loose = stacks[peg][staying:]
    stacks[peg] = stacks[peg][:staying]
    if block:
        gap = _gap(block, bottom, shape)
        reach = shape.widths[loose[0]] // 2 + 6
        top = ceil((bottom + shape.height(size) + gap) / 2)
        left = max(0, (centre - reach) // 8)
        right = min(width, ceil((centre + reach) / 8))
        backdrop = _Backdrop(left, right, bottom // 2, top)
    still = scene._replace(flight=None, block=None)
    counts = tuple(map(len, stacks if scene.flight else scene.towers.pegs))
    canvas, labels = _standing(still, tuple(stacks), counts, peg_top, backdrop, shape, palette)
    painter = _Painter(scene, shape, palette, canvas.copy())
    if gap:
        painter.stack(loose[:1], centre, bottom)
        painter.stack(loose[1:], centre, bottom + shape.height(1) + gap)
    else:
        painter.stack(loose, centre, bottom)
    if scene.refusing is not None:
        painter.refusal(scene.refusing)
    if scene.finish is not None:
        painter.banner()
    rows = painter.canvas.rows()
    if block and backdrop:
        caption = f" {block.caption} "
        y = max(0, len(rows) - 1 - backdrop.top)
        cells = max(backdrop.right - backdrop.left, cell_len(caption))
        caption = set_cell_size(" " * ((cells - cell_len(caption)) // 2) + caption, cells)
        x = (backdrop.left + backdrop.right - cells) // 2
        rows[y] = overlaid(rows[y], x, (caption, palette.chip))
    rows.insert(height - (shape.floor + 1) // 2, labels)
    return rows


@lru_cache(maxsize=1)
def _standing(
    scene: Scene,
    stacks: tuple[tuple[int, ...], ...],
    counts: tuple[int, ...],
    peg_top: int,
    backdrop: _Backdrop | None,
    shape: Geometry,
    palette: Palette,
) -> tuple[Canvas, Row]:
    """Draw all that keeps still while a disk flies. Gives the canvas and the row of labels."""
    painter = _Painter(scene, shape, palette, Canvas(shape.width, shape.ceiling // 2, palette))
    if backdrop and not palette.ascii_only:
        left, right, bottom, top = backdrop
        painter.canvas.fill(8 * left, 8 * right, 2 * bottom, 2 * top, palette.band)
    painter.base()
    labels = row(shape.margin, palette.text)
    for peg in PEGS:
        painter.peg(peg, peg_top)
        painter.stack(stacks[peg], shape.centre(peg), shape.floor)
        label = _label(scene, peg, counts[peg], shape, palette)
        labels += centred(shape.column, palette.text, *label)
    labels += row(shape.width - shape.margin - 3 * shape.column, palette.text)
    return painter.canvas, labels


def _gap(block: Block, bottom: int, shape: Geometry) -> int:
    """How far the other disks of a block have lifted off its largest as it opens."""
    headroom = shape.ceiling - 2 - bottom - shape.height(block.size)
    widest = max(0, min(headroom, 2 * shape.thickness + 2)) if block.size > 1 else 0
    return shape.snap(widest * sin(pi * block.opening), block.size)


def _label(scene: Scene, peg: Peg, count: int, shape: Geometry, palette: Palette) -> list[Part]:
    name = scene.names[peg]
    if peg in (scene.welcoming or ()):
        return [(f"✓ {name} can take it" if shape.column > 18 else f"✓ {name}", palette.good)]
    named = (name, palette.strong)
    dot = (" · ", palette.faint)
    role = [dot, (scene.roles[peg], palette.accent)] if scene.roles[peg] else []
    if shape.numbered:
        return [named, *role]
    choosing = scene.welcoming is not None and scene.towers[peg]
    load = f"top {scene.towers.top(peg)}" if choosing else counted(count, "disk")
    labels = [[named, *role, dot, (load, palette.text)]]
    if role and not choosing:
        labels.append([named, *role])
    labels.append([named, dot, (load, palette.text)])
    tightest = [named, (f" {load}", palette.text)]
    return next((label for label in labels if length(label) <= shape.column), tightest)


class _Painter:
    def __init__(self, scene: Scene, shape: Geometry, palette: Palette, canvas: Canvas) -> None:
        self.scene = scene
        self.shape = shape
        self.palette = palette
        self.canvas = canvas
        self.disks = scene.towers.disks

    def base(self) -> None:
        palette = self.palette
        shape = self.shape
        left = shape.margin
        cells = 3 * shape.column
        ink = palette.ink if palette.wood == ROD else palette.wood
        if palette.ascii_only:
            self.canvas.write(left, shape.floor // 2 - 1, "=" * cells, (ink, palette.paper, False))
        else:
            self.canvas.fill(8 * left, 8 * (left + cells), shape.floor - 1, shape.floor, ink)

    def peg(self, peg: Peg, top: int) -> None:
        palette = self.palette
        shape = self.shape
        centre = self.shape.centre(peg)
        ink = ROD if palette.ascii_only else palette.wood
        if peg in (self.scene.welcoming or ()) and ink != ROD:
            ink = palette.good_ink
        self.canvas.fill(centre - 4, centre + 4, shape.floor, top, ink)

    def stack(self, disks: Sequence[int], centre: int, bottom: int) -> None:
        """Draw a pile of disks. Where several must share a line, the lowest of them is drawn."""
        low = bottom
        for count, disk in enumerate(disks, 1):
            high = bottom + self.shape.height(count)
            if high > low:
                self._disk(disk, centre, low, high)
            low = high

    def _disk(self, disk: int, centre: int, bottom: int, top: int) -> None:
        scene = self.scene
        palette = self.palette
        width = self.shape.widths[disk]
        shine = 0.0
        if scene.finish is not None and scene.finish < 1:
            wave = scene.finish * 2 - 0.5 - (1 - disk / self.disks)
            shine = max(0.0, 0.7 - 2 * abs(wave))
        faded = scene.lit is not None and disk > scene.lit
        ink = palette.disk(disk, self.disks, faded, shine)
        left = centre - width // 2
        face = draw_disk(self.canvas, palette, ink, faded, left, width, range(bottom, top))
        if top - bottom > 2 or (self.shape.numbered and bottom % 2 == 0):  # it fills a whole row
            number = str(disk)
            writing = palette.lettering(face)
            if faded and palette.depth is Depth.MANY:
                writing = writing[0], face, False
            x = (centre + 4 - 4 * len(number)) // 8
            self.canvas.write(x, (bottom + top - 1) // 4, number, writing)

    def refusal(self, peg: Peg) -> None:
        shape = self.shape
        palette = self.palette
        y = ceil((shape.floor + shape.height(len(self.scene.towers[peg]))) / 2)
        self.canvas.write(shape.centre(peg) // 8 - 1, y, " ✗ ", palette.lettering(palette.bad_ink))

    def banner(self) -> None:
        shape = self.shape
        palette = self.palette
        full = max(PEGS, key=lambda peg: len(self.scene.towers[peg]))
        y = min(shape.ceiling // 2 - 1, ceil(shape.peg_top / 2))
        banner = "  ✓ Solved  "
        x = shape.centre(full) // 8 - len(banner) // 2
        self.canvas.write(x, y, banner, palette.lettering(palette.good_ink))
