"""Keeping this window's unsaved edits, and offering those that a closed window left."""

import os
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hanoi_tui.playback import key_names
from hanoi_tui.programs import recovery
from hanoi_tui.programs.recovery import Edits, Keeper, Kept
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.solver_code import as_a_program
from hanoi_tui.ui.mode import Mode

if TYPE_CHECKING:
    from hanoi_tui.programs.program import Program

_REMINDER = "The : menu has unsaved edits."


class Recovering:
    def __init__(self) -> None:
        self._keeper = Keeper()
        self._unsaved: list[Edits] = []
        self._restored: list[Kept] = []  # they stay until this window has its own copy
        self._has_told = False

    def keep(self, mode: Mode, course_code: Iterable[str]) -> None:
        """`course_code` is what could not be written to the course's progress."""
        self._unsaved = [Edits(code) for code in course_code if code]
        if draft := mode.unsaved:
            file = str(draft.file or "")
            self._unsaved.append(Edits(draft.text, file, draft.fingerprint, _opened(mode)))
        if self._keeper.keep(self._unsaved):
            while self._restored:
                self._restored.pop().discard()

    def last_words(self) -> list[str]:
        self._keeper.let_go()
        return [self._keeper.whereabouts(edits) for edits in self._unsaved]

    async def tell_once(self, mode: Mode) -> None:
        """Ask about the edits of the program that is open. For any others a line is enough."""
        if self._has_told:
            return
        self._has_told = True
        waiting = recovery.waiting()
        is_busy = mode.unsaved or mode.app.view.editing  # a letter would answer the question
        own = [kept for kept in waiting if _is_open(mode, kept) and not is_busy]
        if len(own) < len(waiting):
            mode.player.notice = f"{mode.player.notice} {_REMINDER}".strip()
            mode.app.react()
        await self._offer(mode, own)

    async def offer_all(self, mode: Mode) -> None:
        if draft := mode.unsaved:
            mode.ask_to_save_first(draft)
        else:
            mode.player.notice = mode.player.notice.removesuffix(_REMINDER).strip()
            await self._offer(mode, recovery.waiting())

    async def _offer(self, mode: Mode, waiting: list[Kept]) -> None:
        """One after another."""
        if not waiting:
            return
        from hanoi_tui.ui.dialogs import Answers, Choice

        kept, *others = waiting

        async def restore() -> None:
            await _take_back(mode, kept)
            self._restored.append(kept)

        async def discard() -> None:
            kept.discard()
            await self._offer(mode, others)

        # Not d for discarding, which somebody may have typed ahead, for the disks.
        answers: Answers = {
            "y": ("Restore them", restore),
            "n": ("Not now", partial(self._offer, mode, others)),
            "x": ("Discard them", discard),
        }
        when = time.strftime("%d %b at %H:%M", time.localtime(kept.when))
        whose = printable(kept.edits.opened or "a program that had no file yet")
        await mode.app.open(Choice(f"Edits were left unsaved on {when}, in\n{whose}", answers))


def _opened(mode: Mode) -> str:
    """The path of the program on screen, if it has one."""
    program = mode.app.program
    return str(program.source.path) if program and (program.draft.file or program.opened) else ""


def _is_open(mode: Mode, kept: Kept) -> bool:
    opened = _opened(mode)
    if opened and kept.edits.opened:
        return os.path.realpath(opened) == os.path.realpath(kept.edits.opened)
    view = mode.app.view
    shows_the_built_in_code = view.lesson and not view.brief and not opened
    return shows_the_built_in_code and not kept.edits.opened


async def _take_back(mode: Mode, kept: Kept) -> None:
    """Into the editor. Nothing is run, and nothing is saved."""
    workshop = mode.workshop
    if not (kept.edits.opened and _is_open(mode, kept)):
        mode.leave()
        workshop.take_up(_program_for(kept.edits))
        workshop.forget_the_run()
        mode.app.viewer.show_a_run()
    await workshop.edit()
    workshop.set_text(kept.edits.text)
    assert workshop.program
    workshop.program.draft.descend_from(kept.edits.fingerprint)
    mode.player.announce(
        f"Your edits are back. {key_names.SAVE} saves them, and {key_names.RUN} runs them."
    )


def _program_for(edits: Edits) -> "Program":
    from hanoi_tui.programs.draft import Draft
    from hanoi_tui.programs.feedback import judge_program
    from hanoi_tui.programs.feedback.report import USUAL_DISKS, Task
    from hanoi_tui.programs.program import Program
    from hanoi_tui.programs.source import NoProgram, Source

    file = Path(edits.file) if edits.file else None
    try:
        source = Source.read(Path(edits.opened)) if edits.opened else None
    except (OSError, ValueError, SyntaxError, NoProgram):
        source = None
    original = "" if edits.opened else as_a_program(USUAL_DISKS)
    draft = Draft(source.text, file, source.data) if source else Draft(original, file)
    return Program(draft, Task(), judge_program.judge, source, at_home=True)
