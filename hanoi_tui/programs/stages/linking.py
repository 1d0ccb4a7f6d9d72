"""Whether a recursion walks linked nodes, and how they are linked."""

from collections.abc import Hashable
from itertools import islice

from hanoi_tui.programs.stages.links import (
    LEFT,
    MOST_NODES,
    RECORDS,
    RIGHT,
    Nested,
    Records,
    fields_of,
    kind_of,
    parts_of,
)
from hanoi_tui.programs.stages.node_finding import NodeFinder, explored
from hanoi_tui.programs.tracing.child.protocol import Value
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording

Argument = tuple[RecordedCall, int, Value]  # after its call and its place
_SIDES = {"left", "right"}  # if one is a link, so is the other
_FIRST_CHANGES = 8  # of an object, at which its links are looked at


def linked_nodes(
    recording: Recording, calls: list[RecordedCall], varying: list[Argument]
) -> NodeFinder | None:
    """From a recursion's first calls, and the arguments that tell them apart."""
    handled = [(value, call) for call, _, value in varying]
    handled += [(call.left_with, call) for call in calls]
    things = [thing for value, _ in handled if (thing := recording.heap.get(value))]
    kinds = {kind_of(thing, recording.ticks) for thing in things if thing.shape.form in RECORDS}
    dicts: set[Hashable] = {kind for kind in kinds if type(kind) is tuple}
    records = _records(recording, kinds - dicts, handled)
    if not records and len(dicts) == 1:
        records = _records(recording, dicts, handled)
    linking = records or _nested(recording, varying)
    if not linking:
        return None
    places: dict[int, int] = {}
    for call, place, value in varying:
        if linking.node(value):
            places.setdefault(call.function_number, place)
    starts = [value for value, _ in handled if linking.node(value)]
    is_a_chain = bool(records and _is_a_chain(records, starts, calls[0].start, recording.ticks))
    return NodeFinder(recording, linking, places, is_a_chain)


def _records(
    recording: Recording, kinds: set[Hashable], handled: list[tuple[Value, RecordedCall]]
) -> Records | None:
    """Of these kinds of object, those that are ever at either end of a link are nodes."""
    heap, end = recording.heap, recording.ticks
    anything = Records(heap, kinds, (), end)
    if not any(
        anything.links(value, tick)
        for value, call in handled
        for tick in (call.start, call.last_tick)
    ):
        return None
    linked: set[Hashable] = set()
    links: set[str] = set()
    numbers = (number for number in heap.things if anything.node((number,)))
    fields: dict[str, Value] = {}  # in the order in which they were first set
    for number in islice(numbers, MOST_NODES):
        thing = heap.things[number]
        fields |= dict(fields_of(heap, thing, end))
        for tick in thing.born, *thing.ticks[:_FIRST_CHANGES], end:
            for name, target in anything.links((number,), tick):
                linked |= {kind_of(each, end) for each in (thing, heap.get(target)) if each}
                links |= _SIDES if name in _SIDES else {name}
    return Records(heap, linked, [name for name in fields if name in links], end)


def _nested(recording: Recording, varying: list[Argument]) -> Nested | None:
    """A call is given a container that lies in the one that its caller was given."""
    linking = Nested(recording.heap)
    for call, _, value in varying:
        caller = recording.calls[max(0, call.caller)]
        for outer in caller.given if linking.node(value) else ():
            if any(part == value for _, part in parts_of(recording.heap, outer, call.start)):
                return linking
    return None


def _is_a_chain(linking: Records, starts: list[Hashable], start: int, end: int) -> bool:
    """Its nodes have no left or right, and one link each or two that mirror each other."""
    links = explored(linking, starts, start)
    for node in starts:
        if not any(target for _, target in links.get(node, ())):  # it may get some later
            links[node] = linking.links(node, end)
    names = {name for each in links.values() for name, _ in each}
    has_sides = any(linking.way(name) in (LEFT, RIGHT) for name in names)
    if has_sides or not names <= linking.fields.keys() or len(names) > 2:
        return False
    edges = {(node, target) for node, each in links.items() for _, target in each if target}
    return len(names) == 1 or all((target, node) in edges for node, target in edges)
