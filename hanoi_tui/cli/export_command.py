"""`hanoi-tui export`."""

import re
import sys
from argparse import Namespace
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from hanoi_tui.cli import opening
from hanoi_tui.cli.examples import EXAMPLES, names_a_program
from hanoi_tui.cli.export_formats import (
    MOST_PAGES,
    QUIZ_SEED,
    Subject,
    as_gif,
    as_png,
    as_sheets,
    as_slides,
    as_svg,
)
from hanoi_tui.cli.output_file import refuse_bad_output
from hanoi_tui.cli.stopping import exit_on_signals
from hanoi_tui.drawing.screen import SMALLEST, smallest_size
from hanoi_tui.export.sheet import SIZES
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.view import LESSON_PANES, Setting, View
from hanoi_tui.puzzle.notation import BadInput, parse_move, parse_speed, parse_whole
from hanoi_tui.puzzle.wording import counted, quoted
from hanoi_tui.rooms import HAS_PROGRAMS
from hanoi_tui.storage import write_whole
from hanoi_tui.timeline.timeline import Timeline
from hanoi_tui.ui.themes import find_theme, palette_of

_NEEDS = {".gif": "PIL", ".png": "PIL", ".svg": "rich", ".pdf": "reportlab"}
_FORMATS = {".gif": as_gif, ".png": as_png, ".svg": as_svg, ".pdf": as_slides}
_LARGEST = 300, 100


def export(options: Namespace) -> int:
    exit_on_signals()
    path = Path(options.output)
    kind = path.suffix.lower()
    _refuse_a_bad_format(options, kind)
    subject = _subject_from(options, kind)
    draw = as_sheets if options.sheet else _FORMATS[kind]
    chunks = draw(subject)
    try:
        write_whole(path, chunks)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    _say_what_is_missing(subject, kind)
    return 0


def _refuse_a_bad_format(options: Namespace, kind: str) -> None:
    if kind not in _NEEDS:
        raise BadInput(
            f"the file must end in .gif, .png, .svg or .pdf, not {quoted(options.output)}"
        )
    if not find_spec(_NEEDS[kind]):
        raise BadInput(f'a {kind} file needs the export extra: install again, as ".[export]"')
    if options.predict and kind == ".gif":
        raise BadInput("--predict needs a .pdf, or a .png or .svg for one question")
    if options.sheet and kind != ".pdf":
        raise BadInput("--sheet needs a .pdf")
    if options.questions is not None and not (options.predict and kind == ".pdf"):
        raise BadInput("--questions needs --predict and a .pdf")


