"""Bytes become clean text, within the limits."""

import re
from math import inf
from typing import BinaryIO

from charset_normalizer import from_bytes

MOST_BYTES = 256 << 20
MOST_LINES = 1 << 23

# Not Shift JIS: it can swallow a peg letter in other East Asian text, and as GBK it keeps its own.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "big5", "cp949", "cp1251", "latin_1"]
_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])")


class Unreadable(Exception):
    """The moves cannot be read with confidence. The message says why."""


def read_text(stream: BinaryIO, most_bytes: int = MOST_BYTES) -> str:
    data, lines = bytearray(), 0
    while chunk := stream.read(1 << 20):
        data += chunk
        lines += chunk.count(b"\n")
        if len(data) > most_bytes:
            raise Unreadable(f"It is longer than the limit of {most_bytes >> 20} MiB.")
        if lines > MOST_LINES:
            raise Unreadable(f"It is longer than the limit of {MOST_LINES:,} lines.")
    # Arrows and escape codes are noise to its ranking, so the strictest encoding that fits wins.
    matches = from_bytes(data, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    return str(
        min(matches, key=lambda m: ("utf_8" not in m.could_be_from_charset, not m.multi_byte_usage))
    )


def cleaned(text: str) -> str:
    """Without colour codes, and with one kind of line ending."""
    if "\x1b" in text:
        text = _ESCAPE.sub("", text)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
