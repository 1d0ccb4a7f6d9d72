"""One way of reading a text as moves."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate

from hanoi_tui.marking.text.reading.move_lines import Layout
from hanoi_tui.programs.feedback.pegs import CONVENTIONAL, Names

_BLOCK = 8192  # line breaks are counted ahead in blocks of this many characters
_LONGEST_QUOTE = 400
_LONGEST_LINE_BREAK = len("\r\n")


@dataclass(eq=False)
class Reading:
    text: str
    names: Names
    pairs: bytes  # each move's pegs, packed
    labels: bytes  # the number that each move gives its disk, plus one; 0 where it gives none
    find_spans: Callable[[], tuple[Sequence[int], Sequence[int]]]
    disks: int | None = None  # known only from pictures of the pegs
    start: int = 0
    skipped: int = 0
    first_skipped: str = ""
    layout: Layout | None = None  # pictures have none
    is_from_lists: bool = False  # of the program itself, and not from pictures that it printed
    more_labels: bytes = b""  # from a longer output that numbers its disks in the same way

    @property
    def conventional(self) -> bool:
        return self.names in CONVENTIONAL

    @cached_property
    def spans(self) -> tuple[Sequence[int], Sequence[int]]:
        """Find each move's start in the text, and its length there."""
        return self.find_spans()

    @cached_property
    def _lines_before_block(self) -> list[int]:
        blocks = range(0, len(self.text), _BLOCK)
        return [0, *accumulate(self.text.count("\n", start, start + _BLOCK) for start in blocks)]

    def __len__(self) -> int:
        return len(self.pairs)

    def __getitem__(self, index: int) -> tuple[int, str]:
        """Return the line number and the text of a move."""
        start, length = (column[index] for column in self.spans)
        quote = self.text[start : start + min(length, _LONGEST_QUOTE)].strip().replace("\n", " ")
        block, along = divmod(start, _BLOCK)
        before = self._lines_before_block[block] + self.text.count("\n", start - along, start)
        return before + 1, quote

    def line_of(self, index: int) -> int:
        """Find the output line of one move, without the cost of finding them all."""
        if not self.layout or self.layout.lines.separators:
            return self[index][0]
        lines = self.layout.lines
        codes = {move.line.code for move in self.layout.moves}
        is_move = lines.spell({line.code: line.code in codes for line in lines.different}, 0)
        # The line's number is the fewest lines from the top that hold this many moves.
        return bisect_left(range(len(is_move)), index + 1, key=lambda end: is_move.count(1, 0, end))

    def is_set_apart(self, index: int) -> bool:
        """Tell whether anything but a line break comes between this move and the one before."""
        starts, lengths = self.spans
        return starts[index] - starts[index - 1] - lengths[index - 1] > _LONGEST_LINE_BREAK


def reading_of(layout: Layout, names: Names | None = None) -> Reading:
    names = names or layout.names_in_order()
    lines = layout.lines
    labels = {move.line.code: move.label for move in layout.moves}
    spelt = lines.spell(labels) if any(labels.values()) else b""
    spans = partial(lines.spans, frozenset(labels))
    reading = Reading(lines.text, names, layout.pairs(names), spelt, spans, layout=layout)
    reading.skipped = sum(line.times for line in layout.skipped)
    reading.first_skipped = lines.quote(layout.skipped[0]) if layout.skipped else ""
    return reading
