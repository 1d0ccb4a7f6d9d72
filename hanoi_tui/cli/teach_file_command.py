"""`hanoi-tui teach FILE.py`: the program runs as `python FILE.py` would, and is recorded."""

import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from io import TextIOWrapper
from pathlib import Path

from hanoi_tui.cli import opening
from hanoi_tui.cli.files import located, source_at, task_from
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback import judge_program
from hanoi_tui.programs.feedback.grade import Grade, Judge
from hanoi_tui.programs.feedback.playable import not_yet_run
from hanoi_tui.programs.feedback.report import LARGEST, Task
from hanoi_tui.programs.program import Program
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import ATTACHED, PIPED
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.programs.tracing.values import shown
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import printable

_SIGNALLED = 128  # a shell adds the signal's number to this


def teach_file(options: Namespace) -> int:
    view = opening.view_from(options, View(LESSON_PANES))
    task = task_from(options)
    with located(options.file) as path, closing(Runner()) as runner:
        source = source_at(options.file, path)
        at_home = _is_at_home(options.file)
        judge = _judge_for(task, at_home)
        if not opening.has_terminal():
            return _without_a_terminal(source, task, judge, runner)
        runner.warm_up(at_home)  # while the app loads
        program = Program(
            Draft.of(source, options.file),
            task,
            partial(judge_program.judge_once_called, judge),
            source,
            at_home=True,
            warm_runner=runner,
            on_first_run=partial(_open_as_asked, options),
        )
        player = opening.player_from(options, not_yet_run(source.listing, path.name), view, step=0)
        return opening.show(options, player, view, program)


def _is_at_home(name: str) -> bool:
    """Whether the file can run in its own folder. A file from a zip has none."""
    return not any(folder.is_file() for folder in Path(name).parents)


def _judge_for(task: Task, at_home: bool) -> Judge:
    answers = (str(task.disks),) if task.disks else ()
    return partial(judge_program.judge, answers=answers, at_home=at_home)


def _open_as_asked(options: Namespace, player: Player) -> None:
    timeline = player.game.opened
    player.open(timeline, step=opening.step_from(options, timeline))
    if options.predict:
        player.toggle_quiz()


def _without_a_terminal(source: Source, task: Task, judge: Judge, runner: Runner) -> int:
    """Its output and its exit status are Python's. A solver's verdict comes after them."""
    runner.mode = PIPED
    runner.echoes = True
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # as the program's output is
    grade = judge(source, task, runner)
    if not grade.report.verdict.accuses:  # another size must not hide a failure
        grade = judge_program.as_asked(grade, task.disks, runner)
    assert grade.own
    recording = grade.own.recording
    status = recording.status if recording.status >= 0 else _SIGNALLED - recording.status
    if recording.stop and recording.stop.error == "BrokenPipeError":  # nobody reads a verdict
        return status
    if (result := recording.result) is not None:
        print(printable(shown(recording.heap, result, recording.ticks, 2000)))
    if grade.has_disks:
        print(printable(f"{grade.report.verdict.value}: {grade.report.message}"))
        return status or int(grade.report.verdict.accuses)
    for note in grade.report.notes:
        print(f"hanoi-tui: {printable(note)}", file=sys.stderr)
    return status


def recorded(name: str, task: Task) -> Grade:
    """Run and judge a program for a command that has no app.

    The program's questions are asked on our own terminal.
    """
    with located(name) as path, closing(Runner()) as runner:
        source = source_at(name, path)
        # Then any number will do as its first answer.
        may_ask = "input" in source.listing or "stdin" in source.listing
        if (task.disks or 0) > LARGEST and not may_ask:
            raise BadInput(f"--disks can be at most {LARGEST}, since {name} calls no input()")
        runner.mode = ATTACHED
        runner.echoes = may_ask and bool(sys.stdin) and sys.stdin.isatty()
        judge = _judge_for(task, _is_at_home(name))
        grade = judge_program.judge_once_called(judge, source, task, runner)
        return judge_program.as_asked(grade, task.disks, runner)
