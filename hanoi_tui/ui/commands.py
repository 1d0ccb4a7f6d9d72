"""The one table of commands. Bindings, the footer, the help and the palette all come from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from hanoi_tui.drawing.status import KeyHint
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride


class Controls(Protocol):
    """What a command can act on: the app."""

    player: Player
    view: View

    async def ask_move(self) -> None: ...

    async def ask_disks(self) -> None: ...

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


def _rewind(app: Controls) -> None:
    if app.player.direction < 0:
        app.player.pause()
    else:
        app.player.play(-1)


GROUPS: dict[str, dict[str, Command]] = {
    "Watch": {
        "toggle": Command("space", "Space", "Play or pause", lambda app: app.player.toggle()),
        "play": Command("f5", "F5", "Play", lambda app: app.player.play()),
        "cancel": Command("escape", "Esc", "Pause or cancel", lambda app: app.player.pause()),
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
        "again": Command("pagedown", "PgDn", "Same kind of step again", _step(1, None)),
        "again_back": Command("pageup", "PgUp", "Same kind of step back", _step(-1, None)),
        "start": Command("home", "Home", "Go to the start", lambda app: app.player.jump_to(0)),
        "end": Command(
            "end", "End", "Go to the end", lambda app: app.player.jump_to(app.player.game.last_step)
        ),
        "go": Command("g", "g", "Go to a move", lambda app: app.ask_move()),
        "restart": Command("r", "r", "Restart", lambda app: app.player.restart()),
    },
    "App": {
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
_WATCHING_MORE = _hint("Restart", "restart"), _hint("Backwards", "rewind")


def key_hints(player: Player, view: View) -> tuple[KeyHint, ...]:
    """The few keys that matter now, most useful first."""
    toggle = _hint("Pause" if player.direction else "Play ", "toggle")
    return toggle, *_WATCHING, *_WATCHING_MORE, *_ALWAYS
