"""One run for one size: its recording, its moves, and the recursion that made them."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from hanoi_tui.programs.feedback.report import Report, Verdict
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.about import Fault

_TELLING_CALLS = 30  # are enough to tell which parameters hold pegs


class Solver(NamedTuple):
    """The function that is meant to carry a tower."""

    name: str
    node: ast.FunctionDef | ast.Lambda
    size: str  # its parameter for the number of disks
    keeps_to_the_middle: bool = False  # no disk may go straight between A and C

    def size_of(self, call: RecordedCall) -> int | None:
        count = call.arguments.get(self.size, "")
        return int(count) if count.removeprefix("-").isdecimal() else None

    def pegs_of(self, root: RecordedCall) -> tuple[list[str], tuple[str, ...]]:
        """The parameters that hold pegs, and all that they hold. Pegs are what changes places."""
        first = root.arguments
        held: dict[str, dict[str, None]] = {name: {} for name in first if name != self.size}
        for node in islice(root.recursion(), _TELLING_CALLS):
            for name, words in node.arguments.items():
                if name in held:
                    held[name][words] = None
        names = [name for name in held if len(held[name]) <= 3]
        changing = [name for name in names if len(held[name]) > 1]
        if len(names) > 3 and len(changing) > 1:
            names = changing
        plain = [name for name in names if not root.calls.recording.heap.get(root.values[name])]
        if len(names) > 3 and len(plain) > 1:
            names = plain
        everything = [first[name] for name in names[:3]]
        everything += [value for name in names[:3] for value in held[name]]
        return names[:3], tuple(dict.fromkeys(everything))


class Attempt(NamedTuple):
    recording: Recording
    report: Report
    made_at: Sequence[int] = ()  # for each move, the tick that made it
    solver: Solver | None = None
    root: RecordedCall | None = None  # the solver's outermost call

    @property
    def pairs(self) -> bytes:
        return self.report.route.pairs if self.report.route else b""

    def crashed(self) -> "Attempt":
        """With the reason why the run stopped as its verdict."""
        stop = self.recording.stop
        assert stop
        fault = Fault(None, stop.line or None, printable(stop.reason))
        error = replace(self.report, verdict=Verdict.ERROR, message=fault.reason, fault=fault)
        return self._replace(report=replace(error, slip=""))

    def placed_in_order(self) -> dict[int, RecordedCall]:
        """For moves that were returned and not made one by one: the call to which each belongs."""
        if not self.solver or not self.root or not self.made_at or self.root.end is None:
            return {}
        sized = ((node, self.solver.size_of(node) or 0) for node in self.root.recursion())
        nodes = {node: size for node, size in sized if size > 0}
        first_end = next((node.end for node, size in nodes.items() if size == 1), None)
        if not first_end or len(self.made_at) != len(nodes) or self.made_at[0] < first_end:
            return {}
        middles = {
            (node.recursive_calls[0].end if node.recursive_calls else node.start) or 0: node
            for node in nodes
        }
        return dict(sorted(middles.items()))
