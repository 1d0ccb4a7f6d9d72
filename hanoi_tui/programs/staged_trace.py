"""A trace whose recursions, other than a solver's, have stages, short labels and waiting work."""

from array import array
from collections.abc import Sequence
from functools import lru_cache, partial
from operator import and_

from hanoi_tui.drawing.stage import Stage
from hanoi_tui.programs.lazy_calls import Lazily
from hanoi_tui.programs.recursions import Recursions, brief
from hanoi_tui.programs.repeats import repeats_and_memo_hits, returned_on
from hanoi_tui.programs.stages.call_tree_stage import CallTreeStage
from hanoi_tui.programs.stages.data_stage import DataStage
from hanoi_tui.programs.stages.recursion_stages import RecursionStages
from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.trace import ARGUMENT_ROOM, NEAREST, Marks, Trace
from hanoi_tui.programs.tracing.child.protocol import DEFINITION, FIELDS, PROGRAM, Value
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.values import USUAL_ROOM, shown
from hanoi_tui.programs.variables import tests_passed
from hanoi_tui.puzzle.move_list import MoveList
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.timeline import (
    Call,
    CodeState,
    Event,
    Extent,
    Fate,
    Moment,
    OwnMove,
    Return,
)

_LATEST_CALLS = 8  # among which the source of a None is looked for


