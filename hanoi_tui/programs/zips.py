"""Unpacking zips entry by entry, so that a bad one costs only itself."""

import errno
import os
import re
import shutil
from pathlib import Path
from tempfile import gettempdir, mkdtemp
from zipfile import ZipFile, ZipInfo

from hanoi_tui.puzzle.notation import Unreadable

MOST_UNPACKED = 1 << 30
MOST_ENTRIES = 20_000
DEEPEST = 3
_MOST_FOLDERS = 50  # in one name
# These are flags of an entry in a zip file.
_LOCKED = 0x1
_UTF8 = 0x800
_NAME_ENCODINGS = ["utf-8", "cp437", "cp850", "cp866", "cp932", "cp949", "gb18030"]


class Unpacker:
    """Its limits hold for all its zips together."""

    def __init__(self) -> None:
        self._scratch = mkdtemp(prefix="hanoi-")
        self._bytes = self._entries = 0

    def close(self) -> None:
        try:
            shutil.rmtree(self._scratch, ignore_errors=True)
        finally:  # a signal may have cut that short
            shutil.rmtree(self._scratch, ignore_errors=True)

    def unpack(self, path: Path, depth: int) -> tuple[Path, list[tuple[str, str]]]:
        """The new folder, and the name and the problem of each entry that is not in it."""
        if depth == DEEPEST:
            raise Unreadable(f"It is past the limit of {DEEPEST} zips, one inside another.")
        try:
            archive = ZipFile(path)
        except OSError as error:
            raise Unreadable(f"It cannot be opened: {error.strerror}.") from None
        except Exception:  # zipfile has no one error for bad data
            raise Unreadable("It is a damaged zip.") from None
        with archive:
            entries = archive.infolist()
            if self._entries + len(entries) > MOST_ENTRIES:
                raise Unreadable(f"It unpacks past the limit of {MOST_ENTRIES:,} files.")
            self._entries += len(entries)
            folder = Path(mkdtemp(dir=self._scratch))
            lost = []
            # The deepest come first, so that a file gives way to a folder of its name.
            named = sorted(zip(_names(entries), entries, strict=True), key=_depth, reverse=True)
            for name, entry in named:
                if problem := self._extract(archive, entry, folder, name):
                    lost.append((name, problem))
        return folder, lost

    def _extract(self, archive: ZipFile, entry: ZipInfo, folder: Path, name: str) -> str:
        """What went wrong, if anything. zipfile keeps an entry to the size that it declares."""
        if name.count("/") > _MOST_FOLDERS:
            return f"It is past the limit of {_MOST_FOLDERS} folders, one inside another."
        if self._bytes + entry.file_size > MOST_UNPACKED:
            return f"It unpacks past the limit of {MOST_UNPACKED >> 20} MiB."
        place = _unused(folder / name)
        try:
            (folder / os.path.dirname(name)).mkdir(parents=True, exist_ok=True)
            if name.endswith("/"):
                return ""
            if entry.flag_bits & _LOCKED:
                return "It is locked with a password."
            self._bytes += entry.file_size
            with archive.open(entry) as packed, place.open("xb") as file:
                shutil.copyfileobj(packed, file)
        except Exception as error:  # each kind of compression has errors of its own
            if os.path.isfile(place):
                place.unlink()
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise OSError(errno.ENOSPC, "this temporary folder is full", gettempdir()) from None
            reason = getattr(error, "strerror", None) or "it is damaged, or packed in a rare way"
            return f"It cannot be unpacked: {reason}."
        return ""


def _depth(named: tuple[str, ZipInfo]) -> int:
    return named[0].count("/")


def _unused(path: Path) -> Path:
    """A path that is not taken yet: a second hanoi.py becomes hanoi (2).py."""
    place = path
    number = 1
    while os.path.lexists(place):
        number += 1
        place = path.with_name(f"{path.stem} ({number}){path.suffix}")
    return place


def _names(entries: list[ZipInfo]) -> list[str]:
    """The entries' names, decoded.

    Without the UTF-8 flag, zipfile assumes cp437. But macOS writes UTF-8, and Windows a code page.
    """
    import chardet

    raw = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & _UTF8}
    sample = b"\n".join(name for name in raw.values() if not name.isascii())
    sample = re.sub(rb"[/.]", b" ", sample)  # chardet knows words, not paths
    found = chardet.detect(sample, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp437")
    encoding = found["encoding"] or "cp437"
    return [_safe(raw[e].decode(encoding, "replace") if e in raw else e.filename) for e in entries]


def _safe(name: str) -> str:
    """A form of the name that stays inside its folder, and is the same on every system.

    The name of a folder ends in a slash.
    """
    parts = re.split(r"[/\\]", re.sub(r'[\0:<>|"?*]', "_", name))
    path = "/".join(part for part in parts if part.strip(". ")) or "_"
    return path if parts[-1] else f"{path}/"
