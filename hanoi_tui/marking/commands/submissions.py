"""What `check` and `replay` share: the report on a file of printed output."""

import sys
from dataclasses import replace
from typing import NamedTuple

from hanoi_tui.marking.commands.gathering import File
from hanoi_tui.marking.text.decoding import Binary
from hanoi_tui.marking.text.judge_text import check as check_text
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.puzzle.notation import BadInput, Unreadable

NOT_RUN = "is a program, not its output. To execute it, use `check --run` or `run`."


class Checked(NamedTuple):
    report: Report
    binary: bool = False

    def in_brief(self) -> "Checked":
        """A batch keeps no file's text."""
        return self._replace(report=replace(self.report, route=None, quotes=()))


def check_output(file: File, task: Task) -> Checked:
    binary = False
    try:
        if file.problem or file.is_program:
            raise Unreadable(file.problem or f"It {NOT_RUN}")
        with open(0 if file.name == "-" else file.path, "rb", closefd=file.name != "-") as data:
            advise = file.path.suffix.lower() in ("", ".txt", ".out", ".log")
            report = check_text(data, task, advise)
    except OSError as error:
        report = Report(Verdict.ERROR, f"It cannot be opened: {error.strerror}.")
    except Unreadable as reason:
        report = Report(Verdict.UNREADABLE, str(reason))
        binary = isinstance(reason, Binary)
    return Checked(replace(report, file="stdin" if file.name == "-" else file.name), binary)


def stdin_name() -> str:
    if sys.stdin is None or sys.stdin.isatty():
        raise BadInput("name a file, or pipe a program's output in: java Hanoi | hanoi-tui check")
    return "-"
