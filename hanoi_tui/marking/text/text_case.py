"""A reading of a text with its verdict, as the doubts about it see them."""

from typing import NamedTuple

from hanoi_tui.marking.text.follow_moves import follow
from hanoi_tui.marking.text.reading.columns import is_a_solutions_length
from hanoi_tui.marking.text.reading.lines import TextLine
from hanoi_tui.marking.text.reading.move_lines import Layout
from hanoi_tui.marking.text.reading.reading import Reading
from hanoi_tui.programs.feedback.report import Report, Task, Verdict


class TextCase(NamedTuple):
    reading: Reading
    task: Task
    report: Report
    slipped: bool  # the moves are exactly those of a well-known mistake
    asked: bool  # it is the output of a program that we ran for this size

    @property
    def layout(self) -> Layout:
        assert self.reading.layout
        return self.reading.layout

    @property
    def model(self) -> Layout:
        """The layout that was learnt, from this text or from the same program's longest."""
        return self.layout.model or self.layout

    @property
    def knows_the_pegs(self) -> bool:
        """Their names come from the program's arguments, and are no guess from the text."""
        return bool(self.model.lines.names)

    def is_solved_by(self, reading: Reading) -> bool:
        if not reading or not is_a_solutions_length(len(reading)):
            return False
        return follow(reading, self.task).verdict is Verdict.OPTIMAL

    def unclear(self, line: TextLine) -> str:
        return f"It is not clear whether {self.layout.lines.quote(line)} is a move."
