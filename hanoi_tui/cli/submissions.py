"""`hanoi-tui check`, `replay` and `run`."""

import os
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from hanoi_tui.cli.data_reports import write_csv, write_json
from hanoi_tui.cli.examples import example_path
from hanoi_tui.cli.gathering import File, Gatherer
from hanoi_tui.cli.progress_bar import progress
from hanoi_tui.cli.text_reports import write_text
from hanoi_tui.feedback.grade import Grade
from hanoi_tui.feedback.report import LARGEST, Report, Task, Verdict
from hanoi_tui.marking import viewing
from hanoi_tui.marking.batch import Usual
from hanoi_tui.marking.reading import Binary, Unreadable
from hanoi_tui.marking.rules import grade
from hanoi_tui.marking.texts import check as check_text
from hanoi_tui.puzzle.notation import BadInput, parse_disks
from hanoi_tui.puzzle.wording import counted, printable, quoted
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import NoProgram, Source

_NOT_RUN = "is a program, not its output. To execute it, use `check --run` or `run`."


def check(options: Namespace) -> int:
    task = _task(options)
    if options.call is not None and not options.run:
        raise BadInput("--call needs --run")
    if options.run and not options.files:
        raise BadInput("--run needs at least one .py file")
    with TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as scratch:
        files = Gatherer(scratch).gather(options.files or [_stdin()])
        if options.run:
            files = [file._replace(path=example_path(str(file.path))) for file in files]
        elif all(file.is_program for file in files):
            raise BadInput(f"{quoted(files[0].name)} {_NOT_RUN}")
        results = _check_all(files, task, options.run)
    reports = [report for report, binary in results if not binary] or [r for r, _ in results]
    skipped = [report.file for report, binary in results if binary and len(reports) < len(results)]
    writers = {"text": write_text, "json": write_json, "csv": write_csv}
    writers[options.format](reports, Usual.of(reports, task))
    if skipped:
        line = f"Skipped {counted(len(skipped), 'binary file')}: {', '.join(skipped)}"
        print(printable(line), file=sys.stdout if options.format == "text" else sys.stderr)
    return 0 if all(report.passed for report in reports) else 1


def _check_all(files: list[File], task: Task, run: bool) -> list[tuple[Report, bool]]:
    programs = sum(file.is_program for file in files) if run else 0
    workers, idle = min(programs, (os.cpu_count() or 1) + 1), SimpleQueue[Runner]()

    def checked(file: File) -> tuple[Report, bool]:
        runner = idle.get() if run and file.is_program else None
        try:
            report, binary = _report_on(file, task, runner)
        finally:
            if runner:
                idle.put(runner)
        return replace(report, route=None, quotes=()), binary  # a batch keeps no file's text

    with ExitStack() as stack:
        pool = ThreadPoolExecutor(workers or 1)
        stack.callback(pool.shutdown, cancel_futures=True)
        for _ in range(workers):
            idle.put(stack.enter_context(closing(Runner())))
        return list(
            progress((pool.map if workers else map)(checked, files), len(files), "Checking")
        )


def _report_on(file: File, task: Task, runner: Runner | None = None) -> tuple[Report, bool]:
    """And whether the file is binary."""
    binary = False
    try:
        if file.problem or (file.is_program and not runner):
            raise Unreadable(file.problem or f"It {_NOT_RUN}")
        if runner:
            report = grade(Source.read(file.path), task, runner).report
        else:
            with open(0 if file.name == "-" else file.path, "rb", closefd=file.name != "-") as data:
                advise = file.path.suffix.lower() in ("", ".txt", ".out", ".log")
                report = check_text(data, task, advise)
    except OSError as error:
        report = Report(Verdict.ERROR, f"It cannot be opened: {error.strerror}.")
    except SyntaxError as error:
        report = Report(Verdict.ERROR, _undecodable(error))
    except (Unreadable, NoProgram) as reason:
        report, binary = Report(Verdict.UNREADABLE, str(reason)), isinstance(reason, Binary)
    return replace(report, file="stdin" if file.name == "-" else file.name), binary


def _undecodable(error: SyntaxError) -> str:
    return f"Python cannot read it ({error.msg}). Save it as UTF-8, or give it a coding line."


def replay(options: Namespace) -> int:
    from hanoi_tui.cli import opening
    from hanoi_tui.feedback.playable import replay_of
    from hanoi_tui.playback.view import View

    name, view = options.file or _stdin(), opening.view_from(options, View())
    report, _ = _report_on(File(name, Path(name)), _task(options))
    if not report.route:
        raise BadInput(" ".join([f"{report.file}: {report.message}", *report.notes]))
    player = opening.player_from(options, replay_of(report, Path(report.file).name), view, True)
    return opening.show(options, player, view) if opening.has_terminal() else _in_words(report)


def run(options: Namespace) -> int:
    from hanoi_tui.cli import opening
    from hanoi_tui.draft import Draft
    from hanoi_tui.feedback.playable import trace_of
    from hanoi_tui.feedback.program import Program
    from hanoi_tui.playback.view import LESSON_PANES, View

    view, task = opening.view_from(options, View(LESSON_PANES)), _task(options)
    result = graded(options.file, task)
    source = result.source
    timeline = trace_of(result.at(task.disks or 0), source.path.name)
    player = opening.player_from(options, timeline, view)
    if not opening.has_terminal():
        return _in_words(replace(result.report, file=options.file))
    if task.disks and task.disks > LARGEST:
        player.notice = f"{task.disks} disks are too many to trace."
    own = source.path == Path(options.file).absolute() and source.path.suffix.lower() != ".ipynb"
    draft = Draft(source.text, source.path if own else None, source.data)
    return opening.show(options, player, view, Program(draft, task, viewing.judge, source))


def graded(name: str, task: Task) -> Grade:
    """A program or an example, with all that is needed to step through it."""
    try:
        source = Source.read(example_path(name))
    except SyntaxError as error:
        raise BadInput(f"{name}: {_undecodable(error)}") from None
    except (OSError, NoProgram) as problem:
        raise BadInput(f"{name}: {getattr(problem, 'strerror', problem)}") from None
    with closing(Runner()) as runner:
        return viewing.judge(source, task, runner)


def _in_words(report: Report) -> int:
    write_text([report], Usual(report.disks, report.goal))
    return 0 if report.passed else 1


def _task(options: Namespace) -> Task:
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


def _stdin() -> str:
    if sys.stdin is None or sys.stdin.isatty():
        raise BadInput("name a file, or pipe a program's output in: java Hanoi | hanoi-tui check")
    return "-"
