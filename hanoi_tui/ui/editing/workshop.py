"""The program that is being worked on, and its editor."""

from contextlib import suppress
from typing import TYPE_CHECKING

from hanoi_tui.playback import keys
from hanoi_tui.playback.view import Tone
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback import judge_program
from hanoi_tui.programs.feedback.playable import not_yet_run
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.program import Program
from hanoi_tui.programs.source import NoProgram, Source
from hanoi_tui.timeline.solver_code import LANGUAGE_NAMES, SOLVER, as_a_program
from hanoi_tui.timeline.timeline import Timeline
from hanoi_tui.ui.editing import indentation
from hanoi_tui.ui.editing.judging import traceable
from hanoi_tui.ui.editing.running import Running
from hanoi_tui.ui.editing.runs import Runs
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.main_screen import MainScreen

if TYPE_CHECKING:
    from hanoi_tui.ui.editing.editor import Editor

_STEP = 4  # spaces
_MIXED = "tabs and spaces are mixed, so lines that look level may not be to Python"


class Workshop:
    def __init__(self, app: Host, main: MainScreen, program: Program | None) -> None:
        self._app = app
        self.program = program
        self._main = main
        self.runs = Runs(app, main, program.runner if program else None)
        self.running = Running(app, main, self.runs, self.leave)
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
        self.running.start_afresh()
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
            touched = draft.file or draft.text != draft.original
            if touched or self._built_in in (None, game.opened) or game.about.source:
                return program
        disks = game.opened.route.start.disks
        target = game.opened.target
        text = as_a_program(traceable(disks), game.source, target)
        task = Task(None, str(game.source), str(target))
        self.take_up(program := Program(Draft(text), task, judge_program.judge))
        program.at_home = True
        self._built_in = game.opened
        return program

    async def edit(self) -> None:
        from hanoi_tui.ui.editing.editor import Editor

        app = self._app
        program = self._own_program()
        app.player.cancel()
        app.viewer.set_editing(True)
        self.runs.warm_up(program.at_home)
        if not self._editor:
            self._editor = Editor(self._on_edit)
            self._editor.load(program.draft.text)
            await self._main.mount(self._editor)
        self._main.cover(self._editor)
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
        draft = self.program.draft
        player = self._app.player
        before, draft.text = draft.text, text
        if self.program.not_run != self._app.view.edited:
            self._note_edits()
            self._main.show()
        mixed = "\t" in text and indentation.is_mixed(text.split("\n"))
        if mixed and not indentation.is_mixed(before.split("\n")):
            player.announce(f"Now {_MIXED}.", Tone.BAD)
            self._main.show()
        elif player.remark and player.remark.tone is Tone.GOOD:  # "Saved" is no longer true
            player.hush()
            self._main.show()
        elif player.remark and player.remark.tone is Tone.BAD and not mixed:
            player.remark = player.remark._replace(is_outdated=True)
            self._main.show()

    def leave(self) -> None:
        app = self._app
        if app.view.editing:
            app.player.hush()
        app.viewer.set_editing(False)
        self._note_edits()
        self._main.cover(None)

    def _note_edits(self) -> None:
        self._app.viewer.set_edited(bool(self.program and self.program.not_run))

    def escape(self) -> None:
        if not self.runs.stop():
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
        if self.runs.is_running:
            self.forget_the_run()
        self.set_text(program.draft.original)
        if self._built_in or program.not_run or not program.has_a_run:
            self.forget_the_run()
            program.last_run = program.source
        self._note_edits()
        can_play = self._built_in or program.has_a_run
        to_run = "" if can_play else f" {keys.RUN} runs it."
        to_undo = f" {keys.UNDO} undoes that." if self.can_undo else ""
        player.announce(f"The original is back.{to_undo}{to_run}")

    def forget_the_run(self) -> None:
        """Its marks, its blamed line and its message go with it."""
        player = self._app.player
        program = self.program
        assert program
        self.runs.abandon()
        program.forget_the_run()
        blank = not_yet_run(program.draft.text, program.name, program.disks_at_rest)
        player.open(self._built_in or blank)

    def set_text(self, text: str) -> None:
        assert self.program
        self.program.draft.text = text
        if self._editor and self._editor.content != text:
            self._editor.become(text)

    async def save(self) -> None:
        from hanoi_tui.ui.editing import saving

        await saving.save(self._app, self._own_program().draft)

    async def run(self) -> None:
        program = self._own_program()
        if error := Source(program.source.path, program.draft.text).syntax_error:
            await self._point_at(error, program.draft.text)
        else:
            self.running.again(program, then=self._follow_up)

    async def _point_at(self, error: SyntaxError, text: str) -> None:
        line = error.lineno or 1
        self.forget_the_run()
        await self.edit()
        if stray := _too_far_in(error, text):
            self.editor.go_to(stray)
            why = f"it is further in than line {line}, but it is not under an `if` or an `else`"
            self._app.player.announce(f"Line {stray}: {why}. Is it in its place?", Tone.BAD)
            return
        self.editor.go_to(line, max(0, (error.offset or 1) - 1))
        self._app.player.announce(f"Line {line}: {_plainly(error, text)}.", Tone.BAD)

    def _follow_up(self, timeline: Timeline) -> None:
        """After a failure the editor stays, at the line at fault. Otherwise it makes way."""
        if not self._app.view.editing or self._app.view.edited:
            return
        if not timeline.about.fails:
            self.leave()
        elif line := timeline.about.blamed_line:
            self.editor.go_to(line)
            if timeline.scene_of_the_fault is not None:
                self._app.player.jump_to(timeline.scene_of_the_fault)

    def watch_the_file(self) -> None:
        program = self.program
        with suppress(OSError, SyntaxError, NoProgram):  # the next save may be whole
            if program and self._main.is_active and program.reload():
                self.set_text(program.draft.text)
                if program.at_home:
                    self._note_edits()
                    news = f"The file has been saved elsewhere. {keys.RUN} runs it."
                    self._app.player.announce(news)
                else:
                    self.running.again(program)
                self._app.react()


def _too_far_in(error: SyntaxError, text: str) -> int | None:
    """A function's first line, if that is why Python objects to a later, sound one."""
    if not error.msg.startswith("unindent") or not error.lineno:
        return None
    lines = enumerate(text.split("\n")[: error.lineno], 1)
    *above, (_, accused) = [(number, line) for number, line in lines if line.strip()]
    depth = len(indentation.indentation_of(accused))
    first = None
    for number, line in reversed(above):
        own_depth = len(indentation.indentation_of(line))
        if own_depth < depth:
            is_in_its_place = line.lstrip().startswith("def ") and depth - own_depth == _STEP
            return first if is_in_its_place else None
        first = number
    return None


def _plainly(error: SyntaxError, text: str) -> str:
    if isinstance(error, TabError):
        return _MIXED
    if isinstance(error, IndentationError):
        above = "\n".join(text.split("\n")[: (error.lineno or 1) - 1]).rstrip()
        if not above.strip():
            return "the first line has to start at the left edge"
        if above.endswith(":") or text.rstrip().endswith(":"):
            return "after a line that ends in a colon, the next line has to be indented"
        return "its indentation does not fit the lines above it, in this order"
    return error.msg.replace(" or ':='", "").rstrip(".?")
