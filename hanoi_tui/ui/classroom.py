"""The course inside the app: which keys work, where Enter leads, and the editor's part in it."""

from functools import partial
from pathlib import Path

from hanoi_tui.course import tutor
from hanoi_tui.course.chapters import CHAPTERS, EXERCISES
from hanoi_tui.course.progress import Progress
from hanoi_tui.homework.draft import Draft
from hanoi_tui.homework.report import Task
from hanoi_tui.homework.source import Source
from hanoi_tui.playback.view import Remark, View
from hanoi_tui.timeline.listings import SOLVER, as_a_program
from hanoi_tui.ui.commands import Situation
from hanoi_tui.ui.dialogs import Entry, Palette, Prompt, Question
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.workshop import Workshop

_KEEP_SECONDS = 3
_CALL = 'hanoi(3, "A", "B", "C")'
_AFTER_THE_SOLVER = "\n" + as_a_program(3).removeprefix(SOLVER)
_ALWAYS = {"learn", "hint", "solve", "restart", "help", "palette", "quit"}
_BY_HAND = {"a", "b", "c", "previous", "next", "cancel"}
_NOT_WITH_CODE = {"panes", "a", "b", "c", "teach", "predict", "disks"}


class Classroom:
    def __init__(self, app: Host, workshop: Workshop) -> None:
        self._app, self._workshop, self.progress = app, workshop, Progress()
        self._tutor: tutor.Tutor | None = None
        self._warned = ""
        app.main.set_interval(_KEEP_SECONDS, self.keep)

    @property
    def is_open(self) -> bool:
        return self._tutor is not None

    async def begin(self, chapter: int = 0) -> None:
        """At a chapter, or else where the student left off."""
        key = tutor.opening_of(chapter or 1, self.progress)
        if not chapter and self.progress.at in EXERCISES:
            key = self.progress.at
        await self._open(key)

    async def _open(self, key: str) -> None:
        app, workshop = self._app, self._workshop
        self.keep()
        workshop.take_up(None)
        self._tutor = current = tutor.tutor_for(key, app.player, self.progress)
        app.view = current.view
        if isinstance(current, tutor.Programming):
            source = Source(Path("hanoi.py").absolute(), current.text + _AFTER_THE_SOLVER)
            draft = Draft(source, Task(None, "A", "C"), _CALL, False, _AFTER_THE_SOLVER)
            draft.original = current.starter
            workshop.take_up(draft)
            workshop.blaming = current.blaming
            workshop.on_graded = lambda result: current.graded(result, draft.last_run)
            self.review()
            await workshop.edit(at_end=current.text.count("\n") < 2)
            if current.text == current.starter and (
                solution := self.progress.of(key).get("solution")
            ):
                workshop.set_text(solution)
                workshop.set_text(current.starter)
                app.player.remark = Remark(
                    "You have done this before. Ctrl+Z brings your answer back."
                )

    def keep(self) -> None:
        if isinstance(self._tutor, tutor.Programming) and (draft := self._workshop.draft):
            self._tutor.keep(draft.text)

    def review(self) -> None:
        """Before each picture."""
        app = self._app
        if not self._tutor:
            return
        if not app.view.editing:
            self.keep()
        app.view = app.view._replace(brief=self._tutor.brief())
        if self.progress.warning != self._warned:
            self._warned = self.progress.warning
            app.player.remark = Remark(self._warned)

    @property
    def situation(self) -> Situation:
        current = self._tutor
        if self._app.view.editing:
            return Situation.LEARN_EDIT
        if current and current.done:
            return Situation.LEARNED
        if isinstance(current, tutor.Programming):
            return Situation.LEARN_CODE
        if isinstance(current, tutor.Predicting):
            return Situation.LEARN_QUIZ
        return Situation.LEARN_COUNT if self.wants_an_answer else Situation.LEARN_HAND

    @property
    def wants_an_answer(self) -> bool:
        return isinstance(self._tutor, tutor.Answering) and not self._tutor.done

    def allows(self, name: str) -> bool:
        """Not what would leave the task, or show its answer unasked."""
        if isinstance(self._tutor, tutor.Programming):
            return name not in _NOT_WITH_CODE
        if isinstance(self._tutor, tutor.Predicting):
            return name in _ALWAYS or (name in ("a", "b", "c", "into") and not self._tutor.done)
        return name in _ALWAYS or (name in _BY_HAND and "tree" not in self._app.view.panes)

    async def restart(self) -> None:
        assert self._tutor
        if isinstance(self._tutor, tutor.Programming):
            return self._app.player.restart()
        return await self._open(self._tutor.key)

    async def hint(self) -> None:
        current = self._tutor
        if not current or current.done:
            return
        current.hint()
        if isinstance(current, tutor.Programming) and current.out_of_hints:
            said = self._app.player.remark
            await self._workshop.edit()
            self._workshop.set_text(SOLVER)
            self._app.player.remark = said

    async def enter(self) -> None:
        current = self._tutor
        assert current
        if current.done:
            following = tutor.after(current.key)
            await (self._open(following) if following else self._end())
        elif isinstance(current, tutor.Answering):
            await self._app.open(Prompt("Your answer", current.exercise.task, current.answer))
        elif isinstance(current, tutor.Programming):
            await self._workshop.edit()
        elif isinstance(current, tutor.Solving) and not self._app.player.solved:
            self._app.player.remark = Remark("Enter goes on once this is done. h gives a hint.")

    def _standings(self) -> list[tuple[str, str]]:
        numbered = enumerate(CHAPTERS, 1)
        return [(f"{n} {c.title}", tutor.standing_in(n, self.progress)) for n, c in numbered]

    async def _end(self) -> None:
        lines = [f"{title:<16}{standing}" for title, standing in self._standings()]
        answers = {"n": ("Choose a chapter", self.choose)}
        if solution := self.progress.of("write").get("solution"):
            answers = {"y": ("Save my solver as a file", partial(self._save, solution)), **answers}
        await self._app.open(Question("\n".join(["The end of the course.", "", *lines]), answers))

    async def _save(self, solution: str) -> None:
        source = Source(
            Path("hanoi.py").absolute(), solution.rstrip() + "\n" + _AFTER_THE_SOLVER[1:]
        )
        self._workshop.take_up(Draft(source, Task(), None, False))
        await self._workshop.save()

    async def choose(self) -> None:
        chapters = enumerate(self._standings(), 1)
        entries = [Entry(*standing, partial(self.begin, number)) for number, standing in chapters]
        await self._app.open(
            Palette("Chapters", [*entries, Entry("Leave the course", "", self.leave)])
        )

    def leave(self) -> None:
        self.keep()
        self._tutor = None
        self._workshop.take_up(None)
        self._app.view = View()
        self._app.player.change_disks(5)
