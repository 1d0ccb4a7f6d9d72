"""The open calls, outermost first, each with its own arguments and the line where it waits."""

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.timeline.timeline import Event


def needs(facts: Facts) -> Needs:
    spare_rows = 3 if facts.game.about.source else 0  # the program itself, n = 0, a helper
    return Needs(31, 48 if spare_rows else 34, facts.towers.disks + spare_rows)


def draw(slot: Slot) -> list[Line]:
    moment, palette = slot.facts.moment, slot.palette
    stack = moment.stack
    returned = moment.call if moment.event is Event.RETURN else None

    def line(label: str, states: list[str], style: Style, state_style: Style) -> Line:
        """With the longest form of its state that leaves the call whole."""
        state = next((s for s in states if cell_len(label) + cell_len(s) < slot.width), "")
        return Line(slot.apart((label, style), (state, state_style)))

    def entry(depth: int) -> Line:
        if depth == len(stack):
            return line(f"✓ {returned}", ["returned"], palette.quiet, palette.quiet)
        if depth == len(stack) - 1:
            states = [f"at line {moment.line}", f"at {moment.line}"] if moment.line else []
            return line(f"▶ {stack[depth]}", states, palette.current, palette.current)
        site = stack[depth + 1].site
        states = [f"waits at {site}", f"at {site}"] if site else ["waits"]
        return line(f"  {stack[depth]}", states, palette.text, palette.quiet)

    count = len(stack) + bool(returned)
    if count <= slot.height:
        return [entry(depth) for depth in range(count)] or slot.no_calls()
    outer = (slot.height - 1) // 2
    inner = count - (slot.height - 1 - outer)
    between = slot.note(f"  … {inner - outer} more calls")
    return [*map(entry, range(outer)), *between, *map(entry, range(inner, count))]
