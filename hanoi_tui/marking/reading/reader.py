"""Text as moves: by its lines, by the items of its lists, or by its pictures of the pegs."""

from contextlib import suppress
from dataclasses import replace

from hanoi_tui.feedback.pegs import Names, conventional_order
from hanoi_tui.marking.decoding import NoOutput
from hanoi_tui.marking.reading import boards
from hanoi_tui.marking.reading.layout import Layout, find_layout
from hanoi_tui.marking.reading.lines import Lines
from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.puzzle.notation import Unreadable

_SEPARATORS = "", "[](){}", "[](){},;，；、", ".;|。", "[],; \t"


def read_moves(text: str, names: Names | None = None) -> Reading:
    """`names` are the pegs if the text uses them. No verdict sways the choice of a reading."""
    if not text or text.isspace():
        raise NoOutput("It is empty.")
    if not (pictured := boards.read_printed(text)):
        return _choose_layout(text, names).reading()
    with suppress(Unreadable):
        told = _choose_layout(boards.blanked(text), names)
        if 2 * told.count > len(pictured) and not (told.main.with_spare or told.is_muddled):
            return replace(told.reading(), text=text)
    return pictured


def read_like(text: str, model: Reading) -> Reading:
    """The same program's output for another number of disks. It may have no moves."""
    if model.layout:
        plain = text if model.layout.lines.text == model.text else boards.blanked(text)
        reading = model.layout.applied_to(plain).reading(model.names)
        if len(set(model.labels)) > 1:  # so few labels do not show how disks are numbered
            if len(reading) < 2:
                reading.labels = b""
            if model.labels[:1] == reading.labels[:1]:
                reading.more_labels = model.labels
        return replace(reading, text=text)
    if pictured := boards.read_printed(text):
        return replace(pictured, names=model.names)
    new, seen = (Lines(boards.blanked(each)).different for each in (text, model.text))
    named = {line.pattern(model.names) for line in new if line.mentions(model.names) > 1}
    if text.count("[") > 3 or named - {line.pattern(model.names) for line in seen}:
        raise Unreadable("Its pictures of the pegs do not change by one disk at a time.")
    return Reading(text, model.names, b"", b"", lambda: ((), ()), start=model.start)


def _choose_layout(text: str, names: Names | None) -> Layout:
    """Pegs may be passed under one set of names, and printed under another."""
    known = _best_layout(text, conventional_order(names) or names) if names else None
    if known and not known.skipped:
        return known
    found = _best_layout(text, None)
    if known and found and set(found.main.names) != set(known.main.names):
        if found.main.numeric and not known.main.numeric and not known.main.with_spare:
            return known  # numbers beside the moves, such as heights
        fuller = found.count >= known.count or known.main.with_spare
        return found if fuller and found.main.likelihood > known.main.likelihood else known
    if layout := known or found:
        return layout
    raise Unreadable("No moves were found in it.")


def _best_layout(text: str, names: Names | None) -> Layout | None:
    """By lines, unless cutting them into smaller pieces explains more of the text."""
    best: Layout | None = None
    for separators in _SEPARATORS:
        if separators and not any(separator in text for separator in separators):
            continue
        try:
            tried = (find_layout(Lines(text, separators, fine, names)) for fine in (False, True))
            layout = next(filter(None, tried), None)
        except Unreadable:
            if not separators:
                raise
            continue
        if layout and (not best or layout.main.moves > best.count + 1):
            best = layout
        if best and best.count > 2 and not best.is_crowded:
            break
    return best
