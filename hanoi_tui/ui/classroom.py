"""The course as a mode of the app: which keys work, where Enter leads, and the editor's part."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from hanoi_tui.course import route
from hanoi_tui.course.chapters import CHAPTERS
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.showing import Showing
from hanoi_tui.course.tutor import Activity, Tutor
from hanoi_tui.course.tutors import tutor_for
from hanoi_tui.playback import key_names
from hanoi_tui.playback.view import Remark, View
from hanoi_tui.programs.draft import Draft
from hanoi_tui.programs.feedback.errors import BLANK
from hanoi_tui.timeline.solver_code import AFTER_THE_SOLVER
from hanoi_tui.ui.commands import COMMANDS, GROUPS
from hanoi_tui.ui.dialogs import Answers, Choice, Entry, Menu, Prompt
from hanoi_tui.ui.editing import saving
from hanoi_tui.ui.mode import Mode
from hanoi_tui.ui.situation import Situation

_ALWAYS = {"learn", "solve", "restart", "help", "palette", "quit"}
_PEGS = {"a", "b", "c"}  # they also answer a question
_BY_HAND = _ALWAYS | _PEGS | {"hint", "previous", "next", "cancel"}
# Not what would leave the task, or show its answer unasked.
_ALLOWED = {
    Activity.READING: _ALWAYS | {"previous", "next"},
    Activity.MOVING: _BY_HAND,
    Activity.PREDICTING: _ALWAYS - {"restart"} | _PEGS | {"hint", "into", "previous"},
    Activity.CODING: set(COMMANDS) - _PEGS - {"panes", "teach", "predict", "disks"},
    Activity.COUNTING: _ALWAYS | {"hint"},
    Activity.EXPLORING: _BY_HAND,
}
_CHANGING = set(GROUPS["Change the code"]) - {"run"} | {"hint"}
_NEXT_STEP = "Next, step through a recursion of your own:\nhanoi-tui teach FILE.py"
_TITLES = {
    "solve": "Go on, or give an answer",
    "learn": "Choose a chapter, or leave",
    "restart": "Start this step again",
}
_PEG_TITLES = {peg.lower(): f"Pick up or drop at {peg}" for peg in "ABC"}
_OWN_TITLES = {
    Activity.READING: {"previous": "Previous page", "next": "Next page"},
    Activity.MOVING: _PEG_TITLES | {"previous": "Undo a move", "next": "Redo, or show a move"},
    Activity.PREDICTING: {"into": "Reveal the answer", "previous": "Back to the example"},
    Activity.CODING: {"restart": "Back to the run's start", "solve": "Edit, or go on"},
}
_SITUATIONS = {
    Activity.READING: Situation.LEARN_READ,
    Activity.MOVING: Situation.LEARN_HAND,
    Activity.PREDICTING: Situation.LEARN_READ,  # a correction, between two questions
    Activity.CODING: Situation.LEARN_CODE,
    Activity.COUNTING: Situation.LEARN_COUNT,
    Activity.EXPLORING: Situation.LEARN_COUNT,
}


class _Question(Choice):
    """Enter is one of its answers."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "answer('Enter')", priority=True)]


