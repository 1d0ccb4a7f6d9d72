"""Text cut into records (lines, or the items of a list), and records cut into tokens.

A million moves are a few different records repeated, so each is looked at only once.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, islice, repeat
from operator import add
from typing import NamedTuple

from hanoi_tui.homework.reading.text import MOST_LINES, Unreadable

MOST_DIFFERENT = 70_000
_LONGEST_RECORD = 400
_CHUNK = 1 << 20

_SCRIPTS = "\u3040-\u309f", "\u30a0-\u30ff", "\u3400-\u9fff", "\uac00-\ud7af"
_CJK = "".join(_SCRIPTS)
_MARKS = "\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0e4e"
_LATIN = "A-Za-zÀ-ÖØ-öø-ɏ\u1e00-\u1eff\u0300-\u036f"
_WORD = rf"[{_LATIN}]+|(?:[^\W\d_{_CJK}{_LATIN}]|(?!\d)[{_MARKS}])+"
_TOKENS = {
    False: rf"(\d+|{_WORD}|{'|'.join(f'[{script}]+' for script in _SCRIPTS)})",
    True: rf"(\d+|{_WORD}|[{_CJK}])",
}
_PAIR = re.compile("[ABC]{2}|[abc]{2}|[0-3]{2}|[XYZ]{2}|[xyz]{2}")
_LONG_NUMBER = re.compile("[0-9][0-9][0-9]+")


class Record(NamedTuple):
    code: str  # the character that stands for it in `Records.order`
    times: int
    tokens: tuple[str, ...]
    gaps: tuple[str, ...]  # the punctuation between each token and the next
    after_prompt: bool = False  # these tokens are only the end of a line

    @property
    def shape(self) -> tuple[tuple[bool, ...], tuple[str, ...]]:
        return tuple(map(str.isdecimal, self.tokens)), self.gaps


class _Codes(dict[str, str]):
    def __missing__(self, record: str) -> str:
        if len(self) >= MOST_DIFFERENT:
            raise Unreadable(f"It has more than the limit of {MOST_DIFFERENT:,} different lines.")
        self[record] = code = chr(len(self))
        return code


class Records:
    def __init__(self, text: str, separators: str) -> None:
        self.text = flat = text
        for separator in separators:
            flat = flat.replace(separator, "\n")
        self._flat = flat
        if separators and flat.count("\n") > 2 * MOST_LINES:
            raise Unreadable(f"It is longer than the limit of {MOST_LINES:,} lines.")
        # Step numbers make every line different. No disk or peg has three digits, so blur them.
        numbered = len(set(flat[:200_000].split("\n"))) > 500
        self._codes = _Codes()
        self.order = "".join(
            "".join(map(self._codes.__getitem__, chunk.split("\n")))
            for chunk in (_LONG_NUMBER.sub("999", c) if numbered else c for c in self._chunks())
        )

    def _chunks(self) -> Iterator[str]:
        start = 0
        while (end := self._flat.find("\n", start + _CHUNK)) >= 0:
            yield self._flat[start:end]
            start = end + 1
        yield self._flat[start:]

    @cached_property
    def _times(self) -> dict[str, int]:
        if len(self._codes) < 100:
            return {code: self.order.count(code) for code in self._codes.values()}
        return Counter(self.order)

    def different(self, fine: bool) -> list[Record]:
        """Each different record that says anything. `fine` splits CJK words and pairs like AC."""
        records = []
        for text, code in self._codes.items():
            parts = re.split(_TOKENS[fine], text[:_LONGEST_RECORD])
            tokens, gaps = parts[1::2], ["".join(gap.split()) for gap in parts[2:-1:2]]
            if fine and tokens and _PAIR.fullmatch(tokens[-1]):
                tokens[-1:], gaps = tokens[-1], [*gaps, ""]
            tokens = [str(int(token)) if token.isdecimal() else token for token in tokens]
            if tokens:
                records.append(Record(code, self._times[code], tuple(tokens), tuple(gaps)))
        return records

    def text_of(self, record: Record) -> str:
        return next(islice(self._codes, ord(record.code), None))

    def spell(self, values: dict[str, int]) -> bytes:
        """One byte for each occurrence of the records that have a value."""
        table = {ord(code): values.get(code) for code in self._codes.values()}
        return self.order.translate(table).encode("latin-1")

    def spans(self, codes: frozenset[str]) -> tuple[Sequence[int], Sequence[int]]:
        """Where in the text each occurrence of these records starts, and how long it is."""
        lengths = array("q")
        for chunk in self._chunks():
            lengths.extend(map(len, chunk.split("\n")))
        wanted = self.spell({code: code in codes for code in self._codes.values()})
        starts = accumulate(map(add, lengths, repeat(1)), initial=0)
        return array("q", compress(starts, wanted)), array("q", compress(lengths, wanted))
