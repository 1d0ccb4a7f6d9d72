"""A Python program's verdict and timeline, from a trace of it running."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hanoi_tui.homework.deeds import moves_of
from hanoi_tui.homework.intent import outermost_recursion
from hanoi_tui.homework.judging.verdict import judge
from hanoi_tui.homework.reading.text import Unreadable, read_text
from hanoi_tui.homework.report import Report, Task, Verdict, unreadable
from hanoi_tui.homework.running.runner import run_traced
from hanoi_tui.playback.timeline import Event, Fault
from hanoi_tui.playback.trace import Happening
from hanoi_tui.puzzle.wording import counted, printable

USUAL_DISKS = 3
_LONGEST_SOURCE = 1 << 20


class Program:
    """Making one runs the file. Raises OSError or Unreadable if the file cannot be read."""

    def __init__(self, path: Path, task: Task, call: str | None = None) -> None:
        with path.open("rb") as file:
            self.source = read_text(file, _LONGEST_SOURCE).replace("\r\n", "\n").replace("\r", "\n")
        self._name, self._task, self._call = call or path.name, task, call
        self._answer = task.disks or USUAL_DISKS
        self._arguments = _arguments(self.source, self._answer)
        self._run = run_traced(path.absolute(), self.source, self._answer, self._arguments, call)
        self._recursion = outermost_recursion(self._run.events)
        self._asks_too_much = self._run.asked > 1 and not call
        self._made_at: Sequence[int] = ()  # for each move, the event that made it
        judged = self._judge_or_doubt()
        self.report = self._with_error(judged)
        # An illegal move comes before any error that the program then runs into.
        self.first_fault = judged.fault or self.report.fault

    def _judge_or_doubt(self) -> Report:
        run = self._run
        try:
            report = self._judge()
        except Unreadable as reason:
            report = unreadable(reason)
            report.disks = self._recursion.disks if self._recursion else None
            if not self._recursion and not self._call and not run.error:
                report.notes = [
                    "If it never calls its function, name a call: --call 'hanoi(3, ...)'."
                ]
        if self._asks_too_much and (run.error or not report.passed):
            return Report(
                Verdict.UNREADABLE, "It asks for more than the number of disks. Use --call."
            )
        return report

    def _with_error(self, report: Report) -> Report:
        run = self._run
        if not run.error or self._asks_too_much:
            return report
        fault = Fault(None, run.line or None, printable(run.error))
        message = (f"Line {run.line}: " if run.line else "") + fault.reason
        return replace(
            report, verdict=Verdict.ERROR, message=message, fault=fault, slip="", notes=[]
        )

    def _judge(self) -> Report:
        reading, self._made_at = moves_of(self._run)
        task, called = self._task, self._recursion.disks if self._recursion else None
        if (self._run.asked or self._arguments) and not self._call:
            report = judge(reading, task._replace(disks=self._answer, disks_from="answered"))
            if not report.passed and called not in (None, self._answer):
                report.slip = f"It was given {self._answer}, but its outermost call has {called}."
            return report
        if reading.disks:
            task = task._replace(disks=None)
        elif called and len(reading) == 2 ** (called + 1) - 1:
            # It may count its disks from 0, or have one too many.
            if task.disks not in (called, called + 1):
                raise Unreadable(f"Its call says {called}, but it moves one more. Give --disks.")
        elif called:
            task = task._replace(disks=called, disks_from="called")
        report = judge(reading, task)
        if self._task.disks not in (None, report.disks):
            fixed = counted(report.disks or 0, "disk")
            report.notes.append(f"It never asks how many, and does {fixed}. --call can choose.")
        return report

    def happenings(self) -> Iterator[Happening]:
        """The steps of a Trace: the program itself as the outermost call, and all inside it."""
        route, fault = self.report.route, self.first_fault
        legal, made, depth = route.length if route else 0, 0, 1
        made_at = self._made_at if route else ()
        yield Happening(Event.CALL, name=printable(self._name))
        for index, (kind, line, *details) in enumerate(self._run.events):
            if kind == "call":
                name, arguments, defined = details
                yield Happening(Event.CALL, line, name, list(map(printable, arguments)), defined)
            elif kind == "return":
                yield Happening(Event.RETURN)
            depth += (kind == "call") - (kind == "return")
            while made < len(made_at) and made_at[made] == index:
                yield Happening(Event.MOVE if made < legal else Event.FAULT, line)
                made += 1
        if fault:
            yield Happening(Event.FAULT, self._run.line)
        yield from [Happening(Event.RETURN)] * depth

    @property
    def opening_step(self) -> int:
        """Where the recursion begins, if no move comes before that."""
        if not self._recursion or (self._made_at and self._made_at[0] < self._recursion.event):
            return 0
        events = self._run.events[: self._recursion.event + 1]
        return sum(event[0] in ("call", "return") for event in events)


def _arguments(source: str, disks: int) -> list[str]:
    """The number of disks on the command line, for a program that looks there."""
    if option := re.search(r"""add_argument\(\s*["']([^"']+)["'][^)]*type=int""", source):
        return [option[1], str(disks)] if option[1].startswith("-") else [str(disks)]
    return [str(disks)] if "argv" in source else []
