"""Text as moves: by its lines, by the items of its lists, or by its pictures of the pegs."""

from contextlib import suppress
from dataclasses import replace

from hanoi_tui.marking.text.decoding import NoOutput
from hanoi_tui.marking.text.reading import pictures
from hanoi_tui.marking.text.reading.lines import Lines
from hanoi_tui.marking.text.reading.move_lines import Layout, find_layout
from hanoi_tui.marking.text.reading.reading import Reading, reading_of
from hanoi_tui.programs.feedback.pegs import Names, conventional_order
from hanoi_tui.puzzle.notation import Unreadable

# Besides line breaks, these may part one move from the next. The coarsest come first.
_SEPARATORS = "", "[](){}", "[](){},;，；、", ".;|。", "[],; \t"
_CONVINCING_MOVES = 3  # fewer may be only a title and a summary


def read_moves(text: str, names: Names | None = None) -> Reading:
    """`names` are the pegs if the text uses them. No verdict sways the choice of a reading."""
    if not text or text.isspace():
        raise NoOutput("It is empty.")
    if not (pictured := pictures.read_printed(text)):
        return reading_of(_choose_layout(text, names))
    with suppress(Unreadable):
        told = _choose_layout(pictures.blanked(text), names)
        tells_most_moves = 2 * told.count > len(pictured)
        if tells_most_moves and not told.main.with_spare and not told.is_muddled:
            return replace(reading_of(told), text=text)
    return pictured


def read_like(text: str, model: Reading) -> Reading:
    """Read the same program's output for another number of disks. It may have no moves."""
    if model.layout:
        had_boards = model.layout.lines.text != model.text
        plain = pictures.blanked(text) if had_boards else text
        reading = reading_of(model.layout.applied_to(plain), model.names)
        if len(set(model.labels)) > 1:
            # A short output does not show how the disks are numbered, but the model does.
            if len(reading) < 2:
                reading.labels = b""
            if model.labels[:1] == reading.labels[:1]:
                reading.more_labels = model.labels
        return replace(reading, text=text)
    if pictured := pictures.read_printed(text):
        return replace(pictured, names=model.names)
    lines = Lines(pictures.blanked(text)).different
    models_lines = Lines(pictures.blanked(model.text)).different
    like_moves = {line.pattern(model.names) for line in lines if line.mentions(model.names) > 1}
    seen = {line.pattern(model.names) for line in models_lines}
    several_boards = text.count("[") > 3
    if several_boards or like_moves - seen:
        raise Unreadable("Its pictures of the pegs do not change by one disk at a time.")
    return Reading(text, model.names, b"", b"", lambda: ((), ()), start=model.start)


def _choose_layout(text: str, names: Names | None) -> Layout:
    """Pegs may be passed under one set of names, and printed under another."""
    known = _best_layout(text, conventional_order(names) or names) if names else None
    if known and not known.skipped:
        return known
    found = _best_layout(text, None)
    if known and found and set(found.main.names) != set(known.main.names):
        fuller = found.count >= known.count or known.main.with_spare
        return found if fuller and found.main.likelihood > known.main.likelihood else known
    if layout := known or found:
        return layout
    raise Unreadable("No moves were found in it.")


def _best_layout(text: str, names: Names | None) -> Layout | None:
    """Read by lines, unless cutting them into smaller pieces explains more of the text."""
    best: Layout | None = None
    for separators in _SEPARATORS:
        if separators and not any(separator in text for separator in separators):
            continue
        try:
            layout = _layout_with(text, separators, names)
        except Unreadable:
            if not separators:
                raise
            continue
        # One move more is no gain: it may be a title that was cut in two.
        if layout and (not best or layout.main.moves > best.count + 1):
            best = layout
        if best and best.count >= _CONVINCING_MOVES and not best.is_crowded:
            break
    return best


def _layout_with(text: str, separators: str, names: Names | None) -> Layout | None:
    """Split the words themselves only if no moves are found without that."""
    for fine in False, True:
        if layout := find_layout(Lines(text, separators, fine, names)):
            return layout
    return None
