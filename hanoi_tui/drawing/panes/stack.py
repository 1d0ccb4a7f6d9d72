"""The open calls, outermost first, and the current one's arguments and variables by name."""

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.drawing.rows import Part, length
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.timeline.timeline import Call, Event


def needs(facts: Facts) -> Needs:
    spare_rows = 4 if facts.game.about.source else 1  # the names; the program itself, and n = 0
    return Needs(31, 48 if spare_rows > 1 else 36, facts.towers.disks + spare_rows)


def draw(slot: Slot) -> list[Line]:
    moment, palette = slot.facts.moment, slot.palette
    stack, below = moment.stack, []
    if moment.call and moment.event is Event.RETURN:
        below = [_line(slot, "✓", moment.call, ["returned"], palette.quiet)]
        if moment.call.result:
            below.append(
                slot.line(("  returns ", palette.quiet), (moment.call.result, palette.number))
            )
    if not stack:
        return below or slot.no_calls()
    states = [f"at line {moment.line}", f"line {moment.line}"] if moment.line else []
    names = _names(slot)[: max(0, slot.height - len(below) - min(3, len(stack)))]
    below[:0] = [_line(slot, "▶", stack[-1], states, palette.current), *names]

    def waiting(depth: int) -> Line:
        site = stack[depth + 1].site
        states = [f"waits at line {site}", f"at line {site}", f"line {site}"] if site else ["waits"]
        return _line(slot, " ", stack[depth], states, palette.text)

    count, room = len(stack) - 1, slot.height - len(below)
    if count <= room:
        return [*map(waiting, range(count)), *below]
    outer = max(0, room // 2)
    inner = count - max(0, room - 1 - outer)
    between = slot.note(f"  … {inner - outer} more calls")
    return [*map(waiting, range(outer)), *between, *map(waiting, range(inner, count)), *below]


def _line(slot: Slot, mark: str, call: Call, states: list[str], style: Style) -> Line:
    """With the longest form of its state that fits, and long arguments cut to make room."""
    label = f"{mark} {call}"
    state = next((s for s in states if cell_len(label) + len(s) < slot.width), "".join(states[-1:]))
    arguments = list(map(str, call.arguments))
    while (excess := cell_len(label) + len(state) + 1 - slot.width) > 0:
        longest = max(arguments, key=cell_len, default="")
        if cell_len(longest) <= 4:
            state = ""
            break
        kept = max(
            3, cell_len(longest) - excess - 1, sorted([0, *map(cell_len, arguments)])[-2] - 2
        )
        arguments[arguments.index(longest)] = set_cell_size(longest, kept).rstrip() + "…"
        label = f"{mark} {call._replace(arguments=tuple(arguments))}"
    quiet = slot.palette.quiet if style is slot.palette.text else style
    return Line(slot.apart((label, style), (state, quiet)))


def _names(slot: Slot) -> list[Line]:
    moment, palette = slot.facts.moment, slot.palette
    call = moment.stack[-1]
    values = dict(zip(call.parameters, map(str, call.arguments), strict=False))
    values |= {name: value for name, value in moment.variables if name not in values}
    rows: list[list[Part]] = []
    for name, value in values.items():
        parts = [(f" {name}=", palette.text), (value, palette.accent)]
        if not rows or length(rows[-1] + parts) > slot.width:
            rows.append([(" ", palette.text)])
        rows[-1] += parts
    return [slot.line(*parts) for parts in rows]
