"""What a student has done and written, in one JSON file. docs/course.md gives the format."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal, TypedDict

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from hanoi_tui.storage import write_whole

VERSION = 1
_MOMENT = 0.1  # seconds to wait for the lock while the app runs
_PATIENCE = 2  # and as it ends

_Change = Callable[[dict[str, Any]], None]


class Record(TypedDict, total=False):
    done: Literal["alone", "helped"]
    helped: bool  # in the attempt that is under way
    code: str  # of that attempt
    solution: str
    place: list[int]  # in the quiz: its round, step and misses, and the streak of each kind
    displaced: list[str]  # code that another window had saved meanwhile
    earlier: list[str]  # unfinished code for another task that once had this key
    saw_answer: bool  # at any time


class Progress:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_data_path("hanoi-tui", appauthor=False) / "progress.json"
        self.unwritten_code: dict[str, str] = {}
        self._unwritten: list[_Change] = []
        self._trouble = ""  # why the last write failed
        self._news = ""  # what was done with the file, or with another window's code
        self._saved = _fresh()
        self._seen: dict[str, str] = {}  # the code that this window last read or wrote
        with suppress(OSError):  # even where it cannot be written
            self._saved = self._read()

    @property
    def warning(self) -> str:
        return self._trouble or self._news

    @property
    def at(self) -> str:
        return str(self._saved["at"])

    def of(self, key: str) -> Record:
        record: Record = self._saved["exercises"].get(key, {})
        return record

    def go_to(self, key: str) -> None:
        self._change(lambda saved: saved.update(at=key))
        self._seen[key] = self.of(key).get("code", "")

    def note(self, key: str, news: Record) -> None:
        """Done alone stays so, and no window's code is written over."""
        known = self._seen.get(key, "")

        def merge(saved: dict[str, Any]) -> None:
            record = saved["exercises"].setdefault(key, {})
            if "code" in news and record.get("code", "") not in ("", known, news["code"]):
                record.setdefault("displaced", []).append(record["code"])
                self._news = f"Another window's code for this task is kept in {self.path}."
            was_alone = record.get("done") == "alone"
            record.update(news)
            if was_alone:
                record["done"] = "alone"

        if "code" in news:
            self.unwritten_code[key] = news["code"] or news.get("solution", "")
        self._change(merge)
        self._seen[key] = news.get("code", known)

    def reset(self) -> None:
        self._change(lambda saved: saved.update(_fresh()))
        self.write(patiently=True)

    def _change(self, change: _Change) -> None:
        change(self._saved)
        self._unwritten.append(change)
        self.write()

    def write(self, patiently: bool = False) -> None:
        """Read, change and write under a lock, so that two windows lose nothing.

        What cannot be written now is kept for the next time.
        """
        if not self._unwritten:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", _PATIENCE if patiently else _MOMENT):
                saved = self._read()
                for change in self._unwritten:
                    change(saved)
                write_whole(self.path, [json.dumps(saved, indent=2).encode() + b"\n"])
        except OSError as error:
            why = "another window has locked it" if isinstance(error, Timeout) else error.strerror
            self._trouble = f"Progress is not saved: {why}, in {self.path.parent}."
        else:
            self._saved = saved
            self._unwritten = []
            self.unwritten_code = {}
            self._trouble = ""

    def _read(self) -> dict[str, Any]:
        if not self.path.exists():
            return _fresh()
        why = "damaged"
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            saved: dict[str, Any] = json.loads(self.path.read_bytes())
            if saved["version"] > VERSION:
                why = "from a newer hanoi-tui"
            fields = (field for record in saved["exercises"].values() for field in record.items())
            sound = all(isinstance(value, _TYPES.get(name, object)) for name, value in fields)
            if saved["version"] == VERSION and isinstance(saved["at"], str) and sound:
                return saved
        names = (self.path.with_name(f"progress-set-aside-{number}.json") for number in count(1))
        aside = self.path.rename(next(name for name in names if not name.exists()))
        self._news = f"Your progress was {why}. It is kept as {aside}."
        return _fresh()


_TYPES = {
    "done": str,
    "helped": bool,
    "code": str,
    "solution": str,
    "displaced": list,
    "place": list,
    "earlier": list,
    "saw_answer": bool,
}


def _fresh() -> dict[str, Any]:
    return {"version": VERSION, "at": "", "exercises": {}}
