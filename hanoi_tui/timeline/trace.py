"""A recording as a timeline: the calls that a program really made, with its moves among them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Peg, Transfer
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.timeline import About, Call, Event, Moment, OwnMove, Timeline
from hanoi_tui.tracing.child.protocol import PROGRAM, RETURN
from hanoi_tui.tracing.recording import Node, Recording


class Marks(NamedTuple):
    """What a recording means for the towers."""

    made_at: Sequence[int] = ()  # for each move, the event that made it
    solution: Node | None = None  # the outermost call of the recursion that the towers follow
    blamed: int | None = None  # an event
    job_of: Callable[[Node], Transfer | None] = lambda node: None


class Trace(Timeline):
    """The program itself is the outermost call. After a fault, the open calls stay open."""

    root: Call

    def __init__(
        self, recording: Recording, marks: Marks, route: Recorded, target: Peg, about: About
    ) -> None:
        self.route, self.target, self.about = route, target, about
        self._recording, self._marks = recording, marks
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
            job, (_, site, name, line, arguments, *_) = self._job(node), node.event
            last, made, result = self.last_step + bool(self.about.fault), len(self._made_at), ""
            if node.end is not None and node.end <= self._end:
                last, made = self._step_of(node.end), bisect_left(self._made_at, node.end)
                ending = self._recording.events[node.end]
                result = ending.text if ending.kind == RETURN and ending.text != "None" else ""
            self._calls[node] = Call(
                name if node.start != PROGRAM else self.about.title,
                tuple(printable(words if job else value) for _, words, value in arguments),
                line,
                site,
                self._step_of(node.start),
                last,
                bisect_left(self._made_at, node.start),
                made,
                job,
                tuple(parameter for parameter, _, _ in arguments),
                printable(result),
            )
            if node not in self._helpers:
                self._nodes[self._calls[node].first_step] = node
        return self._calls[node]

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

    def at(self, step: int) -> Moment:
        moment = self._at(step)
        if not moment.stack:
            return moment
        made = moment.moves_made
        event = (
            self._made_at[made - 1]
            if moment.event is Event.MOVE
            else [*self._turns, self._end][step - made]
        )
        clock = event + self._recording.beats_before(event + 1)
        variables = self._recording.variables(self._nodes[moment.stack[-1].first_step].start, clock)
        return moment._replace(variables=tuple((name, printable(text)) for name, text in variables))

    def _at(self, step: int) -> Moment:
        made = bisect_right(range(1, len(self._made_at) + 1), step, key=self.step_after)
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
