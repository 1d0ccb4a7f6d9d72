"""Each recursion's stage: which one it gets, how much room it needs, and what it shows now."""

from typing import NamedTuple

from hanoi_tui.programs.recursions import Recursions
from hanoi_tui.programs.stages.choosing import ChosenData, choose_stage
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.scope import Scopes
from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.timeline.timeline import Extent

_SAMPLES = 12  # calls at which the data is measured
_MOST_ENTRIES = 50_000  # among which they are taken


class Staging(NamedTuple):
    """What all the recursions of one function share."""

    chosen: ChosenData
    data_levels: int
    extent: Extent


class RecursionStages:
    def __init__(self, recording: Recording, listing: Syntax, recursions: Recursions) -> None:
        self._recording = recording
        self._listing = listing
        self._recursions = recursions
        self._scopes = Scopes(recording, listing, recursions)
        self.mentioned = self._scopes.mentioned  # the names that any function uses
        self._stagings: dict[int, Staging] = {}  # by function

    def of(self, root: int) -> Staging:
        function = self._recording.entries.functions[root]
        if function not in self._stagings:
            self._stagings[function] = self._measured(function)
        return self._stagings[function]

    def data(self, root: int, entry: int, ticks: tuple[int, int]) -> DataStage | None:
        (find, _), levels, _ = self.of(root)
        if not find:
            return None
        stage = find(self._scopes.at(entry, root, ticks))
        stage.most_levels = levels
        return stage

    def _measured(self, function: int) -> Staging:
        recording = self._recording
        recursions = self._recursions
        calls = recording.calls
        roots = [each for each in recursions.roots if recording.entries.functions[each] == function]
        chosen = choose_stage(recording, recursions, self._scopes, roots[0])
        first = calls[roots[0]]
        last = calls[roots[-1]]
        entries = range(first.entry, recording.latest_entry(last.last_tick) + 1)[:_MOST_ENTRIES]
        deepest = max(entries, key=recording.entries.depths.__getitem__)
        data_levels = 0
        for entry in deepest, entries[-1], *entries[:: 1 + len(entries) // _SAMPLES]:
            tick = calls[entry].last_tick
            root = recursions.root_at(tick)
            if chosen.find and root in roots:
                stage = chosen.find(self._scopes.at(entry, root, (tick, tick)))
                data_levels = max(data_levels, stage.levels())
        family = {function, *recursions.reach.get(function, ())}
        texts = [self._listing.text_of(recording.functions[each].line) for each in family]
        extent = Extent(
            first.function.line,
            tuple(len(line) for text in texts for line in text),
            calls[deepest].depth - first.depth + 1,
            any(first.start < said.tick < last.left_at for said in recording.output_pieces),
        )
        return Staging(chosen, data_levels, extent)