def _subject_from(options: Namespace, kind: str) -> Subject:
    """What can be checked without running a program is checked first."""
    most_questions = None
    if options.questions is not None:
        most_questions = parse_whole(options.questions, "--questions", 1, MOST_PAGES // 2)
    is_a_program = names_a_program(options.disks or "")
    view = opening.view_from(options, View(LESSON_PANES) if is_a_program else View())
    theme = find_theme(options.theme or ("light" if options.bare or kind == ".pdf" else "dark"))
    asked_size = "80x24" if options.size is None else options.size
    largest = SIZES[-1] if options.sheet else _LARGEST
    _size(asked_size, SMALLEST, largest)
    parse_speed(options.speed)
    refuse_bad_output(options.output, options.force)
    timeline = _program(options) if is_a_program else _built_in(options)
    if options.sheet:  # or a program's marks for each size would be under every frame
        timeline.about = timeline.about._replace(judged=timeline.about.judged._replace(sizes=()))
    if view.first_named == "output" and kind in (".png", ".svg") and not options.predict:
        timeline.opening_step = timeline.last_step  # at the start, nothing has been printed
    view = _on_paper(view, options)
    player = opening.player_from(options, timeline, view, kind == ".gif")
    player.animated = kind == ".gif"
    if player.quiz:
        player.quiz.seed = QUIZ_SEED
    size = _size(asked_size, smallest_size(snapshot_of(player, view).facts), largest)
    if options.bare and not theme.dark:
        theme = replace(theme, background="#ffffff", foreground=theme.foreground or "#1f1f1f")
    palette = palette_of(theme, ascii_only=options.ascii)
    return Subject(options, player, view, size, palette, most_questions)


def _on_paper(view: View, options: Namespace) -> View:
    # Questions cannot be answered without these two, and a sheet has no room for the tree.
    if not view.chosen and (options.predict or (options.sheet and view.lesson)):
        view = view._replace(panes=LESSON_PANES[:2], chosen=True)
    if options.bare or options.sheet:
        return view._replace(setting=Setting.BARE, panes=view.panes if view.chosen else ())
    return view._replace(setting=Setting.EXPORT)


def _say_what_is_missing(subject: Subject, kind: str) -> None:
    view = subject.view
    wanted = snapshot_of(subject.player, view).facts.view.panes if view.chosen else ()
    if missing := [pane for pane in wanted if pane not in subject.panes]:
        print(f"hanoi-tui: no room for {', '.join(missing)}; try a larger --size", file=sys.stderr)
    if kind != ".svg":
        from hanoi_tui.export.raster import is_in_the_font

        if not all(map(is_in_the_font, subject.letters)):
            advice = "the font lacks some of these letters; an .svg has them"
            print(f"hanoi-tui: {advice}", file=sys.stderr)


def _built_in(options: Namespace) -> Timeline:
    if HAS_PROGRAMS and options.disks and options.disks[0].isalpha():
        raise BadInput(f"N must be 1 to 64, a .py file or one of {', '.join(EXAMPLES)}")
    return opening.recursion_from(options, 5)


def _program(options: Namespace) -> Timeline:
    from hanoi_tui.cli.files import task_from
    from hanoi_tui.cli.teach_file_command import recorded
    from hanoi_tui.programs.feedback.judge_program import wants_a_call
    from hanoi_tui.programs.feedback.playable import trace_of
    from hanoi_tui.programs.feedback.report import LARGEST

    if options.start or options.shuffle:
        raise BadInput("a program starts from a whole tower, so --start and --shuffle do not apply")
    _refuse_a_bad_place(options)
    name = options.disks
    options.disks = options.asked
    task = task_from(options)
    result = recorded(name, task)
    if wants_a_call(result):
        raise BadInput(f"{name} only defines functions; say which call to show with --call")
    is_its_own = not result.has_disks or task.disks in (None, result.own_size)
    if not is_its_own and task.disks not in result.attempts:
        limit = f"; the limit is {LARGEST}" if (task.disks or 0) > LARGEST else ""
        raise BadInput(f"{name} cannot be traced for {counted(task.disks or 0, 'disk')}{limit}")
    result = result.as_it_ran() if is_its_own else result.at(task.disks or 0, insist=True)
    return trace_of(result, result.source.path.name)


def _refuse_a_bad_place(options: Namespace) -> None:
    """Only the run can tell how far --step and --at may go, but their form is known before it."""
    try:
        if options.step is not None:
            parse_whole(options.step, "--step", 0, sys.maxsize)
        if options.at is not None:
            parse_move(options.at, sys.maxsize)
    except BadInput:
        given = quoted(options.step or options.at or "")
        raise BadInput(
            f"--step takes a whole number, and --at a move or 0% to 100%; not {given}"
        ) from None


def _size(text: str, least: tuple[int, int], largest: tuple[int, int]) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})[xX×]([0-9]{1,4})", text.strip())
    columns, rows = map(int, match.groups()) if match else (0, 0)
    if not (least[0] <= columns <= largest[0] and least[1] <= rows <= largest[1]):
        limits = "{}x{} to {}x{}".format(*least, *largest)
        raise BadInput(f"the size must be COLSxROWS, from {limits}, not {quoted(text)}")
    return columns, rows
