"""Grids side by side, with indexes above and to the left, and pointers below and to the right."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.text_rows import Part, length
from hanoi_tui.programs.stages.data_stage import DataStage, Item, Pointer
from hanoi_tui.programs.stages.paper import Name, Paper, window
from hanoi_tui.puzzle.wording import counted

MISSING, EMPTY, WALL = -1, 0, 1  # tints; the first is for the cells that a short row lacks
_SAMPLE = 12  # rows and columns that are measured
_TALLEST_CELL = 3  # rows
_MOST_BRIGHT, _BRIGHTEST = 20, 5  # calls
_AROUND = 2  # rows, for the indexes and the pointers
_NAME_ROOM, _POINTER_ROOM = 16, 10  # columns


@dataclass(eq=False)
class Grid:
    """A list of rows."""

    names: list[Name]
    height: int
    width: int
    cell: Callable[[int, int], Item]
    row_pointers: list[Pointer]
    column_pointers: list[Pointer]
    held: Mapping[tuple[int, int], int]
    same_as: Mapping[int, int]  # rows that are the very same list as an earlier one
    focus: tuple[int, int]


class _Frame(NamedTuple):
    """Where a table's cells are."""

    left: int
    top: int
    cell_width: int
    cell_height: int
    rows: range
    columns: range

    def x(self, column: int) -> int:
        return self.left + (column - self.columns.start) * self.cell_width

    def y(self, row: int) -> int:
        """Of its text."""
        return self.top + (row - self.rows.start) * self.cell_height + (self.cell_height - 1) // 2


@dataclass(eq=False)
class GridStage(DataStage):
    tables: list[Grid]
    values: Set[object]

    def levels(self) -> int:
        return max((table.height for table in self.tables), default=0)

    def rows_wanted(self) -> tuple[int, int]:
        return self.most_levels + _AROUND, _TALLEST_CELL * self.most_levels + _AROUND

    def draw_on(self, paper: Paper) -> None:
        for place, table in enumerate(self.tables):
            width = paper.width // len(self.tables)
            names = paper.names(table.names, " = ")
            frame = _frame(
                table, place * width, width, paper.height, min(length(names), _NAME_ROOM)
            )
            digits = len(str(frame.rows.stop - 1))
            paper.write(
                max(place * width, frame.left - digits - 3 - length(names)), frame.top - 1, *names
            )
            _indexes(paper, frame, digits)
            _cells(paper, table, frame)
            _pointers(paper, table, frame)
            hidden = [
                (table.height - len(frame.rows), "row"),
                (table.width - len(frame.columns), "column"),
            ]
            if counts := [counted(number, noun) for number, noun in hidden if number]:
                paper.note(f"{' and '.join(counts)} out of sight")


def _frame(table: Grid, left: int, width: int, height: int, name_width: int) -> _Frame:
    """Cells are as near to square as the room allows."""
    y, x = table.focus
    texts = {
        table.cell(row, column).text
        for row in window(table.height, _SAMPLE, y)
        for column in window(table.width, _SAMPLE, x)
    }
    widest = max([1, *map(cell_len, texts)])
    margin = name_width + len(str(table.height)) + 3
    room = max(1, width - margin - _POINTER_ROOM)
    fitting = room // max(1, table.width)
    cell_height = max(1, min((height - _AROUND) // table.height, _TALLEST_CELL, (fitting - 1) // 2))
    cell_width = max(widest + 1, min(max(widest + 2, 2 * cell_height + 1), fitting))
    rows = window(table.height, max(1, (height - _AROUND) // cell_height), y)
    columns = window(table.width, max(1, room // cell_width), x)
    left += max(margin, (width - len(columns) * cell_width) // 2)
    top = 1 + max(0, height - _AROUND - len(rows) * cell_height) // 2
    return _Frame(left, top, cell_width, cell_height, rows, columns)


def _indexes(paper: Paper, frame: _Frame, digits: int) -> None:
    quiet = paper.palette.quiet
    every = 1 if len(str(frame.columns.stop - 1)) < frame.cell_width else 5
    for column in frame.columns:
        if column % every == 0:
            text = paper.padded(str(column), frame.cell_width, False)
            paper.write(frame.x(column), frame.top - 1, (text, quiet))
    for row in frame.rows:
        paper.write(frame.left - digits - 1, frame.y(row), (str(row).rjust(digits), quiet))


def _cells(paper: Paper, table: Grid, frame: _Frame) -> None:
    width = frame.cell_width
    palette = paper.palette

    @cache
    def look(cell: Item) -> Part:
        text = cell.text if cell_len(cell.text) <= width else cell.text[: width // 2] + "…"
        style: Style = palette.text if cell.tint == MISSING else palette.tint(cell.tint)
        return paper.padded(text, width, cell.changed), palette.chip if cell.changed else style

    # Among very many open calls, only the latest keep their own colours, and so stand out.
    latest = max(table.held.values()) - _BRIGHTEST if len(table.held) > _MOST_BRIGHT else 0

    @cache
    def held(depth: int) -> Style:
        return palette.call(depth) if depth > latest else palette.cell(1)

    for row in frame.rows:
        parts = []
        for column in frame.columns:
            text, style = look(table.cell(row, column))
            depth = table.held.get((row, column))
            parts.append((text, held(depth) if depth else style))
        runs = groupby(parts, key=itemgetter(1))  # writing cell by cell is slower
        parts = [("".join(text for text, _ in run), style) for style, run in runs]
        top = frame.top + (row - frame.rows.start) * frame.cell_height
        for y in range(top, top + frame.cell_height):
            blanks = ((" " * cell_len(text), style) for text, style in parts)
            paper.write(frame.left, y, *(parts if y == frame.y(row) else blanks))


def _pointers(paper: Paper, table: Grid, frame: _Frame) -> None:
    """One that points outside the grid gives its value, at the nearest edge."""
    right = frame.x(frame.columns.stop) + 1
    beside: dict[int, list[Part]] = {}
    for pointer in table.row_pointers:
        row = _nearest(pointer.place(table.height), frame.rows)
        beside.setdefault(row, []).append(
            _said(paper, pointer, "◀ " * (row == pointer.place(table.height)))
        )
    for row, first in table.same_as.items():
        if row in frame.rows:
            beside.setdefault(row, []).append((f"is row {first}", paper.palette.number))
    for row, parts in beside.items():
        paper.write(right, frame.y(row), *((f"{text} ", style) for text, style in parts))
    y = frame.top + len(frame.rows) * frame.cell_height
    taken = 0
    for pointer in sorted(table.column_pointers, key=lambda each: each.place(table.width)):
        column = _nearest(pointer.place(table.width), frame.columns)
        x = frame.x(column) + frame.cell_width // 2
        is_under_it = x >= taken and column == pointer.place(table.width)
        text, style = _said(paper, pointer, "▲ " * is_under_it)
        paper.write(max(x, taken), y, (text, style))
        taken = max(x, taken) + cell_len(text) + 1


def _nearest(index: int, shown: range) -> int:
    return max(shown.start, min(index, shown.stop - 1))


def _said(paper: Paper, pointer: Pointer, arrow: str) -> Part:
    name, value, _ = pointer
    text = arrow + name.text if arrow and value >= 0 else f"{arrow}{name.text}={value}"
    return text, paper.palette.call_name(name.depth)
