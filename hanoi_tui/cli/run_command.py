"""`hanoi-tui run`: mark a solver, and step through it."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace

from hanoi_tui.cli import opening
from hanoi_tui.cli.files import located, source_at, task_from
from hanoi_tui.marking.commands.text_reports import write_verdict
from hanoi_tui.marking.programs import judge_for_run
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import LARGEST, Report
from hanoi_tui.programs.program import Program
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.wording import printable


def run(options: Namespace) -> int:
    view = opening.view_from(options, View(LESSON_PANES))
    task = task_from(options)
    with located(options.file) as path:  # it is run again from the app, with its modules
        source = source_at(options.file, path)
        with closing(Runner()) as runner:
            result = judge_for_run.judge(source, task, runner)
        timeline = trace_of(result.at(task.disks or 0), source.path.name)
        player = opening.player_from(options, timeline, view)
        if not opening.has_terminal() and not result.has_disks:
            if result.notice:
                print(f"hanoi-tui: {printable(result.notice)}", file=sys.stderr)
            return _its_output(result.shown.recording, replace(result.report, file=options.file))
        if not opening.has_terminal():
            return write_verdict(replace(result.report, file=options.file))
        if task.disks and task.disks > LARGEST:
            player.notice = f"{task.disks} disks are too many to record."
        draft = Draft.of(source, options.file)
        return opening.show(
            options, player, view, Program(draft, task, judge_for_run.judge, source)
        )


def _its_output(recording: Recording, report: Report) -> int:
    for line in recording.output.splitlines():
        print(printable(line))
    return write_verdict(report) if report.fault else 0
