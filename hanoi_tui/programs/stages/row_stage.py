"""Rows of cells, one under another, with their indexes above and their pointers below."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.text_rows import Part, length
from hanoi_tui.programs.stages.data_stage import DataStage, Item, Pointer
from hanoi_tui.programs.stages.paper import Name, Paper, window
from hanoi_tui.puzzle.wording import counted

_SAMPLE = 40  # cells that are measured
_ALIGNED = 6  # rows whose cells have at most so many characters share their columns
_ROOMY = 7  # columns that a cell may have beyond its text
_USUAL_WIDTH = 70  # rows are centred as if they had at least this, so that they seldom shift
_BEYOND = 3  # columns of the place just after a row, at which a pointer may stand
_LEAST_NAMES = 14  # columns, so that the cells seldom shift


@dataclass(eq=False)
class Strip:
    """A list, a tuple or a string."""

    names: list[Name]
    length: int
    cell: Callable[[int], Item]
    brackets: str
    holds_rows: bool = False
    offset: int | None = 0  # where it lies in the first row, if that is known
    owner: int = 0  # the depth of the outermost call that has it
    pointers: list[Pointer] = field(default_factory=list)
    held: dict[int, int] = field(default_factory=dict)  # the depth of the call at each index
    active: range | None = None  # the stretch that is being worked on, if it is not all
    active_depth: int = 0  # of the call whose stretch that is
    is_indexed: bool = False
    is_a_result: bool = False
    focus: int = 0

    @property
    def columns(self) -> range:
        """That it shares with other rows. Without any, it stands by its name, in brackets."""
        if self.offset is None or self.holds_rows:
            return range(0)
        return range(self.offset, self.offset + self.length)

    def follows(self, other: "Strip") -> bool:
        """Whether one call has cut both strips from its row, in order, so they can share a line."""
        is_behind = self.columns.start >= other.columns.stop > 0
        return self.owner == other.owner != 0 and is_behind and bool(self.columns)


class _Look(NamedTuple):
    """The lines that one row takes."""

    indexes: bool = False
    pointers: int = 0
    gap: bool = False
    is_tall: bool = False

    @property
    def height(self) -> int:
        return self.indexes + self.pointers + self.gap + (3 if self.is_tall else 1)


class _Placed(NamedTuple):
    """A row with its columns."""

    strip: Strip
    shown: range
    edges: list[int]  # the left edge of each cell that is shown, and that of the next
    is_apart: bool = False  # from the columns that rows share

    def x(self, index: int) -> int:
        return self.edges[index - self.shown.start]

    def width(self, index: int) -> int:
        return self.x(index + 1) - self.x(index) - 1 if index in self.shown else _BEYOND - 1

    def middle(self, index: int) -> int:
        return self.x(index) + (self.width(index) - 1) // 2


_Line = list[_Placed]


@dataclass(eq=False)
class RowStage(DataStage):
    strips: list[Strip]
    values: Set[object]

    def levels(self) -> int:
        """If any row is indexed, indexes and pointers take two more."""
        shared = sum(later.follows(earlier) for earlier, later in pairwise(self.strips))
        return len(self.strips) - shared + 2 * any(strip.is_indexed for strip in self.strips)

    def rows_wanted(self) -> tuple[int, int]:
        levels = self.most_levels
        return max(levels, 6), min(3 * levels, 2 * levels + 4)

    def draw_on(self, paper: Paper) -> None:
        longest = max(length(paper.names(strip.names, " = ")) for strip in self.strips)
        margin = min(max(_LEAST_NAMES, longest) + 2, paper.width // 3)
        rows = _placed(self.strips, margin, min(margin, longest + 3), paper.width - margin - 1)
        lines = _those_that_fit(paper, _lines(rows))
        looks = _looks(lines, paper.height, max(self.most_levels, self.levels()))
        used = max(line[-1].edges[-1] for line in lines)
        indent = max(0, paper.width - max(used, _USUAL_WIDTH)) // 2
        spare = paper.height - sum(look.height for look in looks)
        y = max(0, spare // 2) if self.levels() >= self.most_levels and len(lines) == 1 else 0
        for number, (line, look) in enumerate(zip(lines, looks, strict=True)):
            line = [each._replace(edges=[x + indent for x in each.edges]) for each in line]
            if look.indexes:
                _indexes(paper, line[0], y)
            y += look.indexes + look.is_tall
            names = paper.names(line[0].strip.names, " = ")
            for later in line[1:]:
                names += [(" │ ", paper.palette.quiet), *paper.names(later.strip.names, " = ")]
                paper.write(later.edges[0] - 1, y, ("│", paper.palette.strong))
            paper.write(indent, y, *_within(names, margin - 1))
            for placed in line:
                _cells(paper, placed, y, look.is_tall, number)
            y += 1 + look.is_tall
            if look.pointers:
                _pointers(paper, line, y, look.pointers)
            y += look.pointers + look.gap


def _lines(rows: list[_Placed]) -> list[_Line]:
    lines = [[rows[0]]]
    for earlier, later in pairwise(rows):
        if later.strip.follows(earlier.strip) and not (earlier.is_apart or later.is_apart):
            lines[-1].append(later)
        else:
            lines.append([later])
    return lines


def _has_pointers(line: _Line) -> bool:
    return any(placed.strip.pointers for placed in line)


def _within(parts: list[Part], width: int) -> list[Part]:
    """Of names that do not fit, only the first is written."""
    if length(parts) <= width:
        return parts
    text, style = parts[0]
    return [(f"{text} "[: width - 1] + "…", style)]


def _those_that_fit(paper: Paper, lines: list[_Line]) -> list[_Line]:
    """The first, and the latest."""
    kept = list(lines)
    while len(kept) > 1 and len(kept) + sum(map(_has_pointers, kept)) > paper.height:
        del kept[len(kept) > 2]
    if len(kept) < len(lines):
        paper.note(f"{counted(len(lines) - len(kept), 'row')} out of sight")
    return kept


def _looks(lines: list[_Line], height: int, levels: int) -> list[_Look]:
    """The roomiest that fits. Gaps are judged by the most rows that there will be."""
    first = next((line for line in lines if line[0].strip.is_indexed), None)

    def look(line: _Line, pointers: int, gap: bool = False, is_tall: bool = False) -> _Look:
        is_pointed_at = _has_pointers(line) or (line is first and len(lines) == 1)
        return _Look(line is first, pointers if is_pointed_at else 0, gap, is_tall)

    rows = levels - 2 * bool(first)
    options = [
        ([look(line, 2, is_tall=True) for line in lines], 3 * rows),
        ([look(line, 1, gap=not _has_pointers(line)) for line in lines], 2 * rows - (not first)),
        ([look(line, 1) for line in lines], 0),
    ]
    for looks, needed in options:
        if max(needed, sum(each.height for each in looks) - looks[-1].gap) <= height:
            return looks
    return [_Look(pointers=_has_pointers(line)) for line in lines]


def _widest(strip: Strip) -> int:
    measured = window(strip.length, _SAMPLE, strip.focus)
    widths = [cell_len(strip.cell(index).text) for index in measured]
    return max([1, *widths, len(str(measured.stop - 1)) if strip.is_indexed else 0])


def _placed(strips: list[Strip], margin: int, by_the_names: int, room: int) -> list[_Placed]:
    """A row that was cut from another stands under its place there, if all of that is in sight."""
    widths = {strip: _widest(strip) for strip in strips}
    aligned = [strip for strip in strips if strip.columns and widths[strip] <= _ALIGNED]
    widest = max((widths[strip] for strip in aligned), default=1)
    extent = max([1, *(strip.columns.stop for strip in aligned)])
    shared = min(widest + _ROOMY, (room + 1) // extent)
    if shared > widest + 2:
        shared -= (shared - 1 - widest) % 2  # the same padding on both sides
    rows = []
    for strip, width in widths.items():
        shown = range(strip.length)
        if strip in aligned and shared > widest:
            edges = [margin + column * shared for column in (*strip.columns, strip.columns.stop)]
            rows.append(_Placed(strip, shown, edges))
            continue
        if not (pitches := _own_widths(strip, room)):
            fitting = max(1, room // (width + 3))
            shown = window(strip.length, fitting, strip.focus)
            pitches = [width + 3] * len(shown)
        left = margin if 0 in strip.columns else by_the_names
        rows.append(_Placed(strip, shown, list(accumulate(pitches, initial=left)), is_apart=True))
    return rows


def _own_widths(strip: Strip, room: int) -> list[int]:
    """Long cells of unlike lengths may all fit, if each has only the columns that it needs."""
    if not 0 < strip.length <= _SAMPLE:
        return []
    widths = [cell_len(strip.cell(index).text) for index in range(strip.length)]
    widths = [max(width, len(str(index))) for index, width in enumerate(widths)]
    padding = min(3, (room + 1 - sum(widths)) // strip.length)
    return [width + padding for width in widths] if padding > 0 else []


def _indexes(paper: Paper, placed: _Placed, y: int) -> None:
    for index in placed.shown:
        text = paper.padded(str(index), placed.width(index), False)
        paper.write(placed.x(index), y, (text, paper.palette.quiet))


def _cells(paper: Paper, placed: _Placed, y: int, is_tall: bool, line: int) -> None:
    strip, shown, edges, is_apart = placed
    quiet = paper.palette.quiet
    if is_apart:
        paper.write(edges[0] - 1, y, (strip.brackets[0], paper.palette.strong))
        paper.write(max(edges[0], edges[-1] - 1), y, (strip.brackets[1], paper.palette.strong))
    for index in shown:
        cell = strip.cell(index)
        text = paper.padded(cell.text, placed.width(index), cell.changed)
        paper.box(placed.x(index), y, text, _style(paper, strip, index, cell, line), is_tall)
    if shown.start:
        paper.write(edges[0] - 1, y, ("…", quiet))
    if shown.stop < strip.length:
        paper.write(edges[-1] - 1, y, ("…", quiet))
    if len(shown) < strip.length:
        paper.note(f"{strip.length - len(shown):,} of {strip.names[0].text} out of sight")


def _style(paper: Paper, strip: Strip, index: int, cell: Item, line: int) -> Style:
    palette = paper.palette
    if index in strip.held and (strip.active is None or index in strip.active):
        return palette.call(strip.held[index])
    if cell.changed:
        return palette.chip
    if strip.is_a_result:
        return palette.finished[line % 2]
    if strip.active is not None and index not in strip.active:
        return palette.idle
    if strip.active is not None:
        return palette.cell(strip.active_depth)
    return palette.cell(0 if strip.is_indexed and not line else strip.names[0].depth)


def _pointers(paper: Paper, line: _Line, y: int, lines: int) -> None:
    """One gives its value too, unless it stands under that index."""
    taken = -1
    for placed in line:
        strip, shown, *_ = placed
        last = shown.stop if shown.stop == strip.length else shown.stop - 1
        groups: dict[tuple[int, int], list[Name]] = {}
        for pointer in strip.pointers:
            groups.setdefault((pointer.place(strip.length), pointer.value), []).append(pointer.name)
        for (index, value), names in sorted(groups.items()):
            parts = paper.names(names, ",")
            style = parts[0][1]
            in_full = [*parts, (f"={value}", style)]
            if index < shown.start:
                parts = [("◀ " * (index >= 0), style), *in_full]
                x = placed.edges[0] - length(parts) - 1
            elif index > last:
                x = paper.width
                parts = [*in_full, (" ▶", style)]
            elif lines > 1:
                paper.write(placed.middle(index), y, ("▲", style))
                parts = in_full if value < 0 else parts
                x = placed.middle(index) - (length(parts) - 1) // 2
            else:
                x = placed.middle(index)
                is_under_another = index == strip.length and placed is not line[-1]
                fits = taken < x < paper.width - length(parts) and not is_under_another
                x -= length(parts) + _BEYOND if is_under_another else 0
                is_plain = fits and strip.offset == 0 and value >= 0
                parts = [("▲" * fits, style), *(parts if is_plain else in_full)]
            x = max(taken + 1, min(x, paper.width - length(parts)))
            paper.write(x, y + lines - 1, *parts)
            taken = x + length(parts)
