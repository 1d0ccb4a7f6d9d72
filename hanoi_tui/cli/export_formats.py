"""A function for each format of `export`. Each loads its library only when it is called."""

from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from random import Random

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.screen import Picture, draw_screen
from hanoi_tui.drawing.text_rows import Row, in_ascii
from hanoi_tui.export.cells import Cells, cells_of, cropped
from hanoi_tui.export.program_quiz import quiz_pages
from hanoi_tui.export.sheet import Sheet
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.narration import narrate
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.speeds import FRAME_RATE
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import PANES, View
from hanoi_tui.progress_bar import progress
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import duration

MOST_PAGES = 400
QUIZ_SEED = 0  # so that the same command gives the same quiz
_MOST_TRIES = 5000  # steps that are looked at for a sample of questions
_LONGEST_GIF_SECONDS = 120
_TICKS_A_FRAME = 3  # the player makes at most one move a tick, up to the app's frame rate


@dataclass
class Subject:
    """What is to be drawn, and how."""

    options: Namespace
    player: Player
    view: View
    size: tuple[int, int]
    palette: Palette
    most_questions: int | None

    def __post_init__(self) -> None:
        self.panes = set(self._picture().boxes)  # those that have room
        self.letters: set[str] = set()  # in all that has been drawn

    def _picture(self) -> Picture:
        return draw_screen(snapshot_of(self.player, self.view), self.size, self.palette)

    def cells(self, page: list[Row] | None = None) -> Cells:
        """Of a page, or else of the present moment."""
        rows = page or self._picture().rows
        self.letters.update(*(segment.text for row in rows for segment in row))
        return [cells_of(row, self.palette.dark) for row in rows]

    def still(self) -> Cells:
        return cropped(self.cells()) if self.options.bare else self.cells()


def as_png(subject: Subject) -> Iterable[bytes]:
    from hanoi_tui.export.raster import png_of

    return [png_of(subject.still())]


def as_svg(subject: Subject) -> Iterable[bytes]:
    from hanoi_tui.export.svg import svg_of

    return [svg_of(subject.still())]


def as_gif(subject: Subject) -> Iterable[bytes]:
    from hanoi_tui.export.gif import FRAME_MILLISECONDS, gif_of

    player = subject.player
    seconds = FRAME_MILLISECONDS / 1000
    frames = ceil((_playing_time(player) + 3) / seconds)
    return gif_of(subject.cells() for _ in progress(_play(player, seconds), frames, "Drawing"))


def as_slides(subject: Subject) -> Iterable[bytes]:
    from hanoi_tui.export.pdf import pdf_of

    player = subject.player
    most_questions = subject.most_questions
    by_step = _goes_by_step(player, subject.panes)
    count = 2 * most_questions if most_questions else _pages(player, by_step)
    pages = progress(_turn_pages(player, by_step, most_questions), count, "Drawing")
    return [pdf_of(subject.cells() for _ in pages)]


def as_sheets(subject: Subject) -> Iterable[bytes]:
    from hanoi_tui.export.pdf import UPRIGHT, pdf_of

    player = subject.player
    pages = _programs_quiz(subject) if player.quiz and not player.towers.disks else _frames(subject)
    if subject.palette.ascii_only:
        pages = [list(map(in_ascii, page)) for page in pages]
    return [pdf_of(map(subject.cells, pages), UPRIGHT)]


def _frames(subject: Subject) -> list[list[Row]]:
    player = subject.player
    view = subject.view
    by_step = _goes_by_step(player, view.panes)
    if not subject.most_questions:
        _pages(player, by_step, sheet=True)
    frames = []
    questions = []
    for _ in _turn_pages(player, by_step, subject.most_questions):
        if question := player.question:
            frames.append(snapshot_of(player, view))
            questions.append(question)
        elif not player.quiz:  # a bare frame has no sentence of its own
            player.remark = narrate(player, by_step, view, player.part.state(player.moment))
            frames.append(snapshot_of(player, view))
    sheet = Sheet(frames, subject.size if subject.options.size else None, subject.palette)
    subject.panes = sheet.panes
    return sheet.quiz(questions) if questions else sheet.handout(by_step)


def _programs_quiz(subject: Subject) -> list[list[Row]]:
    """It has no pictures, since one question's would show the answer to another."""
    from hanoi_tui.programs.paper_questions import paper_questions, unknown_on_paper
    from hanoi_tui.programs.trace import Trace

    options = subject.options
    trace = subject.player.game.opened
    assert isinstance(trace, Trace)
    code = trace.about.source
    if options.call:  # it is made when the program has ended
        code = f"{code.rstrip()}\n\n{options.call.strip()}"
    if unknown := unknown_on_paper(trace):
        raise BadInput(f"no fair question can be printed, as the answers may depend on {unknown}")
    first_step = subject.player.moment.step if options.step or options.at else 0
    questions = paper_questions(trace, first_step)
    if not questions:
        raise BadInput(
            "no fair question can be printed: that takes an early call from inside a function, "
            "with values that can be written down"
        )
    subject.panes = set(PANES)  # none is missing for want of room
    questions = questions[: subject.most_questions]
    return quiz_pages(trace.about.title, code, questions, subject.palette)


def _goes_by_step(player: Player, panes: Collection[str]) -> bool:
    """Whether a PDF has a picture of each step, and not only of each move."""
    return bool(player.quiz) or not player.towers.disks or "code" in panes or "stack" in panes


def _pages(player: Player, by_step: bool, sheet: bool = False) -> int:
    game = player.game
    moment = player.moment
    left = game.last_step - moment.step if by_step else game.span - game.place(moment)
    pages = 2 * left if player.quiz and not sheet else left + 1
    if not player.quiz and pages <= MOST_PAGES:
        pages += _pauses_left(player)
    if pages > MOST_PAGES:
        fewer = "give --questions N" if player.quiz else "make it smaller"
        would = "could" if player.quiz and not player.towers.disks else "would"
        raise BadInput(
            f"the PDF {would} have {pages:,} {'frames' if sheet else 'pages'}, and the limit is "
            f"{MOST_PAGES}; {fewer}, or start later with --at or --step"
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
        # Without disks, playing stops at every step anyway, and where the data changes too.
        player.step(1, Stride.INTO if by_step and player.towers.disks else Stride.MOVE)
        yield


def _steps_to_ask_about(player: Player, most: int | None) -> list[int]:
    """The steps that have a question or, given `most`, a sample that is the same every time.

    Without towers to tell them apart, a call that is made again would bring the same questions.
    """
    assert player.quiz
    game = player.game
    first = player.moment.step
    chosen: dict[object, int] = {}  # by what is asked
    tried: set[int] = set()
    chance = Random(QUIZ_SEED)
    while len(tried) < min(game.last_step - first, _MOST_TRIES) and len(chosen) != most:
        step = chance.randrange(first, game.last_step) if most else first + len(tried)
        tried.add(step)
        moment = game.at(step)
        if question := player.quiz.question(game, moment):
            asked = question.text, question.answer, *map(str, moment.stack[-1:])
            chosen.setdefault(step if player.towers.disks else asked, step)
    return sorted(chosen.values())


def _pauses_left(player: Player) -> int:
    game = player.game
    steps = () if player.towers.disks else range(player.moment.step, game.last_step)
    return sum(len(game.pauses(step)) for step in steps)


def _playing_time(player: Player) -> float:
    left = player.game.span - player.game.place(player.moment)
    if player.speed <= FRAME_RATE and left <= FRAME_RATE * _LONGEST_GIF_SECONDS:
        left += _pauses_left(player)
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
