"""Telling the number of the disk from steps, totals, clocks and counts."""

import re
from collections import Counter
from collections.abc import Sequence

from hanoi_tui.marking.reading.columns import Columns
from hanoi_tui.marking.reading.lines import TextLine

LARGEST_LABEL = 250

# Only the noun tells "Move 1 disk from A" from the mistaken "Disk 1 goes from A".
_DISK = re.compile("(?i)(dis[ck](o|que)?|ring|plate|piece|scheibe|диск)s?$|[个個枚개]")


def find_disk_column(lines: Sequence[TextLine], columns: Columns) -> int | None:
    """A column of small numbers with repeats. The smallest disk makes half of all moves."""
    ranks, first = {}, lines[0]
    for index, token in enumerate(first.tokens):
        if not token.isdecimal() or index in (columns.source, columns.target):
            continue
        values = [int(line.tokens[index]) for line in lines]
        numbers: Counter[int] = Counter()
        for value, line in zip(values, lines, strict=True):
            numbers[value] += line.times
        commonest, sure = max(numbers.values()), names_a_disk(first, index, columns)
        if len(numbers) > 1:
            possible = sure or values != sorted(values) or len(values) < 3  # a clock only rises
        elif values[0] == 1 and _is_noun(first, index + 1) and not first.gaps[index]:
            possible = _is_noun(first, index - 1)
        else:
            possible = sure or values[0] in (0, 1, commonest.bit_length())
        if possible and commonest > 1 and max(numbers) <= LARGEST_LABEL:
            ranks[index] = not _is_noun(first, index - 1), abs(commonest / numbers.total() - 0.5)
    return min(ranks, key=ranks.__getitem__, default=None)


def names_a_disk(line: TextLine, index: int, columns: Columns) -> bool:
    """Whether a number stands where that of "Move disk 1 from A to C" does, in any language."""
    if _is_noun(line, index - 1):
        return line.gaps[index - 1] in ("", "#", "=", ":", '":')
    stride = columns.source - index
    in_step = stride > 1 and stride == columns.target - columns.source
    among_words = not any(map(str.isdecimal, line.tokens[max(0, index - 2) : index]))
    return index > 0 and in_step and among_words and not any(line.gaps[index - 1 : index + 1])


def _is_noun(line: TextLine, index: int) -> bool:
    return 0 <= index < len(line.tokens) and bool(_DISK.match(line.tokens[index]))
