"""A tick for each frame, straight from the event loop. Textual's timer costs more than a frame."""

from asyncio import get_running_loop
from collections.abc import Callable
from time import perf_counter

from textual.message_pump import MessagePump

from hanoi_tui.playback.speeds import FRAME_RATE
from hanoi_tui.ui.terminal.crashing import raise_again


class Clock:
    def __init__(self, owner: MessagePump, tick: Callable[[float], None]) -> None:
        """`tick` is given the seconds since the last one."""
        self._owner = owner
        self._tick = tick
        self._loop = get_running_loop()
        self._last_tick = perf_counter()
        self._next = self._loop.call_later(1 / FRAME_RATE, self._strike)

    def _strike(self) -> None:
        due = max(self._next.when() + 1 / FRAME_RATE, self._loop.time())
        self._next = self._loop.call_at(due, self._strike)
        before = self._last_tick
        self._last_tick = perf_counter()
        try:
            self._tick(self._last_tick - before)
        except Exception as error:  # the loop would only log it, and the app would seem frozen
            self.stop()
            self._owner.call_later(raise_again, error)

    def stop(self) -> None:
        self._next.cancel()
