"""Whether a text plainly states its moves. If it does not, it can pass but cannot be accused."""

from difflib import get_close_matches
from itertools import combinations

from hanoi_tui.marking.text.case import TextCase
from hanoi_tui.puzzle.move_list import unpacked
from hanoi_tui.puzzle.textbook import hanoi

# Between two pegs, these name a pair and no direction.
_CONJUNCTIONS = {"and", "or", "und", "et", "y", "и", "和", "&", "<->", "<=>", "↔"}
_ALIKE = 0.7  # the share of their letters that two lines have in common
_LEAST_SHARED = 1 / 3  # of their words, for two wordings to be of one kind
_SAMPLE = 12  # different lines that are compared
_FIRST_DISKS = [str(move.disk) for move in hanoi(3)]  # that any solution moves


def weakness_of(case: TextCase) -> str:
    if not case.reading.layout:
        return "Its pictures of the pegs do not show a solution, but we may be misreading them."
    if case.model.main.with_spare:
        return "Its output lines name three pegs each, so it is not clear which two make the move."
    if case.model.is_muddled and not case.knows_the_pegs:
        kind = "numbers" if case.model.main.numeric else "words"
        return f"Pegs cannot be told from the other {kind} in it."
    return _no_direction(case) or _lookalike(case) or _two_kinds(case) or _one_peg_a_line(case)


def _no_direction(case: TextCase) -> str:
    for move in case.model.moves[:_SAMPLE]:
        line = move.line
        source = move.columns.source
        target = move.columns.target
        between = {*line.tokens[source + 1 : target], *line.gaps[source:target]}
        if {word.lower() for word in between} & _CONJUNCTIONS:
            return f"{case.model.lines.quote(line)} names two pegs, but not which way a disk goes."
    return ""


def _lookalike(case: TextCase) -> str:
    """A skipped line may be a move, as when a peg's name was decoded wrongly in some lines."""
    moves = {
        layout.lines.quote(move.line)
        for layout in (case.layout, case.model)
        for move in layout.moves[:_SAMPLE]
    }
    for line in case.layout.skipped[: 2 * _SAMPLE]:
        if get_close_matches(case.layout.lines.quote(line), moves, 1, _ALIKE):
            return case.unclear(line)
    return ""


def _two_kinds(case: TextCase) -> str:
    """There are more moves than are needed, in wordings so unlike that one may be for debugging."""
    if len(case.reading) < 2 ** (case.report.disks or 0):
        return ""
    for one, other in combinations(list(case.layout.wordings.values())[:_SAMPLE], 2):
        words, others = ({*move.wording} - {"", "#"} for move in (one, other))
        if len(words & others) < _LEAST_SHARED * len(words | others):
            return case.unclear(one.line)
    return ""


def _one_peg_a_line(case: TextCase) -> str:
    """What we took for the pegs that the moves leave are the numbers of their disks."""
    pairs = case.reading.pairs[: len(_FIRST_DISKS)]
    sources = [case.reading.names[unpacked(pair)[0]] for pair in pairs]
    if len(sources) > 2 and sources == _FIRST_DISKS[: len(sources)]:
        return "Its output lines seem to name a disk and one peg, but not both pegs."
    return ""
