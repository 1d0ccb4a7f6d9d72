"""The commands that open a dialog. It is loaded on first use, to keep start-up quick."""

from functools import partial

from textual.theme import BUILTIN_THEMES

from hanoi_tui.playback.view import PANES
from hanoi_tui.puzzle.notation import parse_disks, parse_place
from hanoi_tui.puzzle.rules import MAX_DISKS
from hanoi_tui.timeline.listings import LANGUAGE_NAMES
from hanoi_tui.ui.commands import COMMANDS
from hanoi_tui.ui.dialogs import Entry, Help, Menu, PaneChooser, Prompt
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.themes import find_theme


async def go(app: Host) -> None:
    player, teaching = app.player, app.view.lesson
    moves, steps = player.game.span, player.game.last_step

    def accept(text: str) -> None:
        is_step, number = parse_place(text, moves, steps, teaching)
        (player.jump_to if is_step else player.seek)(number)

    if teaching:
        await app.open(Prompt("Go to step", f"0 to {steps:,}, or like move 3, or 50%", accept))
    else:
        await app.open(Prompt("Go to move", f"0 to {moves:,}, or like 50%, or step 3", accept))


async def disks(app: Host) -> None:
    about = app.player.game.about
    if about.quotes and not about.source:
        app.player.announce("A recording has one size. `run` can ask a program for more.")
        return
    change = app.workshop.change_disks if about.source else app.player.change_disks
    hint = f"1 to {MAX_DISKS}"
    await app.open(Prompt("Number of disks", hint, lambda text: change(parse_disks(text))))


async def panes(app: Host) -> None:
    def states() -> dict[str, str]:
        asked_for = app.view.panes if app.view.chosen else ()
        wanted = {name: "no room" if name in asked_for else "off" for name in PANES}
        return wanted | dict.fromkeys(app.main.stage.picture.boxes, "on")

    await app.open(PaneChooser(states, partial(_toggle_pane, app)))


def _toggle_pane(app: Host, name: str) -> None:
    """Hide a pane that is showing. Any other goes first in line for room."""
    view, showing = app.view, app.main.stage.picture.boxes
    kept = [pane for pane in view.panes if view.chosen or pane in showing]
    others = tuple(dict.fromkeys(p for p in [*kept, *showing] if p in PANES and p != name))
    app.view = view._replace(panes=others if name in showing else (name, *others), chosen=True)
    app.main.show()


async def keys(app: Host) -> None:
    await app.open(Help(_titles(app)))


def _titles(app: Host) -> dict[str, str]:
    working = (name for name in COMMANDS if COMMANDS[name].elsewhere and app.mode.allows(name))
    return {name: app.mode.title_of(name) for name in working}


async def palette(app: Host) -> None:
    def theme(title: str, name: str) -> Entry:
        return Entry(title, "", partial(setattr, app, "theme", find_theme(name).name))

    def show_code(language: str) -> None:
        app.view = app.view._replace(language=language)
        if "code" not in app.view.panes:
            _toggle_pane(app, "code")

    entries = [theme("Light theme, for a projector", "light"), theme("Dark theme", "dark")]
    for name, title in _titles(app).items():
        if name != "palette":
            entries.append(Entry(title, COMMANDS[name].shown, partial(COMMANDS[name].run, app)))
    for language, name in LANGUAGE_NAMES.items() if app.mode.allows("panes") else ():
        entries.append(Entry(f"Code in {name}", "", partial(show_code, language)))
    entries += [theme(f"Theme: {name}", name) for name in sorted(BUILTIN_THEMES)]
    await app.open(Menu("Commands", entries))
