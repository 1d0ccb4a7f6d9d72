"""Each recursion's stage: which one it gets, how much room it needs, and what it shows now."""

from hanoi_tui.programs.recursions import Recursions
from hanoi_tui.programs.stages.choosing import ChosenData, choose_stage
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.scope import Scopes
from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.timeline.timeline import Extent

_SAMPLES = 12  # calls at which the data is measured
_MOST_ENTRIES = 50_000  # among which they are taken


class RecursionStages:
    """All the recursions of one function share a stage and its size."""

    def __init__(self, recording: Recording, listing: Syntax, recursions: Recursions) -> None:
        self._recording = recording
        self._listing = listing
        self._recursions = recursions
        self._scopes = Scopes(recording, listing, recursions)
        self.mentioned = self._scopes.mentioned  # the names that any function uses
        self._finders: dict[int, ChosenData | None] = {}  # by function
        self._most_levels: dict[int, int] = {}
        self._extents: dict[int, Extent] = {}

    def data(self, root: int, entry: int, ticks: tuple[int, int]) -> DataStage | None:
        self.extent(root)
        if stage := self._found(root, entry, ticks):
            stage.most_levels = self._most_levels[self._recording.calls[root].function_number]
        return stage

    def comes_first(self, root: int) -> bool:
        """Whether its data does, and not its call tree."""
        chosen = self._finders.get(self._recording.calls[root].function_number)
        return bool(chosen and chosen.comes_first)

    def _found(self, root: int, entry: int, ticks: tuple[int, int]) -> DataStage | None:
        function = self._recording.calls[root].function_number
        if function not in self._finders:
            first = self._roots_like(root)[0]
            finder = choose_stage(self._recording, self._recursions, self._scopes, first)
            self._finders[function] = finder
        finder = self._finders[function]
        return finder.find(self._scopes.at(entry, root, ticks)) if finder else None

    def extent(self, root: int) -> Extent:
        function = self._recording.calls[root].function_number
        if function not in self._extents:
            self._extents[function] = self._measured(function, self._roots_like(root))
        return self._extents[function]

    def _roots_like(self, root: int) -> list[int]:
        functions = self._recording.entries.functions  # every entry may be a root
        return [each for each in self._recursions.roots if functions[each] == functions[root]]

    def _measured(self, function: int, roots: list[int]) -> Extent:
        recording = self._recording
        calls = recording.calls
        first, last = calls[roots[0]], calls[roots[-1]]
        stop = recording.latest_entry(last.last_tick) + 1
        entries = range(roots[0], min(stop, roots[0] + _MOST_ENTRIES))
        deepest = max(entries, key=recording.entries.depths.__getitem__)
        data_levels = 0
        for entry in deepest, entries[-1], *entries[:: 1 + len(entries) // _SAMPLES]:
            tick = calls[entry].last_tick
            root = self._recursions.root_at(tick)
            if root in roots and (stage := self._found(root, entry, (tick, tick))):
                data_levels = max(data_levels, stage.levels())
        self._most_levels[function] = data_levels
        family = {function, *self._recursions.reach.get(function, ())}
        texts = [self._listing.text_of(recording.functions[each].line) for each in family]
        return Extent(
            recording.functions[function].line,
            tuple(len(line) for text in texts for line in text),
            calls[deepest].depth - first.depth + 1,
            any(first.start < said.tick < last.left_at for said in recording.output_pieces),
        )
