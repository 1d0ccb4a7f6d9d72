"""`hanoi-tui replay`: animate the moves that a program printed."""

from argparse import Namespace
from pathlib import Path

from hanoi_tui.cli import opening
from hanoi_tui.cli.files import located, task_from
from hanoi_tui.marking.commands.gathering import File
from hanoi_tui.marking.commands.submissions import check_output, stdin_name
from hanoi_tui.marking.commands.text_reports import write_verdict
from hanoi_tui.playback.view import View
from hanoi_tui.programs.feedback.playable import about_of
from hanoi_tui.programs.feedback.report import Report, Verdict
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.timeline.replay import Replay
from hanoi_tui.timeline.timeline import Timeline

_GUESSED = "The number of disks is a guess from the moves. --disks N sets it."


def replay(options: Namespace) -> int:
    name = options.file or stdin_name()
    view = opening.view_from(options, View())
    with located(name) as path:
        report = check_output(File(name, path), task_from(options)).report
    if not report.route:
        raise BadInput(" ".join([f"{report.file}: {report.message}", *report.notes]))
    player = opening.player_from(options, replay_of(report, Path(report.file).name), view, True)
    return opening.show(options, player, view) if opening.has_terminal() else write_verdict(report)


def replay_of(report: Report, title: str) -> Timeline:
    assert report.route
    fault = report.fault
    ending = f"Move {fault.move:,}: {fault.reason}." if fault and fault.move else report.message
    about = about_of(report, title, ending, [*report.notes, report.slip])
    # An illegal move is illegal with more disks too, but what is left undone rests on the guess.
    if report.disks_from == "inferred" and report.verdict is Verdict.UNSOLVED:
        judged = about.judged._replace(notice=_GUESSED)
        about = about._replace(judged=judged)
    return Replay(report.route, report.goal, about)
