"""`hanoi-tui check`, `replay` and `run`."""

import os
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from hanoi_tui.cli.data_reports import write_csv, write_json
from hanoi_tui.cli.examples import example_path
from hanoi_tui.cli.progress import progress
from hanoi_tui.cli.text_reports import write_text
from hanoi_tui.homework.judging.verdict import check as check_text
from hanoi_tui.homework.program import Program
from hanoi_tui.homework.reading.text import Unreadable
from hanoi_tui.homework.report import FORM_THAT_WORKS, Report, Task, Verdict, usual_disks
from hanoi_tui.puzzle.notation import BadInput, parse_disks
from hanoi_tui.puzzle.wording import quoted

_NOT_RUN = "is a program, not its output. To execute it, use `check --run` or `run`."


def check(options: Namespace) -> int:
    task = _task(options)
    if options.call is not None and not options.run:
        raise BadInput("--call needs --run")
    if options.run and not options.files:
        raise BadInput("--run needs at least one .py file")
    names = [file for name in options.files or [_stdin()] for file in _files(name)]
    if not options.run and all(map(_is_program, names)):
        raise BadInput(f"{quoted(names[0])} {_NOT_RUN}")
    grade = partial(_grade, task=task, run=options.run, call=options.call)
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        graded = pool.map(grade, names) if options.run else map(grade, names)
        # A batch keeps only what it prints, and not every file's text.
        reports = [
            replace(report, route=None, reading=None)
            for report in progress(graded, len(names), "Checking")
        ]
    finally:
        pool.shutdown(cancel_futures=True)
    usual = task.disks or usual_disks(reports)
    {"text": write_text, "json": write_json, "csv": write_csv}[options.format](reports, usual)
    return 0 if all(report.passed for report in reports) else 1


def replay(options: Namespace) -> int:
    from hanoi_tui.cli import opening
    from hanoi_tui.drawing.view import View
    from hanoi_tui.homework.timelines import replay_of

    name, view = options.file or _stdin(), opening.view_from(options, View())
    if _is_program(name):
        raise BadInput(f"{quoted(name)} {_NOT_RUN}")
    report = _grade(name, _task(options), run=False, call=None)
    if not report.route:
        advice = f" {FORM_THAT_WORKS}" if report.verdict is Verdict.UNREADABLE else ""
        raise BadInput(f"{report.file}: {report.message}{advice}")
    player = opening.player_from(options, replay_of(report, Path(report.file).name), view, True)
    return opening.show(options, player, view) if opening.has_terminal() else _in_words(report)


def run(options: Namespace) -> int:
    from hanoi_tui.cli import opening
    from hanoi_tui.drawing.view import LESSON_PANES, View
    from hanoi_tui.homework.timelines import trace_of

    path, view = example_path(options.file), opening.view_from(options, View(LESSON_PANES))
    try:
        program = Program(path, _task(options), options.call)
    except (OSError, Unreadable) as problem:
        raise BadInput(f"{options.file}: {getattr(problem, 'strerror', problem)}") from None
    timeline = trace_of(program, path.name)
    step = min(program.opening_step, timeline.last_step)
    player = opening.player_from(options, timeline, view, step=step)
    if not opening.has_terminal():
        return _in_words(replace(program.report, file=options.file))
    return opening.show(options, player, view)


def _in_words(report: Report) -> int:
    write_text([report], report.disks)
    return 0 if report.passed else 1


def _task(options: Namespace) -> Task:
    source, target = options.source, options.target
    if source is not None and target is not None and source.casefold() == target.casefold():
        raise BadInput(f"--from and --to are both {quoted(source)}: they need two of A, B, C")
    if getattr(options, "call", None) is not None:
        try:
            compile(options.call, "--call", "eval")
        except (SyntaxError, ValueError):
            raise BadInput(
                f"--call needs a Python expression, not {quoted(options.call)}"
            ) from None
    return Task(None if options.disks is None else parse_disks(options.disks), source, target)


def _stdin() -> str:
    if sys.stdin is None or sys.stdin.isatty():
        raise BadInput("name a file, or pipe a program's output in: java Hanoi | hanoi-tui check")
    return "-"


def _is_program(name: str) -> bool:
    return name.lower().endswith(".py")


def _files(name: str) -> list[str]:
    """A folder stands for every file below it that is not hidden, so that nobody is left out."""
    found = []
    for folder, inner, files in os.walk(name):
        inner[:] = [child for child in inner if not child.startswith((".", "__"))]
        found += [os.path.join(folder, file) for file in files if not file.startswith(".")]
    return sorted(found) or [name]


def _grade(name: str, task: Task, run: bool, call: str | None) -> Report:
    try:
        if name == "-":
            report = check_text(sys.stdin.buffer, task)
        elif run and _is_program(str(path := example_path(name))):
            report = Program(path, task, call).report
        elif _is_program(name):
            report = Report(Verdict.UNREADABLE, f"It {_NOT_RUN}")
        else:
            with open(name, "rb") as file:
                report = check_text(file, task)
    except OSError as error:
        report = Report(Verdict.ERROR, f"It cannot be opened: {error.strerror}.")
    except Unreadable as reason:
        report = Report(Verdict.UNREADABLE, str(reason))
    return replace(report, file="stdin" if name == "-" else name)
