"""Numbers, times and other people's text, put into words that are safe to show."""

import re
from fractions import Fraction

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])")
_YEAR = 31_557_600
_SCALES = [(10**18, "quintillion"), (10**15, "quadrillion"), (10**12, "trillion")]
_SCALES += [(10**9, "billion"), (10**6, "million")]
_UNITS = [(_YEAR, "years"), (86_400, "days"), (3_600, "hours"), (60, "min")]


def counted(number: int, noun: str) -> str:
    """A number with its noun: '1 move', '1,023 moves'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def roughly(number: float) -> str:
    """A number as people would say it: '0.25', '4,000', '1.2 million', '585 billion'."""
    for scale, name in _SCALES:
        if number >= scale:
            return f"{roughly(number / scale)} {name}"
    return f"{number:.3g}" if number < 100 else f"{number:,.0f}"


def pace(speed: Fraction, unit: str = "move") -> str:
    return f"{roughly(float(speed))} {unit}{'' if speed == 1 else 's'}/s"


def duration(seconds: Fraction | int) -> str:
    """A length of time in a fitting unit: '45 s', '17 min', '292 billion years'."""
    for unit, name in _UNITS:
        if seconds >= 2 * unit:
            return f"{roughly(round(seconds / unit))} {name}"
    return f"{-(-seconds // 1)} s"


def disk_range(size: int) -> str:
    """The smallest so many disks, in words: 'disk 1', 'disks 1-3'."""
    return "disk 1" if size == 1 else f"disks 1-{size}"


def printable(text: str) -> str:
    """The text with nothing left in it that could act on a terminal."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else "?"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(text: str, most: int = 70) -> str:
    return f"'{printable(shortened(text, most))}'"


def abridged(number: int, most: int) -> str:
    """A number in at most so many characters. Near neighbours differ at its end."""
    text = f"{number:,}"
    if len(text) <= most:
        return text
    return f"{text[: max(4, most - 5)].rpartition(',')[0]},…{text[-4:]}"


def cleaned(text: str) -> str:
    """The text without colour codes, and with one kind of line ending."""
    if "\x1b" in text:
        text = _ESCAPE.sub("", text)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
