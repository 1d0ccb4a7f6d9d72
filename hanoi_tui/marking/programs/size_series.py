"""Asking a program for each size in one way, and weighing what comes of it."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from hanoi_tui.marking.programs.evidence import (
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
from hanoi_tui.marking.programs.move_channels import Medium
from hanoi_tui.marking.programs.program_outline import Outline
from hanoi_tui.marking.programs.run_parts import Part, part_for, solver_of
from hanoi_tui.marking.programs.run_readers import RunReader, at_their_origin, contradict, readers
from hanoi_tui.marking.programs.ways_to_ask import Alteration, Way
from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.judge_solver import has_our_move
from hanoi_tui.programs.feedback.report import SIZES, Task
from hanoi_tui.programs.tracing.child.protocol import Stop
from hanoi_tui.programs.tracing.recording import Recording

_TELLING_SIZE = 4  # by which it is clear whether a program takes any notice of the number
_LEAST_ACCEPTED = 3  # a program's input may refuse fewer disks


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
            is_open = disks in SIZES and not isinstance(evidence, Solved)
            if is_open or isinstance(evidence, Failure):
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
        self.way = way
        self.outline = outline
        self.own_stop = own_stop
        self.for_viewing = for_viewing
        self.task = task
        self.parts: dict[int, Part] = {}
        pegs_asked_for = {str(peg or "A").upper() for peg in (task.source, task.target)}
        if way.change is Alteration.MADE_UP_CALL and pegs_asked_for <= set("ABC"):
            self.task = Task(task.disks)  # the pegs are ours, so --from and --to mean nothing

    def carry_out(self, run: Callable[[Way, int], Recording]) -> Series:
        recordings = {}
        for disks in self.task.sizes:
            recording = recordings[disks] = run(self.way, disks)
            if recording.ran_away or disks in (_TELLING_SIZE, self.task.sizes[-1]):
                self._divide(recordings)
                if not self._responds():
                    return Series(self.way, {})
            if recording.ran_away:
                root = self.parts[disks].root
                if not root or not root.end:  # or else it ran away in something that came later
                    break
        return self._weigh()

    def _divide(self, recordings: dict[int, Recording]) -> None:
        busiest = max((recordings[n] for n in recordings if n in SIZES), key=lambda r: r.ticks)
        solver = solver_of(busiest, self.outline, self.way.function)
        self.parts = {n: part_for(n, recording, solver) for n, recording in recordings.items()}

    def _responds(self) -> bool:
        """Whether the number is taken for the number of disks."""
        last = max(self.parts)
        if self.way.change is Alteration.GIVEN_CALL or self.parts[last].size == last:
            return True
        if self._no_number_gets_past_a_crash():
            return True
        parts = [part for n, part in self.parts.items() if _LEAST_ACCEPTED <= n <= SIZES[-1]]
        return len(parts) > 1 and all(a.activity < b.activity for a, b in pairwise(parts))

    def _no_number_gets_past_a_crash(self) -> bool:
        """It reads a number without trouble, and then always stops in the same way."""
        stops = {part.recording.stop for part in self.parts.values()}
        recording = self.parts[max(self.parts)].recording
        index = self.way.question
        if (
            len(stops) > 1
            or not recording.stop
            or index is None
            or index >= len(recording.questions)
        ):
            return False
        asking = recording.lines[recording.questions[index]]
        return asking != recording.stop.line and "int(" in self.outline.source.quote(asking)

    def _weigh(self) -> Series:
        """The likeliest reader decides, unless another one tells a different story.

        After a reader that is in doubt, only moves on lists can still accuse.
        """
        doubted = None
        others = self._by_each_reader()
        for reader, series in others:
            if series.passes:
                return series
            if series.fails and (not doubted or reader.medium is Medium.ON_LISTS):
                return self._unless_contradicted(series, others)
            if isinstance(series.obstacle, InDoubt):
                doubted = doubted or series
        return doubted or self._by(None)

    def _by_each_reader(self) -> Iterator[tuple[RunReader, Series]]:
        usual = [part for disks, part in self.parts.items() if disks in SIZES]
        model = max(reversed(usual), key=lambda part: part.effects)
        for reader in readers(model, has_our_move(self.outline.source)):
            series = self._by(reader)
            if not _has_read_only_a_title(series):
                yield reader, series

    def _unless_contradicted(
        self, series: Series, others: Iterator[tuple[RunReader, Series]]
    ) -> Series:
        disks = next(n for n, evidence in series.sizes.items() if evidence is series.obstacle)
        found = series.sizes[disks]
        if not isinstance(found, WrongMoves):
            return series
        for reader, other in others:
            rival = other.sizes.get(disks, found).attempt
            does_otherwise = reader.medium is Medium.ON_LISTS and contradict(found.attempt, rival)
            if does_otherwise or other.passes:
                reason = "The moves that it prints are not those that it returns or makes on lists."
                return Series(self.way, {disks: Contradictory(unread(self.parts[disks], reason))})
        return series

    def _by(self, reader: RunReader | None) -> Series:
        sizes: dict[int, Evidence] = {}
        task = self.task
        for disks, part in self.parts.items():
            asked = task._replace(disks=disks)
            found = observe(part, reader, asked, self.way, self.outline, self.own_stop)
            does_nothing = not part.root and not found.attempt.made_at
            if self.way.is_its_own and disks < _LEAST_ACCEPTED and does_nothing:
                continue  # it refuses so few disks
            has_solved = any(isinstance(each, Solved) for each in sizes.values())
            never_ends = has_solved and part.recording.ran_away  # so it is the solver, and at fault
            is_in_question = isinstance(found, Failure) and not never_ends
            if is_in_question and (excuse := self._excuse(disks, found.attempt)):
                found = Inconclusive(unread(part, excuse))
            if isinstance(found, Solved):  # all sizes have to end on the same peg
                report = found.attempt.report
                task = task._replace(source=report.start, target=report.goal)
            if isinstance(found, Failure) or self.for_viewing:
                found.attempt = at_their_origin(found.attempt, part)
            sizes[disks] = found
        return Series(self.way, sizes)

    def _excuse(self, disks: int, attempt: Attempt) -> str:
        """Why a failure may come of our way of asking."""
        if self.way.is_its_own:
            return ""
        root = self.parts[disks].root
        is_recursive = root and root.name in self.outline.recursive
        if self.way.change is Alteration.MADE_UP_CALL and not is_recursive:
            return "It has no function that is sure to be its solver."
        smallest = min(self.parts)
        largest = max(self.parts)
        height = _tallest(self.parts[smallest].recording)
        never_grows = smallest != largest and 1 < height == _tallest(self.parts[largest].recording)
        shown = getattr(attempt.report.quotes, "disks", None)
        if never_grows or shown not in (None, disks):
            return "It keeps a tower of its own, whose size we cannot change."
        return ""


def _has_read_only_a_title(series: Series) -> bool:
    """A title is the same at every size. So is a recursion that stops early, but that is inside."""
    attempts = [evidence.attempt for evidence in series.sizes.values()]
    lengths = {len(attempt.made_at) for attempt in attempts}
    if len(attempts) < 2 or len(lengths) > 1 or lengths == {0}:
        return False
    return not any(attempt.root and attempt.root.holds(attempt.made_at[0]) for attempt in attempts)


def _tallest(recording: Recording) -> int:
    """The greatest height of any list that it takes disks from."""
    heights = (
        [each.first_length, *(change.length for change in each.changes)]
        for each in recording.calls.lists.names
    )
    return max((max(seen) for seen in heights if seen != sorted(seen)), default=0)
