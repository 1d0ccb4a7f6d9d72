"""Lines grouped by shape: their sequence of numbers, words and punctuation."""

from collections import defaultdict

from hanoi_tui.feedback.pegs import Names
from hanoi_tui.marking.reading.columns import find_columns
from hanoi_tui.marking.reading.lines import TextLine

_PROMPT_ENDS = set(":?>=.)：？。")


def by_shape(lines: list[TextLine], names: Names | None) -> list[list[TextLine]]:
    """Largest group first. A first move that shares its line with a prompt joins the others."""
    groups = defaultdict(list)
    for line in lines:
        groups[line.shape].append(line)
    largest = sorted(groups.values(), key=_size, reverse=True)
    for group in largest[:3]:
        earlier = [line for line in lines[:50] if group and line.code < group[0].code]
        for line in earlier[:-4:-1]:
            tails = (_after_prompt(line, usual) for usual in group[:4])
            tail = next(filter(None, tails), None) if groups[line.shape] == [line] else None
            columns = tail and find_columns([tail, *group], names)
            if tail and columns and columns.fit(tail) and columns.fit(group[0]):
                groups[line.shape].clear()
                group.insert(0, tail)
                break
    return sorted(filter(None, largest), key=_size, reverse=True)


def _size(group: list[TextLine]) -> int:
    return sum(line.times for line in group)


def _after_prompt(line: TextLine, usual: TextLine) -> TextLine | None:
    """The end of "How many? A to C", if it is worded like the usual line but for the pegs."""
    cut = len(line.tokens) - len(usual.tokens)
    if line.times > 1 or cut <= 0:
        return None
    tail = line.tail(len(usual.tokens))
    words = [
        pair for pair in zip(tail.tokens, usual.tokens, strict=True) if not pair[0].isdecimal()
    ]
    alike = tail.shape == usual.shape and sum(a != b for a, b in words) <= 2
    prompted = line.tokens[cut - 1].isdecimal() or _PROMPT_ENDS & set(line.gaps[cut - 1])
    telling = 2 < len(words) < len(tail.tokens)  # enough words, and a number, to be no title
    return tail if alike and (prompted or telling) else None
