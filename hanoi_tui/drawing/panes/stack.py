"""The open calls, outermost first, each with its own arguments and the line where it waits."""

from rich.style import Style

from hanoi_tui.drawing.layout import Wants
from hanoi_tui.drawing.panes.frame import Frame, Line
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.timeline import Event


def wants(player: Player, view: View) -> Wants:
    spare_rows = 3 if player.game.opened.source else 0  # the program itself, n = 0, a helper
    return Wants(31, 48 if spare_rows else 34, player.towers.disks + spare_rows)


def draw(frame: Frame) -> list[Line]:
    moment, palette = frame.player.moment, frame.palette
    stack = moment.stack
    returned = moment.call if moment.event is Event.RETURN else None

    def line(label: str, state: str, style: Style, state_style: Style) -> Line:
        if len(label) + len(state) >= frame.width:
            state = state.replace("waits at", "at").replace("at line", "at").replace("returned", "")
        return Line(frame.apart((label, style), (state, state_style)))

    def entry(depth: int) -> Line:
        if depth == len(stack):
            return line(f"✓ {returned}", "returned", palette.quiet, palette.quiet)
        if depth == len(stack) - 1:
            state = f"at line {moment.line}" if moment.line else ""
            return line(f"▶ {stack[depth]}", state, palette.current, palette.current)
        site = stack[depth + 1].site
        state = f"waits at {site}" if site and not frame.player.quiz else "waits"
        return line(f"  {stack[depth]}", state, palette.text, palette.quiet)

    count = len(stack) + bool(returned)
    if count <= frame.height:
        return [entry(depth) for depth in range(count)] or frame.no_calls()
    outer = (frame.height - 1) // 2
    inner = count - (frame.height - 1 - outer)
    between = frame.note(f"  … {inner - outer} more calls")
    return [*map(entry, range(outer)), *between, *map(entry, range(inner, count))]
