"""The nearby moves, in a student's own words where there are any."""

from rich.cells import cell_len

from hanoi_tui.drawing.layout import Wants
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.rows import row, wrapped
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.timeline import Event
from hanoi_tui.puzzle.wording import printable


def wants(player: Player, view: View) -> Wants:
    if player.game.opened.quotes:
        longest = cell_len(player.game.opened.quotes[-1][1])
        width = max(24, len(f"{len(player.game.opened.quotes):,}") + longest + 6)
        return Wants(min(width, 34), min(width, 60), 6, tall=True, board=42)
    width = len(f"{player.game.length:,}") + 20
    return Wants(width, width, 6, tall=True, below=view.chosen)


def draw(frame: Frame) -> list[Line]:
    player, palette = frame.player, frame.palette
    game, made = player.game, player.moment.moves_made
    if player.part.quotes and not player.quiz:
        return _their_lines(frame)
    last = made if player.quiz or frame.view.by_hand else game.length
    digits = len(f"{game.length:,}")
    lines = []
    numbers = _around(made, last, frame.height)
    for number, (disk, source, target) in zip(numbers, game.moves(numbers.start - 1), strict=False):
        now = number == made
        style = palette.current if now else palette.text if number < made else palette.quiet
        pegs = f"{game.opened.names[source]} → {game.opened.names[target]}"
        text = f"{'▶' if now else ' '} {number:>{digits},}  disk {disk:<2}  {pegs}"
        lines.append(Line(row(frame.width, style, (text, style)), move=number))
    return lines


def _their_lines(frame: Frame) -> list[Line]:
    moment, part, palette = frame.player.moment, frame.player.part, frame.palette
    made, quotes = moment.moves_made, part.quotes
    reach = frame.player.game.at(frame.player.game.reach(moment.step)).moves_made
    digits = len(str(quotes[-1][0]))
    lines = []
    room = frame.width - digits - 4
    rows_each = min(3, -(-cell_len(quotes[len(quotes) // 2][1]) // room))
    for number in _around(made, len(quotes), frame.height // max(1, rows_each)):
        line, words = quotes[number - 1]
        mark, style = " ", palette.text if number <= made else palette.quiet
        if part.fault and number == part.fault.move:
            mark, style = "✗", palette.bad
        elif number == made and moment.event is not Event.FAULT:
            mark, style = "▶", palette.current
        lead = f"{mark} {line:>{digits}}  "
        words = printable(words)
        for piece in wrapped(words, room, rows_each) if rows_each > 1 else [words]:
            lines.append(
                Line(row(frame.width, style, (lead + piece, style)), move=min(number, reach))
            )
            lead = " " * len(lead)
    return lines


def _around(made: int, last: int, rows: int) -> range:
    skip = max(0, min(made - rows // 2 - 1, last - rows))
    return range(skip + 1, min(last, skip + rows) + 1)
