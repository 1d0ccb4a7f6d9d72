"""Starting a program's runs, and putting on screen what comes of them."""

import gc
from collections.abc import Callable
from functools import partial

from hanoi_tui.playback import keys
from hanoi_tui.programs.feedback import judge_program
from hanoi_tui.programs.feedback.grade import Grade
from hanoi_tui.programs.feedback.report import USUAL_DISKS
from hanoi_tui.programs.program import Program
from hanoi_tui.puzzle.notation import BadInput, parse_call
from hanoi_tui.timeline.timeline import Timeline
from hanoi_tui.ui.editing import judging
from hanoi_tui.ui.editing.judging import Outcome
from hanoi_tui.ui.editing.runs import Runs
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.main_screen import MainScreen

_LARGE = 100_000  # ticks of a recording that is worth a collection of its own


class Running:
    def __init__(
        self, app: Host, main: MainScreen, runs: Runs, close_editor: Callable[[], None]
    ) -> None:
        self._app = app
        self._main = main
        self._runs = runs
        self._close_editor = close_editor
        self._shown: Outcome | None = None

    def start_afresh(self) -> None:
        """Drop all that belongs to the last program."""
        self._runs.abandon()
        self._shown = None

    def for_the_first_time(self, program: Program) -> None:
        async def finish(outcome: Outcome) -> None:
            self._show(program, outcome)
            if not await self._asks_for_a_call(program, outcome.grade):
                self._open_as_asked(program)
                self._app.player.notice = outcome.notice or self._app.player.notice

        self._runs.start(partial(judging.first_run, program, program.source), finish)

    def again(self, program: Program, then: Callable[[Timeline], None] | None = None) -> None:
        """A key gives `then`. A run that no key asked for does not play behind the editor."""

        async def finish(outcome: Outcome) -> None:
            self._app.viewer.show_a_run()
            self._show(program, outcome, play=bool(then) or not self._app.view.editing)
            if then:
                then(outcome.timeline)
            await self._asks_for_a_call(program, outcome.grade)
            self._main.call_after_refresh(self._runs.warm_up, program.at_home)

        size, written = self._sizes()
        self._runs.start(partial(judging.run_again, program, program.source, size, written), finish)

    def with_disks(self, program: Program, disks: int) -> None:
        def finish(outcome: Outcome) -> None:
            self._app.viewer.show_a_run()
            self._show(program, outcome)

        self._runs.start(partial(judging.other_size, program, disks), finish)

    def _sizes(self) -> tuple[int, int | None]:
        """The disks that are wanted, and those that the text asked for when it last ran."""
        player = self._app.player
        about = player.game.about
        on_the_board = player.towers.disks or USUAL_DISKS
        if not about.source:
            return on_the_board, judging.traceable(on_the_board)
        if self._shown:  # the board may be empty, or have a size only because it failed
            return self._shown.disks or on_the_board, self._shown.grade.own_size
        return on_the_board, about.own_size

    def _show(self, program: Program, outcome: Outcome, play: bool = False) -> None:
        app = self._app
        if _is_large(program.last_grade) or _is_large(outcome.grade):
            app.call_later(_tidy_up)
        self._shown = outcome
        program.has_run(outcome.source, outcome.grade)
        app.viewer.set_edited(program.not_run)
        app.player.open(outcome.timeline, play=play)
        app.player.notice = outcome.notice or app.player.notice
        program.on_graded(outcome.grade)

    def _open_as_asked(self, program: Program) -> None:
        try:
            if program.first_run:
                program.first_run(self._app.player)
        except BadInput as problem:
            self._app.complaint = problem
            self._app.exit()

    async def _asks_for_a_call(self, program: Program, grade: Grade) -> bool:
        """It does if the program has only defined functions."""
        if not program.at_home or program.task.call or not judge_program.wants_a_call(grade):
            return False
        from hanoi_tui.ui.dialogs import Prompt

        def accept(text: str) -> None:
            program.task = program.task._replace(call=parse_call(text, "the call"))
            self._close_editor()
            self.for_the_first_time(program)

        names = ", ".join(judge_program.signatures(grade.source)[:4])
        self._app.player.notice = f"This file only defines functions. {keys.RUN} asks for a call."
        await self._app.open(Prompt("Type a call to step through", f"It defines {names}", accept))
        return True


def _is_large(grade: Grade | None) -> bool:
    return grade is not None and grade.shown.recording.ticks > _LARGE


def _tidy_up() -> None:
    """Free the last recording, once the new one is on screen."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # or scanning the new one would drop frames
