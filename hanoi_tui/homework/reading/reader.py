"""Text as moves: by its lines, by the items of its lists, or by its pictures of the pegs."""

from contextlib import suppress
from dataclasses import replace

from hanoi_tui.homework.reading import boards
from hanoi_tui.homework.reading.reading import Reading
from hanoi_tui.homework.reading.records import Records
from hanoi_tui.homework.reading.sorter import Sorter
from hanoi_tui.homework.reading.text import Unreadable

_SEPARATORS = "", "[](){}", "[](){},;，；、", ".;|。", "[],; \t"


def read_moves(text: str) -> Reading:
    """Raises Unreadable. The choice among readings never depends on their verdicts."""
    if not text or text.isspace():
        raise Unreadable("It is empty.")
    pictured = boards.read_printed(text)
    if not pictured:
        return _read_records(text)
    with suppress(Unreadable):
        told = _read_records(boards.blanked(text))
        if 2 * len(told) > len(pictured) and not told.doubt:
            return replace(told, text=text)
    return pictured


def _read_records(text: str) -> Reading:
    """By lines, unless cutting them into smaller pieces explains more of the text."""
    best: Sorter | None = None
    problem = Unreadable("No moves were found in it.")
    for separators in _SEPARATORS:
        if separators and not any(separator in text for separator in separators):
            continue
        try:
            records = Records(text, separators)
            sorter = Sorter.of(records, fine=False) or Sorter.of(records, fine=True)
        except Unreadable as reason:
            if not separators:
                raise
            problem = reason
            continue
        if sorter and (not best or sorter.alike > best.moves + 1):
            best = sorter
        if best and not best.unexplained:
            break
    if not best:
        raise problem
    return best.reading()
