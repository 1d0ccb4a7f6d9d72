"""The one table of commands. Bindings, the footer, the help and the palette all come from it."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from hanoi_tui.playback import hand, keys
from hanoi_tui.playback.snapshot import KeyHint
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.ui.mode import Mode
from hanoi_tui.ui.situation import Situation

WATCH, TEACH, HAND, HELD, WON, QUIZ, STUCK, EDIT, LEARN_EDIT, LEARN_SORT, *_COURSE = Situation
LEARN_HAND, LEARN_QUIZ, LEARN_CODE, LEARN_COUNT, LEARN_RUN, LEARN_READ, LEARNED = _COURSE
_WITH_HINTS = HAND, HELD, LEARN_HAND, LEARN_QUIZ, LEARN_CODE, LEARN_COUNT
_SKIPPING = LEARN_EDIT, LEARN_HAND, LEARN_CODE, LEARN_READ
_EDITING = EDIT, LEARN_EDIT, LEARN_SORT
_WATCHING = [situation for situation in Situation if situation not in _EDITING]
_Act = Callable[[Mode], object]


class Command(NamedTuple):
    keys: str  # as Textual names them
    shown: str  # as people do, and only those that arrive in every terminal
    title: str
    run: _Act
    footer: Mapping[Situation, tuple[int, str]] = {}  # its place and label; twins share both
    in_editor: bool = False  # the editor keeps every other key for itself
    elsewhere: bool = True


def _step(direction: int, stride: Stride | None) -> _Act:
    return lambda mode: mode.player.step(direction, stride)


def _reveal_or_step(stride: Stride | None) -> _Act:
    return lambda mode: (
        mode.player.answer(None) if mode.player.quiz else mode.player.step(1, stride)
    )


def _peg(peg: Peg) -> Command:
    key = str(peg).lower()
    number = peg + 1
    return Command(
        f"{key},{number}",
        f"{key} {number}",
        f"Peg {peg}, or answer {number}",
        lambda mode: mode.player.answer(peg) if mode.player.quiz else hand.touch(mode.player, peg),
        {HAND: (0, "Move"), WON: (0, "Move"), HELD: (0, "Drop"), QUIZ: (0, "Answer")}
        | {LEARN_HAND: (0, "Move"), LEARN_QUIZ: (0, "Answer")},
    )


def _named(key: str, *others: str) -> tuple[str, str]:
    """A key that messages name, and others that do the same where they arrive."""
    return ",".join([key.lower(), *others]), key


def _editing(
    names: tuple[str, str], place: int, label: str, run: _Act, *only: Situation
) -> Command:
    footer = dict.fromkeys(only or _EDITING, (place, label))
    return Command(*names, label, run, footer, in_editor=True, elsewhere=False)


def _rewind(mode: Mode) -> None:
    if mode.player.direction < 0:
        mode.player.pause()
    else:
        mode.player.play(-1)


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
        "toggle": Command("space", "Space", "Play or pause", lambda mode: mode.player.toggle(),
                          {WATCH: (0, "Play"), TEACH: (0, "Play")}),
        "play": Command("greater_than_sign,f5,shift+f5,f17", ">", "Play", lambda mode: mode.play()),
        "cancel": Command("escape", "Esc", "Pause or cancel", lambda mode: mode.app.cancel(),
                          {HELD: (1, "Put back"), QUIZ: (2, "Leave")}),
        "rewind": Command("R", "R", "Play backwards", _rewind, {WATCH: (9, "Backwards")}),
        "slower": Command("down,minus,subtract", "↓ -", "Slower",
                          lambda mode: mode.player.change_speed(False), _SPEED),
        "faster": Command("up,plus,equals_sign,add", "↑ +", "Faster",
                          lambda mode: mode.player.change_speed(True), _SPEED),
    },
    "Move about": {
        "previous": Command("left,comma", "← ,", "Previous move", lambda mode: mode.step(-1),
                            {**_STEPPING, STUCK: (2, "Back"), LEARN_READ: (1, "Back")}),
        "next": Command("right,full_stop,decimal", "→ .", "Next move",
                        lambda mode: mode.step(1), _STEPPING),
        "again": Command("pagedown", "PgDn", "Repeat the last step", _reveal_or_step(None)),
        "again_back": Command("pageup", "PgUp", "Repeat it backwards", _step(-1, None)),
        "start": Command("home", "Home", "Go to the start", lambda mode: mode.player.jump_to(0)),
        "end": Command("end", "End", "Go to the end",
                       lambda mode: mode.player.jump_to(mode.player.game.last_step)),
        "go": Command("g", "g", "Go to a move or step", lambda mode: mode.app.menu("go"),
                      {WATCH: (5, "Go to"), TEACH: (10, "Go to")}),
        "restart": Command("r", "r", "Restart", lambda mode: mode.restart(),
                           {WATCH: (8, "Restart"),
                            **dict.fromkeys([HAND, WON, STUCK, LEARN_HAND], (4, "Restart"))}),
    },
    "Change the code": {
        "edit": Command("e", "e", "Edit", lambda mode: mode.workshop.edit(),
                        {LEARN_CODE: (0, "Edit"), **dict.fromkeys([TEACH, STUCK], (6, "Edit"))}),
        "run": Command(*_named(keys.RUN), "Run it", lambda mode: mode.workshop.run(),
                       {LEARN_CODE: (1, "Run")}),
        "save": Command(*_named(keys.SAVE), "Save it", lambda mode: mode.workshop.save(),
                        {EDIT: (4, "Save")}, in_editor=True),
        "original": Command(*_named(keys.ORIGINAL), "Bring the original back",
                            lambda mode: mode.restore(),
                            {EDIT: (5, "Revert"), LEARN_EDIT: (4, "Start again")}, in_editor=True),
        "undo": Command(*_named(keys.UNDO), "Undo an edit", lambda mode: mode.workshop.undo(),
                        dict.fromkeys(_EDITING, (3, "Undo")), in_editor=True),
        "run_edited": _editing(_named(keys.RUN, "f5", "shift+f5"), 0, "Run",
                               lambda mode: mode.workshop.run()),
        "line_up": _editing(_named(keys.LINE_UP, "alt+up", "ctrl+up"), 1, "Move",
                            lambda mode: mode.workshop.editor.move_lines(-1), EDIT, LEARN_SORT),
        "line_down": _editing(_named(keys.LINE_DOWN, "alt+down", "ctrl+down"), 1, "Move",
                              lambda mode: mode.workshop.editor.move_lines(1), EDIT, LEARN_SORT),
        "cut_line": _editing(_named(keys.DELETE_LINE, "ctrl+k"), 2, "Delete",
                             lambda mode: mode.workshop.editor.action_delete_line(), LEARN_SORT),
        "edit_hint": _editing(_named(keys.HINT, "f1"), 2, "Hint", lambda mode: mode.hint(),
                              LEARN_EDIT, LEARN_SORT),
        "leave": Command("escape", "Esc", "Leave", lambda mode: mode.workshop.escape(),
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
        "into_back": Command("S", "S", "Back one step", _step(-1, Stride.INTO),
                             {TEACH: (5, "Back"), LEARN_CODE: (5, "Back")}),
        "over_back": Command("N", "N", "Back over a call", _step(-1, Stride.OVER)),
        "out_back": Command("F", "F", "Back to the caller", _step(-1, Stride.OUT)),
        "line_back": Command("J", "J", "Step back one line", _step(-1, Stride.LINE)),
        "predict": Command("p", "p", "Predict each step", lambda mode: mode.player.toggle_quiz(),
                           {TEACH: (7, "Predict")}),
    },
    "By hand": {
        "a": _peg(Peg.A),
        "b": _peg(Peg.B),
        "c": _peg(Peg.C),
        "hint": Command(f"h,{keys.HINT.lower()}", "h", "Hint", lambda mode: mode.hint(),
                        dict.fromkeys(_WITH_HINTS, (2, "Hint"))),
        "earlier_hint": Command(*_named(keys.EARLIER_HINT, "f2"), "The hint before",
                                lambda mode: mode.earlier_hint(), in_editor=True),
        "solve": Command("enter", "Enter", "Solve from here", lambda mode: mode.enter(),
                         {HAND: (3, "Solve"), HELD: (3, "Solve"), STUCK: (1, "Play our solution"),
                          LEARN_COUNT: (0, "Answer"), LEARNED: (0, "Go on"),
                          LEARN_READ: (0, "Go on"), LEARN_RUN: (0, "Run it")}),
    },
    "App": {
        "teach": Command("t", "t", "Teach: show the code", lambda mode: mode.teach(),
                         dict.fromkeys([WATCH, WON], (2, "Teach"))),
        "learn": Command("l", "l", "Learn: take the course", lambda mode: mode.learn(),
                         {**dict.fromkeys([WATCH, WON], (3, "Learn")),
                          **dict.fromkeys(_COURSE, (7, "Chapters"))}),
        "skip": Command(*_named(keys.SKIP), "Skip this part", lambda mode: mode.skip(),
                        dict.fromkeys(_SKIPPING, (2, "Skip")), in_editor=True),
        "panes": Command("v", "v", "Choose panes", lambda mode: mode.app.menu("panes"),
                         {WATCH: (7, "Panes"), TEACH: (8, "Panes")}),
        "disks": Command("d", "d", "Number of disks", lambda mode: mode.app.menu("disks"),
                         dict.fromkeys([WATCH, HAND, WON], (6, "Disks"))),
        "help": Command("question_mark,f1", "?", "Help", lambda mode: mode.app.menu("keys"),
                        dict.fromkeys(_WATCHING, (98, "Help"))),
        "palette": Command("colon,ctrl+p", ":", "Commands and themes",
                           lambda mode: mode.app.menu("palette")),
        "quit": Command("q", f"q {keys.QUIT}", "Quit", lambda mode: mode.app.action_leave(),
                        dict.fromkeys(_WATCHING, (99, "Quit"))),
    },
}
# fmt: on
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}


def keys_of(command: Command) -> str:
    """A letter also works with Caps Lock on, unless the capital has a meaning of its own."""
    own = command.keys.split(",")
    taken = {key for other in COMMANDS.values() for key in other.keys.split(",")}
    capitals = [k.upper() for k in own if len(k) == 1 and (k.isupper() or k.upper() not in taken)]
    return ",".join(dict.fromkeys([*own, *capitals, *(f"shift+{k.lower()}" for k in capitals)]))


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
        shown = [way[-1] if answering else way[0] for way in ways]
        if names == ["toggle"]:
            label = "Pause" if playing else "Play "
        if pegs:
            hints.append(KeyHint(" ".join(shown), label, ""))
        else:
            hints.append(KeyHint(_together(shown), label, names[-1]))
    return tuple(hints)


def _together(shown: list[str]) -> str:
    """Twins name their modifier once."""
    first, *others = shown
    if len(first) == 1:
        return "".join(shown)
    return "/".join([first, *(other.rpartition("+")[2] for other in others)])
