"""A recording as a timeline: the calls that a program really made, with its moves among them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Peg, Transfer
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.sight import Eye
from hanoi_tui.timeline.timeline import About, Call, Event, Moment, OwnMove, Sight, Timeline
from hanoi_tui.tracing.child.protocol import PROGRAM, RAISE, RETURN, Beat
from hanoi_tui.tracing.recording import Node, Recording

_RECENT_BEATS = 2000


class Marks(NamedTuple):
    """What a recording means for the towers."""

    made_at: Sequence[int] = ()  # for each move, the event that made it
    solution: Node | None = None  # the outermost call of the recursion that the towers follow
    blamed: int | None = None  # an event
    told_in: Node | None = None  # the call in whose names that is told
    job_of: Callable[[Node], Transfer | None] = lambda node: None


class Trace(Timeline):
    """The program itself is the outermost call. After a fault, the open calls stay open."""

    root: Call

    def __init__(
        self, recording: Recording, marks: Marks, route: Recorded, target: Peg, about: About
    ) -> None:
        self.route, self.target, self.about = route, target, about
        self._recording, self._marks, self._eye = recording, marks, Eye(recording)
        # Of equal calls, the first that is made is the last to be put in.
        nodes = [] if about.has_disks else reversed(recording.calls.values())
        self._firsts = {(node.name, node.event.arguments): node for node in nodes}
        self._made_at = list(marks.made_at[: route.length])
        self._calls: dict[Node, Call] = {}
        self._nodes: dict[int, Node] = {}  # by their first steps
        self._inside: dict[Node, list[Call | OwnMove]] = {}
        self._helpers = set(
            filter(None, map(self._helper_making, marks.made_at[: route.length + 1]))
        )
        self._end = len(recording.events)  # the event at which the last step comes
        if route.length < len(marks.made_at):
            self._end = marks.made_at[route.length]
        # The events at which a call begins or ends. The other steps are the moves, and the last.
        shown = [node for node in recording.calls.values() if node not in self._helpers]
        turns = [node.start for node in shown] + [node.end for node in shown if node.end]
        self._turns = sorted(event for event in turns if event <= self._end)
        self.last_step = len(self._turns) + len(self._made_at)
        self.root = self._call(recording.program)
        if not about.has_disks and len(recording.program.children) == 1:
            self.opening_step = 1
        if marks.told_in and marks.blamed is not None:
            self.scene_of_the_fault = max(0, self._step_of(min(marks.blamed, self._end)) - 1)
        if marks.solution:
            self.opening_step = self._step_of(marks.solution.start)
        if marks.blamed is not None and marks.blamed < len(recording.events):
            culprit = recording.open_after(marks.blamed - 1)[-1]
            self.blamed_step = self._call(recording.calls.get(marks.blamed, culprit)).first_step
            if culprit in self._helpers and culprit.parent:
                self.blamed_step = self._call(culprit.parent).first_step

    def _job(self, node: Node) -> Transfer | None:
        solution = self._marks.solution
        belongs = solution and node.name == solution.name and solution.holds(node.start)
        return self._marks.job_of(node) if belongs else None

    def _helper_making(self, event: int) -> Node | None:
        """A helper such as move(), which makes one move for the solver, is just that move."""
        node = self._recording.open_after(event)[-1]
        if node.children or not node.parent or not node.end or self._job(node):
            return None
        made_at = self._marks.made_at
        alone = bisect_left(made_at, node.end) - bisect_left(made_at, node.start) == 1
        return node if alone and self._job(node.parent) else None

    def _step_of(self, event: int) -> int:
        return bisect_left(self._turns, event) + bisect_left(self._made_at, event)

    def step_after(self, moves: int) -> int:
        return moves - 1 + bisect_right(self._turns, self._made_at[moves - 1])

    def _call(self, node: Node) -> Call:
        if node not in self._calls:
            self._calls[node] = call = self._ended(self._begun(node), node)
            if node not in self._helpers:
                self._nodes[call.first_step] = node
        return self._calls[node]

    def _begun(self, node: Node) -> Call:
        """A peg goes by the name that it has on the board."""
        job, event = self._job(node), node.event
        pegs = self.about.words[1:] if job else ()
        arguments = (words if name in pegs else value for name, words, value in event.arguments)
        return Call(
            event.text if node.start != PROGRAM else self.about.title,
            tuple(map(printable, arguments)),
            event.origin,
            event.line,
            self._step_of(node.start),
            self.last_step + bool(self.about.fault),
            bisect_left(self._made_at, node.start),
            len(self._made_at),
            job,
            tuple(node.arguments),
            repeated=self._firsts.get((node.name, event.arguments), node) is not node,
            pauses=event.pauses,
        )

    def _ended(self, call: Call, node: Node) -> Call:
        if node.end is None or node.end > self._end:
            return call
        kind, _, text, *_ = self._recording.events[node.end]
        made = bisect_left(self._made_at, node.end)
        call = call._replace(last_step=self._step_of(node.end), moves_after=made)
        if kind == RETURN:
            return call._replace(result="" if text == "None" else printable(text))
        return call._replace(fate=f"raised {text}" if kind == RAISE else "was left unfinished")

    def _own_move(self, number: int) -> tuple[OwnMove, list[Node]]:
        """With the calls that are open then."""
        move = next(self.route.moves(number - 1))
        line, stack = self._place_of(self._made_at[number - 1])
        return OwnMove(move, line, self.step_after(number), number), stack

    def _place_of(self, event: int) -> tuple[int, list[Node]]:
        events, stack = self._recording.events, self._recording.open_after(event)
        if stack[-1] in self._helpers:
            return stack[-1].event.line, stack[:-1]
        if self.about.returns_its_moves:
            return events[stack[-1].end or event].line, stack
        return events[event].line, stack

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        node = self._nodes[call.first_step]
        if node not in self._inside:
            children = [c for c in node.children if c not in self._helpers and c.start <= self._end]
            items: list[Call | OwnMove] = []
            made = call.moves_before
            for child in [*map(self._call, children), None]:
                until = child.moves_before if child else call.moves_after
                items += [self._own_move(number + 1)[0] for number in range(made, until)]
                made = child.moves_after if child else made
                items += [child] if child else []
            self._inside[node] = items
        return self._inside[node]

    def _event_of(self, step: int) -> int:
        made = self._moves_made(step)
        if step == self.last_step:
            return self._end
        if made and self.step_after(made) == step:
            return self._made_at[made - 1]
        return self._turns[step - made]

    def _moves_made(self, step: int) -> int:
        return bisect_right(range(1, len(self._made_at) + 1), step, key=self.step_after)

    def _beats_after(self, step: int) -> range:
        first, last = (self._event_of(each) + 1 for each in (step, min(step + 1, self.last_step)))
        return range(self._recording.beats_before(first), self._recording.beats_before(last))

    def beats(self, step: int) -> int:
        return len(self._beats_after(step))

    def at_beat(self, step: int, beat: int) -> Moment:
        events, _, line, _ = self._recording.beats[self._beats_after(step)[beat - 1]]
        stack = tuple(map(self._call, self._recording.open_after(events - 1)))
        return Moment(step, Event.LINE, self._moves_made(step), stack, line, beat=beat)

    def sight(self, moment: Moment) -> Sight:
        recording, event = self._recording, self._event_of(moment.step)
        clock, call, yielded = recording.clock_of(event), None, ""
        since = recording.clock_of(self._event_of(max(0, moment.step - 1)))
        coming = event if moment.event is Event.CALL else None
        if moment.beat:
            index = self._beats_after(moment.step)[moment.beat - 1]
            beat = Beat(*recording.beats[index])
            since = clock if moment.beat == 1 else recording.beats[index - 1][0] + index - 1
            event, clock, call, yielded = (
                beat.events - 1,
                beat.events + index,
                beat.call,
                beat.yielded,
            )
            if moment.beat == self.beats(moment.step):
                coming = self._event_of(moment.step + 1)
        nodes = recording.open_after(event)[: len(moment.stack)] or [recording.program]
        running = next((i for i, node in enumerate(nodes) if node.start == call), len(nodes) - 1)
        lines = [self._line_of(a, b, event) for a, b in zip(nodes, [*nodes[1:], None], strict=True)]
        lines[running] = moment.line
        sight = self._eye.sight(nodes, running, event, clock, since)
        sight = sight._replace(running=running, lines=tuple(lines), yielded=printable(yielded))
        if coming is not None and (made := recording.calls.get(coming)):
            return sight._replace(written=printable(made.event.written), made=str(self._call(made)))
        return sight

    def _line_of(self, node: Node, callee: Node | None, event: int) -> int:
        """A waiting call stands at the call that it made, unless generators have changed that."""
        if callee and not node.event.pauses and not callee.event.pauses:
            return callee.event.line
        last = self._recording.beats_before(event + 2)
        recent = reversed(self._recording.beats[max(0, last - _RECENT_BEATS) : last])
        usual = callee.event.line if callee else 0
        return next((line for _, call, line, _ in recent if call == node.start), usual)

    def at(self, step: int) -> Moment:
        made = self._moves_made(step)
        if step == self.last_step:
            return self._last_moment()
        if made and self.step_after(made) == step:
            own, nodes = self._own_move(made)
            return Moment(step, Event.MOVE, made, tuple(map(self._call, nodes)), own.site, own.move)
        event = self._turns[step - made]
        stack = tuple(map(self._call, self._recording.open_after(event)))
        if event in self._recording.calls:
            return Moment(step, Event.CALL, made, stack, stack[-1].line, call=stack[-1])
        call = self._call(self._recording.open_after(event - 1)[-1])
        return Moment(step, Event.RETURN, made, stack, call.site, call=call)

    def _last_moment(self) -> Moment:
        step, made, fault = self.last_step, len(self._made_at), self.about.fault
        if not fault:
            return Moment(step, Event.RETURN, made, call=self.root)
        line, nodes = fault.line or 0, self._recording.open_after(self._end)
        if fault.move:
            line, nodes = self._place_of(self._end)
        return Moment(step, Event.FAULT, made, tuple(map(self._call, nodes)), line, fault.attempt)
