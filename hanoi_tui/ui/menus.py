"""The commands that open a dialog. It is loaded on first use, to keep start-up quick."""

from collections.abc import Callable
from functools import partial

from textual.theme import BUILTIN_THEMES

from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.key_names import RUN
from hanoi_tui.playback.view import PANES
from hanoi_tui.puzzle.notation import parse_place, parse_whole
from hanoi_tui.puzzle.rules import MAX_DISKS
from hanoi_tui.rooms import HAS_PROGRAMS
from hanoi_tui.timeline.solver_code import LANGUAGE_NAMES
from hanoi_tui.ui.commands import COMMANDS
from hanoi_tui.ui.dialogs import Entry, Menu, PaneChooser, Prompt
from hanoi_tui.ui.help import Help
from hanoi_tui.ui.mode import Mode
from hanoi_tui.ui.themes import find_theme


class Menus:
    def __init__(self, mode: Mode) -> None:
        self._mode = mode
        self._app = mode.app
        self._player = mode.player

    async def go(self) -> None:
        player = self._player
        teaching = self._app.view.lesson
        moves = player.game.span
        steps = player.game.last_step

        def accept(text: str) -> None:
            is_step, number = parse_place(text, moves, steps, teaching)
            (player.jump_to if is_step else player.seek)(number)

        if teaching:
            prompt = Prompt("Go to step", f"0 to {steps:,}, or like move 3, or 50%", accept)
        else:
            prompt = Prompt("Go to move", f"0 to {moves:,}, or like 50%, or step 3", accept)
        await self._app.open(prompt)

    async def disks(self) -> None:
        about = self._player.game.about
        if about.source:
            await self._disks_of_a_program()
        elif about.judged.quotes:
            self._player.announce(
                "These moves were read from text, so the number of disks cannot change."
            )
        else:
            await self._ask_for_disks(MAX_DISKS, self._player.change_disks)

    async def _disks_of_a_program(self) -> None:
        from hanoi_tui.programs.feedback.report import LARGEST
        from hanoi_tui.programs.program import CANNOT_BE_ASKED

        workshop = self._mode.workshop
        program = workshop.program
        grade = program.last_grade if program else None
        if workshop.runner.is_running:
            self._player.announce("It is still running. Esc stops it.")
        elif program and not program.has_a_run:
            self._player.announce(f"First run it, with {RUN}.")
        elif not self._player.towers.disks:
            self._player.announce("This run moves no disks.")
        elif program and (self._player.game.about.judged.sizes or (grade and grade.can_vary)):
            await self._ask_for_disks(LARGEST, partial(workshop.run_with_disks, program))
        else:
            self._player.announce(CANNOT_BE_ASKED)

    async def _ask_for_disks(self, most: int, change: Callable[[int], None]) -> None:
        def accept(text: str) -> None:
            change(parse_whole(text, "the number of disks", 1, most))

        await self._app.open(Prompt("Number of disks", f"1 to {most}", accept))

    async def panes(self) -> None:
        facts = snapshot_of(self._player, self._app.view).facts
        offered = [
            name
            for name, pane in PANES.items()
            if pane.fits(facts.state) and name != facts.view.stage
        ]
        await self._app.open(PaneChooser(offered, self._state_of, self._toggle_pane))

    def _state_of(self, pane: str) -> str:
        view = self._app.view
        if pane in self._app.picture.boxes:
            return "on"
        return "no room" if view.chosen and pane in view.panes else "off"

    def _toggle_pane(self, name: str) -> None:
        """Hide a pane that is showing. Any other goes first in line for room."""
        view = self._app.view
        showing = self._app.picture.boxes
        kept = [pane for pane in view.panes if view.chosen or pane in showing]
        others = tuple(dict.fromkeys(p for p in [*kept, *showing] if p in PANES and p != name))
        self._app.viewer.choose_panes(others if name in showing else (name, *others))
        self._app.react()

    async def keys(self) -> None:
        await self._app.open(Help(self._titles()))

    def _titles(self) -> dict[str, str]:
        return {
            name: self._mode.titles.get(name, command.title)
            for name, command in COMMANDS.items()
            if command.elsewhere and self._app.allows(name)
        }

    async def palette(self) -> None:
        def theme(title: str, name: str) -> Entry:
            return Entry(title, "", partial(setattr, self._app, "theme", find_theme(name).name))

        def show_code(language: str) -> None:
            self._app.viewer.choose_language(language)
            if "code" not in self._app.view.panes:
                self._toggle_pane("code")

        entries = [theme("Light theme, for a projector", "light"), theme("Dark theme", "dark")]
        if _edits_are_waiting():
            entries.insert(0, Entry("Restore unsaved edits", "", self._app.offer_unsaved_edits))
        for name, title in self._titles().items():
            if name != "palette":
                entries.append(
                    Entry(title, COMMANDS[name].shown, partial(COMMANDS[name].run, self._mode))
                )
        for language, name in LANGUAGE_NAMES.items() if self._mode.allows("panes") else ():
            entries.append(Entry(f"Code in {name}", "", partial(show_code, language)))
        entries += [theme(f"Theme: {name}", name) for name in sorted(BUILTIN_THEMES)]
        await self._app.open(Menu("Commands", entries))


def _edits_are_waiting() -> bool:
    if not HAS_PROGRAMS:
        return False
    from hanoi_tui.programs import recovery

    return bool(recovery.waiting())
