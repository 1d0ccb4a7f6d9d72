"""Lines grouped by shape: their sequence of numbers, words and punctuation."""

from collections import defaultdict

from hanoi_tui.marking.text.reading.columns import find_columns
from hanoi_tui.marking.text.reading.lines import TextLine
from hanoi_tui.programs.feedback.pegs import Names

_PROMPT_ENDS = set(":?>=.)：？。")
_PEGS_IN_A_MOVE = 2

# A prompt comes just before the first move, so the search for one stays near the top.
_LARGEST_GROUPS = 3
_OPENING_LINES = 50
_LINES_BEFORE = 3
_WORDINGS_TRIED = 4


def by_shape(lines: list[TextLine], names: Names | None) -> list[list[TextLine]]:
    """Put the largest group first. A first move on the line of a prompt joins the others."""
    groups = defaultdict(list)
    for line in lines:
        groups[line.shape].append(line)
    largest = sorted(groups.values(), key=_size, reverse=True)
    for group in largest[:_LARGEST_GROUPS]:
        if not group:
            continue  # its only line has joined another group
        earlier = [line for line in lines[:_OPENING_LINES] if line.code < group[0].code]
        for line in reversed(earlier[-_LINES_BEFORE:]):
            is_alone = groups[line.shape] == [line]
            if is_alone and (move := _move_after_prompt(line, group, names)):
                groups[line.shape].clear()
                group.insert(0, move)
                break
    return sorted((group for group in largest if group), key=_size, reverse=True)


def _move_after_prompt(
    line: TextLine, group: list[TextLine], names: Names | None
) -> TextLine | None:
    """Return the end of the line, if it has pegs in the same columns as the group."""
    for usual in group[:_WORDINGS_TRIED]:
        if tail := _after_prompt(line, usual):
            columns = find_columns([tail, *group], names)
            if columns and columns.fit(tail) and columns.fit(group[0]):
                return tail
            return None
    return None


def _size(group: list[TextLine]) -> int:
    return sum(line.times for line in group)


def _after_prompt(line: TextLine, usual: TextLine) -> TextLine | None:
    """Return the end of "How many? A to C", if it is like the usual line but for the pegs."""
    cut = len(line.tokens) - len(usual.tokens)
    if line.times > 1 or cut <= 0:
        return None
    tail = line.tail(len(usual.tokens))
    words = [
        pair for pair in zip(tail.tokens, usual.tokens, strict=True) if not pair[0].isdecimal()
    ]
    alike = tail.shape == usual.shape and sum(a != b for a, b in words) <= _PEGS_IN_A_MOVE
    prompted = line.tokens[cut - 1].isdecimal() or _PROMPT_ENDS & set(line.gaps[cut - 1])
    # With a number, and words besides the pegs, the likeness is too close for a title.
    telling = _PEGS_IN_A_MOVE < len(words) < len(tail.tokens)
    return tail if alike and (prompted or telling) else None
