"""The program that is being worked on: the commands that edit it, run it and show its runs."""

import gc
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from hanoi_tui.playback import key_names
from hanoi_tui.playback.view import Tone
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback import judge_program
from hanoi_tui.programs.feedback.grade import Grade
from hanoi_tui.programs.feedback.playable import not_yet_run
from hanoi_tui.programs.feedback.report import USUAL_DISKS, Task
from hanoi_tui.programs.program import Outcome, Program, traceable
from hanoi_tui.programs.source import NoProgram
from hanoi_tui.puzzle.notation import BadInput, parse_call
from hanoi_tui.timeline.solver_code import LANGUAGE_NAMES, SOLVER, as_a_program
from hanoi_tui.timeline.timeline import Timeline
from hanoi_tui.ui.editing import indentation
from hanoi_tui.ui.editing.background_runner import BackgroundRunner
from hanoi_tui.ui.editing.syntax_errors import MIXED, explain
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.main_screen import MainScreen

if TYPE_CHECKING:
    from hanoi_tui.ui.editing.editor import Editor

_LARGE = 100_000  # ticks of a recording that is worth a collection of its own


class Workshop:
    def __init__(self, app: Host, main: MainScreen, program: Program | None) -> None:
        self._app = app
        self.program = program
        self._main = main
        self.runner = BackgroundRunner(app, program.warm_runner if program else None)
        self._shown: Outcome | None = None
        self._built_in: Timeline | None = None  # what a program of our own listing was made from
        self._editor: Editor | None = None

    @property
    def editor(self) -> "Editor":
        assert self._editor
        return self._editor

    @property
    def can_undo(self) -> bool:
        return bool(self._editor and self._editor.history.undo_stack)

    def take_up(self, program: Program | None) -> None:
        self.runner.abandon()
        self._shown = None
        self.program = program
        self._built_in = None
        self.leave()
        if self._editor:
            self._editor.load(program.draft.text if program else "")

    def _own_program(self) -> Program:
        """Our listing is made afresh while it is unchanged, to have the disks on the board."""
        program = self.program
        game = self._app.player.game
        if program:
            draft = program.draft
            touched = draft.file or draft.text != draft.original or self.can_undo
            if touched or self._built_in in (None, game.opened) or game.about.source:
                return program
        disks = game.opened.route.start.disks
        target = game.opened.target
        text = as_a_program(traceable(disks), game.source, target)
        task = Task(None, str(game.source), str(target))
        self.take_up(program := Program(Draft(text), task, judge_program.judge, at_home=True))
        self._built_in = game.opened
        return program

    # Editing

    async def edit(self) -> None:
        from hanoi_tui.ui.editing.editor import Editor

        app = self._app
        program = self._own_program()
        app.player.cancel()
        app.viewer.set_editing(True)
        self.runner.warm_up(program.at_home)
        if not self._editor:
            self._editor = Editor(self._on_edit, app.palette)
            self._editor.load(program.draft.text)
            await self._main.mount(self._editor)
        self._main.cover(self._editor)
        line = app.player.part.about.judged.blamed_line or app.player.moment.line
        if app.player.part.is_solution and line > SOLVER.count("\n"):
            line = 1  # gather() is not in the program
        if line and not program.not_run:  # or else the cursor stays where the edits are
            self._editor.go_to(line)
        if app.view.language != "python":
            language = LANGUAGE_NAMES[app.view.language]
            app.player.announce(f"Editing is in Python, so this is not the {language}.")
        elif indentation.is_mixed(program.draft.text.split("\n")):
            app.player.announce(f"Here {MIXED}.", Tone.BAD)

    def _on_edit(self, text: str) -> None:
        assert self.program
        draft = self.program.draft
        player = self._app.player
        before, draft.text = draft.text, text
        remark = player.remark
        mixed = "\t" in text and indentation.is_mixed(text.split("\n"))
        if mixed and not indentation.is_mixed(before.split("\n")):
            player.announce(f"Now {MIXED}.", Tone.BAD)
        elif remark and remark.tone is Tone.GOOD:  # "Saved" is no longer true
            player.hush()
        elif remark and remark.tone is Tone.BAD and not mixed:
            player.remark = remark._replace(is_outdated=True)
        if player.remark != remark or self.program.not_run != self._app.view.edited:
            self._app.react()

    def leave(self) -> None:
        app = self._app
        if app.view.editing:
            app.player.hush()
        app.viewer.set_editing(False)
        self._main.cover(None)

    def escape(self) -> None:
        if not self.runner.stop():
            self.leave()

    async def undo(self) -> None:
        if not self._app.view.editing:
            await self.edit()
        self._app.player.hush()
        self.editor.undo()

    def restore(self) -> None:
        """It runs nothing, and leaves no verdict on other code."""
        player = self._app.player
        program = self.program
        if not program:
            player.announce("This is the original.")
            return
        self.set_text(program.draft.original)
        if self._built_in or self.runner.is_running or program.not_run or not program.has_a_run:
            self.forget_the_run()
            program.text_shown = program.draft.text
        can_play = self._built_in or program.has_a_run
        to_run = "" if can_play else f" {key_names.RUN} runs it."
        to_undo = f" {key_names.UNDO} undoes that." if self.can_undo else ""
        player.announce(f"The original is back.{to_undo}{to_run}")

    def forget_the_run(self) -> None:
        """Its marks, its blamed line and its message go with it."""
        player = self._app.player
        program = self.program
        assert program
        self.runner.abandon()
        program.forget_the_run()
        if not self._built_in:
            program.text_shown = program.draft.text
            player.open(not_yet_run(program.draft.text, program.name, program.disks_at_rest))
        else:  # the number of disks may have changed since
            player.open(self._built_in if player.game.about.source else player.game.opened)

    def set_text(self, text: str) -> None:
        assert self.program
        self.program.draft.text = text
        if self._editor and self._editor.content != text:
            self._editor.become(text)

    async def save(self) -> None:
        from hanoi_tui.ui.editing import saving

        await saving.save(self._app, self._own_program().draft)

    # Running

    async def run(self) -> None:
        program = self._own_program()
        if error := program.source.syntax.error:
            line, column, words = explain(error, program.draft.text, program.draft.original)
            self.forget_the_run()
            await self.edit()
            self.editor.go_to(line, column)
            self._app.player.announce(f"Line {line}: {words}", Tone.BAD)
        else:
            self._run_again(program, by_a_key=True)

    def run_first(self, program: Program) -> None:
        async def finish(outcome: Outcome) -> None:
            self._show(program, outcome)
            if not await self._asks_for_a_call(program, outcome.grade):
                self._open_as_asked(program)
                self._app.player.notice = outcome.notice or self._app.player.notice

        self.runner.start(partial(program.run_first, program.source), finish)

    def _run_again(self, program: Program, by_a_key: bool) -> None:
        """A run that no key asked for does not play behind the editor."""

        async def finish(outcome: Outcome) -> None:
            self._app.viewer.show_a_run()
            self._show(program, outcome, play=by_a_key or not self._app.view.editing)
            if by_a_key and self._app.view.editing and not program.not_run:
                self._follow_up(outcome.timeline)
            await self._asks_for_a_call(program, outcome.grade)
            self._main.call_after_refresh(self.runner.warm_up, program.at_home)

        size, written = self._sizes()
        self.runner.start(partial(program.run_again, program.source, size, written), finish)

    def run_with_disks(self, program: Program, disks: int) -> None:
        def finish(outcome: Outcome) -> None:
            self._app.viewer.show_a_run()
            self._show(program, outcome)

        self.runner.start(partial(program.run_with_disks, disks), finish)

    def _sizes(self) -> tuple[int, int | None]:
        """The disks that are wanted, and those that the text asked for when it last ran."""
        player = self._app.player
        about = player.game.about
        on_the_board = player.towers.disks or USUAL_DISKS
        if self._built_in and not about.source:
            return on_the_board, traceable(self._built_in.route.start.disks)
        if self._shown:  # the board may be empty, or have a size only because it failed
            return self._shown.disks or on_the_board, self._shown.grade.own_size
        return on_the_board, about.judged.own_size

    def _show(self, program: Program, outcome: Outcome, play: bool = False) -> None:
        app = self._app
        if _is_large(program.last_grade) or _is_large(outcome.grade):
            app.call_later(_tidy_up)
        self._shown = outcome
        program.has_run(outcome.source, outcome.grade)
        app.player.open(outcome.timeline, play=play)
        app.player.notice = outcome.notice or app.player.notice
        program.on_graded(outcome.grade)

    def _open_as_asked(self, program: Program) -> None:
        try:
            if program.on_first_run:
                program.on_first_run(self._app.player)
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
            self.leave()
            self.run_first(program)

        names = ", ".join(judge_program.signatures(grade.source)[:4])
        self._app.player.notice = (
            f"This file only defines functions. {key_names.RUN} asks for a call."
        )
        await self._app.open(Prompt("Type a call to step through", f"It defines {names}", accept))
        return True

    def _follow_up(self, timeline: Timeline) -> None:
        """After a failure the editor stays, at the line at fault. Otherwise it makes way."""
        if not timeline.about.judged.fails:
            self.leave()
        elif line := timeline.about.judged.blamed_line:
            self.editor.go_to(line)
            if timeline.scene_of_the_fault is not None:
                self._app.player.jump_to(timeline.scene_of_the_fault)

    def watch_the_file(self) -> None:
        program = self.program
        with suppress(OSError, SyntaxError, NoProgram):  # the next save may be whole
            if program and self._main.is_active and program.reload():
                self.set_text(program.draft.text)
                if program.at_home:
                    news = f"The file has been saved elsewhere. {key_names.RUN} runs it."
                    self._app.player.announce(news)
                else:
                    self._run_again(program, by_a_key=False)
                self._app.react()


def _is_large(grade: Grade | None) -> bool:
    return grade is not None and grade.shown.recording.ticks > _LARGE


def _tidy_up() -> None:
    """Free the last recording, once the new one is on screen."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()  # or scanning the new one would drop frames
