"""Finding the pegs with no word list: in records of one shape, two columns share three values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hanoi_tui.homework.reading.records import Record

Names = tuple[str, ...]
CONVENTIONAL: list[Names] = [tuple(names) for names in ("ABC", "abc", "123", "012", "XYZ", "xyz")]
LARGEST_LABEL = 250

_SAMPLE = 150
_MOST_COLUMNS = 40
_MOST_VALUES = 16


class Columns(NamedTuple):
    source: int
    target: int
    names: Names
    moves: int  # how many records they explain
    variety: int  # how many different moves those are
    with_spare: bool  # another column always holds the third peg, as in a log of calls

    @property
    def numeric(self) -> bool:
        return self.names[0].isdecimal()

    def fit(self, record: Record) -> bool:
        return record.tokens[self.source] in self.names and record.tokens[self.target] in self.names

    def wording(self, record: Record) -> tuple[str, ...]:
        """The record with its pegs and numbers blanked."""
        return tuple(
            "" if index in (self.source, self.target) else "#" if token.isdecimal() else token
            for index, token in enumerate(record.tokens)
        )


def find_columns(records: Sequence[Record], names: Names | None = None) -> Columns | None:
    """The likeliest source and target columns. Nothing here asks whether the moves are right."""
    records = records[:_SAMPLE]
    values = [set(column) for column in zip(*(record.tokens for record in records), strict=True)]
    usable = [
        index
        for index, column in enumerate(values)
        if (column & set(names) if names else len(column) <= _MOST_VALUES)
    ][:_MOST_COLUMNS]
    best: Columns | None = None
    best_rank: tuple[int, ...] = ()
    for source, target in combinations(usable, 2):
        pairs: Counter[tuple[str, str]] = Counter()
        for record in records:
            pairs[record.tokens[source], record.tokens[target]] += record.times
        for option in [names] if names else _possible_names(pairs):
            fitting = [pair for pair in pairs if pair[0] in option and pair[1] in option]
            if not fitting:
                continue
            real = sum(pairs[pair] for pair in fitting if pair[0] != pair[1])
            varying = sum(len(set(column)) > 1 for column in zip(*fitting, strict=True))
            begins_on_first = fitting[0][0] == option[0]
            lively = varying == 2 and len(fitting) > 2
            rank = not option[0].isdecimal(), lively, real, begins_on_first, source, target
            if rank > best_rank:
                moves = sum(pairs[pair] for pair in fitting)
                best, best_rank = Columns(source, target, option, moves, len(fitting), False), rank
    return best and _noting_spare(best, records, usable)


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
    if len(names) == 3 and not any(set(names) == set(usual) for usual in CONVENTIONAL):
        yield names


def _noting_spare(columns: Columns, records: Sequence[Record], usable: list[int]) -> Columns:
    ends = columns.source, columns.target
    for spare in usable:
        three = sorted({*ends, spare})
        fitting = filter(columns.fit, records)
        if all({record.tokens[i] for i in three} == set(columns.names) for record in fitting):
            return columns._replace(source=three[0], target=three[1], with_spare=True)
    return columns


def find_disk_column(records: Sequence[Record], columns: Columns) -> int | None:
    """A column of small numbers with repeats. The smallest disk makes half of all moves."""
    distance_from_half = {}
    for index, token in enumerate(records[0].tokens):
        if token.isdecimal() and index not in (columns.source, columns.target):
            numbers: Counter[int] = Counter()
            for record in records:
                numbers[int(record.tokens[index])] += record.times
            commonest = max(numbers.values())
            if commonest > 1 and max(numbers) <= LARGEST_LABEL:
                distance_from_half[index] = abs(commonest / numbers.total() - 0.5)
    return min(distance_from_half, key=distance_from_half.__getitem__, default=None)
