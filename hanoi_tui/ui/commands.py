"""The one table of commands. Bindings, the footer, the help and the palette all come from it."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Protocol

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.screen import Picture
from hanoi_tui.playback import hand
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.snapshot import KeyHint
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import View
from hanoi_tui.puzzle.rules import Peg

if TYPE_CHECKING:
    from hanoi_tui.ui.mode import Mode
    from hanoi_tui.ui.workshop import Workshop


class Controls(Protocol):
    """What the commands and the main screen know of the app."""

    player: Player
    view: View
    palette: Palette
    mode: "Mode"

    @property
    def workshop(self) -> "Workshop": ...
    def draw(self, size: tuple[int, int]) -> Picture: ...
    def react(self) -> None: ...
    async def action_run(self, name: str) -> None: ...
    async def do(self, act: Callable[[], object]) -> None: ...
    async def action_leave(self) -> None: ...
    async def menu(self, name: str) -> None: ...
    def teach(self) -> None: ...
    def cancel(self) -> None: ...


class Situation(Enum):
    """What the user is doing, which decides the footer."""

    WATCH = auto()
    TEACH = auto()
    HAND = auto()
    HELD = auto()
    WON = auto()
    QUIZ = auto()
    STUCK = auto()
    EDIT = auto()
    LEARN_EDIT = auto()
    LEARN_SORT = auto()
    LEARN_HAND = auto()
    LEARN_QUIZ = auto()
    LEARN_CODE = auto()
    LEARN_COUNT = auto()
    LEARN_READ = auto()
    LEARNED = auto()


WATCH, TEACH, HAND, HELD, WON, QUIZ, STUCK, EDIT, LEARN_EDIT, LEARN_SORT, *_COURSE = Situation
LEARN_HAND, LEARN_QUIZ, LEARN_CODE, LEARN_COUNT, LEARN_READ, LEARNED = _COURSE
_EDITING = EDIT, LEARN_EDIT, LEARN_SORT
_WATCHING = [situation for situation in Situation if situation not in _EDITING]
_Act = Callable[[Controls], object]


class Command(NamedTuple):
    keys: str  # as Textual names them
    shown: str  # as people do
    title: str
    run: _Act
    footer: Mapping[Situation, tuple[int, str]] = {}  # its place and label; twins share both
    in_editor: bool = False  # the editor keeps every other key for itself
    elsewhere: bool = True


def _step(direction: int, stride: Stride | None) -> _Act:
    return lambda app: app.player.step(direction, stride)


def _reveal_or_step(stride: Stride | None) -> _Act:
    return lambda app: app.player.answer(None) if app.player.quiz else app.player.step(1, stride)


def _peg(peg: Peg) -> Command:
    key, number = str(peg).lower(), peg + 1
    return Command(
        f"{key},{number}",
        f"{key} {number}",
        f"Peg {peg}, or answer {number}",
        lambda app: app.player.answer(peg) if app.player.quiz else hand.touch(app.player, peg),
        {HAND: (0, "Move"), WON: (0, "Move"), HELD: (0, "Drop"), QUIZ: (0, "Answer")}
        | {LEARN_HAND: (0, "Move"), LEARN_QUIZ: (0, "Answer")},
    )


def _editing(keys: str, shown: str, place: int, label: str, run: _Act, *only: Situation) -> Command:
    footer = dict.fromkeys(only or _EDITING, (place, label))
    return Command(keys, shown, label, run, footer, in_editor=True, elsewhere=False)


def _rewind(app: Controls) -> None:
    if app.player.direction < 0:
        app.player.pause()
    else:
        app.player.play(-1)


_STEPPING = {
    WATCH: (1, "Step"),
    TEACH: (9, "Step"),
    HAND: (1, "Undo, redo"),
    WON: (1, "Undo, redo"),
    LEARN_HAND: (1, "Undo, redo"),
}
_SPEED = {WATCH: (4, "Speed")}

# fmt: off
GROUPS: dict[str, dict[str, Command]] = {
    "Watch": {
        "toggle": Command("space", "Space", "Play or pause", lambda app: app.player.toggle(),
                          {WATCH: (0, "Play"), TEACH: (0, "Play")}),
        "play": Command("f5,shift+f5,f17", "F5", "Play", lambda app: app.mode.play(),
                        {LEARN_CODE: (1, "Run")}),
        "cancel": Command("escape", "Esc", "Pause or cancel", lambda app: app.cancel(),
                          {HELD: (1, "Put back"), QUIZ: (2, "Leave")}),
        "rewind": Command("R", "R", "Play backwards", _rewind, {WATCH: (9, "Backwards")}),
        "slower": Command("down,minus,subtract", "↓ -", "Slower",
                          lambda app: app.player.change_speed(False), _SPEED),
        "faster": Command("up,plus,equals_sign,add", "↑ +", "Faster",
                          lambda app: app.player.change_speed(True), _SPEED),
    },
    "Move about": {
        "previous": Command("left,comma", "← ,", "Previous move", lambda app: app.mode.step(-1),
                            {**_STEPPING, STUCK: (2, "Back"), LEARN_READ: (1, "Back")}),
        "next": Command("right,full_stop,decimal", "→ .", "Next move", lambda app: app.mode.step(1),
                        _STEPPING),
        "again": Command("pagedown", "PgDn", "Repeat the last step", _reveal_or_step(None)),
        "again_back": Command("pageup", "PgUp", "Repeat it backwards", _step(-1, None)),
        "start": Command("home", "Home", "Go to the start", lambda app: app.player.jump_to(0)),
        "end": Command("end", "End", "Go to the end",
                       lambda app: app.player.jump_to(app.player.game.last_step)),
        "go": Command("g", "g", "Go to a move or step", lambda app: app.menu("go"),
                      {WATCH: (5, "Go to"), TEACH: (10, "Go to")}),
        "restart": Command("r", "r", "Restart", lambda app: app.mode.restart(),
                           {WATCH: (8, "Restart"),
                            **dict.fromkeys([HAND, WON, STUCK, LEARN_HAND], (4, "Restart"))}),
    },
    "Change the code": {
        "edit": Command("e", "e", "Edit", lambda app: app.workshop.edit(),
                        {LEARN_CODE: (0, "Edit"), **dict.fromkeys([TEACH, STUCK], (6, "Edit"))}),
        "run": Command("ctrl+r", "Ctrl+R", "Run it; so does F5", lambda app: app.workshop.run(),
                       in_editor=True),
        "save": Command("ctrl+s", "Ctrl+S", "Save it", lambda app: app.workshop.save(),
                        {EDIT: (4, "Save")}, in_editor=True),
        "original": Command("ctrl+o", "Ctrl+O", "Bring the original back",
                            lambda app: app.workshop.restore(),
                            {EDIT: (5, "Revert"), LEARN_EDIT: (4, "Start again")}, True),
        "run_edited": _editing("f5,shift+f5", "F5", 0, "Run", lambda app: app.workshop.run()),
        "line_up": _editing("ctrl+u,alt+up,ctrl+up", "Ctrl+U", 1, "Move line",
                            lambda app: app.workshop.editor.move_lines(-1), EDIT, LEARN_SORT),
        "line_down": _editing("ctrl+d,alt+down,ctrl+down", "/D", 1, "Move line",
                              lambda app: app.workshop.editor.move_lines(1), EDIT, LEARN_SORT),
        "undo": _editing("ctrl+z", "Ctrl+Z", 3, "Undo", lambda app: app.workshop.undo()),
        "cut_line": _editing("ctrl+k", "Ctrl+K", 2, "Delete",
                             lambda app: app.workshop.editor.action_delete_line(), LEARN_SORT),
        "edit_hint": _editing("f1", "F1", 2, "Hint", lambda app: app.mode.hint(), LEARN_EDIT,
                              LEARN_SORT),
        "leave": Command("escape", "Esc", "Leave", lambda app: app.workshop.escape(),
                         dict.fromkeys(_EDITING, (98, "More")) | {EDIT: (98, "Leave")},
                         in_editor=True, elsewhere=False),
    },
    "Recursion": {
        "into": Command("s", "s", "Step into", _reveal_or_step(Stride.INTO),
                        {TEACH: (1, "Into"), QUIZ: (1, "Reveal"), LEARN_CODE: (4, "Step")}),
        "over": Command("n", "n", "Step over a call", _step(1, Stride.OVER), {TEACH: (2, "Over")}),
        "out": Command("f", "f", "Step out of the call", _step(1, Stride.OUT), {TEACH: (3, "Out")}),
        "line": Command("j", "j", "Step one line", _step(1, Stride.LINE),
                        {TEACH: (4, "Line"), LEARN_CODE: (6, "Line")}),
        "into_back": Command("S", "S", "Step back into", _step(-1, Stride.INTO),
                             {TEACH: (5, "Back"), LEARN_CODE: (5, "Back")}),
        "over_back": Command("N", "N", "Step back over", _step(-1, Stride.OVER)),
        "out_back": Command("F", "F", "Step back out", _step(-1, Stride.OUT)),
        "line_back": Command("J", "J", "Step back one line", _step(-1, Stride.LINE)),
        "predict": Command("p", "p", "Predict each step", lambda app: app.player.toggle_quiz(),
                           {TEACH: (7, "Predict")}),
    },
    "By hand": {
        "a": _peg(Peg.A),
        "b": _peg(Peg.B),
        "c": _peg(Peg.C),
        "hint": Command("h", "h", "Hint", lambda app: app.mode.hint(),
                        dict.fromkeys([HAND, HELD, *_COURSE[:-2]], (2, "Hint"))),
        "earlier_hint": Command("f2", "F2", "The hint before", lambda app: app.mode.earlier_hint(),
                                in_editor=True),
        "solve": Command("enter", "Enter", "Solve from here", lambda app: app.mode.enter(),
                         {HAND: (3, "Solve"), HELD: (3, "Solve"), STUCK: (1, "Shortest way on"),
                          LEARN_COUNT: (0, "Answer"), LEARNED: (0, "Go on"),
                          LEARN_READ: (0, "Go on")}),
    },
    "App": {
        "teach": Command("t", "t", "Teach: show the code", lambda app: app.teach(),
                         dict.fromkeys([WATCH, WON], (2, "Teach"))),
        "learn": Command("l", "l", "Learn: take the course", lambda app: app.mode.learn(),
                         {**dict.fromkeys([WATCH, WON], (3, "Learn")),
                          **dict.fromkeys(_COURSE, (7, "Chapters"))}),
        "panes": Command("v", "v", "Choose panes", lambda app: app.menu("panes"),
                         {WATCH: (7, "Panes"), TEACH: (8, "Panes")}),
        "disks": Command("d", "d", "Number of disks", lambda app: app.menu("disks"),
                         dict.fromkeys([WATCH, HAND, WON], (6, "Disks"))),
        "help": Command("question_mark,f1", "? F1", "Help", lambda app: app.menu("keys"),
                        dict.fromkeys(_WATCHING, (98, "Help"))),
        "palette": Command("ctrl+p", "Ctrl+P", "Commands and themes",
                           lambda app: app.menu("palette")),
        "quit": Command("q", "q Ctrl+C", "Quit", lambda app: app.action_leave(),
                        dict.fromkeys(_WATCHING, (99, "Quit"))),
    },
}
# fmt: on
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}


def keys_of(command: Command) -> str:
    """A letter also works with Caps Lock on, unless the capital has a meaning of its own."""
    keys = command.keys.split(",")
    taken = {key for other in COMMANDS.values() for key in other.keys.split(",")}
    capitals = [k.upper() for k in keys if len(k) == 1 and (k.isupper() or k.upper() not in taken)]
    return ",".join(dict.fromkeys([*keys, *capitals, *(f"shift+{k.lower()}" for k in capitals)]))


def situation_of(player: Player, view: View) -> Situation:
    if view.editing:
        return EDIT
    if player.quiz:
        return QUIZ
    if player.held:
        return HELD
    if not player.game.about.has_disks:
        return TEACH
    if (
        player.part.about.ending
        and player.moment.step == player.part.last_step
        and not player.solved
        and not player.part.about.cut_off
    ):
        return STUCK
    if view.lesson:
        return TEACH
    if not player.direction and (view.by_hand or len(player.game.parts) > 1):
        return WON if player.solved else HAND
    return WATCH


@cache
def key_hints(situation: Situation, playing: bool) -> tuple[KeyHint, ...]:
    """The few keys that matter now, most useful first."""

    def place(name: str) -> tuple[int, str]:
        return COMMANDS[name].footer[situation]

    hints = []
    offered = sorted((name for name in COMMANDS if situation in COMMANDS[name].footer), key=place)
    for (_, label), twins in groupby(offered, place):
        names = list(twins)
        pegs = names == ["a", "b", "c"]
        ways = [COMMANDS[name].shown.split() for name in names]
        answering = pegs and situation in (QUIZ, LEARN_QUIZ)
        keys = [way[-1] if answering else way[0] for way in ways]
        if names == ["toggle"]:
            label = "Pause" if playing else "Play "
        if pegs:
            hints.append(KeyHint(" ".join(keys), label, ""))
        else:
            hints.append(KeyHint("".join(keys), label, names[-1]))
    return tuple(hints)