class Classroom(Mode):
    tutor: Tutor

    def __init__(self, outside: Mode, switch_to: Callable[[Mode], None]) -> None:
        super().__init__(outside.app, lambda: outside.workshop)
        self.progress = Progress()
        self._outside = outside
        self._switch_to = switch_to
        self._is_open = False

    async def begin(self, chapter: int = 0) -> None:
        """At a chapter, or else where the student left off."""
        if chapter:
            await self._open(route.opening_of(chapter, self.progress))
        else:
            await self._open(route.resumption(self.progress))

    async def _open(self, key: str) -> None:
        app = self.app
        workshop = self.workshop
        self._keep()
        workshop.take_up(None)
        self.tutor = tutor = tutor_for(key, app.player, self.progress)
        self._is_open = True
        self._switch_to(self)
        app.viewer.start_afresh(tutor.view)
        if isinstance(tutor, Showing) and tutor.needs_a_recording:
            workshop.runner.start(tutor.record, tutor.show)
        if tutor.program:
            workshop.take_up(tutor.program)
            self.review()
            if not tutor.read_only:
                await self._open_the_editor(tutor.program.draft)

    async def _open_the_editor(self, draft: Draft) -> None:
        """At the place to write on, and with an offer of what was written here before."""
        workshop = self.workshop
        await workshop.edit()
        lines = draft.text.split("\n")
        to_write_on = [number for number, line in enumerate(lines, 1) if line.isspace()]
        if to_write_on or len(lines) <= 2:
            workshop.editor.go_to(min(to_write_on, default=2))
        workshop.editor.select_a_blank()
        if draft.text != draft.original:
            return
        record = self.progress.of(self.tutor.key)
        if (solution := record.get("solution", "")) not in ("", draft.text):
            workshop.set_text(Draft(solution).text)  # into the editor's history
            workshop.set_text(draft.original)
            self.player.remark = Remark(
                self.tutor.instructions,
                detail=f"You have done this before. {key_names.UNDO} brings your answer back.",
            )
        if earlier := record.get("earlier"):
            await self._offer(str(earlier[-1]))

    async def _offer(self, code: str) -> None:
        question = (
            "An earlier version had another program here. Your unfinished code for that one is "
            "kept with your progress."
        )
        answers: Answers = {
            "Enter": ("Go on to the new program", lambda: None),
            "y": ("Save my earlier code as a file", self._saving_of(code)),
        }
        await self.app.open(_Question(question, answers))

    def _saving_of(self, solver: str) -> Callable[[], object]:
        return partial(saving.save, self.app, Draft(solver.rstrip(), tail=AFTER_THE_SOLVER))

    def _keep(self) -> None:
        if self._is_open:
            self.tutor.keep()

    def keep_and_tell(self) -> None:
        self.progress.write()
        self._keep()
        brief = self.app.view.brief
        if brief and brief.warning != self.progress.warning:
            self.app.react()

    def review(self) -> None:
        self.tutor.editing = self.app.view.editing
        self.tutor.review()
        self.app.viewer.show_brief(self.tutor.brief())

    @property
    def situation(self) -> Situation:
        if self.app.view.editing:
            return Situation.LEARN_SORT if self.tutor.sorting else Situation.LEARN_EDIT
        if self.tutor.done:
            return Situation.LEARNED
        if self.player.question:
            return Situation.LEARN_QUIZ
        if self.tutor.read_only:
            return Situation.LEARN_RUN
        return _SITUATIONS[self.tutor.activity]

    @property
    def unsaved(self) -> None:
        """The course keeps its own code."""

    @property
    def titles(self) -> dict[str, str]:
        titles = _TITLES | _OWN_TITLES.get(self.tutor.activity, {})
        return titles | {"solve": "Run it, or go on"} if self.tutor.read_only else titles

    def explains(self, command: str) -> bool:
        return False

    def restore(self) -> None:
        """The editor stays open, since the task is to write something."""
        self.workshop.restore()
        if self.app.view.editing and BLANK in self.workshop.editor.content:
            self.workshop.editor.go_to(1)
            self.workshop.editor.select_a_blank()

    def earlier_hint(self) -> None:
        self.tutor.earlier_hint()

    async def step(self, direction: int) -> None:
        if self.tutor.example:
            await self._open(self.tutor.example)
        elif self.tutor.activity is not Activity.READING:
            await super().step(direction)
        elif direction > 0:
            await self.enter()
        else:
            self.tutor.turn(-1)

    async def skip(self) -> None:
        if self.allows("skip"):
            await self._go_on(route.after_skipping(self.tutor.key, self.progress))

    async def _go_on(self, key: str | None) -> None:
        await (self._open(key) if key else self._end())

    def allows(self, command: str) -> bool:
        tutor = self.tutor
        if command == "skip":
            return route.can_skip(tutor.key, self.progress)
        if command == "earlier_hint":
            return bool(tutor.instructions or (tutor.exercise.hints and not tutor.done))
        if command in _PEGS and self.player.question:
            return True
        if tutor.read_only and command in _CHANGING:
            return False
        if tutor.by_the_middle and command == "next":  # our solution breaks that rule
            return False
        if tutor.done and tutor.activity is Activity.PREDICTING:
            return command in _ALWAYS
        if command in GROUPS["Recursion"] and not tutor.can_step:
            return False
        return command in _ALLOWED[tutor.activity]

    async def before_typing(self, character: str) -> None:
        if self.situation is Situation.LEARN_COUNT and character in "0123456789(nf":
            await self.enter()

    async def play(self) -> None:
        if self.tutor.has_run:
            await super().play()
        else:
            await self.workshop.run()

    async def restart(self) -> None:
        if self.tutor.program:
            await super().restart()
        else:
            await self._open(self.tutor.key)

    async def hint(self) -> None:
        tutor = self.tutor
        if tutor.done:
            return
        tutor.hint()
        if tutor.shown_answer and not self.app.view.editing:
            await self.workshop.edit()
            tutor.hint()  # opening the editor has wiped what it said

    async def enter(self) -> None:
        tutor = self.tutor
        if not tutor.done:
            tutor.turn(1)
        if tutor.done:
            await self._go_on(tutor.following)
        elif tutor.read_only:
            await self.workshop.run()
        elif self.situation is Situation.LEARN_COUNT:
            await self.app.open(Prompt("Your answer", tutor.exercise.task, tutor.answer))
        elif tutor.program:
            await self.workshop.edit()
        elif tutor.activity is Activity.MOVING and not self.player.solved:
            self.player.say("Enter goes on once this is done. h gives a hint.")

    def _standings(self) -> list[tuple[str, str]]:
        return [
            (f"{number} {chapter.title}", route.standing_in(number, self.progress))
            for number, chapter in enumerate(CHAPTERS, 1)
        ]

    async def _end(self) -> None:
        lines = [f"{title:<18}{standing}" for title, standing in self._standings()]
        answers: Answers = {"Enter": ("Leave the course", self.leave)}
        if solution := self.progress.of("write").get("solution"):
            answers["y"] = "Save my hanoi of chapter 6 as a file", self._saving_of(solution)
        answers["n"] = "Choose a chapter", self.learn
        text = "\n".join(["The end of the course.", "", *lines, "", _NEXT_STEP])
        await self.app.open(_Question(text, answers))

    async def learn(self) -> None:
        chapters = enumerate(self._standings(), 1)
        entries = [Entry(*standing, partial(self.begin, number)) for number, standing in chapters]
        await self.app.open(Menu("Chapters", [*entries, Entry("Leave the course", "", self.leave)]))

    def leave(self) -> None:
        self._keep()
        self.workshop.take_up(None)
        self._is_open = False
        self._switch_to(self._outside)
        self.app.viewer.start_afresh(View())
        self.player.change_disks(5)

    def last_words(self) -> list[str]:
        self._keep()
        self.progress.write(patiently=True)
        return [self.progress.warning] if self.progress.warning else []
