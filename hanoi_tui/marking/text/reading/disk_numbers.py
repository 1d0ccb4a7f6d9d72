"""Telling the number of the disk from steps, totals, clocks and counts."""

import re
from collections import Counter
from collections.abc import Sequence

from hanoi_tui.marking.text.reading.columns import Columns
from hanoi_tui.marking.text.reading.lines import TextLine

LARGEST_LABEL = 250  # a label is kept in one byte
_SMALLEST_DISKS_SHARE = 0.5  # the smallest disk makes half of all moves
_FEWEST_TICKS = 3  # fewer numbers than this may rise by chance

# Only the noun tells "Move 1 disk from A" from the mistaken "Disk 1 goes from A".
_DISK = re.compile("(?i)(dis[ck](o|que)?|ring|plate|piece|scheibe|диск)s?$|[个個枚개]")


def find_disk_column(lines: Sequence[TextLine], columns: Columns) -> int | None:
    """Find a column of small numbers with repeats, at best one that follows a word like "disk"."""
    first = lines[0]
    doubts: dict[int, tuple[bool, float]] = {}
    for index, token in enumerate(first.tokens):
        if not token.isdecimal() or index in (columns.source, columns.target):
            continue
        values = [int(line.tokens[index]) for line in lines]
        numbers: Counter[int] = Counter()
        for value, line in zip(values, lines, strict=True):
            numbers[value] += line.times
        most_uses = max(numbers.values())
        sure = names_a_disk(first, index, columns)
        after_noun = _is_noun(first, index - 1)
        if len(numbers) > 1:
            like_a_clock = len(values) >= _FEWEST_TICKS and values == sorted(values)
            possible = sure or not like_a_clock
        elif values[0] == 1 and _is_noun(first, index + 1) and not first.gaps[index]:
            possible = after_noun  # otherwise it is the count in "Move 1 disk"
        else:
            # A mistaken program may always name the smallest disk, or always the largest.
            largest_disk = most_uses.bit_length()  # n, if there are 2**n - 1 moves
            possible = sure or values[0] in (0, 1, largest_disk)
        if possible and most_uses > 1 and max(numbers) <= LARGEST_LABEL:
            share = most_uses / numbers.total()
            doubts[index] = not after_noun, abs(share - _SMALLEST_DISKS_SHARE)
    return min(doubts, key=lambda index: doubts[index], default=None)


def names_a_disk(line: TextLine, index: int, columns: Columns) -> bool:
    """Tell if a number stands where that of "Move disk 1 from A to C" does, in any language."""
    if _is_noun(line, index - 1):
        return line.gaps[index - 1] in ("", "#", "=", ":", '":')
    # Without a known noun, the disk and the pegs must be evenly spaced among plain words.
    stride = columns.source - index
    in_step = stride > 1 and stride == columns.target - columns.source
    among_words = not any(map(str.isdecimal, line.tokens[max(0, index - 2) : index]))
    punctuated = any(line.gaps[index - 1 : index + 1])
    return index > 0 and in_step and among_words and not punctuated


def _is_noun(line: TextLine, index: int) -> bool:
    return 0 <= index < len(line.tokens) and bool(_DISK.match(line.tokens[index]))