class StagedTrace(Trace):
    def __init__(
        self,
        recording: Recording,
        syntax: Syntax,
        marks: Marks,
        route: MoveList,
        target: Peg,
        about: About,
    ) -> None:
        self._recursions = Recursions(recording)
        repeats, self._memo_hits = repeats_and_memo_hits(recording, syntax)
        self._repeats = bytes(map(and_, repeats, self._recursions.in_the_tree))
        super().__init__(recording, syntax, marks, route, target, about)
        self._stages = RecursionStages(recording, self.listing, self._recursions)
        self._work_around = lru_cache(maxsize=256)(self._working.around)
        self._branches_of = lru_cache(maxsize=1024)(self._find_the_branches)

    # Labels

    def _begun(self, entry: int) -> Call:
        call = super()._begun(entry)
        if call.job:
            return call
        terse = self._arguments(entry, (), partial(self._text_of, is_terse=True))
        return call._replace(
            repeated=bool(self._repeats[entry]),
            from_memo=entry in self._memo_hits,
            colour=self._recorded[entry].depth,
            terse_arguments=tuple(printable(text) for _, text in terse),
        )

    def _ended(self, call: Call, entry: int) -> Call:
        """A None is a result, too, where a `return` gives it on purpose."""
        call = super()._ended(call, entry)
        if call.fate is Fate.RETURNED and not call.result and call.line and not call.pauses:
            line = self.recording.lines[self._recorded[entry].left_at]
            if returned_on(self.listing, line):
                return call._replace(result="None")
        return call

    def _left_out(self, entry: int) -> set[int]:
        return set() if self._job(entry) else self._recursions.left_out(entry)

    def _text_of(
        self, value: Value, tick: int, room: int = ARGUMENT_ROOM, is_terse: bool = False
    ) -> str:
        return printable(brief(self.recording.heap, value, tick, room, is_terse))

    # The call tree

    def branches(self, call: Call) -> Sequence[Call | OwnMove]:
        if call.job:
            return self.inside(call)
        return Lazily(self._call, self._branches_of(self.entry_of(call)))

    def _find_the_branches(self, entry: int) -> Sequence[int]:
        children = self.recording.children_of(entry)
        return array("i", filter(self._recursions.in_the_tree.__getitem__, children))

    def _tree(self, root: int, entries: list[int], tick: int) -> CallTreeStage:
        in_the_tree = self._recursions.in_the_tree
        stop = self.recording.latest_entry(min(tick, self._recorded[root].left_at)) + 1
        path = [entry for entry in entries if root <= entry and in_the_tree[entry]]
        return CallTreeStage(
            tuple(map(self._call, path if root in path else [root])),
            in_the_tree.count(1, root, stop),
            self._repeats.count(1, root, stop),
        )

    # What each moment shows

    def state(self, moment: Moment, stage: str = "") -> CodeState:
        recording = self.recording
        tick, since = self._ticks_at(moment)
        has_ended = moment.event is Event.RETURN and moment.call and moment.call.line
        ended = [recording.owners[tick]] if has_ended else []
        entries = [*self._entries_in(moment, tick), *ended]
        root = self._recursions.root_at(tick)
        if self._marks.solution and not (root and self._is_running_apart(root, tick)):
            return super().state(moment, stage)
        data = self._stages.data(root, entries[-1], (tick, since)) if root else None
        tree = self._tree(root, entries, tick) if root else CallTreeStage()
        stages: dict[str, Stage] = {"data": data, "tree": tree} if data else {"tree": tree}
        if root and not self._stages.of(root).chosen.comes_first:
            stages = dict(reversed(stages.items()))
        names = (*stages, "output") if recording.output_pieces else tuple(stages)
        is_drawn = CodeState(stages=names).on_top(stage) == "data"
        state = self._state(moment, partial(self._in_the_stack, data if is_drawn else None))
        state = state._replace(
            work=self._work(entries, tick),
            extent=self._stages.of(root).extent if root else Extent(),
            stages=names,
            own_stages=tuple(stages.items()),
        )
        if len(entries) > 1 and entries[0] == PROGRAM:
            used = tuple(v for v in state.variables[0] if v.name in self._stages.mentioned)
            state = state._replace(variables=(used, *state.variables[1:]), idle_calls=not used)
        if moment.event is Event.FAULT:
            return state._replace(gave_none=self._source_of_a_none(entries[-1]))
        return self._with_its_answer(state, ended[0], tick) if ended else state

    def _is_running_apart(self, root: int, tick: int) -> bool:
        """Whether a recursion is under way, and has nothing to do with the towers."""
        call = self._recorded[root]
        solution = self._marks.solution
        assert solution
        return call.holds(tick) and call.name != solution.name and not call.holds(solution.start)

    def _in_the_stack(self, data: DataStage | None, value: Value, tick: int) -> str:
        heap = self.recording.heap
        if thing := heap.get(value):
            if thing.shape.form == DEFINITION or (data and value in data.values):
                return ""
            fields = thing.items(tick)[1::2] if thing.shape.form == FIELDS else ()
            if data and (data.draws_objects or not data.values.isdisjoint(fields)):
                return brief(heap, value, tick, USUAL_ROOM)
        return shown(heap, value, tick)

    def _work(self, entries: list[int], tick: int) -> tuple[str, ...]:
        """The work that each open call has left.

        It stays the same for as long as the call that it waits for is open.
        """
        children = entries[1:]
        texts = [""] * len(children[:-NEAREST])
        for child in children[-NEAREST:]:
            callee = self._recorded[child]
            when = tick if callee.left_at == tick else callee.start
            is_ours = callee.caller != PROGRAM
            texts.append(printable(self._work_around(child, when)) if is_ours else "")
        return *texts, ""

    def _with_its_answer(self, state: CodeState, entry: int, tick: int) -> CodeState:
        call = self._call(entry)
        if call.fate is Fate.CACHED:
            return state
        written, put_in = map(printable, self._working.returned(entry))
        if put_in in (written, call.result):
            put_in = ""
        return state._replace(
            answer=Return(self.recording.lines[tick], written, put_in),
            tests=tests_passed(self.recording, entry, tick - 1),
            gave_none=call if self._working.has_no_return_but_is_used(entry) else None,
        )

    def _source_of_a_none(self, entry: int) -> Call | None:
        stop = self.recording.stop
        if not stop or "NoneType" not in stop.reason:
            return None
        for child in reversed(self.recording.children_of(entry)[-_LATEST_CALLS:]):
            if self.recording.end_of(child) and self._working.has_no_return_but_is_used(child):
                return self._call(child)
        return None
