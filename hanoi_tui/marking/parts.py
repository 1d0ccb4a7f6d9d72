"""The part of a recording that answers a question. A run may hold several solutions, or none."""

from collections import Counter
from typing import NamedTuple

from hanoi_tui.feedback.attempt import Solver
from hanoi_tui.marking.outline import Outline
from hanoi_tui.tracing.child.protocol import GIVE, LISTS, PRINT
from hanoi_tui.tracing.recording import Node, Recording


class Part(NamedTuple):
    recording: Recording
    span: range  # of its events
    solver: Solver | None = None
    root: Node | None = None  # the solver's outermost call

    @property
    def size(self) -> int | None:
        return self.solver.size_of(self.root) if self.solver and self.root else None

    @property
    def pegs(self) -> tuple[str, ...]:
        """As the solver is given them, if it is given three."""
        if not self.solver or not self.root:
            return ()
        _, pegs = self.solver.pegs_of(self.root, self.recording.lists)
        return pegs if len(pegs) == 3 else ()

    @property
    def effects(self) -> int:
        events = self.recording.events[self.span.start : self.span.stop]
        return sum(event.kind in (PRINT, GIVE, LISTS) for event in events)

    @property
    def activity(self) -> int:
        events = self.recording.events[self.span.start : self.span.stop]
        return len(events) + sum(len(event.text) for event in events if event.kind == PRINT)


def solver_of(recording: Recording, outline: Outline, called: str = "") -> Solver | None:
    """The recursive function under which most happens, or else the one that was called."""
    effects: Counter[str] = Counter()
    for name in outline.recursive:
        for root in recording.program.nearest(name):
            span = range(root.start, root.end or len(recording.events))
            effects[name] += 1 + Part(recording, span).effects
    function = outline.functions.get(max(effects, key=effects.__getitem__, default=called))
    return function.solver if function else None


def parts_of(recording: Recording, solver: Solver | None) -> tuple[Part, list[Part]]:
    """The whole run and, if there are several, each outermost call with what follows it."""
    roots = recording.program.nearest(solver.name) if solver else []
    whole = Part(recording, range(len(recording.events)), solver)
    if len(roots) < 2:
        return whole._replace(root=roots[0] if roots else None), []
    ends = [root.start for root in roots[1:]] + [len(recording.events)]
    spans = zip(roots, ends, strict=True)
    return whole, [Part(recording, range(root.start, end), solver, root) for root, end in spans]


def part_for(disks: int, recording: Recording, solver: Solver | None) -> Part:
    """Of several solutions, such as self-tests, the one for our size."""
    whole, parts = parts_of(recording, solver)
    ours = [part for part in parts if part.size == disks]
    return max(ours, key=lambda part: part.activity, default=whole)
