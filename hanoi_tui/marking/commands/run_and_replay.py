"""`hanoi-tui replay` and `run`."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from hanoi_tui.cli import opening
from hanoi_tui.cli.files import located, source_at, task_from
from hanoi_tui.marking.commands.batch import Usual
from hanoi_tui.marking.commands.gathering import File
from hanoi_tui.marking.commands.submissions import check_output, stdin_name
from hanoi_tui.marking.commands.text_reports import write_text
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback.playable import about_of, trace_of
from hanoi_tui.programs.feedback.report import LARGEST, Report
from hanoi_tui.programs.program import Program
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.replay import Replay
from hanoi_tui.timeline.timeline import Timeline


def replay(options: Namespace) -> int:
    name = options.file or stdin_name()
    view = opening.view_from(options, View())
    with located(name) as path:
        report = check_output(File(name, path), task_from(options)).report
    if not report.route:
        raise BadInput(" ".join([f"{report.file}: {report.message}", *report.notes]))
    player = opening.player_from(options, replay_of(report, Path(report.file).name), view, True)
    return opening.show(options, player, view) if opening.has_terminal() else _in_words(report)


def replay_of(report: Report, title: str) -> Timeline:
    assert report.route
    fault = report.fault
    ending = f"Move {fault.move:,}: {fault.reason}." if fault and fault.move else report.message
    about = about_of(report, title, ending, [*report.notes, report.slip])
    return Replay(report.route, report.goal, about)


def run(options: Namespace) -> int:
    from hanoi_tui.marking.programs import judge_for_run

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
            return _in_words(replace(result.report, file=options.file))
        if task.disks and task.disks > LARGEST:
            player.notice = f"{task.disks} disks are too many to record."
        draft = Draft.of(source, options.file)
        return opening.show(
            options, player, view, Program(draft, task, judge_for_run.judge, source)
        )


def _its_output(recording: Recording, report: Report) -> int:
    for line in recording.output.splitlines():
        print(printable(line))
    return _in_words(report) if report.fault else 0


def _in_words(report: Report) -> int:
    write_text([report], Usual(report.disks, report.goal))
    return 0 if report.passed else 1
