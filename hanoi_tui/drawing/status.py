"""The lines above and below the board: header, sentence, timeline and keys."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.text_rows import Part, Row, length, row, wrapped
from hanoi_tui.playback.snapshot import Asking, Facts, KeyHint
from hanoi_tui.playback.view import Remark, Setting, Tone
from hanoi_tui.puzzle.wording import abridged, counted, duration, pace

_MOST_LINES = 4  # of a sentence


def header(facts: Facts, width: int, palette: Palette) -> Row:
    """The top row. In a narrow window the title is dropped first, and then the state."""
    made = facts.game.place(facts.moment)
    about = facts.game.about
    left = made if facts.direction < 0 else facts.game.span - made
    resting = "solved" if facts.solved else "paused"
    state = {1: "▶ playing", -1: "◀ rewinding", 0: resting}[facts.direction]
    dot = (" · ", palette.faint)
    right = [(state, palette.accent), dot, (pace(facts.speed), palette.text)]
    if left:
        right += [dot, (f"{duration(left / facts.speed)} left", palette.text)]
    if facts.view.lesson:
        right[2:] = [(f"step {abridged(facts.moment.step, 12)}", palette.strong)]
        if facts.direction:
            right += [dot, (pace(facts.speed, facts.game.unit), palette.text)]
    elif facts.view.by_hand and not facts.direction:
        right = [("solved" if facts.solved else "your move", palette.accent)]
    right = right if facts.view.setting is Setting.APP else []
    title = [(about.title, palette.strong)]
    if disks := facts.towers.disks:
        title += [dot, (counted(disks, "disk"), palette.strong)]
    if brief := facts.view.brief:
        title = [(brief.heading[0], palette.strong), dot, (brief.heading[1], palette.strong)]
        right = [("this step ", palette.quiet), ("✓ done", palette.good)] if brief.done else []
    if 0 < len(about.position) <= width - length(right) - 10:
        title += [dot, (f"start {about.position}", palette.strong)]
    while title and length(title + right) + 4 > width:
        title = title[2:]
    if right and length(right) + 2 > width:
        right = right[2:]
    gap = " " * (width - 2 - length(title + right))
    return row(width, palette.text, (" ", palette.text), *title, (gap, palette.text), *right)


@lru_cache(maxsize=8)
def sentence(
    remark: Remark, width: int, palette: Palette, is_set_off: bool = False
) -> tuple[Row, ...]:
    """The rows of a remark. In bad news only the mark is red, so the words can be read calmly.

    Where code may stand right above it, a bar sets it off.
    """
    margin = (" ┃ ", palette.accent) if is_set_off and remark.text else (" ", palette.text)
    mark = (" ✗ ", palette.bad) if remark.tone is Tone.BAD else margin
    style = palette.good if remark.tone is Tone.GOOD else palette.text
    room = width - len(mark[0]) - 1
    when = "Before your edits: " if remark.is_outdated else ""
    lines = _prose(when + remark.text, room, _MOST_LINES, style, palette)
    if remark.detail and len(lines) < _MOST_LINES:
        lines += _prose(remark.detail, room, _MOST_LINES - len(lines), palette.quiet, palette)
    first = row(width, palette.text, mark, *lines[0])
    indent = margin[0].ljust(len(mark[0])), margin[1]
    return first, *(row(width, palette.text, indent, *parts) for parts in lines[1:])


def _prose(text: str, width: int, most: int, style: Style, palette: Palette) -> list[list[Part]]:
    """Wrapped, with what stands between backticks as code. An odd backtick is only text."""
    lines = wrapped(text, width, most)
    if text.count("`") % 2:
        return [[(line, style)] for line in lines]
    styled = []
    backticks = 0
    for line in lines:
        pieces = enumerate(line.split("`"), backticks)
        styled.append([(piece, palette.accent if n % 2 else style) for n, piece in pieces])
        backticks += line.count("`")
    return styled


def verdicts(facts: Facts, width: int, palette: Palette) -> list[Row]:
    """A mark for each size that the program was asked for."""
    marks = [
        (f"  {disks} ✓", palette.good) if right else (f"  {disks} ✗", palette.bad)
        for disks, right in facts.game.about.judged.sizes
    ]
    parts = [(" Disks", palette.quiet), *marks, ("  ", palette.text)] if marks else []
    parts += [(f" {facts.notice}", palette.accent)] if facts.notice else []
    if length(parts) > width and marks and facts.notice:
        return [row(width, palette.text, *parts[:-1]), row(width, palette.text, parts[-1])]
    return [row(width, palette.text, *parts)] if parts else []


def quiz(asking: Asking, width: int, palette: Palette) -> list[tuple[Row, list[tuple[range, int]]]]:
    """The question and the tally, then the choices, each row with the choices on it."""
    text = f" {asking.text}"
    tally = f"{asking.tally} "
    tally = tally if cell_len(text + tally) < width else ""
    question = row(width - len(tally), palette.text, (text, palette.strong))
    rows: list[tuple[Row, list[tuple[range, int]]]] = [
        (question + row(len(tally), palette.text, (tally, palette.quiet)), [])
    ]
    parts: list[Part] = []
    stretches: list[tuple[range, int]] = []
    for index, choice in enumerate(asking.choices):
        button = [
            (" ", palette.text),
            (f" {index + 1} ", palette.chip),
            (f" {choice}", palette.text),
        ]
        if parts and length(parts + button) > width:
            rows.append((row(width, palette.text, *parts), stretches))
            parts = []
            stretches = []
        stretches.append((range(length(parts), length(parts + button)), index))
        parts += button
        if length(button) < width // 3 - 2:
            parts.append(("  ", palette.text))
    return [*rows, (row(width, palette.text, *parts), stretches)] if parts else rows


def counter(facts: Facts, made: int, total: int) -> str:
    return f"{facts.game.unit.title()} {made:,} / {total:,}"


def counter_width(facts: Facts) -> int:
    return len(counter(facts, facts.game.span, facts.game.longest))


def bar_width(facts: Facts, width: int) -> int:
    """The width of the progress bar. It leaves room for the longest counter, and so is steady."""
    return max(0, width - counter_width(facts) - 4)


def timeline(facts: Facts, width: int, palette: Palette) -> Row:
    made = facts.game.place(facts.moment)
    last = facts.game.span
    count = counter(facts, made, facts.total)
    parts: list[Part] = [(" ", palette.text)]
    if cells := bar_width(facts, width):
        done = made * (cells - 1) // last if last else cells - 1
        colour = palette.good if facts.solved else palette.accent
        parts += [("━" * done + "●", colour), ("─" * (cells - 1 - done), palette.faint)]
    return row(width, palette.text, *parts, (count.rjust(width - 2 - cells), palette.strong))


@lru_cache(maxsize=8)
def footer(
    hints: Sequence[KeyHint], width: int, palette: Palette
) -> tuple[Row, list[tuple[range, str]]]:
    """The row, and the command under each stretch of it. The last two hints go last of all."""
    shown = list(hints)
    while len(shown) > 2 and sum(cell_len(key + label) + 3 for key, label, _ in shown) > width + 1:
        del shown[-3]
    parts: list[Part] = []
    stretches = []
    for key, label, command in shown:
        start = length(parts) + (2 if parts else 1)
        parts += [("  " if parts else " ", palette.text), (key, palette.accent)]
        parts += [(f" {label}", palette.quiet)]
        stretches.append((range(start, length(parts)), command))
    return row(width, palette.text, *parts), stretches
