"""What is usual in a batch, so that the odd ones out can be shown."""

from collections import Counter
from typing import NamedTuple

from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.puzzle.rules import Peg


class Usual(NamedTuple):
    """What a batch was asked for or, failing that, agrees on."""

    disks: int | None
    goal: Peg | None

    @classmethod
    def of(cls, reports: list[Report], task: Task) -> "Usual":
        counts = Counter(report.disks for report in reports if report.disks and not report.sizes)
        goals = Counter(report.goal for report in reports if _has_own_goal(report))
        disks = max(counts, key=lambda disks: (counts[disks], disks), default=None)
        return cls(task.disks or disks, max(goals, key=lambda g: (goals[g], g), default=None))

    def disks_differ(self, report: Report) -> bool:
        """A program that can be asked has no count of its own."""
        is_judged = report.verdict is not Verdict.UNREADABLE
        return is_judged and not report.sizes and report.disks not in (None, self.disks)

    def goal_differs(self, report: Report) -> bool:
        return _has_own_goal(report) and report.goal != self.goal


def _has_own_goal(report: Report) -> bool:
    """Among words, no peg is the second or the third."""
    return report.passed and not report.pegs_are_ours and report.pegs_are_ordered
