"""What `check`, `replay` and `run` share: the task, and the report on a program's output."""

import sys
from argparse import Namespace
from dataclasses import replace
from typing import NamedTuple

from hanoi_tui.cli.gathering import File
from hanoi_tui.decoding import Binary, Unreadable
from hanoi_tui.feedback.report import Report, Task, Verdict
from hanoi_tui.marking.texts import check as check_text
from hanoi_tui.puzzle.notation import BadInput, parse_disks
from hanoi_tui.puzzle.wording import quoted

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
        report, binary = Report(Verdict.UNREADABLE, str(reason)), isinstance(reason, Binary)
    return Checked(replace(report, file="stdin" if file.name == "-" else file.name), binary)


def task_from(options: Namespace) -> Task:
    source, target = options.source, options.target
    if source is not None and target is not None and source.casefold() == target.casefold():
        raise BadInput(f"--from and --to are both {quoted(source)}: they need two of A, B, C")
    if getattr(options, "call", None) is not None:
        options.call = options.call.strip()
        try:
            compile(options.call, "--call", "eval")
        except (SyntaxError, ValueError):
            raise BadInput(
                f"--call needs a Python expression, not {quoted(options.call)}"
            ) from None
    disks = None if options.disks is None else parse_disks(options.disks)
    return Task(disks, source, target, getattr(options, "call", None))


def stdin_name() -> str:
    if sys.stdin is None or sys.stdin.isatty():
        raise BadInput("name a file, or pipe a program's output in: java Hanoi | hanoi-tui check")
    return "-"
