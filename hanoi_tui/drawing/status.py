"""The lines above and below the board: header, sentence, timeline and keys."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.rows import Part, Row, length, row, wrapped
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player, Remark, Tone
from hanoi_tui.puzzle.wording import counted, duration, pace


class KeyHint(NamedTuple):
    key: str
    label: str
    command: str


def header(player: Player, view: View, width: int, palette: Palette) -> Row:
    """The title gives way to the state, and the state to the speed and the time left."""
    made, opened = player.moment.moves_made, player.game.opened
    left = made if player.direction < 0 else player.game.length - made
    resting = "solved" if player.solved else "paused"
    state = {1: "▶ playing", -1: "◀ rewinding", 0: resting}[player.direction]
    dot = (" · ", palette.faint)
    right = [(state, palette.accent), dot, (pace(player.speed), palette.text)]
    if left:
        right += [dot, (f"{duration(left / player.speed)} left", palette.text)]
    if view.by_hand and not player.direction:
        right = [("solved" if player.solved else "your move", palette.accent)]
    title = [(opened.title, palette.strong), dot]
    title += [(counted(player.towers.disks, "disk"), palette.strong)]
    if 0 < len(opened.position) <= width - length(right) - 10:
        title += [dot, (f"start {opened.position}", palette.strong)]
    while title and length(title + right) + 4 > width:
        title = title[2:]
    if length(right) + 2 > width:
        right = right[2:]
    gap = " " * (width - 2 - length(title + right))
    return row(width, palette.text, (" ", palette.text), *title, (gap, palette.text), *right)


@lru_cache(maxsize=8)
def sentence(remark: Remark, width: int, palette: Palette) -> tuple[Row, ...]:
    style = {Tone.PLAIN: palette.text, Tone.GOOD: palette.good, Tone.BAD: palette.bad}[remark.tone]
    lines = wrapped(remark.text, width - 2, 4, at_hyphens=False)
    return tuple(row(width, palette.text, (f" {line}", style)) for line in lines)


def quiz(player: Player, width: int, palette: Palette) -> list[tuple[Row, list[tuple[range, int]]]]:
    """The question and the tally, then the choices, each row with the choices on it."""
    assert player.quiz
    question = player.quiz.question(player.game, player.moment)
    tally = f"{player.quiz.right} of {player.quiz.asked} right "
    text = f" {question.text if question else 'No steps are left. Esc leaves the quiz.'}"
    tally = tally if len(text + tally) < width else ""
    asking = row(width - len(tally), palette.text, (text, palette.strong))
    rows: list[tuple[Row, list[tuple[range, int]]]] = [
        (asking + row(len(tally), palette.text, (tally, palette.quiet)), [])
    ]
    parts: list[Part] = []
    stretches: list[tuple[range, int]] = []
    for index, choice in enumerate(question.choices if question else ()):
        button = [
            (" ", palette.text),
            (f" {index + 1} ", palette.chip),
            (f" {choice}", palette.text),
        ]
        if parts and length(parts + button) > width:
            rows.append((row(width, palette.text, *parts), stretches))
            parts, stretches = [], []
        stretches.append((range(length(parts), length(parts + button)), index))
        parts += button + [("  ", palette.text)] * (length(button) < width // 3 - 2)
    return [*rows, (row(width, palette.text, *parts), stretches)]


def counter(made: int, total: int) -> str:
    return f"Move {made:,} / {total:,}"


def counter_width(player: Player) -> int:
    return len(counter(player.game.length, player.game.longest))


def bar_width(player: Player, width: int) -> int:
    """It leaves room for the longest counter, so it keeps still during play."""
    return max(0, width - counter_width(player) - 4)


def timeline(player: Player, width: int, palette: Palette) -> Row:
    made, last = player.moment.moves_made, player.game.length
    count = counter(made, player.total)
    parts: list[Part] = [(" ", palette.text)]
    if cells := bar_width(player, width):
        done = made * (cells - 1) // last if last else cells - 1
        colour = palette.good if player.solved else palette.accent
        parts += [("━" * done + "●", colour), ("─" * (cells - 1 - done), palette.faint)]
    return row(width, palette.text, *parts, (count.rjust(width - 2 - cells), palette.strong))


@lru_cache(maxsize=8)
def footer(
    hints: Sequence[KeyHint], width: int, palette: Palette
) -> tuple[Row, list[tuple[range, str]]]:
    """The row, and the command under each stretch of it. The last two hints go last of all."""
    shown = list(hints)
    while len(shown) > 2 and sum(len(key) + len(label) + 3 for key, label, _ in shown) > width + 1:
        del shown[-3]
    parts: list[Part] = []
    stretches = []
    for key, label, command in shown:
        start = length(parts) + (2 if parts else 1)
        parts += [("  " if parts else " ", palette.text), (key, palette.accent)]
        parts += [(f" {label}", palette.quiet)]
        stretches.append((range(start, length(parts)), command))
    return row(width, palette.text, *parts), stretches
