"""A recording as a timeline: the calls that a program really made, with its moves among them."""

import ast
import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress, count
from typing import NamedTuple

from hanoi_tui.programs.lazy_calls import Lazily
from hanoi_tui.programs.substitution import Namer, Substitution
from hanoi_tui.programs.syntax import Syntax
from hanoi_tui.programs.tracing.child import protocol
from hanoi_tui.programs.tracing.child.protocol import (
    BEGINNINGS,
    ENDINGS,
    FAILED,
    HELD,
    LINE,
    NO_CALLER,
    PROGRAM,
    Value,
)
from hanoi_tui.programs.tracing.heap import is_object
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.programs.tracing.tick_table import mask_of
from hanoi_tui.programs.tracing.values import USUAL_ROOM, shown
from hanoi_tui.programs.variables import Output, TextOf, tests_passed, variables_of
from hanoi_tui.puzzle.move_list import MoveList
from hanoi_tui.puzzle.rules import Peg, Transfer
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.timeline import Call, CodeState, Event, Fate, Moment, OwnMove, Timeline

_FATES = {
    protocol.RETURN: Fate.RETURNED,
    protocol.CACHED: Fate.CACHED,
    protocol.YIELD: Fate.YIELDED,
    protocol.AWAIT: Fate.AWAITS,
    protocol.RAISE: Fate.RAISED,
}
# Of a very deep stack, a moment holds only so many calls at either end.
_OUTERMOST = 60
_INNERMOST = 100
NEAREST = 12  # calls whose variables are shown
ARGUMENT_ROOM = 40  # characters
MOST_REMEMBERED = 20_000  # calls
LEFT_OUT = "", "…"  # the parameter and the text of arguments that a label leaves out

# A test that no line follows, as in `if n < 2: return n`, needs a stop of its own to be seen.
_TESTS = re.escape(bytes([HELD, FAILED]))
_BOUNDARIES = re.escape(bytes([*BEGINNINGS, *ENDINGS]))
_NEITHER = b"[^%c%s%s]*" % (LINE, _TESTS, _BOUNDARIES)
_UNSEEN_TEST = re.compile(rb"[%s](?=%s(?:[%s]|\Z))" % (_TESTS, _NEITHER, _BOUNDARIES))


class Marks(NamedTuple):
    """What a recording means for the towers."""

    made_at: Sequence[int] = ()  # for each move, the tick that made it
    solution: RecordedCall | None = (
        None  # the outermost call of the recursion that the towers follow
    )
    blamed: int | None = None  # a tick
    told_in: RecordedCall | None = None  # the call in whose names that is told
    job_of: Callable[[RecordedCall], Transfer | None] = lambda node: None


