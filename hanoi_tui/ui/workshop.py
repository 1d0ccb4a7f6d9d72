"""The program that is being worked on, and the commands that edit and run it."""

import gc
from contextlib import suppress
from typing import TYPE_CHECKING

from hanoi_tui.draft import Draft
from hanoi_tui.feedback import teaching
from hanoi_tui.feedback.grade import Grade
from hanoi_tui.feedback.playable import trace_of
from hanoi_tui.feedback.program import Program
from hanoi_tui.feedback.report import LARGEST, USUAL_DISKS, Task
from hanoi_tui.playback.view import LESSON_PANES, Tone
from hanoi_tui.puzzle.notation import BadInput, parse_call
from hanoi_tui.timeline.listings import LANGUAGE_NAMES, SOLVER, as_a_program
from hanoi_tui.timeline.timeline import Timeline
from hanoi_tui.tracing.runner import Runner
from hanoi_tui.tracing.source import NoProgram, Source
from hanoi_tui.ui import indentation
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.runs import Runs

if TYPE_CHECKING:
    from hanoi_tui.ui.editor import Editor

_FEWER = 8  # in place of more disks than can be traced
_LARGE = 100_000  # ticks of a recording that is worth a collection of its own
_CANNOT_BE_ASKED = "This program cannot be asked for another number of disks."
_MIXED = "tabs and spaces are mixed, so lines that look level may not be to Python"


