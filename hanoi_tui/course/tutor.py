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
    counts = True  # whether the number of moves may be shown
    block = 0
    by_the_middle = False
    roles: tuple[str, ...] = ()
    program: Program | None = None
    has_run = False
    read_only = False
    editing = False  # whether the editor is open
    following: str | None = None  # the next exercise, once this one is done
    steps = True  # whether the keys that step through code have been brought in
    sorting = False  # whether its lines have to be put in order
    shown_answer = ""
    detour = ""  # an exercise that has to come first

    def __init__(self, key: str, player: Player, progress: Progress) -> None:
        self.key = key
        self.player = player
        self.progress = progress
        self.chapter, self.exercise = EXERCISES[key]
        self.task = self.exercise.task
        self.done = False
        self._stage = 0  # the number of the hint that was last shown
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
        self._say_hint(self._stage + 1)

    def earlier_hint(self) -> None:
        if self._stage:
            self._say_hint(max(1, self._stage - 1))

    def _say_hint(self, stage: int) -> None:
        if hints := self.exercise.hints:
            self._stage = min(stage, len(hints))
            last = self.activity is Activity.CODING and self._stage == len(hints)
            warning = "The next hint is the answer." if last else ""
            back = f"{key_names.EARLIER_HINT} shows the one before." if self._stage > 1 else ""
            text = f"Hint {self._stage}: {hints[self._stage - 1]}"
            self.player.remark = Remark(text, detail=f"{warning} {back}".strip())
