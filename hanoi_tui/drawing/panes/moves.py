"""The nearby moves."""

from hanoi_tui.drawing.layout import Wants
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.rows import row
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player


def wants(player: Player, view: View) -> Wants:
    width = len(f"{player.game.length:,}") + 20
    return Wants(width, width, 6, tall=True, below=view.chosen)


def draw(frame: Frame) -> list[Line]:
    player, palette = frame.player, frame.palette
    game, made = player.game, player.moment.moves_made
    last = made if player.quiz or frame.view.by_hand else game.length
    skip = max(0, min(made - frame.height // 2 - 1, last - frame.height))
    digits = len(f"{game.length:,}")
    lines = []
    numbers = range(skip + 1, min(last, skip + frame.height) + 1)
    for number, (disk, source, target) in zip(numbers, game.moves(skip), strict=False):
        now = number == made
        style = palette.current if now else palette.text if number < made else palette.quiet
        text = f"{'▶' if now else ' '} {number:>{digits},}  disk {disk:<2}  {source} → {target}"
        lines.append(Line(row(frame.width, style, (text, style)), move=number))
    return lines
