"""Edits that were not saved when the app ended, kept for its next start.

Each is a plain Python file with a name of its own, so that no two windows write the same one. A
JSON file beside it says which file it belongs to.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir, mkstemp
from typing import NamedTuple

from platformdirs import user_data_path

from hanoi_tui.storage import write_whole


class Kept(NamedTuple):
    path: Path
    text: str
    when: float
    file: Path | None = None  # that it belongs to
    fingerprint: str = ""  # of that file, as it was before the edits

    def discard(self) -> None:
        _remove(self.path)


def keep(text: str, file: Path | None, fingerprint: str) -> Path | None:
    """Where it went, if anywhere. Only what is in our own folder is offered again."""
    note = json.dumps({"file": str(file or ""), "fingerprint": fingerprint})
    for find_folder in _folder, Path.home, gettempdir:
        with suppress(OSError, RuntimeError):  # there may be no home
            return _keep_in(Path(find_folder()), text, note)
    return None


def waiting() -> list[Kept]:
    """The newest comes first."""
    found = []
    with suppress(OSError):
        for path in _folder().glob("*.py"):
            with suppress(OSError):  # another window may just have discarded it
                found.append(_read(path))
    return sorted(found, key=lambda kept: kept.when, reverse=True)


def _folder() -> Path:
    return user_data_path("hanoi-tui", appauthor=False) / "recovered"


def _keep_in(folder: Path, text: str, note: str) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = mkstemp(prefix="hanoi-recovered-", suffix=".json", dir=folder)
    path = Path(name).with_suffix(".py")
    try:
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(note)
        write_whole(path, [text.encode(errors="replace")])
        with suppress(OSError):
            path.chmod(0o600)
    except OSError:
        _remove(path)
        raise
    return path


def _read(path: Path) -> Kept:
    """A damaged note costs the file's name, and not the text."""
    kept = Kept(path, path.read_text("utf-8", "replace"), path.stat().st_mtime)
    with suppress(OSError, ValueError, LookupError, TypeError):
        note = json.loads(path.with_suffix(".json").read_bytes())
        file = Path(note["file"]) if note["file"] else None
        return kept._replace(file=file, fingerprint=note["fingerprint"])
    return kept


def _remove(path: Path) -> None:
    for each in path, path.with_suffix(".json"):
        with suppress(OSError):
            os.unlink(each)
