"""What a terminal sends, put into the forms that Textual reads correctly."""

import re

PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
ESCAPE_KEY = b"\x1b[27u"  # unlike a bare Esc, it cannot be the start of something else

_CONTROL_KEY = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")  # all but Tab and line breaks
_ANOTHER_LINE = re.compile(rb"[\r\n][^\r\n]{3}")  # more than fingers type between two reads
_SEQUENCE = re.compile(
    rb"""
      \x1b\[200~ (?P<paste> .*? ) \x1b\[201~
    | \x1b\x1b[\[O] (?P<alt_arrow> [ABCD] )
    | (?P<not_keys>
          \x1b\[M ...                                   # an X10 mouse report
        | \x1b\[ [-0-9;]+ M                             # an urxvt one
        | \x1b[\]P_] [^\x07\x1b]* (?: \x07 | \x1b\\ )   # the terminal's replies
        | \x1b\[ [?>] [0-9;]* [cnu]
      )
    | (?P<unfinished> \x1b\[200~ .* | \x1b\[M .* | \x1b{1,2} (?: \[ [-0-?]* | O )? ) \Z
    | (?P<escape> \x1b ) (?= \x1b )
    """,
    re.VERBOSE | re.DOTALL,
)


def clean(data: bytes, editing: bool) -> tuple[bytes, bytes]:
    """What is ready, and what must be held until more comes, or `release`d if none does.

    In the editor, several lines of text at once are a paste, with brackets or without.
    """
    text = _CONTROL_KEY.split(data, maxsplit=1)[0]
    if editing and _ANOTHER_LINE.search(text):
        if text == data:
            return b"", data
        data = _as_paste(text) + data.removeprefix(text)
    ready = b""
    position = 0
    for found in _SEQUENCE.finditer(data):
        ready += data[position : found.start()]
        position = found.end()
        if found["unfinished"]:
            return ready, found["unfinished"]
        if found["paste"]:
            ready += _as_paste(found["paste"])
        elif found["alt_arrow"]:
            ready += b"\x1b[1;3" + found["alt_arrow"]
        elif found["escape"]:
            ready += ESCAPE_KEY
    return ready + data[position:], b""


def is_cut_short(held: bytes) -> bool:
    """Then the rest is surely on its way, and worth a longer wait."""
    return held.startswith(b"\x1b") and held not in (b"\x1b", b"\x1b\x1b")


def release(held: bytes) -> bytes:
    if held.startswith(PASTE_START) or not held.startswith(b"\x1b"):
        return _as_paste(held.removeprefix(PASTE_START))
    return b"" if is_cut_short(held) else ESCAPE_KEY * len(held)


def _as_paste(text: bytes) -> bytes:
    """Textual would take what follows an Esc in it for keys."""
    return PASTE_START + text.replace(b"\x1b", b"") + PASTE_END
