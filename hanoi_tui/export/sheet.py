"""Frames, numbered and several to a page. A quiz ends with its key."""

from itertools import groupby, zip_longest
from math import ceil
from random import Random

from rich.segment import Segment

from hanoi_tui.drawing.layout import NOWHERE
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.panes import code
from hanoi_tui.drawing.screen import Picture, draw_screen, stage_named
from hanoi_tui.drawing.stage import Slot
from hanoi_tui.drawing.text_rows import Part, Row, between_items, row
from hanoi_tui.playback.question import Question
from hanoi_tui.playback.snapshot import Snapshot
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.timeline import CodeState

# A page has so many cells below its heading. With more, letters would be under 7 points.
_WIDTH = 120
_HEIGHT = 80
_KEY_ROWS = _HEIGHT - 1  # one is left empty below the heading
_GUTTER = 4  # columns
_WIDEST_GAP = 4  # rows
_SHORT_CODE = 16  # lines; up to so many are printed once a page, and not with each question
_TALLEST_STAGE = 13  # rows that a frame grows to make room for
_LETTERS = "(a)", "(b)", "(c)"  # since questions, lines and disks all have numbers
SIZES = [(58, 18), (58, 24), (58, 38), (120, 24), (120, 38), (120, 56)]


def paged(blocks: list[list[Row]], height: int) -> list[list[Row]]:
    """The rows of each page. No block is split between two."""
    pages: list[list[Row]] = [[]]
    for block in blocks:
        if len(pages[-1]) + len(block) > height:
            pages.append([])
        pages[-1] += block
    return pages


def _numbered(number: int) -> str:
    return f"{number:>3}. "


def _lettered_answer(question: Question) -> str:
    letter = _LETTERS[question.choices.index(question.answer)]
    return f"{letter} {question.answer}"


