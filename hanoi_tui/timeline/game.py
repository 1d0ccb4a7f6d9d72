"""What was opened, and the turns that it has taken since: a flat chain of timelines."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from hanoi_tui.puzzle.rules import PEGS, Move, Peg, Towers
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.timeline import FIRST_STEP, Event, Moment, Timeline
from hanoi_tui.timeline.turn import Turn


class Game:
    """Each part is followed until the next one begins."""

    def __init__(self, opened: Timeline, parts: tuple[Timeline, ...] = ()) -> None:
        self.opened = opened
        self.about = opened.about
        self.unit = opened.unit
        self.parts = parts or (opened,)

    @property
    def source(self) -> Peg:
        """The peg of the whole tower or, with scattered disks, one that is not the goal."""
        others = (peg for peg in PEGS if peg != self.opened.target)
        return max(others, key=self.opened.route.start.all_on)

    @property
    def length(self) -> int:
        return self.parts[-1].moves_before + self.parts[-1].route.length

    @property
    def span(self) -> int:
        """What playing and seeking count: the moves or, where there are no disks, the steps."""
        return self.parts[-1].span

    def place(self, moment: Moment) -> int:
        return self.opened.place(moment)

    @property
    def longest(self) -> int:
        """What the span would be if no move were illegal."""
        return max(self.span, self.about.judged.moves)

    @property
    def last_step(self) -> int:
        return self.parts[-1].last_step

    @property
    def is_textbook(self) -> bool:
        """Whether this is plain hanoi() from a whole tower, and nothing else."""
        return self.parts == (self.opened,) and self.opened.is_textbook

    def part_at(self, step: int) -> Timeline:
        return self.parts[bisect_right(self.parts, step, key=FIRST_STEP) - 1]

    def part_making(self, move: int) -> Timeline:
        return self.parts[self._index_making(move)]

    def reach(self, step: int) -> int:
        """The last step to which the part that holds this step is followed."""
        later = bisect_right(self.parts, step, key=FIRST_STEP)
        return self.parts[later].first_step - 1 if later < len(self.parts) else self.last_step

    def at(self, step: int, beat: int = 0) -> Moment:
        part = self.part_at(step)
        return part.at_beat(step, beat) if beat else part.at(step)

    def beats(self, step: int) -> int:
        return self.part_at(step).beats(step) if step < self.reach(step) else 0

    def pauses(self, step: int) -> Sequence[int]:
        return self.part_at(step).pauses(step)

    def step_after(self, place: int) -> int:
        """The step at which so many moves or, where there are no disks, steps have been played."""
        return self.part_making(place).step_at(place)

    def towers_after(self, moves: int) -> Towers:
        part = self.part_making(moves)
        return part.route.towers_after(moves - part.moves_before)

    def moves(self, skip: int = 0) -> Iterator[Move]:
        for index in range(self._index_making(skip + 1), len(self.parts)):
            part = self.parts[index]
            stop = self.length if part is self.parts[-1] else self.parts[index + 1].moves_before
            moves = part.route.moves(skip - part.moves_before)
            yield from (move for _, move in zip(range(skip, stop), moves, strict=False))
            skip = stop

    def branch(self, now: Moment, move: Move | None) -> "Game":
        """The game in which a moment is followed by a move, if any, and the shortest way on."""
        step = now.step - (now.event is Event.FAULT)  # a move that failed is no part of the past
        made = now.moves_made
        towers = self.towers_after(now.moves_made)
        target = self.opened.target
        future: list[Timeline] = []
        if move:
            future.append(Turn(towers, move, target, step + 1, made))
            step += 1
            made += 1
            towers = towers.after(move)
        if not towers.all_on(target):
            future.append(Recursion(towers, target, step + 1, made))
        past = self.parts[: bisect_left(self.parts, future[0].first_step, key=FIRST_STEP)]
        return Game(self.opened, (*past, *future))

    def _index_making(self, move: int) -> int:
        return max(0, bisect_left(self.parts, move, key=attrgetter("moves_before")) - 1)
