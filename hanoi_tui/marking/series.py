"""Asking a program for each size in one way, and weighing what comes of it."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from hanoi_tui.feedback.attempt import Attempt
from hanoi_tui.feedback.report import SIZES, Task
from hanoi_tui.feedback.supplied import has_our_move
from hanoi_tui.marking.channels import Medium
from hanoi_tui.marking.evidence import (
    Contradictory,
    Evidence,
    Failure,
    Inconclusive,
    InDoubt,
    Solved,
    WrongMoves,
    observe,
    unread,
)
from hanoi_tui.marking.outline import Outline
from hanoi_tui.marking.parts import Part, part_for, solver_of
from hanoi_tui.marking.readers import Reader, at_their_origin, contradict, readers
from hanoi_tui.marking.ways import Change, Way
from hanoi_tui.tracing.child.protocol import Stop
from hanoi_tui.tracing.recording import Recording


class Series(NamedTuple):
    way: Way
    sizes: dict[int, Evidence]  # none, if it takes no notice of the number

    @property
    def attempts(self) -> dict[int, Attempt]:
        judged = (item for item in self.sizes.items() if not isinstance(item[1], Inconclusive))
        return {disks: evidence.attempt for disks, evidence in judged}

    @property
    def obstacle(self) -> Evidence | None:
        """At the smallest size that is not solved. A size beyond the usual may be too large."""
        for disks, evidence in self.sizes.items():
            if isinstance(evidence, Failure) or (
                disks in SIZES and not isinstance(evidence, Solved)
            ):
                return evidence
        return None

    @property
    def passes(self) -> bool:
        return not self.obstacle and SIZES[-1] in self.sizes

    @property
    def fails(self) -> bool:
        return isinstance(self.obstacle, Failure)


class Experiment:
    def __init__(
        self, way: Way, outline: Outline, task: Task, own_stop: Stop | None, for_viewing: bool
    ) -> None:
        self.for_viewing = for_viewing
        self.way, self.outline, self.own_stop = way, outline, own_stop
        letters = {str(peg or "A").upper() for peg in (task.source, task.target)} <= {*"ABC"}
        self.task = Task(task.disks) if way.change is Change.MADE_UP_CALL and letters else task
        self.parts: dict[int, Part] = {}

    def carry_out(self, run: Callable[[Way, int], Recording]) -> Series:
        recordings = {}
        for disks in self.task.sizes:
            recordings[disks] = recording = run(self.way, disks)
            stopped = recording.ran_away
            if stopped or disks in (4, self.task.sizes[-1]):
                self._divide(recordings)
                if not self._responds():
                    return Series(self.way, {})
            root = self.parts[disks].root if stopped else None
            if stopped and not (root and root.end):  # and not in something that comes afterwards
                break
        return self._weigh()

    def _divide(self, recordings: dict[int, Recording]) -> None:
        busiest = max((recordings[n] for n in recordings if n in SIZES), key=lambda r: r.ticks)
        solver = solver_of(busiest, self.outline, self.way.function)
        self.parts = {n: part_for(n, recording, solver) for n, recording in recordings.items()}

    def _responds(self) -> bool:
        """Whether the number is taken for the number of disks. It may refuse 1 and 2."""
        parts = [part for disks, part in self.parts.items() if 2 < disks <= SIZES[-1]]
        last, stops = max(self.parts), {part.recording.stop for part in self.parts.values()}
        if self.way.change is Change.GIVEN_CALL or self.parts[last].size == last:
            return True
        if len(stops) == 1 and (stop := stops.pop()) and self.way.change is Change.INPUT:
            recording = self.parts[last].recording  # no number at all gets past this crash
            lines = [recording.lines[tick] for tick in recording.questions]
            if lines and lines[0] != stop.line and "int(" in self.outline.source.quote(lines[0]):
                return True
        return len(parts) > 1 and all(a.activity < b.activity for a, b in pairwise(parts))

    def _weigh(self) -> Series:
        """By the likeliest reader that has no doubt, unless another tells a different story."""
        doubted, others = None, self._by_each_reader()
        for reader, series in others:
            if series.passes or (
                series.fails and (not doubted or reader.medium is Medium.ON_LISTS)
            ):
                return series if series.passes else self._unless_contradicted(series, others)
            if isinstance(series.obstacle, InDoubt):
                doubted = doubted or series
        return doubted or self._by(None)

    def _by_each_reader(self) -> Iterator[tuple[Reader, Series]]:
        usual = [part for disks, part in self.parts.items() if disks in SIZES]
        model = max(usual[::-1], key=lambda part: part.effects)
        for reader in readers(model, has_our_move(self.outline.source)):
            series = self._by(reader)
            # A title is the same at every size, but so is a recursion that stops early.
            attempts = [evidence.attempt for evidence in series.sizes.values()]
            steady = len(attempts) > 1 and len({len(each.made_at) for each in attempts}) == 1
            inside = (a.root and a.made_at and a.root.holds(a.made_at[0]) for a in attempts)
            if not steady or not attempts[0].made_at or any(inside):
                yield reader, series

    def _unless_contradicted(
        self, series: Series, others: Iterator[tuple[Reader, Series]]
    ) -> Series:
        disks = next(n for n, evidence in series.sizes.items() if evidence is series.obstacle)
        found = series.sizes[disks]
        for reader, other in others if isinstance(found, WrongMoves) else ():
            rival = other.sizes.get(disks, found).attempt
            done = reader.medium is Medium.ON_LISTS and contradict(found.attempt, rival)
            if done or (other.passes and reader.medium is not Medium.PRINTED_BETWEEN_CALLS):
                reason = "The moves that it prints are not those that it returns or makes on lists."
                return Series(self.way, {disks: Contradictory(unread(self.parts[disks], reason))})
        return series

    def _by(self, reader: Reader | None) -> Series:
        sizes, task = {}, self.task
        for disks, part in self.parts.items():
            asked = task._replace(disks=disks)
            found = observe(part, reader, asked, self.way, self.outline, self.own_stop)
            if self.way.is_its_own and disks < 3 and not part.root and not found.attempt.made_at:
                continue  # it refuses so few disks
            if isinstance(found, Failure) and (excuse := self._excuse(disks, found.attempt)):
                found = Inconclusive(unread(part, excuse))
            if isinstance(found, Solved):  # all sizes have to end on the same peg
                report = found.attempt.report
                task = task._replace(source=report.start, target=report.goal)
            if isinstance(found, Failure) or self.for_viewing:
                found.attempt = at_their_origin(found.attempt, part)
            sizes[disks] = found
        return Series(self.way, sizes)

    def _excuse(self, disks: int, attempt: Attempt) -> str:
        if self.way.is_its_own:
            return ""
        part = self.parts[disks]
        if self.way.change is Change.MADE_UP_CALL and not (
            part.root and part.root.name in self.outline.recursive
        ):
            return "It has no function that is sure to be its solver."
        first, last = (
            _tallest(self.parts[n].recording) for n in (min(self.parts), max(self.parts))
        )
        shown = getattr(attempt.report.quotes, "disks", None)
        if shown not in (None, disks) or (len(self.parts) > 1 and first == last and first > 1):
            return "It keeps a tower of its own, whose size we cannot change."
        return ""


def _tallest(recording: Recording) -> int:
    """Of the lists that it takes disks from."""
    heights = (
        [each.first_length, *(change.length for change in each.changes)]
        for each in recording.calls.lists.names
    )
    return max((max(seen) for seen in heights if seen != sorted(seen)), default=0)
