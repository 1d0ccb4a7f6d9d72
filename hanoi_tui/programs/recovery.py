"""Unsaved edits, kept on disk while they are typed, so that they outlast their window.

Each copy is a plain Python file that never changes: newer edits get a new one. A JSON file beside
it says whose it is, and its window holds a lock on a third for as long as that window is open.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir, mkstemp
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from hanoi_tui.storage import write_whole


class Edits(NamedTuple):
    text: str
    file: str = ""  # that they are to be saved in
    fingerprint: str = ""  # of that file, as it was before the edits
    opened: str = ""  # the program, even an example or a notebook. The built-in solver has none


class Kept(NamedTuple):
    path: Path
    edits: Edits
    when: float

    def discard(self) -> None:
        _remove(self.path)


class Keeper:
    """One window's copies."""

    def __init__(self) -> None:
        self._copies: dict[Edits, tuple[Path, BaseFileLock]] = {}

    def keep(self, unsaved: list[Edits]) -> bool:
        """Whether all are on disk. Only then are the earlier copies removed."""
        for edits in unsaved:
            if edits not in self._copies and (copy := _write(edits)):
                self._copies[edits] = copy
        if not all(edits in self._copies for edits in unsaved):
            return False
        for edits in self._copies.keys() - unsaved:
            _remove(*self._copies.pop(edits))
        return True

    def whereabouts(self, edits: Edits) -> str:
        if edits in self._copies:
            return f"your unsaved edits are in {self._copies[edits][0]}"
        return f"your unsaved edits cannot be written anywhere, so here they are:\n{edits.text}"

    def let_go(self) -> None:
        """Other windows may now offer the copies. If we are killed, the system does this."""
        for _, lock in self._copies.values():
            lock.release()


def waiting() -> list[Kept]:
    """The edits of windows that have closed. The newest comes first."""
    found = []
    with suppress(OSError):
        for path in _folder().glob("*.py"):
            with suppress(OSError):  # another window may just have removed it
                if not _is_in_use(path):
                    found.append(_read(path))
    return sorted(found, key=lambda kept: kept.when, reverse=True)


def _folder() -> Path:
    return user_data_path("hanoi-tui", appauthor=False) / "recovered"


def _lock_of(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0)


def _is_in_use(path: Path) -> bool:
    try:
        with _lock_of(path):
            return False
    except OSError as error:
        return isinstance(error, Timeout)


def _write(edits: Edits) -> tuple[Path, BaseFileLock] | None:
    """Only what is in our own folder is offered again."""
    for find_folder in _folder, Path.home, gettempdir:
        with suppress(OSError, RuntimeError):  # there may be no home
            return _write_in(Path(find_folder()), edits)
    return None


def _write_in(folder: Path, edits: Edits) -> tuple[Path, BaseFileLock]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = mkstemp(prefix="hanoi-recovered-", suffix=".json", dir=folder)
    path = Path(name).with_suffix(".py")
    lock = _lock_of(path)
    note = {"file": edits.file, "fingerprint": edits.fingerprint, "opened": edits.opened}
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            json.dump(note, file)
        with suppress(OSError):  # a disk that has no locks can still keep the text
            lock.acquire()
        write_whole(path, [edits.text.encode(errors="replace")])
        with suppress(OSError):
            path.chmod(0o600)
    except OSError:
        _remove(path, lock)
        raise
    return path, lock


def _read(path: Path) -> Kept:
    """A damaged note costs the file's name, and not the text."""
    edits = Edits(path.read_text("utf-8", "replace"))
    with suppress(OSError, ValueError, LookupError, TypeError):
        note = json.loads(path.with_suffix(".json").read_bytes())
        file = os.fspath(note["file"])
        edits = Edits(edits.text, file, note["fingerprint"], os.fspath(note.get("opened", file)))
    return Kept(path, edits, path.stat().st_mtime)


def _remove(path: Path, lock: BaseFileLock | None = None) -> None:
    """The text goes before its lock, so that no other window finds it unlocked."""
    with suppress(OSError):
        path.unlink()
    if lock:
        lock.release()
    for suffix in ".json", ".lock":
        with suppress(OSError):
            path.with_suffix(suffix).unlink()
