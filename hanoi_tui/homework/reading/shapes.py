"""Records grouped by shape: their sequence of numbers, words and punctuation."""

from collections import defaultdict

from hanoi_tui.homework.reading.columns import find_columns
from hanoi_tui.homework.reading.records import Record

_PROMPT_ENDS = set(":?>=.)：？。")


def by_shape(records: list[Record]) -> list[list[Record]]:
    """Largest group first. A first move that shares its line with a prompt joins the others."""
    groups = defaultdict(list)
    for record in records:
        groups[record.shape].append(record)
    largest = sorted(groups.values(), key=_size, reverse=True)
    for group in largest[:3]:
        earlier = [record for record in records[:50] if group and record.code < group[0].code]
        for record in earlier[:-4:-1]:
            tail = _after_prompt(record, group[0]) if groups[record.shape] == [record] else None
            columns = tail and find_columns([tail, *group])
            if tail and columns and columns.fit(tail) and columns.fit(group[0]):
                groups[record.shape].clear()
                group.insert(0, tail)
                break
    return sorted(filter(None, largest), key=_size, reverse=True)


def _size(group: list[Record]) -> int:
    return sum(record.times for record in group)


def _after_prompt(record: Record, usual: Record) -> Record | None:
    """The end of "How many? A to C", if it is worded like the usual record but for the pegs."""
    cut = len(record.tokens) - len(usual.tokens)
    if record.times > 1 or cut <= 0:
        return None
    tail = Record(record.code, 1, record.tokens[cut:], record.gaps[cut:], after_prompt=True)
    words = [
        pair for pair in zip(tail.tokens, usual.tokens, strict=True) if not pair[0].isdecimal()
    ]
    alike = tail.shape == usual.shape and sum(a != b for a, b in words) <= 2
    prompted = record.tokens[cut - 1].isdecimal() or _PROMPT_ENDS & set(record.gaps[cut - 1])
    telling = 2 < len(words) < len(tail.tokens)  # enough words, and a number, to be no title
    return tail if alike and (prompted or telling) else None
