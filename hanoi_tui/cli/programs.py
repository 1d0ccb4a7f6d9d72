"""Executing submitted programs: a batch in parallel, or one to step through."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from hanoi_tui.cli.files import undecodable
from hanoi_tui.cli.gathering import File
from hanoi_tui.cli.progress_bar import progress
from hanoi_tui.cli.submissions import Checked, check_output
from hanoi_tui.decoding import Unreadable
from hanoi_tui.feedback.report import Report, Task, Verdict
from hanoi_tui.marking.rules import grade
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import NoProgram, Source


def run_all(files: list[File], task: Task) -> list[Checked]:
    programs = sum(file.is_program for file in files)
    workers, idle = min(programs, (os.cpu_count() or 1) + 1), SimpleQueue[Runner]()

    def checked(file: File) -> Checked:
        if not file.is_program:
            return check_output(file, task).in_brief()
        runner = idle.get()
        try:
            return Checked(replace(_report_on(file.path, task, runner), file=file.name)).in_brief()
        finally:
            idle.put(runner)

    with ExitStack() as stack:
        pool = ThreadPoolExecutor(workers)
        stack.callback(pool.shutdown, cancel_futures=True)
        for _ in range(workers):
            idle.put(stack.enter_context(closing(Runner())))
        return list(progress(pool.map(checked, files), len(files), "Checking"))


def _report_on(path: Path, task: Task, runner: Runner) -> Report:
    try:
        return grade(Source.read(path), task, runner).report
    except OSError as error:
        return Report(Verdict.ERROR, f"It cannot be opened: {error.strerror}.")
    except SyntaxError as error:
        return Report(Verdict.ERROR, undecodable(error))
    except (Unreadable, NoProgram) as reason:
        return Report(Verdict.UNREADABLE, str(reason))
