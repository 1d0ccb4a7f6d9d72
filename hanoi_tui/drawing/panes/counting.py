"""Why it takes 2^n - 1 moves, how many calls that is, and the move number in binary."""

from hanoi_tui.drawing.layout import Wants
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.timeline import CallTree
from hanoi_tui.puzzle.wording import abridged


def wants(player: Player, view: View) -> Wants:
    disks = player.towers.disks
    return Wants(31, max(34, min(disks + 12, 50)), min(disks, 8) + 5)


def draw(frame: Frame) -> list[Line]:
    present = _calls(frame) + _binary(frame)
    return (_recurrence(frame, max(2, frame.height - len(present))) + present)[: frame.height]


def _recurrence(frame: Frame, rows: int) -> list[Line]:
    """As many of the first terms as fit, and then the last."""
    palette, disks = frame.palette, frame.player.towers.disks
    lines = [frame.line(("f(n) = 2·f(n-1) + 1", palette.accent))]
    for n in range(1, min(disks, rows - 1)):
        working = f"2·{2 ** (n - 1) - 1:,} + 1 = " if n > 1 else ""
        lines.append(frame.line((f"f({n}) = {working}{2**n - 1:,}", palette.text)))
    working = f"2·{2 ** (disks - 1) - 1} + 1 = " if 1 < disks < 7 else ""
    last = f"f({disks}) = {working}2^{disks} - 1 = "
    if len(last) + 2 > frame.width:
        last = last.replace(" - ", "-")
    total = abridged(2**disks - 1, frame.width - len(last))
    return [*lines, frame.line((last + total, palette.strong))]


def _calls(frame: Frame) -> list[Line]:
    moment, part = frame.player.moment, frame.player.part
    if not isinstance(part, CallTree):
        return []
    made = abridged(part.calls_made(moment), frame.width - 22)
    return [frame.line((f"Calls made {made} · depth {len(moment.stack)}", frame.palette.text))]


def _binary(frame: Frame) -> list[Line]:
    """In the textbook solution the lowest 1 of a move's number names the disk that it moves."""
    player, palette = frame.player, frame.palette
    made, disks = player.moment.moves_made, player.towers.disks
    if not player.game.is_textbook:
        return []
    disk = (made & -made).bit_length()
    bits = f"{made:0{disks}b}"
    lead = f"Move {made:,} in binary: "
    lead = lead if len(lead) + disks <= frame.width else ""
    lines = []
    each = frame.width // 8 * 8 if disks > frame.width else disks
    for start in range(0, disks, each):
        chunk, at = bits[start : start + each], disks - disk - start
        parts = [(chunk, palette.strong)]
        if 0 <= at < len(chunk):
            parts = [(chunk[:at], palette.strong), ("1", palette.chip)]
            parts += [(chunk[at + 1 :], palette.strong)]
        lines.append(frame.line((lead, palette.text), *parts))
    return lines + frame.note(f"Lowest 1 is bit {disk}: disk {disk}" if made else "No move yet")
