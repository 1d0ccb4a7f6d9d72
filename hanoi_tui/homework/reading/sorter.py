"""Which records are moves, and which are titles, summaries or debugging."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from hanoi_tui.homework.reading.columns import CONVENTIONAL, Columns, find_columns, find_disk_column
from hanoi_tui.homework.reading.reading import Reading
from hanoi_tui.homework.reading.records import Record, Records
from hanoi_tui.homework.reading.shapes import by_shape
from hanoi_tui.homework.reading.text import Unreadable
from hanoi_tui.puzzle.recorded import packed
from hanoi_tui.puzzle.wording import quoted

_MOST_SHAPES = 40


class _Move(NamedTuple):
    record: Record
    source: str
    target: str
    label: int
    wording: tuple[str, ...]
    backwards: bool = False


class Sorter:
    """Sorts the different records into moves, summaries and the rest."""

    @classmethod
    def of(cls, records: Records, fine: bool) -> "Sorter | None":
        groups = by_shape(records.different(fine))
        found = [(c, group) for group in groups[:_MOST_SHAPES] if (c := find_columns(group))]
        found = [(c, group) for c, group in found if c.variety > 1 or not c.with_spare]
        if not found:
            return None
        main, group = max(found, key=lambda pair: _likelihood(pair[0]))
        return cls(records, main, group, [other for other in groups if other is not group])

    def __init__(
        self, records: Records, main: Columns, group: list[Record], others: list[list[Record]]
    ) -> None:
        self._records, self._main = records, main
        self._all = [record for records in (group, *others) for record in records]
        self._usual = _as_moves(group, main)
        self._group = [move.record for move in self._usual]
        self._sample = self._group[0]
        self._misfits = [record for record in group if not main.fit(record)]
        odd = [move for records in (self._misfits, *others) for move in self._other_moves(records)]

        # A wording that is used once, before or after all the rest, is a title or a summary.
        uses: Counter[tuple[str, ...]] = Counter()
        for move in odd:
            uses[move.wording] += move.record.times
        body = self._usual + [move for move in odd if uses[move.wording] > 1]
        order = records.order
        self._first = order.find(min(move.record.code for move in body))
        codes = {move.record.code for move in body}
        self._last = next(i for i in reversed(range(len(order))) if order[i] in codes)
        self._titles = [m for m in odd if uses[m.wording] == 1 and not self._is_inside(m.record)]
        titles = set(self._titles)
        self._moves = self._usual + [move for move in odd if move not in titles]

        codes = {move.record.code for move in self._moves}
        self._skipped = sorted(record for record in self._all if record.code not in codes)
        self.moves = sum(move.record.times for move in self._moves)
        self.alike = sum(move.record.times for move in self._usual)  # moves of the usual shape
        self.unexplained = self.moves < 3 or any(self._mentions(r) > 3 for r in self._all)

    def _mentions(self, record: Record) -> int:
        return sum(token in self._main.names for token in record.tokens)

    def _is_inside(self, record: Record) -> bool:
        return self._records.order.find(record.code, self._first, self._last) >= 0

    def _other_moves(self, records: list[Record]) -> Iterator[_Move]:
        while any(self._mentions(record) > 1 for record in records):
            columns = find_columns([r for r in records if self._mentions(r) > 1], self._main.names)
            if not columns or (columns.numeric and not all(map(columns.fit, records))):
                return
            if self._main.with_spare or not columns.with_spare:
                yield from _as_moves(records, columns)
            records = [record for record in records if not columns.fit(record)]

    def reading(self) -> Reading:
        self._refuse_strangers()
        reading = self._reading_of(self._moves)
        if self._skipped:
            reading.skipped = sum(record.times for record in self._skipped)
            reading.first_skipped = self._quote(self._skipped[0])
        reading.doubt, reading.rivals = self._doubt(), self._rivals
        if not self._main.numeric:
            reading.summaries = [
                (frozenset((title.source, title.target)), self._quote(title.record))
                for title in self._titles
            ]
        disk = find_disk_column(self._group, self._main)
        if disk is not None and disk < self._main.source:
            far = self._main.source - disk > self._main.target - self._main.source
            reading.label_may_be_a_count = far and not self._sample.gaps[disk]
        return reading

    def _quote(self, record: Record) -> str:
        return quoted(self._records.text_of(record).strip(), 50)

    def _refuse_strangers(self) -> None:
        """A move to a fourth peg must not be skipped, nor a lone title taken for a move."""
        main, wordings = self._main, {move.wording for move in self._usual}
        for record in self._misfits:
            half_fits = {record.tokens[main.source], record.tokens[main.target]} & set(main.names)
            header = main.numeric and record.times == 1 and record.code < self._sample.code
            if half_fits and main.wording(record) in wordings and not header:
                raise Unreadable(f"{self._quote(record)} names a fourth peg.")
        if self.moves == 1:
            numbers = [t for record in self._all for t in record.tokens if t.isdecimal()]
            others = sum(record.times for record in self._skipped if self._mentions(record) > 1)
            if sum(int(number) > 1 for number in numbers) > main.numeric or others > 3:
                raise Unreadable(f"Only {self._quote(self._sample)} looks at all like a move.")

    def _doubt(self) -> str:
        """Why moves that fail may have been misread."""
        main = self._main
        if main.with_spare:
            return "Its lines name three pegs each, so it is not clear which two make the move."
        if self.moves == 1 and (main.numeric or len(self._sample.tokens) > 2):
            return f"Only {self._quote(self._sample)} looks at all like a move."
        among = [r for r in self._skipped if self._mentions(r) and self._is_inside(r)]
        if main.numeric and (among or len({move.wording for move in self._moves}) > 3):
            return "Pegs cannot be told from the other numbers in it."
        if main.names not in CONVENTIONAL and len({move.wording for move in self._moves}) > 3:
            return "Pegs cannot be told from the other words in it."
        if sum(record.times for record in among) > 8 * self.moves + 8:
            return "Most of its lines that name pegs do not read as moves."
        return ""

    def _rivals(self) -> Iterator[tuple[str, Reading]]:
        """The other ways in which the text could be meant, each with the question it raises."""
        wordings = {move.wording: move for move in self._moves}
        if len(wordings) > 1:
            for wording, example in list(wordings.items())[:8]:
                question = f"It is not clear whether {self._quote(example.record)} is a move."
                for same in False, True:
                    kept = [move for move in self._moves if (move.wording == wording) == same]
                    yield question, self._reading_of(kept)
        for title in self._titles[:4]:
            question = f"It is not clear whether {self._quote(title.record)} is a move."
            yield question, self._reading_of([*self._moves, title])
        if not any({">", "→"} & set(gap) for gap in self._sample.gaps):
            turned = [move._replace(backwards=not move.backwards) for move in self._moves]
            yield "It seems to name the destination first.", self._reading_of(turned)

    def _reading_of(self, moves: list[_Move]) -> Reading:
        ends = {
            m.record.code: (m.target, m.source) if m.backwards else (m.source, m.target)
            for m in moves
        }
        names = self._main.names

        def pairs_with(names: tuple[str, ...]) -> bytes:
            return self._records.spell(
                {code: packed(*map(names.index, pair)) for code, pair in ends.items()}
            )

        pairs = pairs_with(names)
        if names not in CONVENTIONAL:  # put the start first and, by the middle move, the goal last
            start, goal = names[pairs[0] // 3], names[pairs[len(pairs) // 2] % 3]
            names = tuple(sorted(names, key=lambda name: (name != start, name == goal)))
            pairs = pairs_with(names)
        labels = b""
        if any(move.label for move in moves):
            labels = self._records.spell({move.record.code: move.label for move in moves})
        spans = partial(self._records.spans, frozenset(ends))
        return Reading(self._records.text, names, pairs, labels, spans)


def _likelihood(columns: Columns) -> tuple[int, ...]:
    """Of being the moves, and not a title or a log of calls."""
    _, _, _, moves, variety, with_spare = columns
    return moves > 1, not with_spare, min(variety, 3), not columns.numeric, moves


def _as_moves(records: list[Record], columns: Columns) -> list[_Move]:
    records = list(filter(columns.fit, records))
    disk = find_disk_column(records, columns)
    arrow = set("".join(records[0].gaps[columns.source : columns.target]))
    return [
        _Move(
            record,
            record.tokens[columns.source],
            record.tokens[columns.target],
            0 if disk is None else int(record.tokens[disk]) + 1,
            ("prompt",) * record.after_prompt + columns.wording(record),
            backwards=bool(arrow & {"<", "←", "⟵"}) and ">" not in arrow,
        )
        for record in records
    ]
