"""The open calls, outermost first, with their variables where there is room."""

from rich.cells import cell_len, set_cell_size
from rich.style import Style

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.panes.slot import Line, Slot
from hanoi_tui.drawing.rows import Part, length
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.timeline.timeline import Call, Event, Fate, Variable


def needs(facts: Facts) -> Needs:
    spare_rows = 4 if facts.game.about.source else 1  # the names; the program itself, and n = 0
    return Needs(31, 48 if spare_rows > 1 else 36, facts.towers.disks + spare_rows)


def draw(slot: Slot) -> list[Line]:
    moment, sight = slot.facts.moment, slot.facts.sight
    ended = _ended(slot, moment.call) if moment.call and moment.event is Event.RETURN else []
    if not moment.stack:
        return [*ended, *_values(slot, sum(sight.variables, ()))][: slot.height] or slot.no_calls()
    count, running = len(moment.stack), len(moment.stack) - 1
    # Rows go to the running call's variables, the globals, the calls, and then the other variables.
    room, values = slot.height - len(ended) - min(3, count), {}
    for depth in dict.fromkeys([running, 0]) if sight.variables else ():
        values[depth] = _values(slot, _worth_showing(slot, depth, running))[: max(0, room)]
        room -= len(values[depth])
    room -= count - min(3, count)
    for depth in range(len(sight.variables))[::-1] if room > 0 else ():
        rows = _values(slot, _worth_showing(slot, depth, running))
        if depth not in values and len(rows) <= room:
            values[depth], room = rows, room - len(rows)
    hidden = range(0)
    if room < 0 and count > 3:
        outer = max(1, (count + room - 1) // 2)
        hidden = range(outer, min(count - 1, outer + 1 - room))
    lines = []
    for depth in [*range(hidden.start), *range(hidden.stop, count)]:
        if hidden and depth == hidden.stop:
            lines += slot.note(f"  … {len(hidden) + moment.left_out:,} more calls")
        lines += [_open_call(slot, depth, running), *values.get(depth, [])]
    return [*lines, *ended]


def _ended(slot: Slot, call: Call) -> list[Line]:
    """The call that has just ended, with what it assigned last and what it hands back."""
    palette = slot.palette
    mark = "✓" if call.fate in (Fate.RETURNED, Fate.CACHED) else " "
    lines = [_line(slot, mark, call, [call.fate.value], palette.quiet)]
    assigned = _unlike_the_arguments(call, slot.facts.sight.last_variables)
    lines += _values(slot, assigned)[: max(1, slot.height // 4)]
    if call.result:
        verb = {Fate.YIELDED: "yields", Fate.RAISED: "raises"}.get(call.fate, "returns")
        lines.append(slot.line((f"  {verb} ", palette.quiet), (call.result, palette.number)))
    return lines


def _open_call(slot: Slot, depth: int, running: int) -> Line:
    moment, lines = slot.facts.moment, slot.facts.sight.lines
    call, line = moment.stack[depth], lines[depth] if lines else 0
    if depth == running:
        line = moment.line
    about = slot.facts.part.about
    is_importing = about.file_of(line)[0] != about.file_of(call.line)[0]
    place = about.place(line) if is_importing else about.number(line)
    states = [f"at line {place}", f"line {place}"] if line else []
    if depth == running:
        return _line(slot, "▶", call, states, slot.palette.current)
    states = [f"waits at line {place}", *states] if line else ["waits"]
    return _line(slot, " ", call, states, slot.palette.text)


def _worth_showing(slot: Slot, depth: int, running: int) -> tuple[Variable, ...]:
    """A waiting call's own line already shows the arguments that have not changed."""
    call, variables = slot.facts.moment.stack[depth], slot.facts.sight.variables[depth]
    return variables if depth == running else _unlike_the_arguments(call, variables)


def _unlike_the_arguments(call: Call, variables: tuple[Variable, ...]) -> tuple[Variable, ...]:
    given = dict(zip(call.parameters, map(str, call.arguments), strict=False))
    return tuple(v for v in variables if given.get(v.name) not in (v.value, v.value.strip("'")))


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


def _values(slot: Slot, variables: tuple[Variable, ...]) -> list[Line]:
    palette = slot.palette
    rows: list[list[Part]] = []
    for name, value, changed in variables:
        parts = [(f" {name}=", palette.text), (value, palette.chip if changed else palette.accent)]
        if not rows or length(rows[-1] + parts) > slot.width:
            rows.append([(" ", palette.text)])
        rows[-1] += parts
    return [slot.line(*parts) for parts in rows]
