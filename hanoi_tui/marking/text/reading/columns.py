"""Finding the pegs with no word list: in lines of one shape, two columns share three values."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hanoi_tui.marking.text.reading.lines import TextLine
from hanoi_tui.programs.feedback.pegs import CONVENTIONAL, Names, conventional_order

_SAMPLE = 150  # different lines; every pair of columns is tried on them
_MOST_COLUMNS = 40
_MOST_VALUES = 16  # a column with more holds steps or prose, not pegs
_LIVELY = 3  # this many different moves are more than a title and a summary would name
_FEWEST_TELLING_MOVES = 7  # any text might have 1 or 3 lines, so those lengths show nothing

_Pairs = Counter[tuple[str, str]]  # how often each source is printed with each target


class Likelihood(NamedTuple):
    """These signs tell moves from a title or a log of calls. Earlier fields count for more."""

    several_moves: bool
    without_spare: bool
    variety: int
    worded: bool
    moves: int


class _Rank(NamedTuple):
    """These signs tell which two columns hold the pegs. Earlier fields count for more."""

    only_known_names: bool
    credible: bool  # numbers fit by chance more easily than words, so more is asked of them
    lively: bool
    real_moves: int  # between two different pegs
    worded: bool
    begins_on_first: bool
    source: int  # later columns win a tie, since steps and disks tend to come first
    target: int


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
    def likelihood(self) -> Likelihood:
        return Likelihood(
            several_moves=self.moves > 1,
            without_spare=not self.with_spare,
            variety=min(self.variety, _LIVELY),
            worded=not self.numeric,
            moves=self.moves,
        )

    def fit(self, line: TextLine) -> bool:
        return line.tokens[self.source] in self.names and line.tokens[self.target] in self.names

    def wording(self, line: TextLine) -> tuple[str, ...]:
        """Return the line with its pegs and numbers blanked."""
        words = ["#" if token.isdecimal() else token for token in line.tokens]
        words[self.source] = words[self.target] = ""
        return tuple(words)


def find_columns(lines: Sequence[TextLine], names: Names | None = None) -> Columns | None:
    """Find the likeliest source and target columns, without asking if the moves are right."""
    lines = lines[:_SAMPLE]
    usable = _usable_columns(lines, names)
    best: Columns | None = None
    best_rank: _Rank | None = None
    for source, target in combinations(usable, 2):
        pairs: _Pairs = Counter()
        for line in lines:
            pairs[line.tokens[source], line.tokens[target]] += line.times
        options = [names] if names else _possible_names(pairs)
        for option in options:
            fitting = [pair for pair in pairs if pair[0] in option and pair[1] in option]
            if not fitting:
                continue
            real_moves = sum(pairs[pair] for pair in fitting if pair[0] != pair[1])
            both_vary = all(len(set(column)) > 1 for column in zip(*fitting, strict=True))
            lively = both_vary and len(fitting) >= _LIVELY
            worded = not option[0].isdecimal()
            rank = _Rank(
                only_known_names=bool(names) and len(fitting) == len(pairs),
                credible=worded or (lively and real_moves == pairs.total()),
                lively=lively,
                real_moves=real_moves,
                worded=worded,
                begins_on_first=fitting[0][0] == option[0],
                source=source,
                target=target,
            )
            if best_rank is None or rank > best_rank:
                moves = sum(pairs[pair] for pair in fitting)
                best = Columns(source, target, option, moves, len(fitting), with_spare=False)
                best_rank = rank
    if best is None:
        return None
    return _noting_spare(best, lines, usable)


def _usable_columns(lines: Sequence[TextLine], names: Names | None) -> list[int]:
    """List the columns that could hold pegs."""
    values = [set(column) for column in zip(*(line.tokens for line in lines), strict=True)]
    if names:
        usable = [index for index, column in enumerate(values) if column & set(names)]
    else:
        usable = [index for index, column in enumerate(values) if len(column) <= _MOST_VALUES]
    return usable[:_MOST_COLUMNS]


def _possible_names(pairs: _Pairs) -> Iterator[Names]:
    """Yield the usual names, then the commonest word with the two that it is paired with."""
    yield from CONVENTIONAL
    words: Counter[str] = Counter()
    for pair, times in pairs.items():
        if pair[0] != pair[1] and not pair[0].isdecimal() and not pair[1].isdecimal():
            words.update(dict.fromkeys(pair, times))
    commonest_first = [word for word, _ in words.most_common()]
    used_both_ways = {a for a, b in pairs if a != b} & {b for a, b in pairs if a != b}
    total = pairs.total()
    # A wrong program may never use a peg both ways, but it still prints 2**n - 1 lines.
    if len(words) == 3 and total >= _FEWEST_TELLING_MOVES and is_a_solutions_length(total):
        hub = commonest_first[0]
    else:
        hub = next((word for word in commonest_first if word in used_both_ways), "")
    partners = {word for pair in pairs if hub in pair for word in pair}
    names = tuple(word for word in commonest_first if word in partners)[:3]
    if len(names) == 3 and not conventional_order(names):
        yield names


def _noting_spare(columns: Columns, lines: Sequence[TextLine], usable: list[int]) -> Columns:
    """If every line names all three pegs, take the first two as its source and target."""
    ends = columns.source, columns.target
    for spare in usable:
        three = sorted({*ends, spare})
        fitting = filter(columns.fit, lines)
        if all({line.tokens[i] for i in three} == set(columns.names) for line in fitting):
            return columns._replace(source=three[0], target=three[1], with_spare=True)
    return columns


def is_a_solutions_length(moves: int) -> bool:
    """Tell whether this is 2**n - 1, the length of the shortest solution for n >= 0 disks."""
    disks = moves.bit_length()
    return bool(moves == 2**disks - 1)
