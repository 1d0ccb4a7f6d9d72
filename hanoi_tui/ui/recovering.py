"""Offering the edits that an earlier window left unsaved. It is loaded only if there are any."""

import time
from functools import partial

from hanoi_tui.draft import Draft
from hanoi_tui.feedback import teaching
from hanoi_tui.feedback.program import Program
from hanoi_tui.feedback.report import Task
from hanoi_tui.playback import keys
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.recovery import Kept
from hanoi_tui.tracing.source import NoProgram, Source
from hanoi_tui.ui.dialogs import Answers, Choice
from hanoi_tui.ui.mode import Mode


async def offer(mode: Mode, waiting: list[Kept]) -> None:
    """One after another, beginning with those of the file that is open."""
    if not waiting or mode.unsaved:
        return
    kept, *others = sorted(waiting, key=lambda each: not _is_open(mode, each))

    async def discard() -> None:
        kept.discard()
        await offer(mode, others)

    # Not d for discarding, which somebody may have typed ahead, for the disks.
    answers: Answers = {
        "y": ("Restore them", partial(_take_back, mode, kept)),
        "n": ("Not now", partial(offer, mode, others)),
        "x": ("Discard them", discard),
    }
    when = time.strftime("%d %b at %H:%M", time.localtime(kept.when))
    whose = printable(str(kept.file or "a program that had no file yet"))
    await mode.app.open(Choice(f"Edits were left unsaved on {when}, in\n{whose}", answers))


def _is_open(mode: Mode, kept: Kept) -> bool:
    program = mode.app.program
    return bool(program and kept.file and program.draft.file == kept.file)


async def _take_back(mode: Mode, kept: Kept) -> None:
    """Into the editor. Nothing is run, and nothing is written."""
    workshop = mode.workshop
    if not _is_open(mode, kept):
        mode.leave()
        workshop.take_up(_program_for(kept))
        workshop.forget_the_run()
        mode.app.viewer.show_a_run()
    await workshop.edit()
    workshop.set_text(kept.text)
    assert workshop.program
    workshop.program.draft.adopt(kept)
    mode.player.announce(f"Your edits are back. {keys.SAVE} saves them, and {keys.RUN} runs them.")


def _program_for(kept: Kept) -> Program:
    try:
        source = Source.read(kept.file) if kept.file else None
    except (OSError, ValueError, SyntaxError, NoProgram):
        source = None
    draft = Draft(source.text, kept.file, source.data) if source else Draft("", kept.file)
    program = Program(draft, Task(), teaching.judge, source)
    program.at_home = True
    return program
