"""The program's recursion limit, to which our own frames must not count.

The real limit is set a little higher, and the tracer raises RecursionError where Python would.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

_HEADROOM = 50  # frames, for the tracer and its hooks
_MOST_LEVELS_A_CALL = 8  # counting those in libraries, which the tracer does not see
_LARGEST = 2**31 - 1000  # of limits, which are C integers
_STACK = 64 << 20  # bytes, where 8 MiB are usual
_set_real_limit = sys.setrecursionlimit


def widen_the_stack() -> None:
    """Our wrapper around `lru_cache` takes room on the C stack, and Python dies when that is full.

    Only Linux lets a running process have more.
    """
    if sys.platform == "linux":
        import resource

        present, most = resource.getrlimit(resource.RLIMIT_STACK)
        if 0 < present < _STACK:
            with suppress(ValueError):  # the system allows less
                resource.setrlimit(resource.RLIMIT_STACK, (_STACK, most))


class TooDeep:
    """What a frame is traced by while the tracer raises an error in it.

    Python switches off a tracer that raises, and then drops this, which switches it on again.
    """

    def __init__(self, tracer: Callable[..., Any]) -> None:
        self._tracer = tracer

    def __call__(self, frame: FrameType, event: str, argument: object) -> None:
        pass

    def __del__(self) -> None:
        sys.settrace(self._tracer)


class RecursionLimit:
    def __init__(self) -> None:
        self._beneath = 0  # our levels: below the program's first frame, and above its last
        self.set(sys.getrecursionlimit())
        vars(sys).update(setrecursionlimit=self.set, getrecursionlimit=lambda: self.most)

    def set(self, limit: int, /) -> None:
        if type(limit) is not int or not 0 < limit < 2**31:
            _set_real_limit(limit)  # to raise as Python does
        self.most = limit
        self.near = limit // _MOST_LEVELS_A_CALL
        _set_real_limit(min(limit + self._beneath + _HEADROOM, _LARGEST))

    def calibrate(self, frame: FrameType, event: str, argument: object) -> None:
        """A tracer for a frame that stands where the program's first will, at depth 1."""
        limit = self.most
        self.most = 1
        while self.is_passed(0):
            self._beneath += 1
        self.set(limit)

    def is_passed(self, wrappers: int) -> bool:
        """Python refuses a limit that is already passed, which tells the depth as it counts it."""
        limit = min(self.most + self._beneath + wrappers, _LARGEST)
        try:
            _set_real_limit(limit)
        except RecursionError:
            return True
        _set_real_limit(limit + _HEADROOM)
        return False
