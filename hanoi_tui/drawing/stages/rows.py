"""Rows of cells, one under another, with their indexes above and their pointers below."""

from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.rows import Part, length
from hanoi_tui.drawing.stages.paper import Paper, window
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.exhibits import Cell, Rows, Strip

_SAMPLE = 40  # cells that are measured
_ALIGNED = 6  # rows whose cells have at most so many characters share their columns
_ROOMY = 7  # columns that a cell may have beyond its text
_USUAL_WIDTH = 70  # rows are centred as if they had at least this, so that they seldom shift
_LEAST_NAMES = 8  # columns, so that the cells seldom shift


class _Look(NamedTuple):
    """The lines that one row takes."""

    indexes: bool = False
    pointers: int = 0
    gap: bool = False
    is_tall: bool = False

    @property
    def height(self) -> int:
        return self.indexes + self.pointers + self.gap + (3 if self.is_tall else 1)


class _Columns(NamedTuple):
    left: int
    pitch: int
    shown: range

    def x(self, index: int) -> int:
        return self.left + (index - self.shown.start) * self.pitch

    def middle(self, index: int) -> int:
        return self.x(index) + (self.pitch - 2) // 2


def rows_wanted(levels: int) -> tuple[int, int]:
    """The least that will do, and the most that is of use."""
    return max(levels, 6), min(3 * levels, 2 * levels + 4)


