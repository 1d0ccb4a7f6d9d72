"""Running programs while the app goes on. Only the latest run counts."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from hanoi_tui.playback.view import Tone
from hanoi_tui.tracing.runner import Cancelled, Runner
from hanoi_tui.ui.host import Host

_Result = TypeVar("_Result")


class Runs:
    def __init__(self, app: Host) -> None:
        self._app = app
        self._runner: Runner | None = None
        self._latest: object = None

    def warm_up(self) -> None:
        with suppress(OSError):  # a run will say why
            self._runner = self._runner or Runner()

    def start(self, work: Callable[[Runner], _Result], finish: Callable[[_Result], None]) -> None:
        self.stop()
        app = self._app
        try:
            runner = self._runner = self._runner or Runner()
        except OSError as error:
            self._fail(error)
            return
        self._latest = ticket = object()

        def hand_back(act: Callable[[], None]) -> None:
            if self._latest is ticket:
                self._latest = None
                act()
                app.react()

        def in_a_thread() -> None:
            try:
                result = work(runner)
            except Cancelled:
                runner.close()
            except OSError as error:
                app.call_later(hand_back, partial(self._fail, error))
            else:
                app.call_later(hand_back, partial(finish, result))

        app.main.run_worker(in_a_thread, thread=True)
        app.player.announce("Running… Esc stops it.")

    def _fail(self, error: OSError) -> None:
        self.close()
        self._app.player.announce(f"It cannot be run: {error.strerror or error}.", Tone.BAD)

    def stop(self) -> bool:
        """Whether anything was running."""
        running, self._latest = self._latest is not None, None
        if running:
            self.close()
            self._app.player.announce("Stopped. Your text is kept.")
        return running

    def close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close()