class Sheet:
    def __init__(
        self, frames: list[Snapshot], size: tuple[int, int] | None, palette: Palette
    ) -> None:
        """If no size of frame is given, the smallest with room for towers and panes is taken."""
        self._frames = frames
        self._facts = frames[0].facts
        self._palette = palette
        self._shared = set()
        if self._facts.asking and code.needs(self._facts).rows <= _SHORT_CODE:
            self._shared = {"code"} & set(self._facts.view.panes)
        self._size = size or next(filter(self._has_room, SIZES), SIZES[-1])
        self._across = (_WIDTH + _GUTTER) // (self._size[0] + _GUTTER)
        self.panes = self._shared.union(self._drawn(frames[0], self._size).boxes)

    def handout(self, by_step: bool) -> list[list[Row]]:
        cards = []
        for frame in self._frames:
            moment = frame.facts.moment
            label = f"Step {moment.step:,}" if by_step else f"Move {moment.moves_made:,}"
            cards.append([self._label(label), *self._body(frame)])
        places = self._places(cards)
        pages = [cards[at : at + places] for at in range(0, len(cards), places)]
        return [self._page(f"Page {n} of {len(pages)}", page) for n, page in enumerate(pages, 1)]

    def quiz(self, questions: list[Question]) -> list[list[Row]]:
        """The pages of questions, and then the key.

        A frame shows the answer to the one before it, so the frames are dealt out among the pages,
        and each page is shuffled.
        """
        shared = [[self._label("Code"), *self._listing()]] if self._shared else []
        bodies = list(map(self._body, self._frames))
        for body, question in zip(bodies, questions, strict=True):
            for letter, choice in zip(_LETTERS, question.choices, strict=False):
                body.append(self._line((f"   {letter} {choice}", self._palette.text)))
        places = self._places([*shared, *bodies]) - len(shared)
        count = ceil(len(bodies) / max(1, places))
        pages = []
        asked = []
        for page in range(count):
            order = list(range(page, len(bodies), count))
            cards = shared[:]
            Random(page).shuffle(order)
            for index in order:
                asked.append(questions[index])
                cards.append([self._label(f"Question {len(asked)}"), *bodies[index]])
            pages.append(self._page(f"The steps are shuffled · Page {page + 1} of {count}", cards))
        return [*pages, *self._key(asked)]

    def _has_room(self, size: tuple[int, int]) -> bool:
        facts = self._facts
        rows = stage_named(facts.view.stage, facts).needs(facts).rows
        least = max(facts.towers.disks + 4, min(rows + 1, _TALLEST_STAGE))
        wanted = set(facts.view.panes) - self._shared
        boxes = (self._drawn(frame, size).boxes for frame in self._frames)
        return all(
            wanted <= set(each) and next(iter(each.values()), NOWHERE).height >= least
            for each in boxes
        )

    def _drawn(self, frame: Snapshot, size: tuple[int, int]) -> Picture:
        scene, facts = frame
        panes = tuple(pane for pane in facts.view.panes if pane not in self._shared)
        asking = facts.asking._replace(choices=()) if facts.asking else None
        facts = facts._replace(view=facts.view._replace(panes=panes), asking=asking)
        return draw_screen(Snapshot(scene, facts), size, self._palette)

    def _body(self, frame: Snapshot) -> list[Row]:
        """The rows of a frame.

        Each run of empty rows shrinks to one, which keeps the words near their towers.
        """
        rows: list[Row] = []
        for empty, run in groupby(self._drawn(frame, self._size).rows, self._is_empty):
            rows += [self._line()] if empty else run
        return rows[:-1] if self._is_empty(rows[-1]) else rows

    def _is_empty(self, line: Row) -> bool:
        paper = self._palette.text.bgcolor
        return all(not text.strip() and style and style.bgcolor == paper for text, style, _ in line)

    def _listing(self) -> list[Row]:
        """The code. It serves every question on the page, so no line is marked."""
        nowhere = self._facts.moment._replace(stack=(), call=None, line=0)
        slot = Slot(
            self._facts._replace(moment=nowhere, state=CodeState()),
            self._palette,
            self._size[0],
            2 * _SHORT_CODE,
        )
        return [self._line(), *(line.row for line in code.draw(slot))]

    def _line(self, *parts: Part) -> Row:
        return row(self._size[0], self._palette.text, *parts)

    def _label(self, text: str) -> Row:
        rule = "━" * (self._size[0] - len(text) - 1)
        return self._line((f"{text} ", self._palette.accent), (rule, self._palette.accent))

    def _places(self, cards: list[list[Row]]) -> int:
        """How many cards fit on a page, with a gap and a label above each."""
        return self._across * (_HEIGHT // (max(map(len, cards)) + 2))

    def _page(self, note: str, cards: list[list[Row]]) -> list[Row]:
        bands = [cards[at : at + self._across] for at in range(0, len(cards), self._across)]
        return self._headed(note, bands, self._size[0])

    def _key(self, questions: list[Question]) -> list[list[Row]]:
        """The pages of the key. Each answer has its reason, and is never split between pages."""
        if len(questions) > _KEY_ROWS:
            return [self._key_in_columns(questions)]
        entries = [self._answer_and_reason(*each) for each in enumerate(questions, 1)]
        return [self._headed("Key", [[page]], _WIDTH) for page in paged(entries, _KEY_ROWS)]

    def _answer_and_reason(self, number: int, question: Question) -> list[Row]:
        palette = self._palette
        label = _numbered(number)
        answer = _lettered_answer(question)
        first, *others = between_items(f"{answer}: {question.why}.", _WIDTH - len(label))
        parts = (first[: len(answer)], palette.strong), (first[len(answer) :], palette.text)
        indent = " " * len(label)
        return [
            row(_WIDTH, palette.text, (label, palette.accent), *parts),
            *(row(_WIDTH, palette.text, (indent + line, palette.text)) for line in others),
        ]

    def _key_in_columns(self, questions: list[Question]) -> list[Row]:
        """A long key keeps to one page by taking more columns, and leaving out the reasons."""
        palette = self._palette
        across = ceil(len(questions) / _KEY_ROWS)
        width = (_WIDTH + _GUTTER) // across - _GUTTER
        columns: list[list[Row]] = [[] for _ in range(across)]
        for index, question in enumerate(questions):
            label = _numbered(index + 1), palette.accent
            answer = _lettered_answer(question), palette.strong
            columns[index // _KEY_ROWS].append(row(width, palette.text, label, answer))
        return self._headed("Key", [columns], width)

    def _headed(self, note: str, bands: list[list[list[Row]]], width: int) -> list[Row]:
        """A page: its heading, then bands of blocks that stand side by side."""
        palette = self._palette
        text = self._palette.text
        title = self._facts.game.about.title
        if disks := self._facts.towers.disks:
            title += f" · {counted(disks, 'disk')}"
        rows = [row(_WIDTH, text, (title, palette.strong), (f" · {note}", palette.quiet))]
        spare = _HEIGHT - sum(max(map(len, band)) for band in bands)
        for band in bands:
            rows += [row(_WIDTH, text)] * min(spare // len(bands), _WIDEST_GAP)
            for line, *others in zip_longest(*band, fillvalue=row(width, text)):
                for other in others:
                    line += row(_GUTTER, text) + other
                rows.append(line + row(_WIDTH - Segment.get_line_length(list(line)), text))
        return rows
