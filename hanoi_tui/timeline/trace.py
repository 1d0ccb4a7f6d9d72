"""A student's program as a timeline: the calls that it really made, with its moves among them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.timeline.timeline import About, Call, CallTree, Event, Moment, OwnMove


class Step(NamedTuple):
    event: Event
    site: int = 0
    name: str = ""
    arguments: Sequence[str] = ()
    line: int = 0


class Trace(CallTree):
    """It ends at a FAULT step, with the calls that were open then still open."""

    def __init__(self, steps: Iterable[Step], route: Recorded, target: Peg, about: About) -> None:
        self.route, self.target, self.about = route, target, about
        self._inside: dict[int, list[Call | OwnMove]] = {}
        self._stopped: Moment | None = None
        stack: list[Call] = []
        moves, made, step = route.moves(), 0, -1
        for step, (event, site, name, arguments, line) in enumerate(steps):
            if event is Event.CALL:
                stack.append(Call(name, tuple(arguments), line, site, step, step, made, made))
                self._inside[step] = []
            elif event is Event.MOVE:
                made += 1
                self._inside[stack[-1].first_step].append(OwnMove(next(moves), site, step, made))
            elif event is Event.RETURN:
                self._close(stack, step, made)
            else:
                unfinished = [self._close(stack, step + 1, made) for _ in stack[:]]
                attempt = about.fault.attempt if about.fault else None
                self._stopped = Moment(step, event, made, tuple(unfinished[::-1]), site, attempt)
                break
        self.last_step = step

    def _close(self, stack: list[Call], step: int, made: int) -> Call:
        call = stack.pop()._replace(last_step=step, moves_after=made)
        if stack:
            self._inside[stack[-1].first_step].append(call)
        else:
            self.root = call
        return call

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        return self._inside[call.first_step]

    def at(self, step: int) -> Moment:
        if self._stopped and step == self.last_step:
            return self._stopped
        moment = super().at(step)
        stack = moment.stack[:-1] + tuple(map(self._with_job, moment.stack[-1:]))
        return moment._replace(stack=stack, call=moment.call and self._with_job(moment.call))

    def _with_job(self, call: Call) -> Call:
        """Argument order says nothing, so a call's job is read from what it did to the towers."""
        before = self.route.towers_after(call.moves_before)
        job = before.transfer_to(self.route.towers_after(call.moves_after))
        whole = job and before[job.source][-job.size] == job.size
        return call._replace(job=job) if whole and call.last_step <= self.last_step else call
