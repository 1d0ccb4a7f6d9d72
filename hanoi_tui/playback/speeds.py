"""The speeds that the faster and slower keys pass through."""

from fractions import Fraction

from hanoi_tui.puzzle.notation import SLOWEST

FRAME_RATE = 60
DEFAULT_SPEED = Fraction(2)

_WATCHABLE = [SLOWEST, Fraction(1, 2), *map(Fraction, (1, 2, 4, 8, 20, FRAME_RATE))]
_MOST_LEAPS = 6
_SECONDS_AT_TOP_SPEED = 4


def ladder(moves: int) -> list[Fraction]:
    """Slowest first. Past the frame rate a few leaps reach a speed that finishes in seconds."""
    ratio = moves / _SECONDS_AT_TOP_SPEED / FRAME_RATE
    if ratio < 1.5:
        return _WATCHABLE
    leaps = min(_MOST_LEAPS, len(str(int(ratio))))
    speeds = (FRAME_RATE * ratio ** (leap / leaps) for leap in range(1, leaps + 1))
    return _WATCHABLE + [Fraction(f"{speed:.0e}") for speed in speeds]


def faster(speed: Fraction, moves: int) -> Fraction:
    return next((rung for rung in ladder(moves) if rung > speed), speed)


def slower(speed: Fraction, moves: int) -> Fraction:
    return next((rung for rung in reversed(ladder(moves)) if rung < speed), speed)
