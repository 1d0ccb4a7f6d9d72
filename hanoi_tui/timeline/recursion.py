"""The shortest solution as the calls that find it. No call exists until it is looked at."""

from collections.abc import Sequence
from functools import lru_cache

from hanoi_tui.puzzle.rules import Move, Peg, Towers, Transfer, third
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.timeline.timeline import About, Call, CallTree, OwnMove, Words

# Lines of the listings, which are the same in every language.
HANOI, BASE_MOVE, FIRST_CALL, MIDDLE_MOVE, SECOND_CALL = 1, 3, 5, 6, 7
GATHER, GATHER_REST, GATHER_BASE_MOVE, GATHER_ASIDE, GATHER_MOVE, PILE_ON = 10, 13, 15, 18, 19, 20
_PARAMETERS = tuple(Words())


class Recursion(CallTree):
    """hanoi() from a whole tower; from any other position gather(), which calls it."""

    is_solution = True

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
        self.last_step, self.is_textbook = self.root.last_step, self.root.line == HANOI

    def inside(self, call: Call) -> Sequence[Call | OwnMove]:
        return _inside_hanoi(call) if call.line == HANOI else self._gathering[call.first_step]

    def _gather(self, places: list[Peg], target: Peg, site: int, step: int) -> Call:
        """There is one gather() call for each disk, so they are all worked out at once."""
        n, source = len(places), places[0]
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
        end, made = step, self.moves_before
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
