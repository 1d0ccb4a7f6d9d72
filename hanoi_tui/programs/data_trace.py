"""The trace of a program without disks. It is played by steps, and pauses where data changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache

from hanoi_tui.programs.staged_trace import StagedTrace
from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.trace import Marks
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.puzzle.move_list import MoveList
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.timeline import Moment


class DataTrace(StagedTrace):
    unit = "step"

    def __init__(self, recording: Recording, syntax: Syntax, about: About, marks: Marks) -> None:
        no_moves = MoveList(Towers.stacked(0), b"")
        super().__init__(recording, syntax, marks, no_moves, Peg.C, about)
        self._pauses_after = lru_cache(maxsize=4)(self._find_the_pauses)
        if marks.told_in:  # from its start, the call at fault can be stepped through
            self.scene_of_the_fault = self._step_of(marks.told_in.start)
        asked_for = recording.start_of(self.entry_of_step(self.opening_step))
        roots = map(recording.start_of, self._recursions.roots)
        self.opening_step = self._step_of(next((t for t in roots if t >= asked_for), asked_for))
        if about.judged.fails and recording.entry_count == 1:  # its error is its only step
            self.opening_step = self.last_step

    @property
    def span(self) -> int:
        return self.last_step

    def place(self, moment: Moment) -> int:
        return moment.step

    def step_at(self, place: int) -> int:
        return place

    def place_before(self, moment: Moment) -> int:
        return moment.step - (not moment.beat)

    def pauses(self, step: int) -> Sequence[int]:
        return self._pauses_after(step)

    def _find_the_pauses(self, step: int) -> list[int]:
        """The first beat after each change to what is drawn."""
        heap = self.recording.heap
        beats = self._beats_after(step)
        if not beats:
            return []
        first, last = self.tick_of(step), self._beats[beats[-1]]
        root = self._recursions.root_at(last)
        if not root or not _between(heap.change_ticks, first, last):
            return []
        data = self._stages.data(root, self.recording.owners[last], (last, last))
        if not data:
            return []
        drawn = [thing.ticks for value in data.values for thing in heap.with_its_parts(value, last)]
        histories = [heap.change_ticks] if data.draws_objects else drawn
        changes = (tick for ticks in histories for tick in _between(ticks, first, last))
        return sorted({bisect_left(self._beats, tick) - beats.start + 1 for tick in changes})


def _between(ticks: Sequence[int], first: int, last: int) -> Sequence[int]:
    return ticks[bisect_right(ticks, first) : bisect_right(ticks, last)]