class Trace(Timeline):
    """The program itself is the outermost call. After a fault, the open calls stay open."""

    root: Call

    def __init__(
        self,
        recording: Recording,
        syntax: Syntax,
        marks: Marks,
        route: MoveList,
        target: Peg,
        about: About,
    ) -> None:
        self.route = route
        self.target = target
        self.about = about
        self.recording = recording
        self._marks = marks
        self._recorded = recording.calls
        self._output = Output(recording)
        self.listing = syntax
        namer = Namer(lambda entry: str(self._call(entry)), self._text_of)
        self._working = Substitution(recording, self.listing, namer)
        self.folded_lines = self.listing.docstring_lines
        self._calls: dict[int, Call] = {}  # by entry
        self._inside: dict[int, list[Call | OwnMove]] = {}
        self._made_at = list(marks.made_at[: route.length])
        making = map(self._helper_making, marks.made_at[: route.length + 1])
        self._helpers = {node.entry for node in making if node}
        self._end = recording.ticks  # the tick at which the last step comes
        if route.length < len(marks.made_at):
            self._end = marks.made_at[route.length]
        self._boundaries = self._find_the_boundaries()
        self._beats = self._find_the_beats()
        has_run = bool(recording.text or recording.is_complete)  # or else it has no end to show
        self.last_step = len(self._boundaries) + len(self._made_at) if has_run else 0
        self.root = self._call(PROGRAM)
        self._place_the_marks()

    def _find_the_boundaries(self) -> Sequence[int]:
        """The ticks at which an entry begins or ends. The other steps are moves, and the last."""
        ticks = self.recording.ticks_of(*BEGINNINGS, *ENDINGS)
        owners = self.recording.owners
        if self._helpers:
            ticks = (tick for tick in ticks if owners[tick] not in self._helpers)
        found = array("i", ticks)
        return found[: bisect_right(found, self._end)]

    def _find_the_beats(self) -> Sequence[int]:
        is_a_beat = self.recording.kinds.translate(mask_of(LINE))
        for test in _UNSEEN_TEST.finditer(self.recording.kinds):
            is_a_beat[test.start()] = True
        return array("i", compress(count(), is_a_beat))

    def _place_the_marks(self) -> None:
        recording = self.recording
        marks = self._marks
        outermost = recording.children_of(PROGRAM)
        if marks.solution:
            self.opening_step = self._step_of(marks.solution.start)
        elif outermost:
            last = self._recorded[outermost[-1]]
            is_our_call = not last.line and last.caller == PROGRAM
            if is_our_call:
                self.opening_step = self._step_of(last.start)
        if marks.blamed is None:
            return
        if marks.told_in:
            self.scene_of_the_fault = max(0, self._step_of(min(marks.blamed, self._end)) - 1)
        if marks.blamed < recording.ticks:
            is_a_boundary = recording.kinds[marks.blamed] in (*BEGINNINGS, *ENDINGS)
            entry = recording.owners[marks.blamed]
            if not is_a_boundary:
                entry = max(PROGRAM, recording.entry_after(marks.blamed))
            if entry in self._helpers:
                entry = self._recorded[entry].caller
            self.blamed_step = self._call(entry).first_step

    def _job(self, entry: int) -> Transfer | None:
        solution = self._marks.solution
        if not solution or self.recording.function_of(entry).name != solution.name:
            return None
        node = self._recorded.node(entry)
        return self._marks.job_of(node) if solution.holds(node.start) else None

    def _helper_making(self, tick: int) -> RecordedCall | None:
        """The call of a helper, such as move(), that makes the move at this tick and no other.

        Such a call is shown as just that move.
        """
        node = self._recorded.running_after(tick)
        if not node.parent or not node.end or node.children or node.function.pauses:
            return None
        made_at = self._marks.made_at
        alone = bisect_left(made_at, node.end) - bisect_left(made_at, node.start) == 1
        if alone and not self._job(node.entry) and self._job(node.parent.entry):
            return node
        return None

    # Steps and ticks

    def _step_of(self, tick: int) -> int:
        return bisect_left(self._boundaries, tick) + bisect_left(self._made_at, tick)

    def step_after(self, moves: int) -> int:
        return moves - 1 + bisect_right(self._boundaries, self._made_at[moves - 1])

    def _moves_made(self, step: int) -> int:
        return bisect_right(range(1, len(self._made_at) + 1), step, key=self.step_after)

    def tick_of(self, step: int, beat: int = 0) -> int:
        if beat:
            return self._beats[self._beats_after(step)[beat - 1]]
        made = self._moves_made(step)
        if step == self.last_step > 0:
            return self._end
        if made and self.step_after(made) == step:
            return self._made_at[made - 1]
        return self._boundaries[step - made]

    def _beats_after(self, step: int) -> range:
        first = self.tick_of(step)
        last = self.tick_of(min(step + 1, self.last_step))
        return range(bisect_right(self._beats, first), bisect_right(self._beats, last))

    def beats(self, step: int) -> int:
        return len(self._beats_after(step))

    # Calls

    def entry_of(self, call: Call) -> int:
        return self.entry_of_step(call.first_step)

    def entry_of_step(self, step: int) -> int:
        return self.recording.owners[self.tick_of(step)]

    def _call(self, entry: int) -> Call:
        if entry not in self._calls:
            if len(self._calls) > MOST_REMEMBERED:
                self._calls.clear()
            self._calls[entry] = self._ended(self._begun(entry), entry)
        return self._calls[entry]

    def _begun(self, entry: int) -> Call:
        recorded = self._recorded[entry]
        job = self._job(entry)
        function = recorded.function
        start = recorded.start
        given = self._arguments(entry, self.about.words[1:] if job else (), self._text_of)
        return Call(
            function.name if entry != PROGRAM else self.about.title,
            tuple(printable(text) for _, text in given),
            function.line,
            recorded.line,
            self._step_of(start),
            self.last_step + bool(self.about.judged.fault),
            bisect_left(self._made_at, start),
            len(self._made_at),
            job,
            tuple(name for name, _ in given),
            fate=Fate.RETURNED if entry == PROGRAM else Fate.UNFINISHED,
            pauses=function.pauses,
            resumed=recorded.earlier is not None,
            starts_a_thread=entry != PROGRAM and recorded.caller == NO_CALLER,
        )

    def _arguments(
        self, entry: int, pegs: tuple[str, ...], text_of: TextOf
    ) -> list[tuple[str, str]]:
        """Each parameter, with its argument as a call would write it.

        A peg goes by the name that it has on the board.
        """
        recording = self.recording
        first = self._recorded[entry].first
        tick = first.start
        found: list[tuple[str, str]] = []

        def text(value: Value) -> str:
            return text_of(value, tick)

        given = zip(first.function.parameters, first.given, strict=True)
        left_out = self._left_out(entry)
        for place, (name, value) in enumerate(given):
            gathered = recording.heap.get(value) if name.startswith("*") else None
            if place in left_out:
                if not found or found[-1] != LEFT_OUT:
                    found.append(LEFT_OUT)
            elif name in pegs:
                found.append((name, self._recorded.node(entry).arguments.get(name) or text(value)))
            elif gathered and name.startswith("**"):
                found += [(name, f"{key}={text(item)}") for key, item in gathered.pairs(tick)]
            elif gathered:
                items = gathered.items(tick)
                found += [(name, text(item)) for item in items[:ARGUMENT_ROOM]]
                if len(items) > ARGUMENT_ROOM:
                    found.append((name, "…"))
            elif name.endswith("="):
                found.append((name, name + text(value)))
            else:
                found.append((name, text(value)))
        return found

    def _left_out(self, entry: int) -> set[int]:
        """The places of the arguments that its label does without."""
        return set()

    def _text_of(self, value: Value, tick: int, room: int = ARGUMENT_ROOM) -> str:
        return printable(shown(self.recording.heap, value, tick, room))

    def why_it_is_made(self, call: Call) -> str:
        recorded = self._recorded[self.entry_of(call)]
        _, _, written = recorded.site
        if not written or written.replace(" ", "") == str(call).replace(" ", ""):
            return ""
        tick = recorded.start
        names = re.findall(r"\w+", written.partition("(")[2])
        known = self.recording.variables(recorded.caller, tick)
        changing = [name for name in dict.fromkeys(names) if not is_object(known.get(name, ()))]
        values = " and ".join(
            f"{name} is {self._text_of(known[name], tick)}" for name in changing[-2:]
        )
        reason = f"line {self.about.number(call.site)} has {written}"
        return printable(f"{reason}, and {values}" if values else reason)

    def why_it_returns(self, call: Call) -> str:
        entry = self.entry_of(call)
        written, put_in = self._working.returned(entry)
        if not written:
            return ""
        returns = f"it returns {written}"
        if put_in not in (written, call.result):
            return printable(f"{returns}, which is {put_in}")
        tests = tests_passed(self.recording, entry, self._recorded[entry].left_at - 1)
        if tests and (test := self.listing.test_at(tests[-1][0])):
            outcome = "" if tests[-1][1] else " is False"
            returns = f"{ast.unparse(test)}{outcome}, so {returns}"
        return printable(returns)

    def _ended(self, call: Call, entry: int) -> Call:
        recording = self.recording
        end = self.recording.end_of(entry)
        if end is None or end > self._end:
            return call
        fate = _FATES[recording.kinds[end]]
        result = self._recorded[entry].left_with
        if fate is not Fate.RAISED:
            is_silent = result is None and fate is not Fate.YIELDED
            result = "" if is_silent else self._text_of(result, end, USUAL_ROOM)
        return call._replace(
            last_step=self._step_of(end),
            moves_after=bisect_left(self._made_at, end),
            result=printable(result),
            fate=fate,
        )

    def whole(self, call: Call) -> Call:
        if not call.job or not call.pauses:
            return call
        recorded = self._recorded[self.entry_of(call)]
        last = self._call(recorded.last.entry)
        return self._call(recorded.first.entry)._replace(last_step=last.last_step)

    def _own_move(self, number: int) -> tuple[OwnMove, int]:
        """The move with this number, and the entry that makes it."""
        move = next(self.route.moves(number - 1))
        line, entry = self._place_of(self._made_at[number - 1])
        return OwnMove(move, line, self.step_after(number), number), entry

    def _place_of(self, tick: int) -> tuple[int, int]:
        recording = self.recording
        entry = self.recording.entry_after(tick)
        if entry in self._helpers:
            return self._recorded.node(entry).line, self._recorded[entry].caller
        if self.about.judged.returns_its_moves:
            return recording.lines[self._recorded.node(entry).end or tick], entry
        return recording.lines[tick], entry

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        entry = self.entry_of(call)
        children = self.recording.children_of(entry)
        children = children[: bisect_right(children, self._end, key=self.recording.start_of)]
        if call.moves_before == call.moves_after and not self._helpers:
            return Lazily(self._call, children)
        if entry not in self._inside:
            items: list[Call | OwnMove] = []
            made = call.moves_before
            for child in (self._call(child) for child in children if child not in self._helpers):
                items += [self._own_move(n + 1)[0] for n in range(made, child.moves_before)]
                items.append(child)
                made = child.moves_after
            items += [self._own_move(n + 1)[0] for n in range(made, call.moves_after)]
            self._inside[entry] = items
        return self._inside[entry]

    # Moments

    def _open_entries(self, entry: int) -> tuple[list[int], int]:
        """The entries on the stack, and how many are left out of the middle of a deep one."""
        stack = self.recording.stack_of(entry)
        left_out = max(0, len(stack) - _OUTERMOST - _INNERMOST)
        del stack[_OUTERMOST : _OUTERMOST + left_out]
        return stack, left_out

    def _moment(self, step: int, event: Event, entry: int, line: int) -> Moment:
        entries, left_out = self._open_entries(entry)
        stack = tuple(map(self._call, entries))
        return Moment(step, event, self._moves_made(step), stack, line, left_out=left_out)

    def at_beat(self, step: int, beat: int) -> Moment:
        recording = self.recording
        tick = self.tick_of(step, beat)
        moment = self._moment(step, Event.LINE, recording.owners[tick], recording.lines[tick])
        return moment._replace(beat=beat)

    def at(self, step: int) -> Moment:
        recording = self.recording
        made = self._moves_made(step)
        if step == self.last_step > 0:
            return self._last_moment()
        if made and self.step_after(made) == step:
            own, entry = self._own_move(made)
            return self._moment(step, Event.MOVE, entry, own.site)._replace(move=own.move)
        tick = self._boundaries[step - made]
        call = self._call(recording.owners[tick])
        running = recording.entry_after(tick)
        if recording.kinds[tick] in ENDINGS:
            return self._moment(step, Event.RETURN, running, call.site)._replace(call=call)
        paused = self._recorded[running].earlier
        line = recording.lines[paused.left_at] if paused else call.line
        return self._moment(step, Event.CALL, running, line)._replace(call=call)

    def _last_moment(self) -> Moment:
        step = self.last_step
        fault = self.about.judged.fault
        if not fault:
            return Moment(step, Event.RETURN, len(self._made_at), call=self.root)
        line = fault.line or 0
        entry = self.recording.entry_after(self._end)
        if fault.move:
            line, entry = self._place_of(self._end)
        else:  # a `finally` may have run since the error arose
            line = self._line_at_the_end() or line
        return self._moment(step, Event.FAULT, entry, line)._replace(move=fault.attempt)

    def _line_at_the_end(self) -> int:
        step = self.last_step - 1
        beats = self.beats(step)
        return (self.at_beat(step, beats) if beats else self.at(step)).line

    def state(self, moment: Moment, stage: str = "") -> CodeState:
        return self._state(moment, partial(shown, self.recording.heap))

    def _ticks_at(self, moment: Moment) -> tuple[int, int]:
        """The tick of a moment, and the tick of the step or beat before it."""
        step = moment.step
        beat = moment.beat
        since = self.tick_of(step, beat - 1) if beat else self.tick_of(max(0, step - 1))
        return min(self.tick_of(step, beat), self.recording.ticks - 1), since

    def _state(self, moment: Moment, text_of: TextOf) -> CodeState:
        recording = self.recording
        tick, since = self._ticks_at(moment)
        entries = self._entries_in(moment, tick)
        variables = [
            variables_of(recording, entry, (tick, since), text_of, entry == entries[-1])
            if entry == PROGRAM or depth >= len(entries) - NEAREST
            else ()
            for depth, entry in enumerate(entries)
        ]
        lines = (*(callee.site for callee in moment.stack[1:]), moment.line)
        tests = tests_passed(recording, entries[-1], tick) if moment.stack else ()
        state = CodeState(tuple(variables), tests, *self._output.by(tick), lines)
        if recording.output_pieces:
            state = state._replace(stages=(*state.stages, "output"))
        if moment.beat and recording.kinds[tick] != LINE:
            state = state._replace(just_tested=True)
        if moment.event is Event.RETURN and moment.call and moment.call.line:
            entry = recording.owners[tick]
            last = variables_of(recording, entry, (tick, since), text_of, is_running=True)
            return state._replace(last_variables=last)
        return self._with_the_coming_call(state, moment)

    def _entries_in(self, moment: Moment, tick: int) -> list[int]:
        """The entries on a moment's stack. A helper's call is no step, and so is cut off."""
        entries, _ = self._open_entries(self.recording.entry_after(tick))
        return entries[: len(moment.stack)] or [PROGRAM]

    def _with_the_coming_call(self, state: CodeState, moment: Moment) -> CodeState:
        recording = self.recording
        step = moment.step
        if moment.beat and moment.beat == self.beats(step):
            tick = self.tick_of(step + 1)
            caller = recording.owners[self.tick_of(step, moment.beat)]
        elif moment.event is Event.CALL:
            tick = self.tick_of(step)
            caller = None
        else:
            return state
        if tick >= recording.ticks or recording.kinds[tick] != protocol.CALL:
            return state
        entry = recording.owners[tick]
        if caller not in (None, self._recorded[entry].caller):  # it is another thread's
            return state
        _, _, written = self._recorded[entry].site
        return state._replace(written=printable(written), made=str(self._call(entry)))
