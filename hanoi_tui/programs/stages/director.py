"""Each recursion's stage: which one it gets, how much room it needs, and what it shows now."""

from bisect import bisect_right

from hanoi_tui.programs.recursions import Recursions
from hanoi_tui.programs.stages.choosing import Chooser, Stager
from hanoi_tui.programs.stages.exhibits import Exhibit
from hanoi_tui.programs.stages.scope import Scopes
from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.timeline.timeline import Extent

_SAMPLES = 12  # calls at which the data is measured
_MOST_ENTRIES = 50_000  # among which they are taken


class Director:
    """All the recursions of one function share a stage and its size."""

    def __init__(self, recording: Recording, listing: Syntax, recursions: Recursions) -> None:
        self._recording = recording
        self._listing = listing
        self._recursions = recursions
        self._scopes = Scopes(recording, listing, recursions)
        self.mentioned = self._scopes.mentioned  # the names that any function uses
        self._stagers: dict[int, Stager | None] = {}  # by function
        self._extents: dict[int, Extent] = {}

    def exhibit(self, root: int, entry: int, ticks: tuple[int, int]) -> Exhibit | None:
        function = self._recording.entries.functions[root]
        if function not in self._stagers:
            first = self._roots_like(root)[0]
            chooser = Chooser(self._recording, self._recursions, self._scopes, first)
            self._stagers[function] = chooser.stager()
        stager = self._stagers[function]
        return stager(self._scopes.at(entry, root, ticks)) if stager else None

    def extent(self, root: int) -> Extent:
        function = self._recording.entries.functions[root]
        if function not in self._extents:
            self._extents[function] = self._measured(function, self._roots_like(root))
        return self._extents[function]

    def _roots_like(self, root: int) -> list[int]:
        functions = self._recording.entries.functions
        return [each for each in self._recursions.roots if functions[each] == functions[root]]

    def _measured(self, function: int, roots: list[int]) -> Extent:
        recording = self._recording
        columns = self._recording.entries
        last_tick = recording.ticks - 1
        stop = bisect_right(columns.starts, min(columns.ends[roots[-1]], last_tick))
        entries = range(roots[0], min(stop, roots[0] + _MOST_ENTRIES))
        deepest = max(entries, key=columns.depths.__getitem__)
        data_levels = 0
        for entry in deepest, entries[-1], *entries[:: 1 + len(entries) // _SAMPLES]:
            tick = min(columns.ends[entry], last_tick)
            root = self._recursions.root_at(tick)
            if root in roots and (exhibit := self.exhibit(root, entry, (tick, tick))):
                data_levels = max(data_levels, exhibit.levels)
        during = columns.starts[roots[0]], columns.ends[roots[-1]]
        family = {function, *self._recursions.reach.get(function, ())}
        texts = [self._listing.text_of(recording.functions[each].line) for each in family]
        return Extent(
            max((len(line) for text in texts for line in text), default=0),
            max(map(len, texts)),
            columns.depths[deepest] - columns.depths[roots[0]] + 1,
            data_levels,
            any(during[0] < said.tick < during[1] for said in recording.output_pieces),
        )
