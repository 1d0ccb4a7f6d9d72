"""The one table of commands. Bindings, the footer, the help and the palette all come from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from hanoi_tui.drawing.status import KeyHint
from hanoi_tui.drawing.view import View
from hanoi_tui.playback import hand, predicting
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.puzzle.rules import Peg


class Controls(Protocol):
    """What a command can act on: the app."""

    player: Player
    view: View

    async def ask_move(self) -> None: ...

    async def ask_disks(self) -> None: ...

    async def ask_panes(self) -> None: ...

    async def show_help(self) -> None: ...

    def action_command_palette(self) -> None: ...

    def exit(self) -> None: ...


class Command(NamedTuple):
    keys: str  # as Textual names them
    shown: str  # as people do
    title: str
    run: Callable[[Controls], object]


def _step(direction: int, stride: Stride | None) -> Callable[[Controls], None]:
    return lambda app: app.player.step(direction, stride)


def _reveal_or_step(stride: Stride | None) -> Callable[[Controls], None]:
    return lambda app: (
        predicting.answer(app.player, None) if app.player.quiz else app.player.step(1, stride)
    )


def _choose(peg: Peg) -> Callable[[Controls], None]:
    return lambda app: (predicting.answer if app.player.quiz else hand.touch)(app.player, peg)


def _rewind(app: Controls) -> None:
    if app.player.direction < 0:
        app.player.pause()
    else:
        app.player.play(-1)


GROUPS: dict[str, dict[str, Command]] = {
    "Watch": {
        "toggle": Command("space", "Space", "Play or pause", lambda app: app.player.toggle()),
        "play": Command("f5", "F5", "Play", lambda app: app.player.play()),
        "cancel": Command("escape", "Esc", "Pause or cancel", lambda app: app.player.cancel()),
        "rewind": Command("R,shift+r", "R", "Play backwards", _rewind),
        "faster": Command(
            "up,plus,equals_sign", "↑ +", "Faster", lambda app: app.player.change_speed(True)
        ),
        "slower": Command(
            "down,minus", "↓ -", "Slower", lambda app: app.player.change_speed(False)
        ),
    },
    "Move about": {
        "next": Command("right,full_stop", "→ .", "Next move", _step(1, Stride.MOVE)),
        "previous": Command("left,comma", "← ,", "Previous move", _step(-1, Stride.MOVE)),
        "again": Command("pagedown", "PgDn", "Repeat the last step", _reveal_or_step(None)),
        "again_back": Command("pageup", "PgUp", "Repeat it backwards", _step(-1, None)),
        "start": Command("home", "Home", "Go to the start", lambda app: app.player.jump_to(0)),
        "end": Command(
            "end", "End", "Go to the end", lambda app: app.player.jump_to(app.player.game.last_step)
        ),
        "go": Command("g", "g", "Go to a move", lambda app: app.ask_move()),
        "restart": Command("r", "r", "Restart", lambda app: app.player.restart()),
    },
    "Recursion": {
        "into": Command("s", "s", "Step into", _reveal_or_step(Stride.INTO)),
        "over": Command("n", "n", "Step over a call", _step(1, Stride.OVER)),
        "out": Command("f", "f", "Step out of the call", _step(1, Stride.OUT)),
        "into_back": Command("S,shift+s", "S", "Step back into", _step(-1, Stride.INTO)),
        "over_back": Command("N,shift+n", "N", "Step back over", _step(-1, Stride.OVER)),
        "out_back": Command("F,shift+f", "F", "Step back out", _step(-1, Stride.OUT)),
        "predict": Command(
            "p", "p", "Predict each step", lambda app: predicting.toggle(app.player)
        ),
    },
    "By hand": {
        "a": Command("a,1", "a 1", "Peg A, or answer 1", _choose(Peg.A)),
        "b": Command("b,2", "b 2", "Peg B, or answer 2", _choose(Peg.B)),
        "c": Command("c,3", "c 3", "Peg C, or answer 3", _choose(Peg.C)),
        "hint": Command("h", "h", "Hint", lambda app: hand.hint(app.player)),
        "solve": Command("enter", "Enter", "Solve from here", lambda app: hand.solve(app.player)),
    },
    "App": {
        "panes": Command("v", "v", "Choose panes", lambda app: app.ask_panes()),
        "disks": Command("d", "d", "Number of disks", lambda app: app.ask_disks()),
        "help": Command("question_mark,f1", "? F1", "Help", lambda app: app.show_help()),
        "palette": Command(
            "ctrl+p", "Ctrl+P", "Commands and themes", lambda app: app.action_command_palette()
        ),
        "quit": Command("q", "q Ctrl+C", "Quit", lambda app: app.exit()),
    },
}
COMMANDS = {name: command for group in GROUPS.values() for name, command in group.items()}


def _hint(label: str, *names: str) -> KeyHint:
    keys = "".join(COMMANDS[name].shown.split()[0] for name in names)
    return KeyHint(keys, label, names[-1])


_STEP = _hint("Step", "previous", "next")
_ALWAYS = _hint("Help", "help"), _hint("Quit", "quit")
_WATCHING = _STEP, _hint("Speed", "slower", "faster"), _hint("Go to", "go"), _hint("Disks", "disks")
_WATCHING_MORE = _hint("Panes", "panes"), _hint("Restart", "restart"), _hint("Backwards", "rewind")
_TEACHING = _hint("Into", "into"), _hint("Over", "over"), _hint("Out", "out")
_TEACHING_MORE = _hint("Predict", "predict"), _hint("Panes", "panes"), _STEP, _hint("Go to", "go")
_PLAYING = KeyHint("a b c", "Move", ""), _hint("Undo, redo", "previous", "next")
_HELPING = _hint("Hint", "hint"), _hint("Solve", "solve")
_PREDICTING = KeyHint("1 2 3", "Answer", ""), _hint("Reveal", "into"), _hint("Leave", "cancel")


def key_hints(player: Player, view: View) -> tuple[KeyHint, ...]:
    """The few keys that matter now, most useful first."""
    toggle = _hint("Pause" if player.direction else "Play ", "toggle")
    if player.quiz:
        return *_PREDICTING, *_ALWAYS
    if player.held:
        return KeyHint("a b c", "Drop", ""), _hint("Put back", "cancel"), *_HELPING, *_ALWAYS
    stuck = player.part.ending and player.moment.step == player.part.last_step and not player.solved
    if stuck:
        back = _hint("Step back", "into_back" if view.lesson else "previous")
        return _hint("Shortest way on", "solve"), back, _hint("Restart", "restart"), *_ALWAYS
    if not player.direction and not view.lesson and (view.by_hand or len(player.game.parts) > 1):
        helping = () if player.solved else _HELPING
        return *_PLAYING, *helping, _hint("Restart", "restart"), _hint("Disks", "disks"), *_ALWAYS
    if view.lesson:
        back = KeyHint("S", "Back", "into_back")
        return toggle, *_TEACHING, back, *_TEACHING_MORE, *_ALWAYS
    return toggle, *_WATCHING, *_WATCHING_MORE, *_ALWAYS
