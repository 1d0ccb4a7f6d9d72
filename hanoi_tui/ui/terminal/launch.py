"""Running the app on a real terminal, and leaving it as it was found."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import TYPE_CHECKING

from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import View
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.ui.app import HanoiApp

if TYPE_CHECKING:
    from hanoi_tui.programs.program import Program


def run_app(
    player: Player,
    view: View,
    theme: str,
    ascii_only: bool,
    program: "Program | None" = None,
    chapter: int | None = None,
) -> int:
    """Run until the user quits, and give the exit status."""
    for name in "LINES", "COLUMNS":
        os.environ.pop(name, None)  # they would override the real size, even after a resize
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # empty means unset, but not to Textual
    if _is_gnu_screen():
        os.environ.pop("COLORTERM", None)  # it speaks of the terminal outside
    app = HanoiApp(player, view, theme, ascii_only or not _has_blocks(), program, chapter)
    _attach_terminal()
    try:
        asyncio.run(_run_until_signalled(app))
    finally:
        last_words = app.last_words()
        with suppress(OSError):  # the terminal may be gone
            for words in last_words:
                lines = map(printable, words.expandtabs(4).split("\n"))
                print("hanoi-tui:", "\n".join(lines), file=sys.stderr)
    if app.crash:
        raise RuntimeError("the app has crashed") from app.crash
    if app.complaint:
        raise app.complaint
    return app.return_code or 0


async def _run_until_signalled(app: HanoiApp) -> None:
    if sys.platform != "win32":
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
            asyncio.get_running_loop().add_signal_handler(number, app.exit, None, 128 + number)
    # While the mouse is reported, GNU screen holds Esc back until the next key.
    await app.run_async(mouse=not _is_gnu_screen())


def _is_gnu_screen() -> bool:
    """Whether we are in GNU screen, which garbles true colour.

    tmux may also call itself screen, but does not garble it.
    """
    called_screen = os.environ.get("TERM", "").startswith("screen")
    return bool(os.environ.get("STY")) or (called_screen and not os.environ.get("TMUX"))


def _has_blocks() -> bool:
    """Eighth blocks must survive the encoding, and the Linux console's font lacks them."""
    encodable = "▏".encode(sys.stdout.encoding, "ignore") != b""
    return encodable and os.environ.get("TERM") != "linux"


def _attach_terminal() -> None:
    """Textual reads descriptor 0 and draws on 2, whatever they have been redirected to."""
    if isinstance(sys.stderr, TextIOWrapper):
        sys.stderr.reconfigure(errors="replace")
    if not os.isatty(2):
        os.dup2(1, 2)
    if os.isatty(0):
        return
    try:
        if sys.platform == "win32":
            keyboard = os.open("CONIN$", os.O_RDWR)
        else:
            keyboard = os.open(os.ttyname(1), os.O_RDWR)
    except OSError as error:
        raise BadInput(f"there is no terminal to read keys from: {error.strerror}") from None
    os.dup2(keyboard, 0)
