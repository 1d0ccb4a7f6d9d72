"""The commands that open a dialog. It is loaded on first use, to keep start-up quick."""

from collections.abc import Callable
from functools import partial

from textual.theme import BUILTIN_THEMES

from hanoi_tui.playback.keys import RUN
from hanoi_tui.playback.view import PANES
from hanoi_tui.programs import recovery
from hanoi_tui.puzzle.notation import parse_place, parse_whole
from hanoi_tui.puzzle.rules import MAX_DISKS
from hanoi_tui.timeline.solver_code import LANGUAGE_NAMES
from hanoi_tui.ui.commands import COMMANDS
from hanoi_tui.ui.dialogs import Entry, Menu, PaneChooser, Prompt
from hanoi_tui.ui.help import Help
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.mode import Mode
from hanoi_tui.ui.themes import find_theme


async def go(mode: Mode) -> None:
    app = mode.app
    player = app.player
    teaching = app.view.lesson
    moves = player.game.span
    steps = player.game.last_step

    def accept(text: str) -> None:
        is_step, number = parse_place(text, moves, steps, teaching)
        (player.jump_to if is_step else player.seek)(number)

    if teaching:
        await app.open(Prompt("Go to step", f"0 to {steps:,}, or like move 3, or 50%", accept))
    else:
        await app.open(Prompt("Go to move", f"0 to {moves:,}, or like 50%, or step 3", accept))


async def disks(mode: Mode) -> None:
    about = mode.player.game.about
    if about.source:
        await _disks_of_a_program(mode)
    elif about.quotes:
        mode.player.announce(
            "These moves were read from text, so the number of disks cannot change."
        )
    else:
        await _ask_for_disks(mode.app, MAX_DISKS, mode.player.change_disks)


async def _disks_of_a_program(mode: Mode) -> None:
    from hanoi_tui.programs.feedback.report import LARGEST
    from hanoi_tui.ui.editing.judging import CANNOT_BE_ASKED

    program = mode.app.program
    about = mode.player.game.about
    if program and not program.has_a_run:
        mode.player.announce(f"First run it, with {RUN}.")
    elif not mode.player.towers.disks:
        mode.player.announce("This program moves no disks.")
    elif not program or not (about.sizes or (program.last_grade and program.last_grade.can_vary)):
        mode.player.announce(CANNOT_BE_ASKED)
    else:
        await _ask_for_disks(mode.app, LARGEST, partial(mode.workshop.running.with_disks, program))


async def _ask_for_disks(app: Host, most: int, change: Callable[[int], None]) -> None:
    def accept(text: str) -> None:
        change(parse_whole(text, "the number of disks", 1, most))

    await app.open(Prompt("Number of disks", f"1 to {most}", accept))


async def panes(mode: Mode) -> None:
    app = mode.app

    def states() -> dict[str, str]:
        asked_for = app.view.panes if app.view.chosen else ()
        wanted = {name: "no room" if name in asked_for else "off" for name in PANES}
        return wanted | dict.fromkeys(app.picture.boxes, "on")

    await app.open(PaneChooser(states, partial(_toggle_pane, app)))


def _toggle_pane(app: Host, name: str) -> None:
    """Hide a pane that is showing. Any other goes first in line for room."""
    view = app.view
    showing = app.picture.boxes
    kept = [pane for pane in view.panes if view.chosen or pane in showing]
    others = tuple(dict.fromkeys(p for p in [*kept, *showing] if p in PANES and p != name))
    app.viewer.choose_panes(others if name in showing else (name, *others))
    app.react()


async def keys(mode: Mode) -> None:
    await mode.app.open(Help(_titles(mode)))


def _titles(mode: Mode) -> dict[str, str]:
    return {
        name: mode.titles.get(name, command.title)
        for name, command in COMMANDS.items()
        if command.elsewhere and mode.app.allows(name)
    }


async def palette(mode: Mode) -> None:
    app = mode.app

    def theme(title: str, name: str) -> Entry:
        return Entry(title, "", partial(setattr, app, "theme", find_theme(name).name))

    def show_code(language: str) -> None:
        app.viewer.choose_language(language)
        if "code" not in app.view.panes:
            _toggle_pane(app, "code")

    entries = [theme("Light theme, for a projector", "light"), theme("Dark theme", "dark")]
    if recovery.waiting():
        entries.insert(0, Entry("Restore unsaved edits", "", app.offer_unsaved_edits))
    for name, title in _titles(mode).items():
        if name != "palette":
            entries.append(Entry(title, COMMANDS[name].shown, partial(COMMANDS[name].run, mode)))
    for language, name in LANGUAGE_NAMES.items() if mode.allows("panes") else ():
        entries.append(Entry(f"Code in {name}", "", partial(show_code, language)))
    entries += [theme(f"Theme: {name}", name) for name in sorted(BUILTIN_THEMES)]
    await app.open(Menu("Commands", entries))
