"""Ending at once after a crash. Textual would spend seconds printing every local of every frame."""

import sys
from io import StringIO

from rich.console import Console, RenderableType
from textual.app import App


class QuicklyCrashingApp(App[None], inherit_bindings=False):
    crash: BaseException | None = None

    def _fatal_error(self) -> None:
        """It replaces a private method: Textual has no public way to leave its report out."""
        self.panic()

    def panic(self, *reports: RenderableType) -> None:
        """Textual calls it while it handles the error, or with a report from its input thread."""
        _, error, _ = sys.exc_info()
        if not error:
            Console(file=(text := StringIO())).print(*reports)
            error = RuntimeError(text.getvalue())
        self.crash = self.crash or error
        super().panic()


def raise_again(error: Exception) -> None:
    """Given to `call_later`, it brings an error from outside Textual's loop to the app."""
    raise error
