"""Which lines are moves, and which are titles, summaries or debugging."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from hanoi_tui.marking.text.reading.columns import Columns, find_columns
from hanoi_tui.marking.text.reading.disk_numbers import LARGEST_LABEL, find_disk_column
from hanoi_tui.marking.text.reading.line_shapes import by_shape
from hanoi_tui.marking.text.reading.lines import Lines, TextLine
from hanoi_tui.programs.feedback.pegs import CONVENTIONAL, Names
from hanoi_tui.puzzle.move_list import packed, unpacked

_MOST_SHAPES = 40
_MOST_WORDINGS = 3  # with more, unusual names for the pegs may be a coincidence
_MOST_TITLES = 2  # a title and a summary
_FEWEST_MOVES = 3  # that must be left when the titles are taken away


class MoveLine(NamedTuple):
    line: TextLine
    columns: Columns
    disk: int | None  # its column
    backwards: bool

    @property
    def ends(self) -> tuple[str, str]:
        first = self.line.tokens[self.columns.source]
        second = self.line.tokens[self.columns.target]
        return (second, first) if self.backwards else (first, second)

    @property
    def label(self) -> int:
        """Return the disk's number plus one, or 0 if the line gives none."""
        if self.disk is None:
            return 0
        return min(int(self.line.tokens[self.disk]), LARGEST_LABEL) + 1

    @property
    def wording(self) -> tuple[str, ...]:
        return self.columns.wording(self.line)

    def is_like(self, line: TextLine) -> bool:
        return line.shape == self.line.shape and self.columns.wording(line) == self.wording


