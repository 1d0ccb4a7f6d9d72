"""The code being followed, with the current line and the lines where outer calls wait."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from hanoi_tui.drawing.highlighting import highlighted
from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.drawing.text_rows import Part, Row, console, length, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import counted, printable
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.timeline import Event

_GUTTER = 4
_HANG = 4  # the further indentation of a long line's later rows
_BOLD = Style(bold=True)
_NARROWEST = 34  # columns, for a program whose functions need no more
_USUAL_WIDTH = 44
_WIDEST = 80
_TEST = re.compile(r"\b(if|elif|while)\b")


class _Code(NamedTuple):
    text: str
    language: str = "python"
    folded: frozenset[int] = frozenset()  # lines
    modules: tuple[tuple[str, int], ...] = ()


class _Marks(NamedTuple):
    current: int
    spoken_of: int  # by the caption or the question
    blamed: int
    waiting: frozenset[int]
    tests: tuple[tuple[int, bool], ...]

    def of(self, line: int) -> str:
        if line == self.blamed:
            return "✗"
        if line == self.current:
            return "▶"
        return "▷" if line in self.waiting else " "


def needs(facts: Facts) -> Needs:
    widest, lines = _extent(facts.code)
    widths = facts.state.extent.line_widths
    best = max(_NARROWEST, min(_WIDEST, _GUTTER + (max(widths) + 1 if widths else widest)))
    least = min(_USUAL_WIDTH, best)
    if not widths:
        return Needs(least, best, lines)
    wrapped = sum(1 + width // (least - _GUTTER) for width in widths)
    return Needs(least, best, len(widths) + 1, lines, narrow_rows=wrapped + 1)


@lru_cache(maxsize=8)
def _extent(text: str) -> tuple[int, int]:
    lines = text.split("\n")
    return max(map(cell_len, lines)), len(lines)


def draw(slot: Slot) -> list[Line]:
    facts = slot.facts
    moment = slot.facts.moment
    if facts.view.editing:
        return []
    if not facts.game.parts[-1].root and not facts.game.opened.root:
        return slot.note("These moves have no code to show.")
    untaught = facts.view.brief and "stack" not in facts.view.panes  # that calls wait
    waiting = frozenset(() if untaught else facts.state.lines)
    current = facts.state.answer.line if facts.state.answer else moment.line
    top = _head_of_the_function(facts, slot.height)
    own = waiting & {callee.site for caller, callee in pairwise(moment.stack) if caller.line == top}
    lowest = max(line for line in [current, *own] if line < current + slot.height)
    about = facts.part.about
    language = "python" if about.source else facts.view.language
    first, *rest = _window(
        _Code(facts.code, language, facts.part.folded_lines, about.modules),
        range(top, lowest + 1),
        _Marks(
            current, _line_spoken_of(facts), about.judged.blamed_line, waiting, facts.state.tests
        ),
        (slot.width, slot.height),
        slot.palette,
    )
    note = (
        f"run with {counted(facts.towers.disks, 'disk')}" if facts.part.about.judged.resized else ""
    )
    note = facts.part.about.file_of(current or top)[0] or note
    note = "before your edits" if facts.view.edited else note
    return [first._replace(note=note or first.note), *rest]


def _line_spoken_of(facts: Facts) -> int:
    """The line that makes a call or is returned to. It may be far from the current one."""
    moment = facts.moment
    if facts.asking and facts.asking.choices:
        ahead = facts.game.at(moment.step + 1)
        moment = ahead if ahead.event is Event.CALL else moment
    if moment.call and moment.event is Event.CALL:
        return moment.call.site
    if moment.step == facts.part.last_step:
        return facts.part.about.judged.blamed_line or moment.line
    return moment.line


def _head_of_the_function(facts: Facts, height: int) -> int:
    """The running one. While the program itself runs, its recursion is of more interest."""
    moment = facts.moment
    if not moment.stack and (blamed := facts.part.about.judged.blamed_line):
        return max(1, blamed - height + 1)
    calls = list(moment.stack[-1:])
    if moment.call and (facts.state.answer or not moment.stack):
        calls.append(moment.call)
    lines = (call.line for call in reversed(calls) if call.line)
    return next(lines, facts.state.extent.first_line or 1)


def answer(text: str, width: int, height: int, palette: Palette) -> list[Row]:
    """The course's answer, laid out as the student's code is in the editor below it."""
    lines, _ = _wrapped(_Code(text.rstrip()), width - 5, palette)
    words = " The answer " if len(lines) < height else " The answer needs a larger window "
    title = [(words, palette.good), ("─" * (width - len(words) - 1), palette.faint)]
    rows = [row(width, palette.text, (f" {n}  ", palette.quiet), *parts) for n, parts in lines]
    blank = [row(width, palette.text)] * height
    return [row(width, palette.text, *title), *rows, *blank][:height]


@lru_cache(maxsize=32)
def _window(
    code: _Code, wanted: range, marks: _Marks, size: tuple[int, int], palette: Palette
) -> list[Line]:
    """The lines of code that fit in the pane.

    They start at the head of the current function, or as near to it as keeps the marked lines in
    view. If the line that is spoken of is too far from there, it is shown apart.
    """
    width, height = size
    about = About(modules=code.modules)
    gutter = max(_GUTTER, len(str(_extent(code.text)[1])) + 2)
    rows, starts = _wrapped(code, width - gutter, palette)
    top, bottom = 0, len(rows)
    if code.modules:  # only the file that is running
        file, _ = about.file_of(marks.current or wanted.start)
        own = [index for index, (line, _) in enumerate(rows) if about.file_of(line)[0] == file]
        top, bottom = (own[0], own[-1] + 1) if own else (top, bottom)

    def rows_of(line: int) -> range:
        return range(starts.get(line, 0), starts.get(line + 1, len(rows)) if line in starts else 0)

    def ellipsis(words: str = "") -> Line:
        return Line(row(width, palette.text, ("…".rjust(gutter - 1) + words, palette.quiet)))

    first = min(starts.get(wanted.start, 0), max(0, len(rows) - 1))
    if marks.current in starts:
        first = max(first, starts.get(wanted.stop, len(rows)) - height)
    shown = _rows_to_show(
        range(top, bottom),
        [*starts.values(), len(rows)],
        first,
        height,
        rows_of(marks.current),
        rows_of(marks.spoken_of),
    )
    styles = {"✗": palette.alarm, "▶": palette.chip, "▷": palette.waiting, " ": palette.quiet}
    lines = []
    for index in shown:
        if index is None:
            is_elsewhere = starts[marks.spoken_of] not in range(top, bottom)
            file = about.file_of(marks.spoken_of)[0] or "the main program"
            lines.append(ellipsis(f" in {file}:" if is_elsewhere else ""))
            continue
        number, parts = rows[index]
        kind = marks.of(number)
        mark, digits = (kind, str(about.number(number))) if starts[number] == index else (" ", "")
        label = [
            (mark, palette.bad if kind == "✗" else palette.accent),
            (digits.rjust(gutter - 2), styles[kind]),
        ]
        parts = [(" ", palette.text), *parts]
        held = dict(marks.tests).get(number)
        if held is not None and starts.get(number + 1, len(rows)) == index + 1:
            line = code.text.split("\n")[number - 1]
            keyword = "while" if line.lstrip().startswith("while") else "if"
            outcome = f"{keyword}: {held}" if _needs_its_if(line) else str(held)
            gap = " " * min(2, width - length(label + parts) - len(outcome))
            parts.append((gap + outcome, palette.good if held else palette.number + _BOLD))
        filler = palette.text
        if number == marks.current:
            filler = palette.current
            parts = [(text, style + Style(bgcolor=filler.bgcolor)) for text, style in parts]
        lines.append(Line(row(width, filler, *label, *parts)))
    hidden = {rows[index][0] for index in set(range(top, bottom)) - set(shown) if rows[index][1]}
    note = counted(len(hidden), "more line") if hidden else ""
    if not lines or (hidden and len(lines) < height and bottom - 1 not in shown):
        lines.append(ellipsis())  # the next line is too tall for what is left, or is a docstring
    return [lines[0]._replace(note=note), *lines[1:]]


def _rows_to_show(
    file: range, edges: list[int], first: int, height: int, current: range, spoken: range
) -> list[int | None]:
    """As near to `first` as has the rows of both lines in sight. None stands for a gap.

    `edges` are the rows at which lines begin and end. A line is cut only if it is too tall to show.
    """

    def around(kept: range, height: int) -> range:
        start = min(kept.start, max(first, kept.stop - height)) if kept else first
        start = edges[bisect_left(edges, max(file.start, min(start, file.stop - height)))]
        stop = min(file.stop, start + height)
        return range(start, edges[bisect_right(edges, stop) - 1]) or range(start, stop)

    if not spoken:
        return [*around(current, height)]
    current = current or spoken
    both = range(min(current.start, spoken.start), max(current.stop, spoken.stop))
    if spoken.start in file and len(both) <= height:
        return [*around(both, height)]
    rest = height - len(spoken) - 1
    if rest < 1 or current == spoken:
        return [*around(spoken if spoken.start in file else current, height)]
    if file.start <= spoken.start < current.start:
        file = range(spoken.stop, file.stop)
        return [*spoken, None, *around(current, rest)]
    return [*around(current, rest), None, *spoken]


@lru_cache(maxsize=4)
def _wrapped(
    code: _Code, width: int, palette: Palette
) -> tuple[list[tuple[int, list[Part]]], dict[int, int]]:
    """Highlighted rows with their line numbers, and the first row of each line."""
    source = "\n".join(map(printable, code.text.expandtabs(4).split("\n")))
    widths = (cell_len(line) + _room_after(line) for line in source.split("\n"))
    if max(widths) > width and not re.search(r"(?m)^  \S", source):
        source = re.sub(r"(?m)^( +)\1", r"\1", source)  # half the indentation saves most wrapping
    rows: list[tuple[int, list[Part]]] = []
    starts = {}
    text = highlighted(source, code.language, palette) if palette.highlights else Text(source)
    for number, line in enumerate(text.split(allow_blank=True), 1):
        starts[number] = len(rows)
        if number in code.folded:
            continue
        for piece in _pieces(line, width):
            segments = piece.render(console())
            rows.append((number, [(s.text, palette.text + s.style) for s in segments]))
    return rows, starts


def _room_after(line: str) -> int:
    """The columns to keep free after a line. A test needs them for its True or False."""
    if _needs_its_if(line):
        return len(" if: False")
    return len(" False") if _TEST.search(line) else 0


def _needs_its_if(line: str) -> bool:
    """A bare True would seem to be about the last words: `b` in `a if test else b`, or a clause."""
    goes_on = line.count("(") > line.count(")") or line.rstrip().endswith("\\")
    return bool(_TEST.search(line)) and (goes_on or not _TEST.match(line.lstrip()))


def _pieces(line: Text, width: int) -> list[Text]:
    line.rstrip()
    room = _room_after(line.plain)
    if line.cell_len + room <= width:
        return [line]
    head = line.wrap(console(), min(width, line.cell_len - 1))[0]
    hang = min(len(line.plain) - len(line.plain.lstrip()) + _HANG, width // 3)
    rest = line[len(head) :].wrap(console(), width - hang - room)
    pieces = [head, *(Text(" " * hang) + piece for piece in rest)]
    for piece in pieces:
        piece.rstrip()
    return pieces
