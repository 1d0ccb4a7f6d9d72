"""Text cut into lines (or the items of a list), and lines cut into tokens.

A million moves are a few different lines repeated, so each is looked at only once.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress, islice, repeat
from operator import add
from typing import NamedTuple

from hanoi_tui.marking.text.decoding import MOST_LINES, NoOutput
from hanoi_tui.puzzle.wording import quoted

MOST_DIFFERENT = 70_000
_LONGEST_LINE = 400
_LONGEST_QUOTE = 50
_CHUNK = 2**20  # characters that are split at a time, to save memory
_MANY_CODES = 100  # from here on, one pass over the text beats a search for each code
_STEM = 4  # letters that a word shares with its plural, as in "disk" and "disks"

# This many different lines in the opening characters suggest that the steps are numbered.
_OPENING = 200_000
_MOST_UNNUMBERED = 500
_BLURRED = "999"  # stands for a number that cannot be a disk or a peg

_SCRIPTS = "\u3040-\u309f", "\u30a0-\u30ff", "\u3400-\u9fff", "\uac00-\ud7af"  # kana, Han, Hangul
_CJK = "".join(_SCRIPTS)
# Hebrew, Arabic, Indic and Thai words hold marks that \w does not match.
_MARKS = "\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0e4e"
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ\u1e00-\u1eff\u0300-\u036f"
_WORD = rf"[{_LATIN}]+|(?:[^\W\d_{_CJK}{_LATIN}]|(?!\d)[{_MARKS}])+"
_TOKENS = {  # by `Lines.fine`
    False: rf"\d+|{_WORD}|{'|'.join(f'[{script}]+' for script in _SCRIPTS)}",
    True: rf"\d+|[A-Za-z]+|[{_CJK}{_LATIN}]|{_WORD}",
}
_PAIR = re.compile("[ABC]{2}|[abc]{2}|[0-3]{2}|[XYZ]{2}|[xyz]{2}")
_LONG_NUMBER = re.compile("[0-9][0-9][0-9]+")
_TIME = re.compile(  # a date, a time of day or a duration, whose digits are no disks or pegs
    r"\d{4}[-/]\d\d[-/]\d\d|\d\d?[./]\d\d?[./]\d{3,4}|\d(\.\d+)?e-\d+|\d+\.\d\d+|\b0\.\d\b"
    r"|(\b[A-Z][a-z]{2} +\d\d? )?(\d+:\d\d|\b\d\d):\d\d(?!\d)([.,]\d{3,})?"
)


class TextLine(NamedTuple):
    code: str  # the character that stands for it in `Lines.order`
    times: int
    tokens: tuple[str, ...]
    gaps: tuple[str, ...]  # the punctuation between each token and the next
    after_prompt: bool = False  # these tokens are only the end of a line

    @property
    def shape(self) -> tuple[tuple[bool, ...], tuple[str, ...]]:
        return tuple(map(str.isdecimal, self.tokens)), self.gaps

    def mentions(self, names: Sequence[str]) -> int:
        return sum(token in names for token in self.tokens)

    def pattern(self, names: Sequence[str]) -> tuple[str, ...]:
        """Keep what is the same for any number of disks: not pegs, numbers or plural endings."""
        words = []
        for token in self.tokens:
            if token.isdecimal():
                words.append("#")
            elif token in names:
                words.append("")
            else:
                words.append(token[:_STEM])
        return *words, *self.gaps

    def tail(self, length: int) -> "TextLine":
        cut = max(0, len(self.tokens) - length)
        return TextLine(
            self.code, self.times, self.tokens[cut:], self.gaps[cut:], after_prompt=True
        )


class _Codes(dict[str, str]):
    """Each different line is given one character, so that a text becomes a short string."""

    def __missing__(self, line: str) -> str:
        if len(self) >= MOST_DIFFERENT:
            raise NoOutput(f"It has more than the limit of {MOST_DIFFERENT:,} different lines.")
        self[line] = code = chr(len(self))
        return code


@dataclass
class Lines:
    text: str
    separators: str = ""
    fine: bool = False  # whether to split CJK or garbled words, and pairs like AC
    names: tuple[str, ...] | None = None  # of the pegs, where they are known beforehand

    def __post_init__(self) -> None:
        flat = self.text
        for separator in self.separators:
            flat = flat.replace(separator, "\n")
        self._flat = flat
        if self.separators and flat.count("\n") > 2 * MOST_LINES:
            raise NoOutput(f"It is longer than the limit of {MOST_LINES:,} lines.")
        # Step numbers make every line different. No disk or peg has three digits, so blur them.
        numbered = len(set(flat[:_OPENING].split("\n"))) > _MOST_UNNUMBERED
        self._codes = _Codes()
        coded = []
        for chunk in self._chunks():
            text = _LONG_NUMBER.sub(_BLURRED, chunk) if numbered else chunk
            coded.append("".join(map(self._codes.__getitem__, text.split("\n"))))
        self.order = "".join(coded)

    def _chunks(self) -> Iterator[str]:
        start = 0
        while (end := self._flat.find("\n", start + _CHUNK)) >= 0:
            yield self._flat[start:end]
            start = end + 1
        yield self._flat[start:]

    @cached_property
    def different(self) -> list[TextLine]:
        """List each different line that says anything."""
        times = self._count_codes()
        split = self._token_pattern().split
        lines = []
        for text, code in self._codes.items():
            parts = split(_TIME.sub(_BLURRED, text[:_LONGEST_LINE]))
            # The parts take turns: a margin, a token, a gap, a token, and at last a margin.
            tokens = parts[1::2]
            gaps = ["".join(gap.split()) for gap in parts[2:-1:2]]
            if self.fine and tokens and _PAIR.fullmatch(tokens[-1]):
                pair = tokens.pop()
                tokens += [pair[0], pair[1]]
                gaps.append("")
            tokens = [str(int(token)) if token.isdecimal() else token for token in tokens]
            if tokens:
                lines.append(TextLine(code, times[code], tuple(tokens), tuple(gaps)))
        return lines

    def _count_codes(self) -> dict[str, int]:
        if len(self._codes) >= _MANY_CODES:
            return Counter(self.order)
        return {code: self.order.count(code) for code in self._codes.values()}

    def _token_pattern(self) -> re.Pattern[str]:
        token = _TOKENS[self.fine]
        phrases = [name for name in self.names or () if name and not re.fullmatch(token, name)]
        for name in sorted(phrases, key=len):  # such as "Peg 1"
            token = rf"(?<![0-9{_LATIN}]){re.escape(name)}(?![0-9{_LATIN}])|{token}"
        return re.compile(f"({token})")

    def quote(self, line: TextLine) -> str:
        position = ord(line.code)  # codes are given out in order
        text = next(islice(self._codes, position, None))
        return quoted(text.strip(), _LONGEST_QUOTE)

    def stretch(self, codes: set[str]) -> set[str]:
        """Return the codes of all lines that occur from the first of these lines to the last."""
        others = "".join(set(self._codes.values()) - codes)
        body = self.order.strip(others)
        if len(others) >= _MANY_CODES:
            return codes | (set(others) & set(body))
        return codes | {code for code in others if code in body}

    def spell(self, values: dict[str, int], otherwise: int | None = None) -> bytes:
        """Return one byte for each occurrence of the lines that have a value."""
        table = {ord(code): values.get(code, otherwise) for code in self._codes.values()}
        return self.order.translate(table).encode("latin-1")

    def spans(self, codes: frozenset[str]) -> tuple[Sequence[int], Sequence[int]]:
        """Find where in the text each occurrence of these lines starts, and how long it is."""
        lengths = array("q")
        for chunk in self._chunks():
            lengths.extend(map(len, chunk.split("\n")))
        wanted = self.spell({code: code in codes for code in self._codes.values()})
        with_line_breaks = map(add, lengths, repeat(1))
        starts = accumulate(with_line_breaks, initial=0)
        return array("q", compress(starts, wanted)), array("q", compress(lengths, wanted))
