"""Saving a draft, and the questions that go with it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hanoi_tui.playback.view import Tone
from hanoi_tui.programs.draft import Draft
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.ui.dialogs import Answers, Choice, Prompt
from hanoi_tui.ui.host import Host

_Act = Callable[[], object]
_NAME_HINT = "Type a file name; Enter alone gives hanoi.py"


async def save(app: Host, draft: Draft, then: _Act = lambda: None) -> None:
    async def ask_for_a_name(hint: str) -> None:
        await app.open(Prompt("Save as", hint, lambda name: write_or_ask(_path_of(name))))

    async def write(path: Path) -> None:
        try:
            draft.save(path)
        except PermissionError:
            await ask_for_a_name(f"{printable(path.name)} may not be written. {_NAME_HINT}")
        except (OSError, ValueError, SyntaxError, LookupError) as error:
            app.player.announce(f"It is not saved: {_reason(error)}.", Tone.BAD)
        else:
            app.player.announce(f"Saved {path}.", Tone.GOOD)
            then()

    async def write_or_ask(path: Path) -> None:
        own = path.absolute() == draft.file
        if draft.changed_on_disk if own else os.path.lexists(path):
            state = "has changed on disk" if own else "exists"
            answers: Answers = {
                "y": ("Overwrite it", partial(write, path)),
                "n": ("Leave it", lambda: None),
            }
            await app.open(Choice(f"{printable(path.name)} {state}.", answers))
        else:
            await write(path)

    if draft.file:
        await write_or_ask(draft.file)
    else:
        await ask_for_a_name(_NAME_HINT)


async def ask_before_quitting(app: Host, draft: Draft) -> None:
    def discard() -> None:
        draft.discard()
        app.exit()

    answers: Answers = {
        "y": ("Save", partial(save, app, draft, app.exit)),
        "n": ("Discard", discard),
    }
    await app.open(Choice("Save your edits before quitting?", answers))


def _path_of(name: str) -> Path:
    path = Path(os.path.expanduser(name.strip() or "hanoi.py"))
    if os.path.isdir(path) or name.strip().endswith(("/", os.sep)):
        raise BadInput("that is a folder, and a file name is needed")
    if not os.path.isdir(path.parent):
        raise BadInput(f"there is no folder {printable(str(path.parent))}")
    if path.suffix.lower() == ".ipynb":
        raise BadInput("this is saved as plain Python, so its name cannot end in .ipynb")
    return path if path.suffix else path.with_name(f"{path.name}.py")


def _reason(error: Exception) -> str:
    if isinstance(error, UnicodeEncodeError):
        letter = error.object[error.start]
        line = error.object.count("\n", 0, error.start) + 1
        return f"its encoding has no {letter}, which is on line {line}"
    return str(getattr(error, "strerror", None) or error)
