"""The code being followed, with the current line and the lines where outer calls wait."""

import re
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.drawing.rows import Part, Row, console, length, overlaid, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import counted, printable
from hanoi_tui.timeline.timeline import About

_GUTTER = 4
_HANG = 8  # the indentation of a long line's later rows


def needs(facts: Facts) -> Needs:
    widest, lines = _extent(facts.code)
    return Needs(45, min(80, _GUTTER + widest), lines)


@lru_cache(maxsize=8)
def _extent(text: str) -> tuple[int, int]:
    lines = text.split("\n")
    return max(map(cell_len, lines)), len(lines)


def draw(slot: Slot) -> list[Line]:
    facts, moment = slot.facts, slot.facts.moment
    if facts.view.editing:
        return []
    if not facts.game.parts[-1].root and not facts.game.opened.root:
        return slot.note("No code is being followed.")
    untaught = facts.view.brief and "stack" not in facts.view.panes  # that calls wait
    waiting = frozenset(() if untaught else facts.sight.lines)
    top = moment.stack[-1].line if moment.stack else 1
    if facts.game.about.has_disks and not moment.stack and moment.call:
        top = moment.call.line
    if not moment.stack and (blamed := facts.part.about.blamed_line):
        top = max(1, blamed - slot.height + 1)
    own = waiting & {callee.site for caller, callee in pairwise(moment.stack) if caller.line == top}
    lowest = max(line for line in [moment.line, *own] if line < moment.line + slot.height)
    code = facts.code, "python" if facts.part.about.source else facts.view.language
    size = slot.width, slot.height
    marked = moment.line, facts.part.about.blamed_line
    first, *rest = _window(
        code,
        range(top, lowest + 1),
        marked,
        waiting,
        facts.sight.tests,
        size,
        facts.part.about.modules,
        slot.palette,
    )
    note = f"run with {counted(facts.towers.disks, 'disk')}" if facts.part.about.resized else ""
    note = facts.part.about.file_of(moment.line or top)[0] or note
    return [first._replace(note="before your edits" if facts.view.edited else note), *rest]


def answer(text: str, width: int, height: int, palette: Palette) -> list[Row]:
    """The course's answer, laid out as the student's code is in the editor below it."""
    lines, _ = _wrapped(text.rstrip(), "python", width - 5, palette)
    words = " The answer " if len(lines) < height else " The answer needs a larger window "
    title = [(words, palette.good), ("─" * (width - len(words) - 1), palette.faint)]
    rows = [row(width, palette.text, (f" {n}  ", palette.quiet), *parts) for n, parts in lines]
    blank = [row(width, palette.text)] * height
    return [row(width, palette.text, *title), *rows, *blank][:height]


@lru_cache(maxsize=32)
def _window(
    code: tuple[str, str],
    wanted: range,
    marked: tuple[int, int],
    waiting: frozenset[int],
    tests: tuple[tuple[int, bool], ...],
    size: tuple[int, int],
    modules: tuple[tuple[str, int], ...],
    palette: Palette,
) -> list[Line]:
    """From the head of the current function, or as near to it as keeps the marked lines in view."""
    (width, height), (current, blamed) = size, marked
    about = About(modules=modules)
    gutter = max(_GUTTER, len(str(_extent(code[0])[1])) + 2)
    rows, starts = _wrapped(*code, width - gutter, palette)
    file = about.file_of(current or wanted.start)[0]
    own = (
        [i for i, (line, _) in enumerate(rows) if about.file_of(line)[0] == file] if modules else []
    )
    top, bottom = (own[0], own[-1] + 1) if own else (0, len(rows))
    first = min(starts.get(wanted.start, 0), max(top, bottom - height))
    if current in starts:
        first = min(starts[current], max(first, starts.get(wanted.stop, len(rows)) - height))
    first = max(first, top)
    lines, styles = (
        [],
        {"✗": palette.alarm, "▶": palette.chip, "▷": palette.waiting, " ": palette.quiet},
    )
    for index, (number, parts) in enumerate(rows[first : min(first + height, bottom)], first):
        kind = (
            "✗"
            if number == blamed
            else "▶"
            if number == current
            else "▷"
            if number in waiting
            else " "
        )
        mark, digits = (kind, str(about.number(number))) if starts[number] == index else (" ", "")
        label = [
            (mark, palette.bad if kind == "✗" else palette.accent),
            (digits.rjust(gutter - 2), styles[kind]),
        ]
        parts = [(" ", palette.text), *parts]
        filler = palette.text
        if number == current:
            filler = palette.current
            parts = [(text, style + Style(bgcolor=filler.bgcolor)) for text, style in parts]
        drawn = row(width, filler, *label, *parts)
        if digits and (held := dict(tests).get(number)) is not None:
            outcome = f" {held} ", palette.good if held else palette.number + Style(bold=True)
            drawn = overlaid(drawn, length(label + parts) + 1, outcome)
        lines.append(Line(drawn))
    return lines


@lru_cache(maxsize=4)
def _wrapped(
    source: str, language: str, width: int, palette: Palette
) -> tuple[list[tuple[int, list[Part]]], dict[int, int]]:
    """Highlighted rows with their line numbers, and the first row of each line."""
    source = "\n".join(map(printable, source.expandtabs(4).split("\n")))
    if _extent(source)[0] > width and not re.search(r"(?m)^  \S", source):
        source = re.sub(r"(?m)^( +)\1", r"\1", source)  # half the indentation saves most wrapping
    rows: list[tuple[int, list[Part]]] = []
    starts = {}
    text = _highlighted(source, language, palette) if palette.highlights else Text(source)
    for number, line in enumerate(text.split(allow_blank=True), 1):
        pieces = [line]
        if line.cell_len > width:
            head = line.wrap(console(), width)[0]
            rest = line[len(head) :].wrap(console(), width - _HANG)
            pieces = [head, *(Text(" " * _HANG) + piece for piece in rest)]
        starts[number] = len(rows)
        for piece in pieces:
            piece.rstrip()
            segments = piece.render(console())
            rows.append((number, [(s.text, palette.text + s.style) for s in segments]))
    return rows, starts


def _highlighted(source: str, language: str, palette: Palette) -> Text:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Comment, Keyword, Literal, Name, Operator

    styles = {
        Comment: palette.quiet,
        Literal: palette.number,
        Name.Function: palette.accent,
        Keyword: palette.keyword,
        Operator.Word: palette.keyword,
    }
    tokens = get_lexer_by_name(language, stripnl=False, ensurenl=False).get_tokens(source)
    return Text.assemble(
        *(
            (word, next((styles[k] for k in styles if kind[: len(k)] == k), ""))
            for kind, word in tokens
        )
    )
