"""The one table of commands. The bindings, the help and the palette all come from it."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi_tui.playback import hand, key_names
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.ui.mode import Mode

_Act = Callable[[Mode], object]


class Command(NamedTuple):
    keys: str  # as Textual names them
    shown: str  # as people do, and only those that arrive in every terminal
    title: str
    run: _Act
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
    )


def _named(key: str, *others: str) -> tuple[str, str]:
    """A key that messages name, and others that do the same where they arrive."""
    return ",".join([key.lower(), *others]), key


def _editing(names: tuple[str, str], title: str, run: _Act) -> Command:
    return Command(*names, title, run, in_editor=True, elsewhere=False)


def _rewind(mode: Mode) -> None:
    if mode.player.direction < 0:
        mode.player.pause()
    else:
        mode.player.play(-1)


GROUPS: dict[str, dict[str, Command]] = {
    "Watch": {
        "toggle": Command("space", "Space", "Play or pause", lambda mode: mode.player.toggle()),
        "play": Command("greater_than_sign,f5,shift+f5,f17", ">", "Play", lambda mode: mode.play()),
        "cancel": Command("escape", "Esc", "Pause or cancel", lambda mode: mode.app.cancel()),
        "rewind": Command("R", "R", "Play backwards", _rewind),
        "slower": Command(
            "down,minus,subtract", "↓ -", "Slower", lambda mode: mode.player.change_speed(False)
        ),
        "faster": Command(
            "up,plus,equals_sign,add", "↑ +", "Faster", lambda mode: mode.player.change_speed(True)
        ),
    },
    "Move about": {
        "previous": Command("left,comma", "← ,", "Previous move", lambda mode: mode.step(-1)),
        "next": Command("right,full_stop,decimal", "→ .", "Next move", lambda mode: mode.step(1)),
        "again": Command("pagedown", "PgDn", "Repeat the last step", _reveal_or_step(None)),
        "again_back": Command("pageup", "PgUp", "Repeat it backwards", _step(-1, None)),
        "start": Command("home", "Home", "Go to the start", lambda mode: mode.player.jump_to(0)),
        "end": Command(
            "end",
            "End",
            "Go to the end",
            lambda mode: mode.player.jump_to(mode.player.game.last_step),
        ),
        "go": Command("g", "g", "Go to a move or step", lambda mode: mode.app.menus.go()),
        "restart": Command("r", "r", "Restart", lambda mode: mode.restart()),
    },
    "Change the code": {
        "edit": Command("e", "e", "Edit", lambda mode: mode.workshop.edit()),
        "run": Command(*_named(key_names.RUN), "Run it", lambda mode: mode.workshop.run()),
        "save": Command(
            *_named(key_names.SAVE), "Save it", lambda mode: mode.workshop.save(), in_editor=True
        ),
        "original": Command(
            *_named(key_names.ORIGINAL),
            "Bring the original back",
            lambda mode: mode.restore(),
            in_editor=True,
        ),
        "undo": Command(
            *_named(key_names.UNDO),
            "Undo an edit",
            lambda mode: mode.workshop.undo(),
            in_editor=True,
        ),
        "run_edited": _editing(
            _named(key_names.RUN, "f5", "shift+f5"), "Run", lambda mode: mode.workshop.run()
        ),
        "line_up": _editing(
            _named(key_names.LINE_UP, "alt+up", "ctrl+up"),
            "Move",
            lambda mode: mode.workshop.editor.move_lines(-1),
        ),
        "line_down": _editing(
            _named(key_names.LINE_DOWN, "alt+down", "ctrl+down"),
            "Move",
            lambda mode: mode.workshop.editor.move_lines(1),
        ),
        "cut_line": _editing(
            _named(key_names.DELETE_LINE, "ctrl+k"),
            "Delete",
            lambda mode: mode.workshop.editor.action_delete_line(),
        ),
        "edit_hint": _editing(_named(key_names.HINT, "f1"), "Hint", lambda mode: mode.hint()),
        "leave": Command(
            "escape",
            "Esc",
            "Leave",
            lambda mode: mode.workshop.escape(),
            in_editor=True,
            elsewhere=False,
        ),
    },
    "Recursion": {
        "into": Command("s", "s", "Step into", _reveal_or_step(Stride.INTO)),
        "over": Command("n", "n", "Step over a call", _step(1, Stride.OVER)),
        "out": Command("f", "f", "Step out of the call", _step(1, Stride.OUT)),
        "line": Command("j", "j", "Step one line", _step(1, Stride.LINE)),
        "into_back": Command("S", "S", "Back one step", _step(-1, Stride.INTO)),
        "over_back": Command("N", "N", "Back over a call", _step(-1, Stride.OVER)),
        "out_back": Command("F", "F", "Back to the caller", _step(-1, Stride.OUT)),
        "line_back": Command("J", "J", "Step back one line", _step(-1, Stride.LINE)),
        "predict": Command("p", "p", "Predict each step", lambda mode: mode.player.toggle_quiz()),
    },
    "By hand": {
        "a": _peg(Peg.A),
        "b": _peg(Peg.B),
        "c": _peg(Peg.C),
        "hint": Command(f"h,{key_names.HINT.lower()}", "h", "Hint", lambda mode: mode.hint()),
        "earlier_hint": Command(
            *_named(key_names.EARLIER_HINT, "f2"),
            "Earlier hint, or the task",
            lambda mode: mode.earlier_hint(),
            in_editor=True,
        ),
        "solve": Command("enter", "Enter", "Solve from here", lambda mode: mode.enter()),
    },
    "App": {
        "teach": Command("t", "t", "Teach: show the code", lambda mode: mode.teach()),
        "learn": Command("l", "l", "Learn: take the course", lambda mode: mode.learn()),
        "skip": Command(
            *_named(key_names.SKIP), "Skip this part", lambda mode: mode.skip(), in_editor=True
        ),
        "stage": Command("tab", "Tab", "Put something else on top", lambda mode: mode.next_stage()),
        "panes": Command("v", "v", "Choose panes", lambda mode: mode.app.menus.panes()),
        "disks": Command("d", "d", "Number of disks", lambda mode: mode.app.menus.disks()),
        "help": Command("question_mark,f1", "?", "Help", lambda mode: mode.app.menus.keys()),
        "palette": Command(
            "colon,ctrl+p", ":", "Commands and themes", lambda mode: mode.app.menus.palette()
        ),
        "quit": Command("q", f"q {key_names.QUIT}", "Quit", lambda mode: mode.app.action_leave()),
    },
}
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}


def keys_of(command: Command) -> str:
    """A letter also works with Caps Lock on, unless the capital has a meaning of its own."""
    own = command.keys.split(",")
    taken = {key for other in COMMANDS.values() for key in other.keys.split(",")}
    capitals = [k.upper() for k in own if len(k) == 1 and (k.isupper() or k.upper() not in taken)]
    return ",".join(dict.fromkeys([*own, *capitals, *(f"shift+{k.lower()}" for k in capitals)]))
