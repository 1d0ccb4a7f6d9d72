"""Marking a batch in worker processes, so that no file can hold up the others, or our exit."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from multiprocessing.connection import wait
from time import monotonic
from typing import Any

from hanoi_tui.marking.commands.gathering import File
from hanoi_tui.marking.commands.submissions import Checked, check_output
from hanoi_tui.marking.programs.verdict_rules import grade
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.programs.source import NoProgram, Source, undecodable
from hanoi_tui.programs.tracing.process import require_room
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.progress_bar import progress
from hanoi_tui.puzzle.notation import Unreadable

SECONDS_A_FILE = 60  # on the clock, for all its runs and our reading of them

# A fork needs to import nothing again, but is safe only on Linux.
_PROCESSES: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def run_all(files: list[File], task: Task) -> list[Checked]:
    """Raises OSError if the machine is at fault, as it is when the temporary folder is full."""
    results = {i: check_output(f, task).in_brief() for i, f in enumerate(files) if not f.is_program}
    waiting = deque(item for item in enumerate(files) if item[1].is_program)
    require_room()
    with ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True)
        folder = stack.enter_context(scratch)
        # One more than there are cores, since each spends some of its time waiting.
        count = min(len(waiting), (os.cpu_count() or 1) + 1)
        workers = [stack.enter_context(closing(_Worker(task, folder))) for _ in range(count)]
        results.update(progress(_results(workers, waiting), len(waiting), "Checking"))
    return [results[index] for index in range(len(files))]


def _results(
    workers: list["_Worker"], waiting: deque[tuple[int, File]]
) -> Iterator[tuple[int, Checked]]:
    busy: dict[_Worker, tuple[int, File]] = {}
    while waiting or busy:
        for worker in workers:
            if waiting and worker not in busy:
                _, file = busy[worker] = waiting.popleft()
                worker.begin(file)
        soonest = min(worker.deadline for worker in busy)
        ready = wait([worker.connection for worker in busy], soonest - monotonic())
        for worker in list(busy):
            if worker.connection in ready or worker.deadline <= monotonic():
                index, file = busy.pop(worker)
                yield index, Checked(replace(worker.report(), file=file.name))


class _Worker:
    def __init__(self, task: Task, folder: str) -> None:
        self._arguments = task, folder
        self.deadline = 0.0
        self._start()

    def _start(self) -> None:
        self.connection, theirs = _PROCESSES.Pipe()
        arguments = theirs, self.connection, *self._arguments
        self._process = _PROCESSES.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def begin(self, file: File) -> None:
        self.deadline = monotonic() + SECONDS_A_FILE
        self.connection.send(file)

    def report(self) -> Report:
        """If it has none, another process takes its place."""
        reason = f"We had not reached a verdict after {SECONDS_A_FILE} s."
        if self.connection.poll():
            reason = "Our marking failed on it, which says nothing about the program."
            with suppress(EOFError):
                outcome: Report | OSError = self.connection.recv()
                if isinstance(outcome, OSError):
                    raise outcome
                return outcome
        self.close()
        self._start()
        return Report(Verdict.UNREADABLE, reason)

    def close(self) -> None:
        """Its runner's child sees its input close, and ends the program that it is running."""
        self._process.kill()
        self._process.join()
        self.connection.close()


def _serve(connection: Any, parents_end: Any, task: Task, folder: str) -> None:
    parents_end.close()  # so that we notice if the parent is gone
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    tempfile.tempdir = folder
    gc.freeze()  # or each collection would go through all that has been imported
    with closing(Runner()) as runner, suppress(Exception):  # the parent reports a failure
        while True:
            file = connection.recv()
            try:
                connection.send(Checked(_report_on(file, task, runner)).in_brief().report)
            except OSError as error:
                connection.send(error)


def _report_on(file: File, task: Task, runner: Runner) -> Report:
    try:
        source = Source.read(file.path)
    except OSError as error:
        return Report(Verdict.ERROR, f"It cannot be opened: {error.strerror}.")
    except SyntaxError as error:
        return Report(Verdict.ERROR, undecodable(error))
    except NoProgram as reason:
        return Report(Verdict.UNREADABLE, str(reason))
    try:
        return grade(source, task, runner).report
    except Unreadable as reason:
        return Report(Verdict.UNREADABLE, str(reason))
