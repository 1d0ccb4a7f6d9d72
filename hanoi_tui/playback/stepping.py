"""Where each kind of step leads, forwards and backwards."""

from enum import Enum, auto

from hanoi_tui.timeline.game import Game
from hanoi_tui.timeline.timeline import Event, Moment


class Stride(Enum):
    MOVE = auto()
    INTO = auto()
    OVER = auto()
    OUT = auto()
    LINE = auto()


def lead(game: Game, now: Moment, stride: Stride, direction: int) -> tuple[int, int]:
    """Where a stride leads: a step, and the number of a beat after that step."""
    if stride is Stride.MOVE:
        return _as_played(game, now, direction)
    if stride is not Stride.LINE:
        return (forwards if direction > 0 else backwards)(game, now, stride), 0
    if 0 <= now.beat + direction <= game.beats(now.step):
        return now.step, now.beat + direction
    step = max(0, min(now.step + direction, game.last_step))
    return step, game.beats(step) if step < now.step else 0


def _as_played(game: Game, now: Moment, direction: int) -> tuple[int, int]:
    """To the next move or, without disks, the next step; but first to any pause on the way."""
    pauses = game.pauses(now.step)
    if direction < 0:
        step = game.step_after(max(0, game.opened.place_before(now)))
        earlier = [beat for beat in game.pauses(step) if (step, beat) < (now.step, now.beat)]
        return step, max(earlier, default=0)
    if later := next((beat for beat in pauses if beat > now.beat), 0):
        return now.step, later
    place = game.place(now)
    return game.step_after(place + 1) if place < game.span else game.last_step, 0


def forwards(game: Game, now: Moment, stride: Stride) -> int:
    step = min(now.step + 1, game.last_step)
    if stride is Stride.OVER and (ahead := game.at(step)).event is Event.CALL:
        return min(game.part_at(step).whole(ahead.stack[-1]).last_step, game.reach(step))
    if stride is Stride.OUT and now.stack:
        return max(step, min(now.stack[-1].last_step, game.reach(now.step)))
    return step


def backwards(game: Game, now: Moment, stride: Stride) -> int:
    if stride is Stride.OVER and now.event is Event.RETURN and now.call:
        return max(0, game.part_at(now.step).whole(now.call).first_step - 1)
    if stride is Stride.OUT and now.stack:
        return max(0, now.stack[-1].first_step - 1)
    return now.step if now.beat else max(0, now.step - 1)
