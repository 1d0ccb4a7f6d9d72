"""Values as people type them. The command line and the dialogs share these messages."""

import re
from fractions import Fraction

from hanoi_tui.puzzle.rules import MAX_DISKS, Peg, Towers
from hanoi_tui.puzzle.wording import quoted

SLOWEST = Fraction(1, 4)
FASTEST = 10**19

_WHOLE = re.compile(r"[0-9]{1,30}|[0-9]{1,3}(?:[,_ ][0-9]{3}){1,9}")
_DECIMAL = re.compile(r"(?:[0-9]{1,30}\.?|[0-9]{0,30}\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?")


class BadInput(ValueError):
    """Something a user gave that cannot be used. Its message is one line that says why."""


class Unreadable(Exception):
    """A file, or the moves in it, cannot be read with confidence. The message says why."""


def parse_whole(text: str, what: str, lowest: int, highest: int) -> int:
    """A whole number in a range, with or without thousands separators."""
    number = _number(text)
    if number is None or number.denominator != 1 or not lowest <= number <= highest:
        raise BadInput(
            f"{what} must be a whole number from {lowest} to {highest:,}, not {quoted(text)}"
        )
    return int(number)


def parse_disks(text: str) -> int:
    return parse_whole(text, "the number of disks", 1, MAX_DISKS)


def parse_move(text: str, last: int) -> int:
    """A move number, as plain digits or as the status shows it, or a percentage of `last`."""
    typed = text.strip()
    share = _number(typed[:-1]) if typed.endswith("%") else None
    if share is not None and share <= 100:
        return int(share * last / 100)
    shown = re.fullmatch(r"(?i:move\s*)?(.*?)(?:\s*/\s*[0-9,]+)?", typed, re.DOTALL)
    number = _number(shown[1]) if shown else None
    if number is None or number.denominator != 1 or number > last:
        raise BadInput(f"the move must be from 0 to {last:,}, or 0% to 100%, not {quoted(text)}")
    return int(number)


def parse_place(text: str, last_move: int, last_step: int, teaching: bool) -> tuple[bool, int]:
    """Whether it names a step or a move, and which. While teaching, a bare number is a step."""
    [(word, rest), *_] = re.findall(r"(?is)\s*(step|move|s|m)?(.*)", text)
    if word.lower().startswith("s") or (teaching and not word and "%" not in rest):
        return True, parse_whole(rest.partition("/")[0].strip(), "the step", 0, last_step)
    return False, parse_move(rest if word else text, last_move)


def parse_speed(text: str) -> Fraction:
    speed = _number(text)
    if speed is None or not SLOWEST <= speed <= FASTEST:
        raise BadInput(f"the speed must be from 0.25 to 1e19 moves a second, not {quoted(text)}")
    return speed


def parse_peg(text: str) -> Peg:
    if text.strip().upper() not in Peg.__members__:
        raise BadInput(f"a peg must be A, B or C, not {quoted(text)}")
    return Peg[text.strip().upper()]


def parse_call(text: str, what: str) -> str:
    try:
        compile(text.strip(), what, "eval")
    except (SyntaxError, ValueError, MemoryError, RecursionError):  # the last two: nested too deep
        raise BadInput(f"{what} needs a Python expression, not {quoted(text.strip())}") from None
    return text.strip()


def parse_position(text: str) -> Towers:
    """Read a position, which has one peg letter for each disk, largest first."""
    letters = text.strip().upper()
    if not 1 <= len(letters) <= MAX_DISKS or not set(letters) <= set(Peg.__members__):
        raise BadInput(
            f"a position is 1 to {MAX_DISKS} of the letters A, B and C, one for each disk, "
            f"largest first; not {quoted(text)}"
        )
    return Towers.placed([Peg[letter] for letter in letters])


def _number(text: str) -> Fraction | None:
    """A number of zero or more, held exactly: floats lose moves above 2**53."""
    text = text.strip()
    if _WHOLE.fullmatch(text):
        return Fraction(re.sub(r"\D", "", text))
    return Fraction(text) if _DECIMAL.fullmatch(text) else None
