"""What the user has chosen to see. It imports nothing heavy, so the command line can use it."""

from enum import Enum, auto
from typing import NamedTuple

from hanoi_tui.timeline.timeline import TOWERS, CodeState


class Pane(NamedTuple):
    title: str
    about: str = ""  # a stage, without which it has nothing to show

    def fits(self, state: CodeState) -> bool:
        return not self.about or self.about in state.stages


# Each is drawn by the file of its name in drawing/panes/.
PANES = {
    "code": Pane("Code"),
    "stack": Pane("Call stack"),
    "tree": Pane("Call tree"),
    "counting": Pane("Counting", TOWERS),
    "moves": Pane("Moves", TOWERS),
    "map": Pane("Map", TOWERS),
    "output": Pane("Output", "output"),
}
LESSON_PANES = "code", "stack", "tree"


class Setting(Enum):
    """What stands around the towers and the panes."""

    APP = auto()
    EXPORT = auto()  # no keys, speed or state of play
    BARE = auto()  # nothing


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()


class Remark(NamedTuple):
    text: str  # with code and keys between backticks
    tone: Tone = Tone.PLAIN
    detail: str = ""  # said more quietly, on a line of its own
    is_outdated: bool = False  # the code has been edited since


class Example(NamedTuple):
    """A call, what it should return, and what the student's code returned."""

    call: str
    expected: str
    actual: str  # nothing until it has been run
    is_right: bool


class Brief(NamedTuple):
    """What the course adds to the screen."""

    heading: tuple[str, str]
    task: str
    remark: Remark | None  # in place of the narration
    done: bool
    counts: bool  # whether the number of moves may be shown
    block: int  # if not 0, disk 1 is drawn as so many disks
    answer: str = ""  # code to show above the editor
    warning: str = ""
    roles: tuple[str, ...] = ()  # of the pegs, where no code names them
    examples: tuple[Example, ...] = ()  # to show above the editor
    code_lines: int = 0  # that should all be in sight


class View(NamedTuple):
    panes: tuple[str, ...] = ("moves",)  # when room is short, the first ones get it
    language: str = "python"
    by_hand: bool = False  # the user means to play, so nothing shows the coming moves
    chosen: bool = False  # whether the user named the panes, or they are a command's usual ones
    setting: Setting = Setting.APP
    brief: Brief | None = None
    editing: bool = False
    edited: bool = False  # there is text that has not been run
    stage: str = ""  # that the user has put on top
    first_named: str = ""  # of the panes on the command line; without disks, it goes on top

    @property
    def answer(self) -> str:
        return self.brief.answer if self.brief and self.editing else ""

    @property
    def examples(self) -> tuple[Example, ...]:
        return self.brief.examples if self.brief and self.editing else ()

    @property
    def lesson(self) -> bool:
        has_its_panes = any(pane in LESSON_PANES for pane in self.panes)
        return self.editing or has_its_panes or self.stage not in ("", TOWERS)
