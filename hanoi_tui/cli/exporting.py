"""`hanoi-tui export`."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from importlib.util import find_spec
from math import ceil
from pathlib import Path
from random import Random

from hanoi_tui.cli import opening
from hanoi_tui.cli.examples import EXAMPLES, names_a_program
from hanoi_tui.cli.output_file import refuse_bad_output
from hanoi_tui.cli.progress_bar import progress
from hanoi_tui.cli.stopping import exit_on_signals
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.screen import SMALLEST, Picture, draw_screen, smallest_size
from hanoi_tui.drawing.text_rows import Row
from hanoi_tui.export.cells import Cells, cells_of, cropped
from hanoi_tui.export.sheet import SIZES, Sheet
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.narration import narrate
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, Setting, View
from hanoi_tui.puzzle.notation import BadInput, parse_move, parse_speed, parse_whole
from hanoi_tui.puzzle.wording import counted, duration, quoted
from hanoi_tui.storage import write_whole
from hanoi_tui.timeline.timeline import Timeline
from hanoi_tui.ui.themes import find_theme, palette_of

_NEEDS = {".gif": "PIL", ".png": "PIL", ".svg": "rich", ".pdf": "reportlab"}
_MOST_PAGES = 400
_QUIZ_SEED = 0  # so that the same command gives the same quiz
_LARGEST = 300, 100
_LONGEST_GIF_SECONDS = 120
_TICKS_A_FRAME = 3  # the player makes at most one move a tick, up to the app's frame rate


def export(options: Namespace) -> int:
    exit_on_signals()
    path = Path(options.output)
    kind = path.suffix.lower()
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
    most_questions = None
    if options.questions is not None:
        most_questions = parse_whole(options.questions, "--questions", 1, _MOST_PAGES // 2)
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
        timeline.about = timeline.about._replace(sizes=())
    # Questions cannot be answered without these two, and a sheet has no room for the tree.
    if not view.chosen and (options.predict or (options.sheet and view.lesson)):
        view = view._replace(panes=LESSON_PANES[:2], chosen=True)
    if options.bare or options.sheet:
        view = view._replace(setting=Setting.BARE, panes=view.panes if view.chosen else ())
    else:
        view = view._replace(setting=Setting.EXPORT)
    player = opening.player_from(options, timeline, view, kind == ".gif")
    player.animated = kind == ".gif"
    if player.quiz:
        player.quiz.seed = _QUIZ_SEED
    size = _size(asked_size, smallest_size(snapshot_of(player, view).facts), largest)
    if options.bare and not theme.dark:
        theme = replace(theme, background="#ffffff", foreground=theme.foreground or "#1f1f1f")
    palette = palette_of(theme, ascii_only=options.ascii)

    def picture() -> Picture:
        return draw_screen(snapshot_of(player, view), size, palette)

    def grid() -> Cells:
        return [cells_of(row, palette.dark) for row in picture().rows]

    def still() -> Cells:
        return cropped(grid()) if options.bare else grid()

    panes = set(picture().boxes)
    if kind == ".gif":
        from hanoi_tui.export.gif import FRAME_MILLISECONDS, gif_of

        seconds = FRAME_MILLISECONDS / 1000
        frames = ceil((_playing_time(player) + 3) / seconds)
        chunks = gif_of(grid() for _ in progress(_play(player, seconds), frames, "Drawing"))
    elif options.sheet:
        from hanoi_tui.export.pdf import UPRIGHT, pdf_of

        sheets, panes = _sheets(
            player, view, size if options.size else None, palette, most_questions
        )
        grids = ([cells_of(row, palette.dark) for row in page] for page in sheets)
        chunks = iter([pdf_of(grids, UPRIGHT)])
    elif kind == ".pdf":
        from hanoi_tui.export.pdf import pdf_of

        by_step = options.predict or "code" in panes or "stack" in panes
        count = 2 * most_questions if most_questions else _pages(player, by_step)
        pages = progress(_turn_pages(player, by_step, most_questions), count, "Drawing")
        chunks = iter([pdf_of(grid() for _ in pages)])
    elif kind == ".png":
        from hanoi_tui.export.raster import png_of

        chunks = iter([png_of(still())])
    else:
        from hanoi_tui.export.svg import svg_of

        chunks = iter([svg_of(still())])
    try:
        write_whole(path, chunks)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    wanted = snapshot_of(player, view).facts.view.panes if view.chosen else ()
    if missing := [pane for pane in wanted if pane not in panes]:
        print(f"hanoi-tui: no room for {', '.join(missing)}; try a larger --size", file=sys.stderr)
    if kind != ".svg":
        from hanoi_tui.export.raster import is_in_the_font

        if not all(map(is_in_the_font, {cell.glyph for cells in grid() for cell in cells})):
            print(
                "hanoi-tui: the font lacks some of these letters; an .svg has them", file=sys.stderr
            )
    return 0


def _built_in(options: Namespace) -> Timeline:
    if options.disks and options.disks[0].isalpha():
        raise BadInput(f"N must be 1 to 64, a .py file or one of {', '.join(EXAMPLES)}")
    if options.call is not None:
        raise BadInput("--call is for a program")
    return opening.recursion_from(options, 5)


def _program(options: Namespace) -> Timeline:
    from hanoi_tui.cli.files import task_from
    from hanoi_tui.cli.teaching import recorded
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


def _sheets(
    player: Player,
    view: View,
    size: tuple[int, int] | None,
    palette: Palette,
    most_questions: int | None,
) -> tuple[list[list[Row]], set[str]]:
    """The pages, and the panes that had room on them."""
    by_step = bool(player.quiz) or "code" in view.panes or "stack" in view.panes
    if not most_questions:
        _pages(player, by_step, sheet=True)
    frames = []
    questions = []
    for _ in _turn_pages(player, by_step, most_questions):
        if question := player.question:
            frames.append(snapshot_of(player, view))
            questions.append(question)
        elif not player.quiz:  # a bare frame has no sentence of its own
            player.remark = narrate(player, by_step, view, player.part.state(player.moment))
            frames.append(snapshot_of(player, view))
    sheet = Sheet(frames, size, palette)
    return sheet.quiz(questions) if questions else sheet.handout(by_step), sheet.panes


def _pages(player: Player, by_step: bool, sheet: bool = False) -> int:
    game = player.game
    moment = player.moment
    left = game.last_step - moment.step if by_step else game.span - game.place(moment)
    pages = 2 * left if player.quiz and not sheet else left + 1
    if pages > _MOST_PAGES:
        fewer = "give --questions N" if player.quiz else "make it smaller"
        raise BadInput(
            f"the PDF would have {pages:,} {'frames' if sheet else 'pages'}, and the limit is "
            f"{_MOST_PAGES}; {fewer}, or start later with --at or --step"
        )
    return pages


def _turn_pages(player: Player, by_step: bool, most_questions: int | None) -> Iterator[None]:
    """Move the player on, and yield at each page. A question's page is followed by its answer's."""
    if quiz := player.quiz:
        steps = _steps_to_ask_about(player, most_questions)
        if not steps:
            raise BadInput("no step is left to ask about, so there is no quiz to print")
        for step in steps:
            player.jump_to(step)
            yield
            player.answer(None)
            quiz.resting = True
            yield
            quiz.resting = False
        return
    yield
    while player.moment.step < player.game.last_step and (by_step or not player.solved):
        player.step(1, Stride.INTO if by_step else Stride.MOVE)
        yield


def _steps_to_ask_about(player: Player, most: int | None) -> list[int]:
    """The steps that have a question or, given `most`, a sample that is the same every time."""
    assert player.quiz
    game = player.game
    first = player.moment.step
    chosen: set[int] = set()
    tried: set[int] = set()
    chance = Random(_QUIZ_SEED)
    while len(tried) < game.last_step - first and len(chosen) != most:
        step = chance.randrange(first, game.last_step) if most else first + len(tried)
        tried.add(step)
        if player.quiz.question(game, game.at(step)):
            chosen.add(step)
    return sorted(chosen)


def _size(text: str, least: tuple[int, int], largest: tuple[int, int]) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})[xX×]([0-9]{1,4})", text.strip())
    columns, rows = map(int, match.groups()) if match else (0, 0)
    if not (least[0] <= columns <= largest[0] and least[1] <= rows <= largest[1]):
        limits = "{}x{} to {}x{}".format(*least, *largest)
        raise BadInput(f"the size must be COLSxROWS, from {limits}, not {quoted(text)}")
    return columns, rows


def _playing_time(player: Player) -> float:
    left = player.game.span - player.game.place(player.moment)
    if left > player.speed * _LONGEST_GIF_SECONDS:
        least = ceil(Fraction(left, _LONGEST_GIF_SECONDS))
        unit = 10 ** (len(str(least)) - 1)
        round_speed = ceil(Fraction(least, unit)) * unit
        raise BadInput(
            f"the GIF would last {duration(left / player.speed)}, and the limit is "
            f"{duration(_LONGEST_GIF_SECONDS)}; --speed {round_speed:,} would fit"
        )
    return float(left / player.speed)


def _play(player: Player, seconds: float) -> Iterator[None]:
    """Play from the opening to the end of the last animation, and yield at each frame."""
    yield
    while player.busy:
        for _ in range(_TICKS_A_FRAME):
            player.tick(seconds / _TICKS_A_FRAME)
        yield
