"""`hanoi-tui check`. It loads the tracing only when there is a program."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from hanoi_tui.cli.examples import example_path
from hanoi_tui.cli.files import task_from
from hanoi_tui.cli.output_file import refuse_bad_output
from hanoi_tui.cli.stopping import exit_on_signals
from hanoi_tui.marking.commands.batch import Usual
from hanoi_tui.marking.commands.gathering import Gatherer, barren_folders
from hanoi_tui.marking.commands.submissions import NOT_RUN, check_output, stdin_name
from hanoi_tui.marking.commands.text_reports import write_text
from hanoi_tui.programs.feedback.report import Report, Task
from hanoi_tui.progress_bar import progress
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import counted, printable, quoted

_FORMATS = {".csv": "csv", ".json": "json", ".jsonl": "json"}
_STDIN = 0  # its file descriptor


def check(options: Namespace) -> int:
    task = task_from(options)
    output = options.output
    if options.call is not None and not options.run:
        raise BadInput("--call needs --run")
    if options.run and not options.files:
        raise BadInput("--run needs at least one .py file")
    if output is not None:
        options.format = options.format or _FORMATS.get(Path(output).suffix.lower())
        if not options.format:
            raise BadInput(f"-o needs a .csv or .json, or --csv or --json; not {quoted(output)}")
    reports, skipped = _reports(options, task)
    usual = Usual.of(reports, task)
    for_people = output or not options.format
    try:
        if options.format:
            from hanoi_tui.marking.commands.data_reports import write_data

            if output is not None:  # it may have appeared while we marked
                refuse_bad_output(output, options.force)
            write_data(reports, usual, options.format, output)
    finally:  # the marks are not lost with a file that cannot be written
        if for_people:
            write_text(reports, usual)
    if skipped:
        line = f"Skipped {counted(len(skipped), 'binary file')}: {', '.join(skipped)}"
        print(printable(line), file=sys.stdout if for_people else sys.stderr)
    return 0 if all(report.passed for report in reports) else 1


def _reports(options: Namespace, task: Task) -> tuple[list[Report], list[str]]:
    """Return the reports, and the names of the binary files that have none."""
    exit_on_signals()
    with Gatherer() as gatherer:
        files = gatherer.gather(options.files or [stdin_name()])
        if options.output is not None:
            _refuse_an_input(options.output, gatherer.inputs)
            refuse_bad_output(options.output, options.force)
        found = [file for file in files if not file.is_folder]
        if options.run:
            files = [file._replace(path=example_path(str(file.path))) for file in files]
        elif found and all(file.is_program for file in found):
            raise BadInput(f"{quoted(found[0].name)} {NOT_RUN}")
        if options.run and any(file.is_program for file in files):
            from hanoi_tui.marking.commands.workers import run_all

            results = run_all(files, task)
        else:
            waiting = progress(files, len(found), "Checking")
            results = [check_output(file, task).in_brief() for file in waiting]
    pairs = list(zip(files, results, strict=True))
    judged = [file for file, result in pairs if not file.is_folder and not result.binary]
    shown = {*judged, *barren_folders(files, judged)} or set(files)
    reports = [result.report for file, result in pairs if file in shown]
    skipped = [file.name for file, result in pairs if result.binary and file not in shown]
    return reports, skipped


def _refuse_an_input(name: str, inputs: list[Path]) -> None:
    for file in inputs:
        source = _STDIN if file == Path("-") else file
        with suppress(OSError):
            if os.path.samestat(os.stat(name), os.stat(source)):
                raise BadInput(f"cannot write {name}: it is one of the files to check")
