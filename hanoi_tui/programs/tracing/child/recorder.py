"""What all the frames of a run write to: one log, and one view of its objects and globals."""

import gc
from abc import ABC, abstractmethod
from types import FrameType
from typing import Any

from .log import Log
from .objects import Objects, Place
from .plans import Plan, Watch
from .protocol import WATCHED, Request, Value


class Recorder(ABC):
    def __init__(self, request: Request, mode: str, names: dict[str, Any], log: Log) -> None:
        self.log = log
        self.offsets = dict(request.modules) | {request.path: 0}
        self.objects = Objects(log, self.offsets, self.watch_reads)
        self.globals = names
        self.known_globals: dict[str, Value] = {}
        # Such a program can tell how long its objects live, so we must not keep them any longer.
        self.releases_at_once = "__del__" in request.text or "weakref" in request.text
        self._mode = mode

    @abstractmethod
    def break_down(self, error: Exception) -> None:
        """End the recording, after a fault of our own."""

    @abstractmethod
    def watch_reads(self) -> None:
        """From now on, reading an item may change an object."""

    def first_visit(self, plan: Plan, line: int) -> Watch:
        """A line that has never run may never end, so whoever is watching hears of it now."""
        if self._mode == WATCHED:
            self.log.send()
        return plan.watch_for(line)

    def send(self) -> None:
        self.log.send_within_limits()
        self.objects.release(at_once=False)

    def look_everywhere(self, python: FrameType | None, place: Place) -> bool:
        """Record the changes that no hook can warn of, and say whether to go on doing so."""
        if self.releases_at_once:
            if python:
                python.f_locals  # noqa: B018  (before 3.13 it is a copy, which this renews)
            self.objects.release(at_once=True)
        return self.objects.look_at_the_short_ones(place) or self.releases_at_once

    def unwrapped(self, wrapper: object) -> Value:
        """What an asynchronous generator yields."""
        return self.objects.value_of(gc.get_referents(wrapper)[0])
