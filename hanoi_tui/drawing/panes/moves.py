"""The nearby moves, in a student's own words where there are any."""

from rich.cells import cell_len

from hanoi_tui.drawing.layout import Needs, Place
from hanoi_tui.drawing.stage import Line, Slot, Target
from hanoi_tui.drawing.text_rows import row, wrapped
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.timeline import Event

_MOST_IN_FULL = 99_999  # moves; the counter below the panes always has the whole number


def needs(facts: Facts) -> Needs:
    if facts.game.about.judged.quotes:
        longest = cell_len(facts.game.about.judged.quotes[-1][1])
        width = max(24, len(f"{len(facts.game.about.judged.quotes):,}") + longest + 6)
        return Needs(min(width, 34), min(width, 60), 4, place=Place.BESIDE, leaves=42)
    width = _digits(facts.game.length) + 20
    return Needs(width, width, 4, place=Place.BESIDE, below=facts.view.chosen)


def draw(slot: Slot) -> list[Line]:
    facts = slot.facts
    palette = slot.palette
    game = facts.game
    made = facts.moment.moves_made
    if facts.quotes:
        return _their_lines(slot)
    digits = _digits(game.length)
    lines = []
    numbers = _around(made, facts.last_listed, slot.height)
    for number, (disk, source, target) in zip(numbers, game.moves(numbers.start - 1), strict=False):
        now = number == made
        if now:
            style = palette.current
        elif number < made:
            style = palette.text
        else:
            style = palette.quiet
        pegs = f"{game.about.names[source]} → {game.about.names[target]}"
        text = f"{'▶' if now else ' '} {_numeral(number):>{digits}}  disk {disk:<2}  {pegs}"
        lines.append(
            Line(row(slot.width, style, (text, style)), [Target(range(slot.width), move=number)])
        )
    return lines


def _numeral(number: int) -> str:
    """A move's number. A long one is cut to its end, which tells it from its neighbours."""
    return f"{number:,}" if number <= _MOST_IN_FULL else f"…{number % 1000:03}"


def _digits(moves: int) -> int:
    return len(_numeral(min(moves, _MOST_IN_FULL)))


def _their_lines(slot: Slot) -> list[Line]:
    moment = slot.facts.moment
    fault = slot.facts.part.about.judged.fault
    palette = slot.palette
    made = moment.moves_made
    quotes = slot.facts.quotes
    reach = slot.facts.game.at(slot.facts.game.reach(moment.step)).moves_made
    by_line = not slot.facts.game.about.source  # in a text, a move is found by its line
    digits = len(str(quotes[-1][0] if by_line else len(quotes)))
    lines = []
    room = slot.width - digits - 4
    rows_each = min(3, -(-cell_len(quotes[len(quotes) // 2][1]) // room))
    for number in _around(made, len(quotes), slot.height // max(1, rows_each)):
        line, words = quotes[number - 1]
        mark = " "
        style = palette.text if number <= made else palette.quiet
        if fault and number == fault.move:
            mark = "✗"
            style = palette.bad
        elif number == made and moment.event is not Event.FAULT:
            mark = "▶"
            style = palette.current
        lead = f"{mark} {line if by_line else number:>{digits}}  "
        words = printable(words)
        for piece in wrapped(words, room, rows_each) if rows_each > 1 else [words]:
            lines.append(
                Line(
                    row(slot.width, style, (lead + piece, style)),
                    [Target(range(slot.width), move=min(number, reach))],
                )
            )
            lead = " " * len(lead)
    return lines


def _around(made: int, last: int, rows: int) -> range:
    skip = max(0, min(made - rows // 2 - 1, last - rows))
    return range(skip + 1, min(last, skip + rows) + 1)
