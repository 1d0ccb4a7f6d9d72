"""A sequence of calls that costs nothing until it is looked into."""

from collections.abc import Callable, Sequence
from typing import overload

from hanoi_tui.timeline.timeline import Call


class Lazily(Sequence[Call]):
    """The calls of a long loop, each made only when it is looked at."""

    def __init__(self, call: Callable[[int], Call], entries: Sequence[int]) -> None:
        self._call = call
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    @overload
    def __getitem__(self, index: int) -> Call: ...
    @overload
    def __getitem__(self, index: slice) -> list[Call]: ...
    def __getitem__(self, index: int | slice) -> Call | list[Call]:
        if isinstance(index, slice):
            return list(map(self._call, self._entries[index]))
        return self._call(self._entries[index])
