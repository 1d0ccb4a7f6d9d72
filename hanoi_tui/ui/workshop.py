"""Editing, running and saving a program while the app goes on."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from textual.worker import Worker

from hanoi_tui.homework.draft import Draft
from hanoi_tui.homework.grade import Grade, grade
from hanoi_tui.homework.judging.trials import LARGEST
from hanoi_tui.homework.playable import trace_of
from hanoi_tui.homework.reading import Unreadable
from hanoi_tui.homework.report import Task
from hanoi_tui.homework.running.runner import Cancelled, Runner
from hanoi_tui.homework.source import Source
from hanoi_tui.playback.view import LESSON_PANES, Remark, Tone
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.listings import LANGUAGE_NAMES, as_a_program
from hanoi_tui.timeline.timeline import Timeline
from hanoi_tui.ui.dialogs import Prompt, Question
from hanoi_tui.ui.host import Host

if TYPE_CHECKING:
    from hanoi_tui.ui.editor import Editor

_FEWER = 8  # in place of more disks than can be traced
_Act = Callable[[], object]


class Workshop:
    def __init__(self, app: Host, draft: Draft | None) -> None:
        self._app, self._draft = app, draft
        self._built_in: Timeline | None = None  # what a draft of our own listing was made from
        self._editor: Editor | None = None
        self._runner: Runner | None = None
        self._work: Worker[None] | None = None
        self._wanted: tuple[int, Timeline | None] = 0, None
        self.blaming = True
        self.on_graded: Callable[[Grade], object] = lambda result: None

    @property
    def draft(self) -> Draft | None:
        if self._draft and self._editor:
            self._draft.text = self._editor.text
        return self._draft

    def take_up(self, draft: Draft | None) -> None:
        self.stop()
        self.leave()
        self._draft, self._built_in = draft, None
        self.blaming, self.on_graded = True, lambda result: None
        self._app.view = self._app.view._replace(edited=False)
        if self._editor:
            self._editor.load_text(draft.text if draft else "")

    def _say(self, text: str, tone: Tone = Tone.PLAIN) -> None:
        self._app.player.pause()  # or the next move would wipe it
        self._app.player.remark = Remark(printable(text), tone)

    def _own_listing(self) -> Draft:
        """Made afresh for as long as it is unchanged, so that it has the disks on the board."""
        draft, opened = self.draft, self._app.player.game.opened
        untouched = draft and self._built_in and not draft.file and draft.text == draft.original
        if draft and (not untouched or opened.about.source):
            return draft
        start, source = opened.route.start, self._app.player.game.source
        text = as_a_program(
            start.disks if start.disks <= LARGEST else _FEWER, source, opened.target
        )
        task = Task(None, str(source), str(opened.target))
        self.take_up(draft := Draft(Source(Path("hanoi.py").absolute(), text), task, None, False))
        self._built_in = opened
        return draft

    async def edit(self, at_end: bool = False) -> None:
        from hanoi_tui.ui.editor import Editor

        app, draft = self._app, self._own_listing()
        was = app.view
        app.player.cancel()
        app.view = was._replace(editing=True)
        app.main.show()
        if "code" not in app.main.stage.picture.boxes:
            app.view = was
            return self._say("The editor needs a window of 48x17 or more.", Tone.BAD)
        self._runner = self._runner or Runner()  # warm by the time that it is needed
        if not self._editor:
            self._editor = Editor(draft.text)
            await app.main.mount(self._editor)
        app.main.cover(self._editor)
        ours = app.player.part.is_solution
        line = app.player.part.about.blamed_line or app.player.moment.line
        if at_end:
            self._editor.go_to(999)
        elif line and not draft.not_run:  # or else the cursor stays where the edits are
            self._editor.go_to(line if not ours or line < 8 else 1)
        if was.language != "python":
            self._say(f"Editing is in Python, so this is not the {LANGUAGE_NAMES[was.language]}.")
        return None

    def leave(self) -> None:
        draft, app = self.draft, self._app
        if app.view.editing:
            app.player.remark = None
        app.view = app.view._replace(editing=False, edited=bool(draft and draft.not_run))
        app.main.cover(None)

    def move_line(self, rows: int) -> None:
        assert self._editor
        self._editor.move_line(rows)

    def delete_line(self) -> None:
        assert self._editor
        self._editor.action_delete_line()

    def undo(self) -> None:
        assert self._editor
        self._editor.undo()
        self._app.player.remark = None

    def restore(self) -> None:
        if not (draft := self.draft):
            return self._say("This is the original.")
        self.set_text(draft.original)
        if self._built_in and not self._app.view.editing:
            draft.source = Source(draft.source.path, draft.original)
            self._app.player.open(self._built_in)
        self._app.view = self._app.view._replace(edited=draft.not_run)
        return self._say("The original is back. In the editor, Ctrl+Z undoes that.")

    def set_text(self, text: str) -> None:
        assert self._draft
        self._draft.text = text
        if self._editor and self._editor.text != text:
            self._editor.become(text)

    # Running

    async def run(self) -> None:
        draft = self._own_listing()
        source = Source(draft.file or draft.source.path, draft.text + draft.hidden)
        if error := Source(source.path, draft.text).syntax_error:
            await self.edit()
            if self._editor:
                self._editor.go_to(error.lineno or 1, max(0, (error.offset or 1) - 1))
            misfit = isinstance(error, IndentationError) and "expected an" not in error.msg
            why = "its indentation does not fit the line above" if misfit else error.msg
            return self._say(f"Line {error.lineno or 1}: {why}{'.' * (why[-1] != '?')}", Tone.BAD)
        return self._start(source, self._size)

    @property
    def _size(self) -> int:
        """That on the board, unless it is there only because it was the one that failed."""
        player = self._app.player
        return self._wanted[0] if player.game.opened is self._wanted[1] else player.towers.disks

    def change_disks(self, disks: int) -> None:
        assert self._draft
        self._start(self._draft.source, disks, insist=True)

    def watch_the_file(self) -> None:
        draft = self.draft
        with suppress(OSError, SyntaxError, Unreadable):  # the next save may be whole
            if draft and not self._built_in and self._app.main.is_active and draft.reload():
                self.set_text(draft.text)
                self._start(Source(draft.source.path, draft.text), self._size)
                self._app.main.show()

    def _start(self, source: Source, wanted: int, insist: bool = False) -> None:
        draft, app = self._draft, self._app
        assert draft
        self.stop()
        runner = self._runner = self._runner or Runner()
        disks = wanted if wanted <= LARGEST else _FEWER

        def work() -> None:
            try:
                task = draft.task._replace(disks=disks)
                result = grade(source, task, runner, draft.call, True).at(disks, insist)
            except Cancelled:
                return runner.close()
            app.call_later(finish, result, trace_of(result, source.path.name, self.blaming))
            return None

        def finish(result: Grade, timeline: Timeline) -> None:
            if self._work is not worker:
                return
            self._work, draft.source, self._wanted = None, source, (disks, timeline)
            panes = app.view.panes if "code" in app.view.panes else LESSON_PANES
            edited = bool(self.draft and draft.not_run)
            app.view = app.view._replace(panes=panes, by_hand=False, edited=edited)
            app.player.open(timeline, play=not insist and not app.view.editing)
            if insist and not result.report.sizes:
                self._say("This program cannot be asked for another number of disks.", Tone.BAD)
            elif disks != wanted:
                app.player.notice = f"{wanted} disks are too many to trace, so this is {disks}."
            self.on_graded(result)
            app.main.show()

        worker = self._work = app.main.run_worker(work, thread=True)
        self.leave()
        self._say("Running… Esc stops it.")

    def stop(self) -> bool:
        """Whether anything was running."""
        work, self._work = self._work, None
        if work:
            self.close()
            self._say("Stopped. Your text is kept, and e goes back to it.")
        return bool(work)

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()

    # Saving

    async def save(self, then: _Act = lambda: None) -> None:
        draft = self._own_listing()
        if draft.file:
            return await self._save_as(draft.file, draft.changed_on_disk, then)

        def accept(name: str) -> None:
            path = Path(name.strip() or "hanoi.py").expanduser()
            if not path.name or not path.absolute().parent.is_dir():
                raise BadInput(f"there is no folder {printable(str(path.parent))}")
            path = path if path.suffix else path.with_suffix(".py")
            if path.suffix.lower() == ".ipynb":
                raise BadInput("this is saved as plain Python, so its name cannot end in .ipynb")
            self._app.call_later(self._save_as, path, path.exists(), then)

        return await self._app.open(
            Prompt("Save as", "A file name; Enter alone gives hanoi.py", accept)
        )

    async def _save_as(self, path: Path, taken: bool, then: _Act) -> None:
        draft = self.draft
        assert draft
        if taken:
            state = "has changed on disk" if path == draft.file else "exists"
            again = "Overwrite it", lambda: self._save_as(path, False, then)
            answers = {"y": again, "n": ("Leave it", lambda: None)}
            return await self._app.open(Question(f"{printable(path.name)} {state}.", answers))
        try:
            draft.save(path)
        except UnicodeEncodeError as error:
            letter, line = error.object[error.start], error.object.count("\n", 0, error.start) + 1
            self._say(
                f"It is not saved: {error.encoding} has no {letter}, which is on line {line}.",
                Tone.BAD,
            )
        except (OSError, ValueError, SyntaxError) as error:
            self._say(f"It is not saved: {getattr(error, 'strerror', None) or error}.", Tone.BAD)
        else:
            self._say(f"Saved {path}.", Tone.GOOD)
            then()
        return self._app.main.show()

    async def before_quitting(self) -> None:
        def discard() -> None:
            self._draft = None
            self._app.exit()

        answers = {"y": ("Save", lambda: self.save(self._app.exit)), "n": ("Discard", discard)}
        await self._app.open(Question("Save your edits before quitting?", answers))
