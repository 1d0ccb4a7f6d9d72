"""The shortest solution as the calls that find it. No call exists until it is looked at."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from hanoi_tui.puzzle.rules import Move, Peg, Towers, Transfer, third
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.timeline.about import About, Words
from hanoi_tui.timeline.solver_code import LISTINGS
from hanoi_tui.timeline.timeline import (
    FIRST_STEP,
    Call,
    CodeState,
    Event,
    Moment,
    OwnMove,
    Timeline,
    Variable,
)

# Lines of the listings, which are the same in every language.
HANOI = 1
BASE_MOVE = 3
FIRST_CALL = 5
MIDDLE_MOVE = 6
SECOND_CALL = 7
GATHER = 10
GATHER_REST = 13
GATHER_BASE_MOVE = 15
GATHER_ASIDE = 18
GATHER_MOVE = 19
PILE_ON = 20
BASE_TEST = 2
FIND_SOURCE = 11
IN_PLACE_TEST = 12
GATHER_BASE_TEST = 14
FIND_SPARE = 17
_PARAMETERS = tuple(Words())
_MOVES_AFTER = attrgetter("moves_after")
_WRITTEN = {
    number: found[0]
    for number, line in enumerate(LISTINGS["python"].split("\n"), 1)
    if (found := re.search(r"(hanoi|gather)\(n-1.*", line))
}


class Recursion(Timeline):
    """hanoi() from a whole tower; from any other position gather(), which calls it."""

    is_solution = True
    root: Call

    def __init__(
        self,
        start: Towers,
        target: Peg,
        first_step: int = 0,
        moves_before: int = 0,
        about: About = About(),
    ) -> None:
        self.about = about
        self.route = Solution(start, target)
        self.target = target
        self.first_step = first_step
        self.moves_before = moves_before
        self._gathering: dict[int, tuple[Call | OwnMove, ...]] = {}
        places = start.places
        if start.all_on(places[0]) and places[0] != target:
            whole = Transfer(start.disks, places[0], target)
            self.root = _hanoi(whole, 0, first_step, moves_before)
        else:
            self.root = self._gather(places, target, 0, first_step)
        self.last_step = self.root.last_step
        self.is_textbook = self.root.line == HANOI

    def at(self, step: int) -> Moment:
        """The moment after a step, found by walking one path down the call tree."""
        stack: list[Call] = []
        item: Call | OwnMove = self.root
        while isinstance(item, Call):
            if step == item.last_step:
                return Moment(
                    step, Event.RETURN, item.moves_after, tuple(stack), item.site, call=item
                )
            stack.append(item)
            if step == item.first_step:
                return Moment(
                    step, Event.CALL, item.moves_before, tuple(stack), item.line, call=item
                )
            inside = self.inside(item)
            item = inside[bisect_right(inside, step, key=FIRST_STEP) - 1]
        return Moment(step, Event.MOVE, item.moves_after, tuple(stack), item.site, item.move)

    def step_after(self, moves: int) -> int:
        item: Call | OwnMove = self.root
        while isinstance(item, Call):
            inside = self.inside(item)
            item = inside[bisect_left(inside, moves, key=_MOVES_AFTER)]
        return item.first_step

    def beats(self, step: int) -> int:
        return len(_lines_after(self.at(step)))

    def at_beat(self, step: int, beat: int) -> Moment:
        moment = self.at(step)
        line = _lines_after(moment)[beat - 1]
        return Moment(step, Event.LINE, moment.moves_made, moment.stack, line, beat=beat)

    def state(self, moment: Moment, stage: str = "") -> CodeState:
        if not moment.stack:
            return CodeState()
        call = moment.stack[-1]
        line = moment.line
        tests = tuple((at, held) for at, held in _tests_of(call).items() if at < line)
        lines = *(callee.site for callee in moment.stack[1:]), line
        variables = *[()] * (len(lines) - 1), _variables_of(call, line)
        state = CodeState(variables, tests, lines=lines)
        if moment.event is Event.CALL and call.site:
            return state._replace(written=_WRITTEN[call.site], made=str(call))
        ahead = self.at(moment.step + 1) if moment.event is Event.LINE else moment
        if ahead.event is Event.CALL and ahead.stack[-1].site == line:
            return state._replace(written=_WRITTEN[line], made=str(ahead.call))
        return state

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        return _inside_hanoi(call) if call.line == HANOI else self._gathering[call.first_step]

    def _gather(self, places: list[Peg], target: Peg, site: int, step: int) -> Call:
        """There is one gather() call for each disk, so they are all worked out at once."""
        n = len(places)
        source = places[0]
        move = Move(n, source, target)
        inside: tuple[Call | OwnMove, ...]
        if source == target:
            inside = (self._gather(places[1:], target, GATHER_REST, step + 1),) if n > 1 else ()
        elif n == 1:
            inside = (OwnMove(move, GATHER_BASE_MOVE, step + 1, self.moves_before + 1),)
        else:
            spare = third(source, target)
            aside = self._gather(places[1:], spare, GATHER_ASIDE, step + 1)
            own = OwnMove(move, GATHER_MOVE, aside.last_step + 1, aside.moves_after + 1)
            pile = Transfer(n - 1, spare, target)
            inside = aside, own, _hanoi(pile, PILE_ON, own.first_step + 1, own.moves_after)
        self._gathering[step] = inside
        end = step
        made = self.moves_before
        if inside:
            last = inside[-1]
            end = last.last_step if isinstance(last, Call) else last.first_step
            made = last.moves_after
        job = Transfer(n, source, target)
        return Call(
            "gather",
            (n, target),
            GATHER,
            site,
            step,
            end + 1,
            self.moves_before,
            made,
            job,
            ("n", "target"),
        )


def _tests_of(call: Call) -> dict[int, bool]:
    assert call.job
    n, source, target = call.job
    if call.line == HANOI:
        return {BASE_TEST: n == 1}
    if source == target:
        return {IN_PLACE_TEST: True}
    return {IN_PLACE_TEST: False, GATHER_BASE_TEST: n == 1}


def _lines_after(moment: Moment) -> list[int]:
    """The lines of code that run between a step and the next."""
    if moment.event is not Event.CALL:
        goes_on = moment.line in (FIRST_CALL, MIDDLE_MOVE, GATHER_ASIDE, GATHER_MOVE)
        return [moment.line + 1] if goes_on else []
    tests = _tests_of(moment.stack[-1])
    if moment.line == HANOI:
        return [BASE_TEST, BASE_MOVE if tests[BASE_TEST] else FIRST_CALL]
    if tests[IN_PLACE_TEST]:
        return [FIND_SOURCE, IN_PLACE_TEST, GATHER_REST]
    rest = [GATHER_BASE_MOVE] if tests[GATHER_BASE_TEST] else [FIND_SPARE, GATHER_ASIDE]
    return [FIND_SOURCE, IN_PLACE_TEST, GATHER_BASE_TEST, *rest]


def _variables_of(call: Call, line: int) -> tuple[Variable, ...]:
    assert call.job
    variables = list(map(Variable, call.parameters, map(str, call.arguments)))
    if line > FIND_SOURCE:
        variables.append(Variable("source", str(call.job.source), line == IN_PLACE_TEST))
    if line > FIND_SPARE:
        variables.append(Variable("spare", str(call.job.spare)))
    return tuple(variables)


def _hanoi(job: Transfer, site: int, step: int, made: int) -> Call:
    """There are as many calls as moves, and each takes three steps: call, move and return."""
    n, source, target = job
    moves = (1 << n) - 1
    arguments = n, source, third(source, target), target
    return Call(
        "hanoi",
        arguments,
        HANOI,
        site,
        step,
        step + 3 * moves - 1,
        made,
        made + moves,
        job,
        _PARAMETERS,
    )


@lru_cache(maxsize=128)
def _inside_hanoi(call: Call) -> tuple[Call | OwnMove, ...]:
    assert call.job
    away, move, back = call.job.split()
    if move.disk == 1:
        return (OwnMove(move, BASE_MOVE, call.first_step + 1, call.moves_after),)
    first = _hanoi(away, FIRST_CALL, call.first_step + 1, call.moves_before)
    own = OwnMove(move, MIDDLE_MOVE, first.last_step + 1, first.moves_after + 1)
    return first, own, _hanoi(back, SECOND_CALL, own.first_step + 1, own.moves_after)
