"""The player: where we are in a game, and how that changes with keys and with time.

Every command changes the position at once. Animation only catches up, and the next command
drops it, so no key can be lost or find the model halfway through a move.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from hanoi_tui.playback import speeds, stepping
from hanoi_tui.playback.question import Question
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.snapshot import GLIDED, LIFTED, Flight
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import Remark, Tone
from hanoi_tui.puzzle.rules import Move, Peg, Towers, Transfer
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.game import Game
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.timeline import Event, Timeline

_OPENING_SECONDS = 1.0
_STEP_SECONDS = 0.4
_LIFT_SECONDS = 0.15
_BLOCK_SECONDS = 1.3
_FLOURISH_SECONDS = 0.6
_FINISH_SECONDS = 1.5
_SHORTEST_FLIGHT = 2.5 / speeds.FRAME_RATE
_AIRBORNE_SHARE = 0.9
_SHORT_ANSWER = 12  # characters
_WHOLE_MOVE = 10**9


class Held(NamedTuple):
    peg: Peg  # where the disk was picked up
    over: Peg  # where it hovers


class Player:
    def __init__(
        self,
        opened: Timeline,
        *,
        step: int = 0,
        speed: Fraction = speeds.DEFAULT_SPEED,
        autoplay: bool = False,
        stride: Stride = Stride.MOVE,
    ) -> None:
        self.speed = speed
        self.stride = stride
        self.animated = True
        self.direction = 0
        self.quiz: Quiz | None = None
        self._phase = 0  # the next move is made when this reaches _WHOLE_MOVE
        self._autoplay = autoplay
        self._open(opened, step, autoplay)

    def _open(self, opened: Timeline, step: int, autoplay: bool) -> None:
        self.game = Game(opened)
        self._opening_step = step
        self.notice = opened.about.judged.notice  # said for as long as this game lasts
        self.hints_here = 0
        self.moment = opened.at(step)
        # By a hint, or by a move that the solution has made.
        self.helped = opened.is_solution and self.moment.moves_made > 0
        self.towers = self.game.towers_after(self.moment.moves_made)
        self._coming_moves: Iterator[Move] | None = None
        self.pause()
        self._settle()
        if autoplay and self.game.place(self.moment) < self.game.span:
            self.play()
            self._wait = _OPENING_SECONDS

    def _settle(self) -> None:
        """Drop whatever belonged to the last position."""
        self.flight: Flight | None = None
        self.flourish = 1.0  # progress of the small animation that follows a flight
        self.remark: Remark | None = None
        self.held: Held | None = None
        self.refused: Move | None = None  # the move that was just tried by hand
        self._wait = 0.0
        if self.quiz:
            self.quiz.correcting = False

    def say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Show a text in place of the narration, until the position changes."""
        self.remark = Remark(printable(text), tone)

    def announce(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Say what must not be wiped by the next move."""
        self.pause()
        self.say(text, tone)

    def hush(self) -> None:
        self.remark = None

    @property
    def part(self) -> Timeline:
        return self.game.part_at(self.moment.step)

    @property
    def solved(self) -> bool:
        at_end = self.moment.moves_made == self.game.length
        goes_on_to_fail = self.part.about.judged.fails and self.part.about.judged.blamed_line
        if self.moment.event is Event.FAULT or goes_on_to_fail or not self.towers.disks:
            return False
        return at_end and self.towers.all_on(self.game.opened.target)

    @property
    def total(self) -> int:
        """The moves of what was opened or, once taken over, those made plus the fewest needed."""
        if len(self.game.parts) == 1:
            return self.game.longest
        return self.moment.moves_made + Solution(self.towers, self.game.opened.target).length

    @property
    def between_moves(self) -> bool:
        """Whether stepping has stopped on a call or a return, which then needs explaining."""
        inside = 0 < self.moment.step < self.game.last_step
        return bool(self.moment.beat) or (
            inside and self.moment.event in (Event.CALL, Event.RETURN)
        )

    @property
    def undoing(self) -> bool:
        """Whether what is in flight is going back."""
        return self.flight is not None and self.flight.moves[0] > self.moment.moves_made

    @property
    def busy(self) -> bool:
        """Whether time changes anything. While it does not, nobody needs to call `tick`."""
        return bool(self.direction or self.flight or self.flourish < 1)

    @property
    def outlook(self) -> tuple[object, ...]:
        """All that time can change on screen, apart from the progress of a flight."""
        return self.moment, self.direction, self.flourish, self.flight is None

    @property
    def question(self) -> Question | None:
        return self.quiz.question(self.game, self.moment) if self.quiz else None

    def toggle_quiz(self) -> None:
        self.pause()
        self.remark = None
        self.quiz = None if self.quiz else Quiz()

    def answer(self, choice: int | None) -> None:
        """Mark the choice, and play the step that it was about. No choice reveals the answer."""
        if self.quiz and self.quiz.correcting:
            self.quiz.correcting = False
            self.remark = None
            return
        question = self.question
        if not self.quiz or not question or (choice or 0) >= len(question.choices):
            return
        is_right = self.quiz.mark(question, choice)
        self.step(1, Stride.INTO)
        said = f"{question.answer}: {question.why}."
        if is_right:  # the next question is beside it, with values of its own
            is_short = len(question.answer) <= _SHORT_ANSWER
            praise = f"✓ Yes, {said}" if is_short else f"✓ Yes: {question.why}."
            self.remark = Remark(praise, Tone.GOOD)
            return
        if choice is None:
            self.remark = Remark(f"It was {said}")
        else:
            self.remark = Remark(f"No, it was {said}", Tone.BAD)
        self.quiz.correcting = self.quiz.open_book or self.question is not None

    def restart(self) -> None:
        if self.quiz:
            self.quiz = Quiz()
        notice = self.notice
        self._open(self.game.opened, self._opening_step, self._autoplay and self.direction > 0)
        self.notice = notice

    def open(self, timeline: Timeline, play: bool = False, step: int | None = None) -> None:
        self.quiz = None
        self._open(timeline, timeline.opening_step if step is None else step, False)
        if play and timeline.route.length:
            self.play()
        elif play and timeline.about.judged.fails:
            self.jump_to(timeline.last_step)

    def change_disks(self, disks: int) -> None:
        timeline = Recursion(Towers.stacked(disks, self.game.source), self.game.opened.target)
        self.speed = min(self.speed, speeds.ladder(timeline.route.length)[-1])
        self._open(timeline, 0, self._autoplay and self.direction > 0)

    def play(self, direction: int = 1) -> None:
        """Play forwards (1) or backwards (-1). From the far end, begin again."""
        if direction == self.direction:
            return
        self._settle()
        if direction > 0 and self.moment.step == self.game.last_step:
            self._go(0)
            self._wait = _OPENING_SECONDS
        self.direction = direction
        self.quiz = None
        self._phase = _WHOLE_MOVE

    def pause(self) -> None:
        if self.direction and self.flight:
            self.flight = self.flight._replace(seconds=min(self.flight.seconds, _STEP_SECONDS))
        self.direction = 0

    def cancel(self) -> None:
        self.pause()
        self.quiz = self.remark = None
        if self.held:
            self.hold(None)

    def toggle(self) -> None:
        if self.direction:
            self.pause()
        else:
            self.play()

    def change_speed(self, faster: bool) -> None:
        changed = speeds.faster if faster else speeds.slower
        self.speed = changed(self.speed, self.game.span)
        if self.direction and self.flight:
            self.flight = self.flight._replace(seconds=_AIRBORNE_SHARE / float(self.speed))

    def step(self, direction: int, stride: Stride | None = None) -> None:
        """Take one step, by default of the same kind as the last."""
        self.stride = stride or self.stride
        self.glide_to(*stepping.lead(self.game, self.moment, self.stride, direction))

    def glide_to(self, step: int, beat: int = 0) -> None:
        self.pause()
        self._go(step, _STEP_SECONDS, beat)

    def jump_to(self, step: int) -> None:
        self.pause()
        self._go(step)

    def seek(self, moves: int) -> None:
        self.jump_to(self.game.step_after(moves))

    def hold(self, held: Held | None) -> None:
        """Lift a disk, or put the held one back."""
        lifted = self.held
        self.pause()
        self._settle()
        self.held = held
        if held and self.animated:
            self.flourish = 0.0
        elif lifted and self.animated:
            home = Transfer(1, lifted.peg, lifted.peg)
            self.flight = Flight(self.towers, home, _STEP_SECONDS, GLIDED)

    def take_over(self, move: Move | None) -> None:
        """Keep the past, and go on with a legal move, if any, and then the shortest solution."""
        held = self.held
        self.game = self.game.branch(self.moment, move)
        self._coming_moves = None
        self.glide_to(self.moment.step + (self.moment.event is not Event.FAULT))
        if held and self.flight:
            progress = LIFTED if held.over == held.peg else GLIDED
            self.flight = self.flight._replace(progress=progress)

    def tick(self, seconds: float) -> None:
        """Let time pass."""
        if self.flight:
            progress = self.flight.progress + seconds / self.flight.seconds
            self.flight = self.flight._replace(progress=progress) if progress < 1 else None
        elif self.flourish < 1:
            length = _FINISH_SECONDS if self.solved else _FLOURISH_SECONDS
            length = _LIFT_SECONDS if self.held else length
            self.flourish = min(1.0, self.flourish + seconds / length)
        if self._wait > 0:
            self._wait -= seconds
        elif self.direction:
            self._advance(seconds)

    def _advance(self, seconds: float) -> None:
        made = self.game.place(self.moment)
        left = self.game.span - made if self.direction > 0 else made
        if left == 0:
            if not self.flight:
                self.jump_to(self.game.last_step if self.direction > 0 else 0)
            return
        # Whole numbers: floats would leave the small disks standing still at top speed.
        numerator, denominator = self.speed.as_integer_ratio()
        self._phase += numerator * round(seconds * _WHOLE_MOVE) // denominator
        if due := self._phase // _WHOLE_MOVE:
            if self.speed <= speeds.FRAME_RATE:
                due = 1  # a late frame delays a move, and never skips one
                step, beat = stepping.lead(self.game, self.moment, Stride.MOVE, self.direction)
            else:
                step, beat = self.game.step_after(made + self.direction * min(due, left)), 0
            self._phase = min(self._phase - due * _WHOLE_MOVE, 2 * _WHOLE_MOVE)
            self._go(step, _AIRBORNE_SHARE / float(self.speed), beat)

    def _go(self, step: int, seconds: float = 0.0, beat: int = 0) -> None:
        """Be at a step now, and let what moved take `seconds` to get there."""
        before = self.towers
        earlier = self.moment
        was_solved = self.solved
        self._settle()
        self.moment = self.game.at(step, beat)
        self._follow(earlier.moves_made, self.moment.moves_made)
        made = self.moment.moves_made
        if made != earlier.moves_made:
            self.hints_here = 0
        if made > earlier.moves_made:
            self.helped |= self.game.part_making(made).is_solution
        if not self.animated or self.moment == earlier:
            return
        if seconds >= _SHORTEST_FLIGHT and (transfer := before.transfer_to(self.towers)):
            low, high = sorted((earlier.moves_made, made))
            seconds = _BLOCK_SECONDS if transfer.size > 1 else seconds
            self.flight = Flight(before, transfer, seconds, moves=(low + 1, high))
        opening = seconds and self.moment.event is Event.CALL and step > earlier.step
        finishing = self.solved and (not was_solved or step == self.game.last_step)
        if opening or finishing or self.moment.event is Event.FAULT:
            self.flourish = 0.0

    def _follow(self, made: int, wanted: int) -> None:
        """Bring the towers up to date.

        The very next move comes from the generator, and any other position from the closed form.
        """
        if wanted == made + 1:
            self._coming_moves = self._coming_moves or self.game.moves(made)
            self.towers = self.towers.after(next(self._coming_moves))
        elif wanted != made:
            self._coming_moves = None
            self.towers = self.game.towers_after(wanted)