def draw(paper: Paper, rows: Rows, most_levels: int) -> None:
    if not (strips := _those_that_fit(paper, rows.strips)):
        return
    names = [paper.names(strip.names, " = ") for strip in strips]
    margin = min(max([_LEAST_NAMES, *map(length, names)]) + 2, paper.width // 3)
    looks = _looks(strips, paper.height, max(most_levels, rows.levels))
    spare = paper.height - sum(look.height for look in looks)
    y = spare // 2 if rows.levels >= most_levels and len(strips) == 1 else 0
    columns = _columns(strips, margin, paper.width - margin)
    used = max(each.x(each.shown.stop) for each in columns)
    indent = max(0, paper.width - max(used, _USUAL_WIDTH)) // 2
    columns = [each._replace(left=each.left + indent) for each in columns]
    for line, (strip, look) in enumerate(zip(strips, looks, strict=True)):
        if look.indexes:
            _indexes(paper, columns[line], y)
        y += look.indexes + look.is_tall
        paper.write(indent, y, *_within(names[line], margin - 1))
        _cells(paper, strip, columns[line], y, look.is_tall, line)
        y += 1 + look.is_tall
        if look.pointers:
            _pointers(paper, strip, columns[line], y, look.pointers)
        y += look.pointers + look.gap


def _within(parts: list[Part], width: int) -> list[Part]:
    """Names that do not fit go whole, and a mark says so."""
    if length(parts) <= width:
        return parts
    while len(parts) > 1 and length(parts) + 2 > width:
        parts = parts[:-2]
    (text, style), *_ = parts
    return (
        [*parts, (" …", style)]
        if length(parts) + 2 <= width
        else [(text[: width - 1] + "…", style)]
    )


def _those_that_fit(paper: Paper, strips: list[Strip]) -> list[Strip]:
    """The first, and the latest."""
    kept = list(strips)
    while len(kept) > 1 and len(kept) + sum(bool(each.pointers) for each in kept) > paper.height:
        del kept[len(kept) > 2]
    if len(kept) < len(strips):
        paper.note(f"{counted(len(strips) - len(kept), 'row')} out of sight")
    return kept


def _looks(strips: list[Strip], height: int, levels: int) -> list[_Look]:
    """The roomiest that fits. Gaps are judged by the most rows that there will be."""
    first = next((strip for strip in strips if strip.is_indexed), None)

    def look(strip: Strip, pointers: int, gap: bool = False, is_tall: bool = False) -> _Look:
        is_pointed_at = strip.pointers or (strip is first and len(strips) == 1)
        return _Look(strip is first, pointers if is_pointed_at else 0, gap, is_tall)

    rows = levels - 2 * bool(first)
    options = [
        ([look(strip, 2, is_tall=True) for strip in strips], 3 * rows),
        ([look(strip, 1, gap=not strip.pointers) for strip in strips], 2 * rows - 1 + bool(first)),
        ([look(strip, 1) for strip in strips], 0),
    ]
    for looks, needed in options:
        if max(needed, sum(each.height for each in looks) - looks[-1].gap) <= height:
            return looks
    return [_Look(pointers=bool(strip.pointers)) for strip in strips]


def _widest(strip: Strip) -> int:
    measured = window(strip.length, _SAMPLE, strip.focus)
    widths = [cell_len(strip.cell(index).text) for index in measured]
    return max([1, *widths, len(str(measured.stop - 1)) if strip.is_indexed else 0])


def _columns(strips: list[Strip], margin: int, room: int) -> list[_Columns]:
    """A row that was cut from another stands under its place there, if all of that is in sight."""
    widths = list(map(_widest, strips))
    aligned = [pair for pair in zip(strips, widths, strict=True) if pair[1] <= _ALIGNED]
    widest = max((width for _, width in aligned), default=1)
    extent = max([1, *(strip.offset + strip.length for strip, _ in aligned)])
    shared = min(widest + _ROOMY, room // extent)
    if shared > widest + 2:
        shared -= (shared - 1 - widest) % 2  # the same padding on both sides
    columns = []
    for strip, width in zip(strips, widths, strict=True):
        if width <= _ALIGNED and shared > widest:
            columns.append(_Columns(margin + strip.offset * shared, shared, range(strip.length)))
            continue
        pitch = max(width + 2, min(width + 3, room // max(1, strip.length)))
        shown = window(strip.length, max(1, (room - 1) // pitch), _focus(strip, room // pitch))
        columns.append(_Columns(margin, pitch, shown))
    return columns


def _focus(strip: Strip, room: int) -> int:
    """The middle of a short stretch, so that all of it is in sight."""
    active = strip.active
    is_short = active and len(active) <= room // 2
    return (active.start + active.stop) // 2 if active and is_short else strip.focus


def _indexes(paper: Paper, columns: _Columns, y: int) -> None:
    for index in columns.shown:
        text = paper.padded(str(index), columns.pitch - 1, False)
        paper.write(columns.x(index), y, (text, paper.palette.quiet))


def _cells(paper: Paper, strip: Strip, columns: _Columns, y: int, is_tall: bool, line: int) -> None:
    quiet, shown = paper.palette.quiet, columns.shown
    if not strip.length:
        paper.write(min(columns.left, paper.width - 5), y, ("empty", quiet))
    for index in shown:
        cell = strip.cell(index)
        text = paper.padded(cell.text, columns.pitch - 1, cell.changed)
        paper.box(columns.x(index), y, text, _style(paper, strip, index, cell, line), is_tall)
    if shown.start:
        paper.write(columns.left - 1, y, ("…", quiet))
    if shown.stop < strip.length:
        paper.write(columns.x(shown.stop), y, ("…", quiet))
    if len(shown) < strip.length:
        paper.note(f"{strip.length - len(shown):,} of {strip.names[0].text} out of sight")


def _style(paper: Paper, strip: Strip, index: int, cell: Cell, line: int) -> Style:
    palette = paper.palette
    if index in strip.held and (strip.active is None or index in strip.active):
        return palette.call(strip.held[index])
    if cell.changed:
        return palette.chip
    if strip.is_a_result:
        return palette.finished[line % 2]
    if strip.active is not None and index not in strip.active:
        return palette.idle
    return palette.cell(0 if strip.is_indexed and not line else strip.names[0].depth)


def _pointers(paper: Paper, strip: Strip, columns: _Columns, y: int, lines: int) -> None:
    """Those that are out of sight stand at the edge, with their values."""
    shown, taken = columns.shown, -1
    in_sight = range(shown.start - (not shown.start), shown.stop + (shown.stop == strip.length))
    ordered = sorted(strip.pointers, key=lambda pointer: pointer.place)
    for index, pointers in groupby(ordered, lambda pointer: pointer.place):
        parts = paper.names([pointer.name for pointer in pointers], ",")
        style = parts[0][1]
        if index < in_sight.start:
            parts, x = [("◀ ", style), *parts, (f"={index}", style)], 0
        elif index >= in_sight.stop:
            parts, x = [*parts, (f"={index} ▶", style)], paper.width
        elif lines > 1:
            paper.write(columns.middle(index), y, ("▲", style))
            x = columns.middle(index) - (length(parts) - 1) // 2
        else:
            parts, x = [("▲", style), *parts], columns.middle(index)
        x = max(taken + 1, min(x, paper.width - length(parts)))
        if lines == 1 and index in in_sight and x != columns.middle(index):  # it has been pushed
            parts = [*parts[1:], (f"={index}", style)]
        paper.write(x, y + lines - 1, *parts)
        taken = x + length(parts)
