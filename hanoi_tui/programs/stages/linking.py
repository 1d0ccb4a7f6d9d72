"""Whether a recursion walks linked nodes, and how they are linked."""

from collections.abc import Hashable

from hanoi_tui.programs.stages.links import RECORDS, Links, Nested, Records, kind_of, parts_of
from hanoi_tui.programs.stages.node_finding import NodeFinder, explored
from hanoi_tui.programs.tracing.child.protocol import Value
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording

Argument = tuple[RecordedCall, int, Value]  # after its call and its place


def linked_nodes(
    recording: Recording, calls: list[RecordedCall], varying: list[Argument]
) -> NodeFinder | None:
    """From a recursion's first calls, and the arguments that tell them apart."""
    return _Calls(recording, calls, varying).nodes()


class _Calls:
    def __init__(
        self, recording: Recording, calls: list[RecordedCall], varying: list[Argument]
    ) -> None:
        self._recording = recording
        self._heap = recording.heap
        self._sample = calls
        self._varying = varying

    def nodes(self) -> NodeFinder | None:
        linking = self._records() or self._nested()
        if not linking:
            return None
        places: dict[int, int] = {}
        for call, place, value in self._varying:
            if linking.node(value):
                places.setdefault(call.function_number, place)
        return NodeFinder(self._recording, linking, places, self._is_a_chain(linking))

    def _candidates(self) -> list[tuple[Value, int]]:
        """Arguments and results, each with the ticks at which it may have links."""
        given = [(value, call) for call, _, value in self._varying]
        given += [(call.left_with, call) for call in self._sample]
        at_the_start = [(value, call.start) for value, call in given]
        return at_the_start + [(value, call.last_tick) for value, call in given]

    def _records(self) -> Records | None:
        end = self._recording.ticks
        things = [thing for value, _ in self._candidates() if (thing := self._heap.get(value))]
        kinds = {kind_of(thing, end) for thing in things if thing.shape.form in RECORDS}
        dicts = {kind for kind in kinds if type(kind) is tuple}
        linking = Records(self._heap, kinds if len(dicts) < 2 else kinds - dicts, end)
        links = [
            linking.links(value, tick) for value, tick in self._candidates() if linking.node(value)
        ]
        return linking if any(target for each in links for _, target in each) else None

    def _nested(self) -> Nested | None:
        """A call is given a container that lies in the one that its caller was given."""
        linking = Nested(self._heap)
        for call, _, value in self._varying:
            caller = self._recording.calls[max(0, call.caller)]
            for outer in caller.given if linking.node(value) else ():
                if any(part == value for _, part in parts_of(self._heap, outer, call.start)):
                    return linking
        return None

    def _is_a_chain(self, linking: Links) -> bool:
        """Its nodes have one link each, or two that mirror each other."""
        if not isinstance(linking, Records):
            return False
        starts: list[Hashable] = [value for value, _ in self._candidates() if linking.node(value)]
        links = explored(linking, starts, self._sample[0].start)
        for node in starts:
            if not any(target for _, target in links.get(node, ())):  # it may get some later
                links[node] = linking.links(node, self._recording.ticks)
        names = {name for each in links.values() for name, _ in each}
        if not names <= linking.fields or len(names) > 2:
            return False
        edges = {(node, target) for node, each in links.items() for _, target in each if target}
        thing = self._heap.get(starts[0])
        fields = {name for name, _ in thing.pairs(self._recording.ticks)} if thing else set()
        if {"left", "right"} <= fields:  # a tree that happens to have grown to one side
            linking.fields |= {"left", "right"}
            return False
        return len(names) == 1 or all((target, node) in edges for node, target in edges)
