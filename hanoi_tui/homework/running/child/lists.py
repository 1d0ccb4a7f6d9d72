"""Watching the program's short lists, three of which may be its pegs."""

from collections import deque
from types import FrameType
from typing import Any

_MOST_LISTS = 40
_LONGEST = 64


class Watch:
    def __init__(self) -> None:
        self.names: list[str] = []
        self._lists: list[Any] = []
        self._copies: list[Any] = []

    def search(self, frame: FrameType) -> None:
        self._search(dict(frame.f_locals), "", 4)

    def _search(self, value: object, name: str, depth: int) -> None:
        if isinstance(value, list | deque) and not any(isinstance(v, list | deque) for v in value):
            new = all(value is not known for known in self._lists)
            if new and len(self._lists) < _MOST_LISTS and len(value) <= _LONGEST:
                self.names.append(name)
                self._lists.append(value)
                self._copies.append(None)
        if depth == 0:
            return
        inside: Any = ()
        if isinstance(value, list | tuple):
            inside = ((f"{name}[{index}]", item) for index, item in enumerate(value[:4]))
        elif isinstance(value, dict):
            inside = ((str(key), item) for key, item in list(value.items())[:200])
        elif type(value).__module__ in ("__main__", "submission") and hasattr(value, "__dict__"):
            fields = vars(value)
            holds_one = sum(isinstance(item, list | deque) for item in fields.values()) == 1
            inside = ((name if holds_one else key, item) for key, item in fields.items())
        for key, item in inside:
            if not key.startswith("__") and not isinstance(item, int | str):
                self._search(item, key, depth - 1)

    def name_of(self, value: object) -> str | None:
        named = zip(self.names, self._lists, strict=True)
        return next((name for name, known in named if known is value), None)

    def changes(self) -> dict[int, list[object]]:
        """The new contents of each list that has changed."""
        if self._lists == self._copies:
            return {}
        changed = {}
        for index, items in enumerate(self._lists):
            if len(items) > _LONGEST:  # a log, not a peg
                self._lists[index] = items = []
            if items != self._copies[index]:
                self._copies[index] = items.copy()
                changed[index] = [item if type(item) in (int, str) else id(item) for item in items]
        return changed
