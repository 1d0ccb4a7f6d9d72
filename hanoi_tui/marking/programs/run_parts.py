"""The part of a recording that answers a question. A run may hold several solutions, or none."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from hanoi_tui.marking.programs.program_outline import Outline
from hanoi_tui.marking.programs.run_effects import Gift, gifts_in
from hanoi_tui.programs.feedback.attempt import Solver
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.programs.tracing.tick_table import OutputPiece

_MOST_ROOTS = 64  # outermost calls of a solver that are looked at


class Part(NamedTuple):
    recording: Recording
    span: range  # of its events
    solver: Solver | None = None
    root: RecordedCall | None = None  # the solver's outermost call

    @property
    def size(self) -> int | None:
        return self.solver.size_of(self.root) if self.solver and self.root else None

    @property
    def pegs(self) -> tuple[str, ...]:
        """As the solver is given them, if it is given three."""
        if not self.solver or not self.root:
            return ()
        _, pegs = self.solver.pegs_of(self.root)
        return pegs if len(pegs) == 3 else ()

    @property
    def prints(self) -> list[OutputPiece]:
        return [
            said for said in self.recording.output_pieces if said.printed and said.tick in self.span
        ]

    @property
    def gifts(self) -> list[Gift]:
        return [gift for gift in gifts_in(self.recording) if gift.tick in self.span]

    @property
    def effects(self) -> int:
        lists = self.recording.calls.lists.names
        span = self.span
        changes = sum(each.version(span.stop) - each.version(span.start) for each in lists)
        return len(self.prints) + len(self.gifts) + changes

    @property
    def activity(self) -> int:
        return len(self.span) + sum(len(said.text) for said in self.prints)


def solver_of(recording: Recording, outline: Outline, called: str = "") -> Solver | None:
    """The recursive function under which most happens, or else the one that was called."""
    effects: Counter[str] = Counter()
    for name in outline.recursive:
        for root in islice(recording.calls.outermost(name), _MOST_ROOTS):
            span = range(root.start, (root.end or recording.ticks) + 1)
            effects[name] += 1 + Part(recording, span).effects
    function = outline.functions.get(max(effects, key=effects.__getitem__, default=called))
    return function.solver if function else None


def parts_of(recording: Recording, solver: Solver | None) -> tuple[Part, list[Part]]:
    """The whole run and, if there are several, each outermost call with what follows it."""
    roots = list(islice(recording.calls.outermost(solver.name), _MOST_ROOTS)) if solver else []
    whole = Part(recording, range(recording.ticks), solver)
    if len(roots) < 2:
        return whole._replace(root=roots[0] if roots else None), []
    ends = [root.start for root in roots[1:]] + [recording.ticks]
    spans = zip(roots, ends, strict=True)
    return whole, [Part(recording, range(root.start, end), solver, root) for root, end in spans]


def part_for(disks: int, recording: Recording, solver: Solver | None) -> Part:
    """Of several solutions, such as self-tests, the one for our size."""
    whole, parts = parts_of(recording, solver)
    ours = [part for part in parts if part.size == disks]
    return max(ours, key=lambda part: part.activity, default=whole)
