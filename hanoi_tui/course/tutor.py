"""One exercise under way: it sets the player up, watches for the goal, and gives hints."""

from enum import Enum, auto

from hanoi_tui.course.chapters import CHAPTERS, EXERCISES
from hanoi_tui.course.progress import Progress, Record
from hanoi_tui.course.route import after
from hanoi_tui.playback import key_names
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import Brief, Remark, Tone, View
from hanoi_tui.programs.program import Program
from hanoi_tui.puzzle.rules import PEGS, Peg, Towers
from hanoi_tui.timeline.recursion import Recursion

MAIN_PROGRAM = "main program"


class Activity(Enum):
    """What the student does, which decides the keys."""

    READING = auto()
    MOVING = auto()
    PREDICTING = auto()
    CODING = auto()
    COUNTING = auto()
    EXPLORING = auto()  # counting, with disks to move


class Tutor:
    """What every kind of goal has in common."""

    activity = Activity.MOVING
    view = View((), by_hand=True)
    counts = False  # whether the number of moves may be shown
    block = 0
    by_the_middle = False
    roles: tuple[str, ...] = ()
    program: Program | None = None
    has_run = False
    read_only = False
    editing = False  # whether the editor is open
    following: str | None = None  # the next exercise, once this one is done
    can_step = True  # whether the keys that step through code have been brought in
    sorting = False  # whether its lines have to be put in order
    shown_answer = ""
    instructions = ""  # beyond the task's one line
    example = ""  # the exercise that ← goes back to

    def __init__(self, key: str, player: Player, progress: Progress) -> None:
        self.key = key
        self.player = player
        self.progress = progress
        self.chapter, self.exercise = EXERCISES[key]
        self.task = self.exercise.task
        self.done = False
        self._hint_number = 0  # of the one that was last shown
        self._hint: Remark | None = None
        progress.go_to(key)
        self._helped = progress.of(key).get("helped", False)

    def open_a_tower(self, disks: int, source: Peg = Peg.A, target: Peg = Peg.C) -> None:
        self.player.open(Recursion(Towers.stacked(disks, source), target))

    def name_the_roles(self, source: Peg, target: Peg) -> None:
        roles = {source: "source", target: "target"}
        self.roles = tuple(roles.get(peg, "spare") for peg in PEGS)

    def review(self) -> None:
        """Notice whether the goal is reached."""

    def keep(self) -> None:
        """Put the student's code into the progress."""

    def turn(self, pages: int) -> None:
        """Go on or back, where there is something to read."""

    def answer(self, text: str) -> None:
        """Take what was typed."""

    def guidance(self) -> Remark | None:
        """What is said in place of the narration, until the goal is reached."""
        return None

    def praise(self) -> Remark | None:
        return Remark(self.exercise.praise, Tone.GOOD)

    def brief(self) -> Brief:
        return Brief(
            (f"Chapter {self.chapter} of {len(CHAPTERS)}", CHAPTERS[self.chapter - 1].title),
            self.task,
            self.praise() if self.done else self.guidance(),
            self.done,
            self.counts,
            self.block,
            self.shown_answer,
            self.progress.warning,
            self.roles,
        )

    def finish(self, news: Record | None = None) -> None:
        self.done = True
        self.player.notice = ""
        self.player.hush()
        done: Record = {"done": "helped" if self._helped else "alone", "helped": False}
        self.progress.note(self.key, done | (news or {}))
        self.following = after(self.key, self.progress)
        self.progress.go_to(self.following or self.key)

    def note_help(self) -> None:
        if not self._helped and not self.done:
            self._helped = True
            self.progress.note(self.key, {"helped": True})

    def hint(self) -> None:
        self.note_help()
        if self.exercise.hints:
            self._say_hint(min(self._hint_number + 1, len(self.exercise.hints)))

    def earlier_hint(self) -> None:
        """From a hint to the one before it, and from anywhere else to the instructions."""
        if self._hint_number > 1 and self.player.remark is self._hint:
            self._say_hint(self._hint_number - 1)
            return
        self._hint_number = 0
        self.player.pause()
        self.player.remark = Remark(self.instructions) if self.instructions else None

    def _say_hint(self, number: int) -> None:
        hints = self.exercise.hints
        is_last = self.activity is Activity.CODING and number == len(hints)
        warning = "The next hint is the answer." if is_last else ""
        back = f"{key_names.EARLIER_HINT} shows the one before." if number > 1 else ""
        self._hint_number = number
        self._hint = Remark(
            f"Hint {number}: {hints[number - 1]}", detail=f"{warning} {back}".strip()
        )
        self.player.pause()  # or the next move would wipe it
        self.player.remark = self._hint
