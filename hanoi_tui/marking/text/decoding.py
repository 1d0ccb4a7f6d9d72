"""Bytes become clean text, within the limits."""

from typing import BinaryIO

from hanoi_tui.puzzle.notation import Unreadable

MOST_BYTES = 256 << 20
MOST_LINES = 1 << 23

_TERMINAL_CONTROLS = bytes.maketrans(b"\a\b\f\x1b", b"    ")  # chardet would take them for binary


class NoOutput(Unreadable):
    """Another way of writing the moves would not help: it is no output, or past a limit."""


class Binary(NoOutput):
    """It is no text at all."""


def read_text(stream: BinaryIO) -> str:
    import chardet  # slow to load, and programs do not need it

    data = bytearray()
    lines = 0
    while chunk := stream.read(1 << 20):
        data += chunk
        lines += chunk.count(b"\n")
        if len(data) > MOST_BYTES:
            raise NoOutput(f"It is longer than the limit of {MOST_BYTES >> 20} MiB.")
        if lines > MOST_LINES:
            raise NoOutput(f"It is longer than the limit of {MOST_LINES:,} lines.")
    found = chardet.detect(
        data[:200_000].translate(_TERMINAL_CONTROLS),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["big5hkscs"],  # it takes the "ép" of "Déplacer" for one character
        prefer_superset=True,
    )
    if not found["encoding"]:
        raise Binary(f"It is not text, but a file of the type {found['mime_type']}.")
    return data.decode(found["encoding"], "replace")
