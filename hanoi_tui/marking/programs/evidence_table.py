"""All the evidence on one program: its own run, and a series for each way that had to be tried."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from hanoi_tui.marking.programs.evidence import (
    Contradictory,
    Crashed,
    Evidence,
    Failure,
    Inconclusive,
    Solved,
    is_a_crash,
    read,
    unread,
)
from hanoi_tui.marking.programs.program_outline import Outline
from hanoi_tui.marking.programs.questions import foreign_questions
from hanoi_tui.marking.programs.run_effects import PRELUDE, stand_ins
from hanoi_tui.marking.programs.run_parts import Part, parts_of, solver_of
from hanoi_tui.marking.programs.run_readers import at_their_origin, readers
from hanoi_tui.marking.programs.size_series import Experiment, Series
from hanoi_tui.marking.programs.ways_to_ask import (
    SIZE,
    Alteration,
    Way,
    by_question,
    given_way,
    other_ways,
)
from hanoi_tui.programs.feedback.grade import explained
from hanoi_tui.programs.feedback.judge_solver import has_our_move
from hanoi_tui.programs.feedback.report import LARGEST, SIZES, Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import LIMIT, PROGRAM, TOO_DEEP, Request
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.runner import Runner

_PATIENCE_AFTER_A_RUNAWAY = 0.1
_USUAL_RECORDS = 400_000  # a hundred times what six disks take
_MOST_STUCK_RUNS = 2  # after which it is taken to get stuck however it is asked
_MOST_QUESTIONS = 4  # that are tried with the number of disks
_MOST_SOLUTIONS = 20  # that are read in one run
_OPENING_TICKS = 1000  # of an endless run, that show whether it is getting anywhere


class EvidenceTable:
    def __init__(self, source: Source, task: Task, runner: Runner, for_viewing: bool) -> None:
        self.source = source
        self.task = task
        self.outline = Outline(source)
        self._runner = runner
        self._for_viewing = for_viewing
        self._patience = 1.0
        self._known: dict[Request, Recording] = {}
        self._first = (
            given_way(self.outline, task.call) if task.call else by_question(self.outline, 0)
        )
        self.recording = self.run(self._first, task.usual)
        self._foreign = foreign_questions(self.recording, self.outline)
        solver = solver_of(self.recording, self.outline)
        self.whole, self._parts = parts_of(self.recording, solver)

    def run(self, way: Way, disks: int) -> Recording:
        request = way.request_for(disks)._replace(prelude=PRELUDE)
        if request in self._known:
            return self._known[request]
        recording = self._runner.run(self._as_it_is_run(request, way, disks))
        self._known[request] = recording
        if recording.ran_away:
            self._patience = _PATIENCE_AFTER_A_RUNAWAY
        if not recording.questions:
            self._known[request._replace(answers=())] = recording
        return recording

    def _as_it_is_run(self, request: Request, way: Way, disks: int) -> Request:
        if not self._for_viewing:  # with one text for all sizes, it is compiled only once
            request = request._replace(text=way.request.text, constants=((SIZE, disks),))
        may_be_no_solver = not self._known and not self.outline.looks_like_a_solver
        if disks not in SIZES or (self._for_viewing and may_be_no_solver):
            return request
        return request._replace(patience=self._patience, most_records=_USUAL_RECORDS)

    @cached_property
    def series(self) -> list[Series]:
        """In the order of the ways, until one settles the matter."""
        own_stop = None if self._foreign or self.task.call else self.recording.stop
        found: list[Series] = []
        ways = chain(self._ways_by_question(found), other_ways(self.outline))
        for way in [self._first] if self.task.call else ways:
            if sum(not run.is_complete for run in set(self._known.values())) >= _MOST_STUCK_RUNS:
                break
            series = Experiment(
                way, self.outline, self.task, own_stop, self._for_viewing
            ).carry_out(self.run)
            if series.sizes and not self._is_discredited(series):
                found.append(series)
                if series.passes or self._is_wrong_in_any_way(series):
                    break
        return found

    def _ways_by_question(self, so_far: Sequence[Series] = ()) -> Iterator[Way]:
        """Which questions it asks may depend on the answers, so each way has to show its own."""
        if self.task.call:
            return
        places = set()
        for index in range(_MOST_QUESTIONS):
            way = by_question(self.outline, index)
            recording = self.run(way, self.task.usual)
            if index >= len(recording.questions):
                return
            tick = recording.questions[index]
            place = recording.lines[tick], recording.calls.running_after(tick).line
            if place in places:
                return  # it goes round in a loop
            places.add(place)
            yield way
            if any(series.fails for series in so_far):
                return  # that question took the number

    def _is_discredited(self, series: Series) -> bool:
        """It fails at the very size at which the program, left alone, succeeds."""
        if series.way.is_its_own or not series.fails or not isinstance(self.own, Solved):
            return False
        at_that_size = series.sizes.get(self.own.attempt.report.disks or 0)
        return at_that_size is not None and not isinstance(at_that_size, Solved)

    def _is_wrong_in_any_way(self, series: Series) -> bool:
        """The mistake is inside the solver, so no other way of asking could avoid it."""
        if not isinstance(found := series.obstacle, Failure):
            return isinstance(found, Contradictory)
        recording, report, _, _, root = found.attempt
        if series.way.change is Alteration.MADE_UP_CALL and report.names != ("A", "B", "C"):
            return False
        if recording.stop and recording.stop.kind in (LIMIT, TOO_DEEP):
            return bool(root and len(root.arguments) > 2)  # it has a size and pegs
        blame = explained(self.source, found.attempt).blame
        last = recording.ticks - 1 if not root or root.end is None else root.end
        return bool(root and blame and root.start < blame.event <= last)

    def sole_questions(self) -> Iterator[tuple[str, Way]]:
        """Each question beside which no other matters: its line of code, and how to answer it."""
        for index, way in enumerate(self._ways_by_question()):
            recording = self.run(way, self.task.usual)
            if not foreign_questions(recording, self.outline, index):
                yield self.source.quote(recording.lines[recording.questions[index]]), way

    def told(self, way: Way, disks: int) -> Evidence:
        """What it shows when such a question is answered, for however many disks."""
        recording = self.run(way, disks)
        whole, _ = parts_of(recording, self.whole.solver)
        return self._read(whole, Task())

    @cached_property
    def own(self) -> Evidence:
        """What it shows when it is left alone, up to its first question that matters."""
        stop = self.recording.stop
        whole = self.whole
        if self.task.call:
            return Inconclusive(unread(whole, ""))
        if self._foreign or self.outline.takes_arguments:
            until = min(self._foreign, default=self.recording.ticks)
            finished = whole.root and whole.root.end and whole.root.end < until
            if (stop or self._foreign) and not finished:
                return Inconclusive(unread(whole, ""))
            return self._read_whole(whole._replace(span=range(until)))
        if stop and stop.kind == LIMIT:
            return self._at_a_limit()
        found = self._read_all()
        if stop and is_a_crash(stop, whole):
            if not found.attempt.report.disks and (whole.size or 0) <= LARGEST:
                found.attempt.report.disks = whole.size and max(0, whole.size)
            return Crashed(found.attempt.crashed())
        if stop and not isinstance(found, Solved):
            return Inconclusive(unread(whole, stop.reason))
        return found

    def _at_a_limit(self) -> Evidence:
        """Only a loop outside any call, which gets nowhere, is sure not to be just too large."""
        recording = self.recording
        assert recording.stop
        attempt = unread(self.whole, recording.stop.reason)
        if stand_ins(recording) or recording.children_of(PROGRAM):
            return Inconclusive(attempt)
        first = self._read_whole(self.whole._replace(span=self.whole.span[:_OPENING_TICKS])).attempt
        moving = first.made_at and not first.report.fault
        return Inconclusive(attempt) if moving else Crashed(attempt.crashed())

    def _read_whole(self, part: Part) -> Evidence:
        return self._read(part, self.task._replace(disks=None))

    def _read_all(self) -> Evidence:
        """All its moves as one solution; or else those of each outermost call."""
        whole, others = self.whole, self._parts
        found = self._read_whole(whole)
        if not others:
            return found
        made_at = found.attempt.made_at
        if isinstance(found, Solved) and made_at[0] < others[1].span.start < made_at[-1]:
            return found  # one solution may take several outermost calls
        each = [
            self._read(part, Task())
            for part in others[:_MOST_SOLUTIONS]
            if (part.size or 0) <= LARGEST
        ]
        for evidence in each:
            if isinstance(evidence, Failure):
                return evidence
        solved = [evidence for evidence in each if isinstance(evidence, Solved)]
        return solved[-1] if solved else Inconclusive(unread(whole, ""))

    def _read(self, part: Part, task: Task) -> Evidence:
        """A failure stands only if it is the likeliest reading, and no other one is right."""
        first: Evidence | None = None
        for reader in readers(part, has_our_move(self.source)):
            found = read(part, reader, task)
            if len(found.attempt.made_at) == 1 and part.size != 1:
                continue  # a lone line that names two pegs is more likely a title
            if isinstance(found, Solved) and part.size not in (None, found.attempt.report.disks):
                found = Inconclusive(unread(part, ""))
            found.attempt = at_their_origin(found.attempt, part)
            if isinstance(found, Solved):
                return found
            first = first or found
        return first or read(part, None, task)
