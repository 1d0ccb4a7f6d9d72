"""Finding the pegs with no word list: in lines of one shape, two columns share three values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hanoi_tui.feedback.pegs import CONVENTIONAL, Names, conventional_order
from hanoi_tui.marking.reading.lines import TextLine

_SAMPLE = 150
_MOST_COLUMNS = 40
_MOST_VALUES = 16


class Columns(NamedTuple):
    source: int
    target: int
    names: Names
    moves: int  # how many lines they explain
    variety: int  # how many different moves those are
    with_spare: bool  # another column always holds the third peg, as in a log of calls

    @property
    def numeric(self) -> bool:
        return self.names[0].isdecimal()

    @property
    def likelihood(self) -> tuple[int, ...]:
        """Of being the moves, and not a title or a log of calls."""
        lively = min(self.variety, 3)
        return self.moves > 1, not self.with_spare, lively, not self.numeric, self.moves

    def fit(self, line: TextLine) -> bool:
        return line.tokens[self.source] in self.names and line.tokens[self.target] in self.names

    def wording(self, line: TextLine) -> tuple[str, ...]:
        """The line with its pegs and numbers blanked."""
        words = ["#" if token.isdecimal() else token for token in line.tokens]
        words[self.source] = words[self.target] = ""
        return tuple(words)


def find_columns(lines: Sequence[TextLine], names: Names | None = None) -> Columns | None:
    """The likeliest source and target columns. Nothing here asks whether the moves are right."""
    lines = lines[:_SAMPLE]
    values = [set(column) for column in zip(*(line.tokens for line in lines), strict=True)]
    usable = [
        index
        for index, column in enumerate(values)
        if (column & set(names) if names else len(column) <= _MOST_VALUES)
    ][:_MOST_COLUMNS]
    best: Columns | None = None
    best_rank: tuple[int, ...] = ()
    for source, target in combinations(usable, 2):
        pairs: Counter[tuple[str, str]] = Counter()
        for line in lines:
            pairs[line.tokens[source], line.tokens[target]] += line.times
        for option in [names] if names else _possible_names(pairs):
            fitting = [pair for pair in pairs if pair[0] in option and pair[1] in option]
            if not fitting:
                continue
            real = sum(pairs[pair] for pair in fitting if pair[0] != pair[1])
            varying = sum(len(set(column)) > 1 for column in zip(*fitting, strict=True))
            begins_on_first = fitting[0][0] == option[0]
            lively = varying == 2 and len(fitting) > 2
            worded = not option[0].isdecimal()
            credible = worded or (lively and real == pairs.total())
            rank = (
                bool(names) and len(fitting) == len(pairs),
                credible,
                lively,
                real,
                worded,
                begins_on_first,
                source,
                target,
            )
            if rank > best_rank:
                moves = sum(pairs[pair] for pair in fitting)
                best, best_rank = Columns(source, target, option, moves, len(fitting), False), rank
    return best and _noting_spare(best, lines, usable)


def _possible_names(pairs: Counter[tuple[str, str]]) -> Iterator[Names]:
    """The usual names, and the commonest word together with the two that it is paired with."""
    words: Counter[str] = Counter()
    for pair, times in pairs.items():
        if pair[0] != pair[1] and not pair[0].isdecimal() and not pair[1].isdecimal():
            words.update(dict.fromkeys(pair, times))
    yield from CONVENTIONAL
    in_both = {a for a, b in pairs if a != b} & {b for a, b in pairs if a != b}
    total = sum(pairs.values())
    # A wrong program may never use a peg both ways, but it still prints 2**n - 1 lines.
    like_a_solution = len(words) == 3 and total >= 7 and total & (total + 1) == 0
    hub = next((word for word, _ in words.most_common() if word in in_both or like_a_solution), "")
    partners = {word for pair in pairs if hub in pair for word in pair}
    names = tuple(word for word, _ in words.most_common() if word in partners)[:3]
    if len(names) == 3 and not conventional_order(names):
        yield names


def _noting_spare(columns: Columns, lines: Sequence[TextLine], usable: list[int]) -> Columns:
    ends = columns.source, columns.target
    for spare in usable:
        three = sorted({*ends, spare})
        fitting = filter(columns.fit, lines)
        if all({line.tokens[i] for i in three} == set(columns.names) for line in fitting):
            return columns._replace(source=three[0], target=three[1], with_spare=True)
    return columns
