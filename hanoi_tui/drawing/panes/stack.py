"""The open calls, outermost first, with the work that they have left and their variables."""

from rich.cells import cell_len
from rich.style import Style

from hanoi_tui.drawing.layout import Needs
from hanoi_tui.drawing.stage import Line, Slot
from hanoi_tui.drawing.text_rows import Part, between_items, cut_between_items, length, row
from hanoi_tui.playback.snapshot import Facts
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.timeline import Call, Event, Fate, Variable

_FEWEST_CALLS = 3  # that are shown before any variable is
_DEEPEST = 8  # calls that the layout makes room for
_SHORTEST_ARGUMENT = 8  # characters, to which a long one may be cut


def needs(facts: Facts) -> Needs:
    extent = facts.state.extent
    if extent.call_levels:
        calls = min(extent.call_levels, _DEEPEST)
        return Needs(32, 72, calls + 3, 2 * extent.call_levels + 2, narrow_rows=2 * calls + 2)
    spare_rows = 4 if facts.game.about.source else 1  # the names; the program itself, and n = 0
    return Needs(31, 48 if spare_rows > 1 else 36, facts.towers.disks + spare_rows)


def draw(slot: Slot) -> list[Line]:
    moment = slot.facts.moment
    state = slot.facts.state
    ended = _ended(slot, moment.call) if moment.call and moment.event is Event.RETURN else []
    if not moment.stack:
        values = [slot.line(*parts) for parts in _variables(slot, sum(state.variables, ()))]
        return _fitted(slot, [*ended, *values], 0) or slot.no_calls()
    running = len(moment.stack) - 1
    depths = range(min(state.idle_calls, running), running + 1)

    # Rows go to a few calls, the running one's variables, the other calls, and then their details.
    room = slot.height - len(ended) - min(_FEWEST_CALLS, len(depths))
    most = min(room, max(2, slot.height - len(depths)))
    calls = {running: _open_call(slot, running, running, most)}
    room -= len(calls[running]) - 1 + len(depths) - min(_FEWEST_CALLS, len(depths))
    hidden = range(0)
    if room < 0 and len(depths) > _FEWEST_CALLS:
        first_hidden = depths.start + max(1, (len(depths) + room - 1) // 3)
        hidden = range(first_hidden, min(running, first_hidden + 1 - room))
    shown = [*range(depths.start, hidden.start), *range(max(depths.start, hidden.stop), running)]
    for depth in _by_interest(slot, shown):
        calls[depth] = _open_call(slot, depth, running, room)
        room -= len(calls[depth]) - 1
    lines = []
    for depth in sorted(calls):
        if hidden and depth == hidden.stop:
            lines += slot.note(f"  … {len(hidden) + moment.left_out:,} more calls")
        lines += calls[depth]
    return _fitted(slot, [*lines, *ended], len(lines) - len(calls[running]))


def _fitted(slot: Slot, lines: list[Line], kept: int) -> list[Line]:
    """Rows go from the top, as far as the one that is kept, and then from the bottom."""
    if len(lines) <= slot.height:
        return lines
    first, *rest = lines[min(kept, len(lines) - slot.height) :][: slot.height]
    return [first._replace(note=counted(len(lines) - slot.height, "more row")), *rest]


def _by_interest(slot: Slot, depths: list[int]) -> list[int]:
    """The innermost first, but before them the globals, if one has just changed."""
    variables = slot.facts.state.variables
    is_news = variables and any(variable.changed for variable in variables[0])
    return sorted(depths, key=lambda depth: (not (is_news and depth == 0), -depth))


def _at_most(slot: Slot, rows: list[list[Part]], most: int) -> list[Line]:
    if len(rows) > most > 0:
        *rows, last = rows[:most]
        cut = length(last) + 2 > slot.width
        text, style = last[-1]
        last[-1] = cut_between_items(text, cell_len(text) - 1) if cut else f"{text} …", style
        rows.append(last)
    return [slot.line(*parts) for parts in rows[: max(0, most)]]


def _ended(slot: Slot, call: Call) -> list[Line]:
    """The call that has just ended, with what it assigned last and what it hands back."""
    palette = slot.palette
    state = slot.facts.state
    mark = "✓" if call.fate in (Fate.RETURNED, Fate.CACHED) else " "
    label = _label(slot, mark, call, palette.current if state.answer else palette.quiet)
    most = max(1, slot.height // 4)
    most_variables = max(most, (slot.height - len(slot.facts.moment.stack) - 1) // 2)
    assigned = _variables(slot, _unlike_the_arguments(call, state.last_variables))
    lines = [
        _with_its_place(slot, label, [call.fate.value]),
        *_at_most(slot, assigned, most_variables),
    ]
    if result := call.result or ("None" if state.gave_none else ""):
        verb = {Fate.YIELDED: "yields", Fate.RAISED: "raises"}.get(call.fate, "returns")
        if state.answer and state.answer.put_in:
            result = f"{state.answer.put_in} = {result}"
        rows = _hanging(slot, (f"  {verb} ", palette.quiet), (result, palette.number))
        if len(rows) > most + 1:
            rows = _hanging(slot, rows[0][0], (call.result, palette.number))
        lines += _at_most(slot, rows, most + 1)
    return lines


def _open_call(slot: Slot, depth: int, running: int, most: int) -> list[Line]:
    """Its own line, and at most so many under it."""
    moment = slot.facts.moment
    state = slot.facts.state
    palette = slot.palette
    call = moment.stack[depth]
    is_running = depth == running and not state.answer  # the code still shows the ended call
    style = palette.current if is_running else palette.text
    label = _label(slot, "▶" if is_running else " ", call, style)
    variables = state.variables[depth] if state.variables else ()
    # A long argument comes last, so that it is the one to be cut.
    variables = tuple(sorted(variables, key=lambda v: v.is_as_given and len(v.value) > slot.width))
    rows = _variables(slot, variables if is_running else _its_own(variables))
    if depth < len(state.work) and (work := state.work[depth]):
        rows[:0] = _hanging(slot, ("  ", palette.text), (work, palette.number))
    if rows and call.colour and length(label + rows[0]) <= slot.width:
        ground = Style(bgcolor=style.bgcolor)
        label += [(text, own if own is palette.chip else own + ground) for text, own in rows.pop(0)]
    if rows and most <= 0:
        label.append((" …", style))
    head = _with_its_place(slot, label, _places(slot, depth, is_running))
    return [head, *_at_most(slot, rows, most)]


def _places(slot: Slot, depth: int, is_running: bool) -> list[str]:
    """Where a call stands, in longer and shorter words."""
    moment = slot.facts.moment
    lines = slot.facts.state.lines
    about = slot.facts.part.about
    line = moment.line if is_running else lines[depth] if lines else 0
    if slot.facts.view.brief and moment.event is Event.FAULT and len(moment.stack) == 1:
        return []  # a wrong answer is blamed on a line of a call that has ended
    if not line:
        return [] if is_running else ["waits"]
    is_importing = about.file_of(line)[0] != about.file_of(moment.stack[depth].line)[0]
    place = about.place(line) if is_importing else about.number(line)
    places = [f"at line {place}", f"line {place}"]
    return places if is_running else [f"waits at line {place}", *places]


def _unlike_the_arguments(call: Call, variables: tuple[Variable, ...]) -> tuple[Variable, ...]:
    return tuple(v for v in variables if not v.is_as_given or v.name not in call.parameters)


def _its_own(variables: tuple[Variable, ...]) -> tuple[Variable, ...]:
    """A waiting call's arguments are in its label, or else the same as the running call's."""
    return tuple(variable for variable in variables if not variable.is_as_given)


def _label(slot: Slot, mark: str, call: Call, style: Style) -> list[Part]:
    """Long arguments are cut, if it would not fit otherwise."""
    if call.terse_arguments and cell_len(str(call)) + 2 > slot.width:
        call = call._replace(arguments=call.terse_arguments)
    arguments = list(map(str, call.arguments))
    while (excess := cell_len(str(call)) + 2 - slot.width) > 0:
        longest = max(arguments, key=cell_len, default="")
        shorter = cut_between_items(longest, max(_SHORTEST_ARGUMENT, cell_len(longest) - excess))
        if cell_len(shorter) >= cell_len(longest):
            break
        arguments[arguments.index(longest)] = shorter
        call = call._replace(arguments=tuple(arguments))
    swatch = slot.palette.call(call.colour) if call.colour else style
    return [(mark, swatch), (f" {call}", style)]


def _with_its_place(slot: Slot, label: list[Part], places: list[str]) -> Line:
    """On the right, in the longest form that fits."""
    palette = slot.palette
    (_, style) = label[1]
    place = next((f" {each}" for each in places if length(label) + len(each) < slot.width), "")
    quiet = palette.quiet if style is palette.text else style
    return Line(
        row(slot.width - len(place), style, *label) + row(len(place), style, (place, quiet))
    )


def _hanging(slot: Slot, lead: Part, body: Part) -> list[list[Part]]:
    text, style = body
    first, *others = between_items(text, max(_SHORTEST_ARGUMENT, slot.width - cell_len(lead[0])))
    rest = between_items(" ".join(others), slot.width - 4) if others else []
    return [
        [lead, (first, style)],
        *([("    ", slot.palette.text), (each, style)] for each in rest),
    ]


def _variables(slot: Slot, variables: tuple[Variable, ...]) -> list[list[Part]]:
    palette = slot.palette
    rows: list[list[Part]] = []
    for variable in variables:
        value = variable.value, palette.chip if variable.changed else palette.accent
        parts = [(f" {variable.name}=", palette.text), value]
        if rows and length(rows[-1] + parts) <= slot.width:
            rows[-1] += parts
        else:
            rows += _hanging(slot, (f"  {variable.name}=", palette.text), value)
    return rows
