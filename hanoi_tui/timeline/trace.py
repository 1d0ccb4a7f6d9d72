"""Anybody's program as a timeline: the calls that it really made, with its moves among them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Peg, Transfer
from hanoi_tui.timeline.timeline import About, Call, CallTree, Event, Moment, OwnMove, Values


class Step(NamedTuple):
    event: Event
    site: int = 0
    variables: Values = ()  # of the call that runs that line
    blamed: bool = False
    name: str = ""  # of the function called, or of the value returned
    arguments: Values = ()
    line: int = 0
    job: Transfer | None = None


class Trace(CallTree):
    """It ends at a FAULT step, with the calls that were open then still open."""

    def __init__(self, steps: Iterable[Step], route: Recorded, target: Peg, about: About) -> None:
        self.route, self.target, self.about = route, target, about
        self._inside: dict[int, list[Call | OwnMove]] = {}
        self._variables: dict[int, Values] = {}
        self._stopped: Moment | None = None
        stack: list[Call] = []
        moves, made, number = route.moves(), 0, -1
        for number, step in enumerate(_without_helpers(steps)):
            self._variables[number] = step.variables
            if step.blamed and self.blamed_step is None:
                self.blamed_step = number if step.event is Event.CALL else stack[-1].first_step
            if step.event is Event.CALL:
                names, values = zip(*step.arguments, strict=True) if step.arguments else ((), ())
                span = number, number, made, made
                stack.append(Call(step.name, values, step.line, step.site, *span, step.job, names))
                self._inside[number] = []
                if step.job and not made and not self.opening_step:
                    self.opening_step = number
            elif step.event is Event.MOVE:
                made += 1
                self._inside[stack[-1].first_step].append(
                    OwnMove(next(moves), step.site, number, made)
                )
            elif step.event is Event.RETURN:
                self._close(stack, number, made, step.name)
            else:
                unfinished = tuple([self._close(stack, number + 1, made) for _ in stack[:]][::-1])
                attempt = about.fault.attempt if about.fault else None
                self._stopped = Moment(number, Event.FAULT, made, unfinished, step.site, attempt)
                break
        while stack:
            number += 1
            self._close(stack, number, made)
        self.last_step = number

    def _close(self, stack: list[Call], step: int, made: int, result: str = "") -> Call:
        call = stack.pop()._replace(last_step=step, moves_after=made, result=result)
        if stack:
            self._inside[stack[-1].first_step].append(call)
        else:
            self.root = call
        return call

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        return self._inside[call.first_step]

    def at(self, step: int) -> Moment:
        moment = self._stopped if self._stopped and step == self.last_step else super().at(step)
        # A call begins with only its arguments, and its caller goes on as it left off.
        noted = moment.call.first_step if moment.call else step
        return moment._replace(
            variables=() if moment.event is Event.CALL else self._variables[noted]
        )


def _without_helpers(steps: Iterable[Step]) -> Iterator[Step]:
    """A helper such as move(), which makes one move for a call with a job, is just that move."""
    jobs: list[bool] = [False]
    held: list[Step] = []
    for step in steps:
        if len(held) == 1 and step.event is Event.FAULT and step.variables:
            yield held.pop()._replace(event=step.event, blamed=step.blamed)
            return
        if len(held) == 1 and step.event is Event.MOVE:
            held.append(step)
            continue
        if len(held) == 2 and step.event is Event.RETURN:
            yield held[0]._replace(event=Event.MOVE, blamed=held[1].blamed)
            held.clear()
            jobs.pop()
            continue
        yield from held
        held.clear()
        if step.event is Event.CALL and jobs[-1] and not step.job:
            held.append(step)
        else:
            yield step
        if step.event is Event.CALL:
            jobs.append(bool(step.job))
        elif step.event is Event.RETURN:
            jobs.pop()
    yield from held