class Workshop:
    def __init__(self, app: Host, program: Program | None) -> None:
        self._app = app
        self.program = program
        self.runs = Runs(app, program.runner if program else None)
        self._built_in: Timeline | None = None  # what a program of our own listing was made from
        self._editor: Editor | None = None
        self._wanted: tuple[int, Timeline | None] = 0, None

    @property
    def editor(self) -> "Editor":
        assert self._editor
        return self._editor

    def take_up(self, program: Program | None) -> None:
        self.runs.abandon()
        self.program, self._built_in = program, None
        self.leave()
        if self._editor:
            self._editor.load(program.draft.text if program else "")

    def _own_program(self) -> Program:
        """Our listing is made afresh while it is unchanged, to have the disks on the board."""
        program, game = self.program, self._app.player.game
        if program:
            draft = program.draft
            touched = draft.file or draft.text != draft.original
            if touched or not self._built_in or game.about.source:
                return program
        disks, target = game.opened.route.start.disks, game.opened.target
        text = as_a_program(disks if disks <= LARGEST else _FEWER, game.source, target)
        task = Task(None, str(game.source), str(target))
        self.take_up(program := Program(Draft(text), task, teaching.judge))
        program.at_home = True
        self._built_in = game.opened
        return program

    # Editing

    async def edit(self) -> None:
        from hanoi_tui.ui.editor import Editor

        app, program = self._app, self._own_program()
        app.player.cancel()
        app.view = app.view._replace(editing=True)
        self.runs.warm_up(program.at_home)
        if not self._editor:
            self._editor = Editor(self._on_edit)
            self._editor.load(program.draft.text)
            await app.main.mount(self._editor)
        app.main.cover(self._editor)
        line = app.player.part.about.blamed_line or app.player.moment.line
        if app.player.part.is_solution and line > SOLVER.count("\n"):
            line = 1  # gather() is not in the program
        if line and not program.not_run:  # or else the cursor stays where the edits are
            self._editor.go_to(line)
        if app.view.language != "python":
            language = LANGUAGE_NAMES[app.view.language]
            app.player.announce(f"Editing is in Python, so this is not the {language}.")
        elif indentation.is_mixed(program.draft.text.split("\n")):
            app.player.announce(f"Here {_MIXED}.", Tone.BAD)

    def _on_edit(self, text: str) -> None:
        assert self.program
        draft, player = self.program.draft, self._app.player
        before, draft.text = draft.text, text
        mixed = "\t" in text and indentation.is_mixed(text.split("\n"))
        if mixed and not indentation.is_mixed(before.split("\n")):
            player.announce(f"Now {_MIXED}.", Tone.BAD)
            self._app.main.show()
        elif player.remark and player.remark.tone is Tone.GOOD:  # "Saved" is no longer true
            player.hush()
            self._app.main.show()

    def leave(self) -> None:
        app = self._app
        if app.view.editing:
            app.player.hush()
        app.view = app.view._replace(editing=False)
        self._note_edits()
        app.main.cover(None)

    def _note_edits(self) -> None:
        self._app.view = self._app.view._replace(edited=bool(self.program and self.program.not_run))

    def escape(self) -> None:
        if not self.runs.stop():
            self.leave()

    def undo(self) -> None:
        self._app.player.hush()
        self.editor.undo()

    def restore(self) -> None:
        player, program = self._app.player, self.program
        if not program:
            player.announce("This is the original.")
            return
        self.set_text(program.draft.original)
        if self._built_in and not self._app.view.editing:
            program.last_run = program.source
            player.open(self._built_in)
        self._note_edits()
        player.announce("The original is back. In the editor, Ctrl+Z undoes that.")

    def set_text(self, text: str) -> None:
        assert self.program
        self.program.draft.text = text
        if self._editor and self._editor.content != text:
            self._editor.become(text)

    async def save(self) -> None:
        from hanoi_tui.ui import saving

        await saving.save(self._app, self._own_program().draft)

    # Running

    async def run(self) -> None:
        program = self._own_program()
        if error := Source(program.source.path, program.draft.text).syntax_error:
            await self.edit()
            self.editor.go_to(error.lineno or 1, max(0, (error.offset or 1) - 1))
            self._app.player.announce(
                f"Line {error.lineno or 1}: {_plainly(error, program.draft.text)}.", Tone.BAD
            )
        else:
            self._start(program.source, self._size, by_key=True)

    @property
    def _size(self) -> int:
        """That on the board, unless it is there only because it was the one that failed."""
        player, (disks, timeline) = self._app.player, self._wanted
        return disks if player.game.opened is timeline else player.towers.disks or USUAL_DISKS

    def change_disks(self, disks: int) -> None:
        assert self.program
        self._start(self.program.last_run, disks, insist=True)

    def run_for_the_first_time(self) -> None:
        """It opens on the program's own run, unless another number of disks was asked for."""
        program, app = self.program, self._app
        assert program
        source, disks = program.source, program.task.disks

        def work(runner: Runner) -> tuple[Grade, Timeline]:
            result = program.judge(source, program.task, runner)
            is_other = disks and disks != result.own_size and disks in result.attempts
            result = result.at(disks or 0, insist=True) if is_other else result.as_it_ran()
            return result, trace_of(result, source.path.name)

        async def finish(outcome: tuple[Grade, Timeline]) -> None:
            result, timeline = outcome
            program.has_run(source, result)
            self._note_edits()
            app.player.open(timeline)
            if teaching.wants_a_call(result) and not program.task.call:
                await self._ask_for_a_call(result)
                return
            try:
                assert program.first_run
                program.first_run(app.player)
            except BadInput as problem:
                app.complaint = problem
                app.exit()
            if result.shown.recording.ticks > _LARGE:
                app.call_later(self._tidy_up)
            if disks and result.has_disks and disks != app.player.towers.disks:
                too_many = f"{disks} disks are too many to trace."
                app.player.notice = too_many if disks > LARGEST else _CANNOT_BE_ASKED

        self.runs.start(work, finish)

    async def _ask_for_a_call(self, result: Grade) -> None:
        from hanoi_tui.ui.dialogs import Prompt

        def accept(text: str) -> None:
            assert self.program
            self.program.task = self.program.task._replace(call=parse_call(text, "the call"))
            self.program.first_run = self.program.first_run or (lambda player: None)
            self.leave()
            self.run_for_the_first_time()

        names = ", ".join(teaching.signatures(result.source)[:4])
        self._app.player.notice = "This file only defines functions. F5 asks for a call."
        await self._app.open(Prompt("Type a call to step through", f"It defines {names}", accept))

    def _tidy_up(self) -> None:
        """Free the last recording, once the new one is on screen."""
        gc.unfreeze()
        gc.collect()
        gc.freeze()  # or scanning the new one would drop frames

    def _follow_up(self, timeline: Timeline) -> None:
        """After a failure the editor stays, at the line at fault. Otherwise it makes way."""
        if not timeline.about.fails:
            self.leave()
        elif line := timeline.about.blamed_line:
            self.editor.go_to(line)
            if timeline.scene_of_the_fault is not None:
                self._app.player.jump_to(timeline.scene_of_the_fault)

    def watch_the_file(self) -> None:
        program = self.program
        with suppress(OSError, SyntaxError, NoProgram):  # the next save may be whole
            if program and self._app.main.is_active and program.reload():
                self.set_text(program.draft.text)
                if program.at_home:
                    self._note_edits()
                    self._app.player.announce("The file has been saved elsewhere. F5 runs it.")
                else:
                    self._start(program.source, self._size)
                self._app.react()

    def _start(
        self, source: Source, wanted: int, insist: bool = False, by_key: bool = False
    ) -> None:
        program, app = self.program, self._app
        assert program
        disks = wanted if wanted <= LARGEST else _FEWER
        about = app.player.game.about
        written = about.own_size if about.source else disks

        def work(runner: Runner) -> tuple[Grade, Timeline]:
            nonlocal disks, wanted
            earlier = program.last_grade
            if insist and earlier and earlier.ask:
                result = earlier.ask(disks, runner)
            else:
                result = program.judge(source, program.task._replace(disks=disks), runner)
            was_asked = bool(result.own and result.own.recording.questions)
            is_new = result.own_size != written or was_asked  # the number was edited, or typed
            if result.own_size is not None and is_new and not insist:
                wanted = result.own_size
                if 0 < wanted <= LARGEST or wanted in result.attempts:
                    disks = wanted
                if result.ask and result.attempts and disks not in result.attempts:
                    result = result.ask(disks, runner)
            result = result.at(disks, insist) if program.keeps_its_size else result
            return result, trace_of(result, program.title or source.path.name, program.blaming)

        async def finish(outcome: tuple[Grade, Timeline]) -> None:
            result, timeline = outcome
            was_large = program.last_grade and program.last_grade.shown.recording.ticks > _LARGE
            program.has_run(source, result)
            self._wanted = disks, timeline
            panes = app.view.panes if "code" in app.view.panes else LESSON_PANES
            app.view = app.view._replace(panes=panes, by_hand=False)
            self._note_edits()
            app.player.open(timeline, play=not insist and (by_key or not app.view.editing))
            if by_key and app.view.editing and not program.not_run:
                self._follow_up(timeline)
            if insist and not result.report.sizes:
                app.player.announce(_CANNOT_BE_ASKED, Tone.BAD)
            elif disks != wanted and result.has_disks and result.attempts:
                why = "too many to trace" if wanted > LARGEST else "no tower"
                app.player.notice = f"{wanted} disks are {why}, so this is {disks}."
            program.on_graded(result)
            if program.at_home and not program.task.call and teaching.wants_a_call(result):
                await self._ask_for_a_call(result)
            app.main.call_after_refresh(self.runs.warm_up, program.at_home)
            if was_large or result.shown.recording.ticks > _LARGE:
                app.call_later(self._tidy_up)

        self.runs.start(work, finish)


def _plainly(error: SyntaxError, text: str) -> str:
    if isinstance(error, TabError):
        return _MIXED
    if isinstance(error, IndentationError):
        above = "\n".join(text.split("\n")[: (error.lineno or 1) - 1]).rstrip()
        if above.endswith(":") or text.rstrip().endswith(":"):
            return "after a line that ends in a colon, there has to be one that is further in"
        return "its indentation does not fit the lines above it, in this order"
    return error.msg.replace(" or ':='", "").rstrip(".?")