@dataclass
class Layout:
    lines: Lines
    main: Columns
    moves: list[MoveLine]  # the first is of the usual shape
    titles: list[MoveLine]  # and summaries: they name two pegs, but stand apart from the moves
    model: "Layout | None" = None  # where this layout was learnt, if not from its own text

    @cached_property
    def count(self) -> int:
        return sum(move.line.times for move in self.moves)

    @cached_property
    def wordings(self) -> dict[tuple[str, ...], MoveLine]:
        return {move.wording: move for move in self.moves}

    @cached_property
    def skipped(self) -> list[TextLine]:
        codes = {move.line.code for move in self.moves}
        return [line for line in self.lines.different if line.code not in codes]

    @cached_property
    def skipped_among_moves(self) -> int:
        """Count how many of the lines between the first move and the last name a peg."""
        body = self.lines.stretch({move.line.code for move in self.moves})
        named = (line for line in self.skipped if line.mentions(self.main.names))
        return sum(line.times for line in named if line.code in body)

    @property
    def is_crowded(self) -> bool:
        """Tell whether a line names more pegs than one move can, and so may hold several."""
        return any(line.mentions(self.main.names) > 3 for line in self.lines.different)

    @property
    def is_muddled(self) -> bool:
        """Tell whether other numbers or words could as well be the pegs."""
        if self.main.numeric and self.skipped_among_moves:
            return True
        unusual_names = self.main.numeric or self.main.names not in CONVENTIONAL
        return len(self.wordings) > _MOST_WORDINGS and unusual_names

    def applied_to(self, text: str) -> "Layout":
        """Lay out another output of the same program, by the wordings learnt from this one."""
        lines = replace(self.lines, text=text)
        names = self.main.names
        skipped = {line.pattern(names) for line in self.skipped}
        new = Layout(lines, self.main, moves=[], titles=[], model=self)
        for line in lines.different:
            seen = line.pattern(names) in skipped
            if move := self._as_move(line, after_prompt=not seen):
                new.moves.append(move)
            elif title := self._as_title(line):
                new.titles.append(title)
            elif not seen and line.mentions(names) > 1:
                new.moves += _moves_among([line], self.main._replace(with_spare=True))
        return new

    def _as_move(self, line: TextLine, after_prompt: bool) -> MoveLine | None:
        """Match the whole line to a known wording, or else its end if a prompt may come first."""
        for cut in False, after_prompt:
            for known in self.wordings.values():
                part = line.tail(len(known.line.tokens)) if cut else line
                if known.is_like(part) and known.columns.fit(part):
                    return known._replace(line=part)
        return None

    def _as_title(self, line: TextLine) -> MoveLine | None:
        names = self.main.names
        for known in self.titles:
            part = line.tail(len(known.line.tokens))
            if part.pattern(names) == known.line.pattern(names) and known.columns.fit(part):
                return known._replace(line=part)
        return None

    def names_in_order(self) -> Names:
        """Put the start first and the goal last, unless the names have an order of their own."""
        names = self.main.names
        if names in CONVENTIONAL:
            return names
        pairs = self.pairs(names)
        first_source, _ = unpacked(pairs[0])
        _, middle_target = unpacked(pairs[len(pairs) // 2])
        start = names[0] if self.lines.names else names[first_source]
        goal = names[middle_target]  # the middle move takes the largest disk to the goal
        return tuple(sorted(names, key=lambda name: (name != start, name == goal)))

    def pairs(self, names: Names) -> bytes:
        pairs = {move.line.code: packed(*map(names.index, move.ends)) for move in self.moves}
        return self.lines.spell(pairs)


def find_layout(lines: Lines) -> Layout | None:
    groups = by_shape(lines.different, lines.names)
    found: list[tuple[Columns, list[TextLine]]] = []
    for group in groups[:_MOST_SHAPES]:
        columns = find_columns(group, lines.names)
        # Three pegs that never change their order are a title.
        if columns and (columns.variety > 1 or not columns.with_spare):
            found.append((columns, group))
    if not found:
        return None
    main, main_group = max(found, key=lambda pair: pair[0].likelihood)
    usual = _as_moves(main_group, main)
    main = main._replace(moves=sum(move.line.times for move in usual))
    misfits = [line for line in main_group if not main.fit(line)]
    odd = list(_moves_among(misfits, main))
    for group in groups:
        if group is not main_group:
            odd += _moves_among(group, main)
    return _without_titles(lines, main, usual, odd)


def _without_titles(
    lines: Lines, main: Columns, usual: list[MoveLine], odd: list[MoveLine]
) -> Layout:
    """A wording that is used once, before or after all the rest, is a title or a summary."""
    uses: Counter[tuple[str, ...]] = Counter()
    for move in usual + odd:
        uses[move.wording] += move.line.times
    repeated = {move.line.code for move in usual + odd if uses[move.wording] > 1}
    prompted = {move.line.code for move in usual if move.line.after_prompt}
    titles = _titles_among(usual, lines.stretch(repeated | prompted), uses.total())
    if titles:
        usual = _as_moves([move.line for move in usual if move not in titles], main)
    body = lines.stretch(repeated | {move.line.code for move in usual})
    inside = [move for move in odd if move.line.code in body]
    outside = [move for move in odd if move.line.code not in body]
    return Layout(lines, main, usual + inside, titles + outside)


def _titles_among(usual: list[MoveLine], body: set[str], all_moves: int) -> list[MoveLine]:
    """Find the titles that happen to have the shape of a move."""
    apart = [move for move in usual if move.line.code not in body]
    suspects = apart[: _MOST_TITLES + 1]  # one too many is enough, and keeps the search short
    disks_are_numbered = len({move.label for move in usual if move not in suspects}) > 1
    if disks_are_numbered:
        # The first and last moves are the smallest disk's, and may be worded in their own way.
        smallest, _ = Counter(move.label for move in usual).most_common(1)[0]
        apart = [move for move in apart if move.label != smallest]
    too_few_left = len(apart) == len(usual) or all_moves - len(apart) < _FEWEST_MOVES
    if len(apart) > _MOST_TITLES or too_few_left:
        return []
    return apart


def _moves_among(lines: list[TextLine], main: Columns) -> Iterator[MoveLine]:
    """Find the moves in lines of one shape, which is not the usual one."""
    while named := [line for line in lines if line.mentions(main.names) > 1]:
        columns = find_columns(named, main.names)
        if not columns or (columns.numeric and not all(map(columns.fit, lines))):
            return
        if main.with_spare or not columns.with_spare:
            yield from _as_moves(lines, columns)
        lines = [line for line in lines if not columns.fit(line)]


def _as_moves(lines: list[TextLine], columns: Columns) -> list[MoveLine]:
    lines = list(filter(columns.fit, lines))
    disk = find_disk_column(lines, columns)
    arrow = set("".join(lines[0].gaps[columns.source : columns.target]))
    backwards = bool(arrow & {"<", "←", "⟵"}) and ">" not in arrow
    return [MoveLine(line, columns, disk, backwards) for line in lines]
