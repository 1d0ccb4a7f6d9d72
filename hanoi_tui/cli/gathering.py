"""Submissions as they arrive: files, folders, wildcards and zips."""

import os
import zipfile
import zlib
from collections.abc import Iterator
from glob import glob
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from hanoi_tui.marking.reading import Unreadable
from hanoi_tui.tracing.source import SUFFIXES, NoProgram, Source

MOST_UNPACKED, MOST_ENTRIES, DEEPEST = 1 << 30, 20_000, 3
_BROKEN = zipfile.BadZipFile, RuntimeError, OSError, EOFError, ValueError, zlib.error


class File(NamedTuple):
    name: str
    path: Path
    problem: str = ""

    @property
    def is_program(self) -> bool:
        return self.path.suffix.lower() in SUFFIXES


class Gatherer:
    def __init__(self, scratch: str) -> None:
        self._scratch = scratch
        self._bytes = self._entries = 0
        self._folders: set[str] = set()

    def gather(self, names: list[str]) -> list[File]:
        files = []
        for name in names:
            # Windows shells leave wildcards to the program.
            for match in [name] if os.path.lexists(name) else sorted(glob(name)) or [name]:
                files += list(self._files(File(match, Path(match)), 0)) or [
                    File(match, Path(match), "It holds no files.")
                ]
        return _without_modules(files)

    def _files(self, file: File, depth: int) -> Iterator[File]:
        if file.path.is_dir():
            yield from self._folder(file, depth)
        elif file.path.suffix.lower() == ".zip" and file.path.is_file():
            try:
                folder = self._unpacked(file.path, depth)
            except Unreadable as reason:
                yield file._replace(problem=str(reason))
            except _BROKEN:
                yield file._replace(problem="It is a damaged or locked zip.")
            else:
                yield from self._folder(File(file.name, folder), depth + 1)
        else:
            yield file

    def _folder(self, folder: File, depth: int) -> Iterator[File]:
        """All that is not hidden, so that nobody is left out. A link may lead in a circle."""
        if (real := os.path.realpath(folder.path)) in self._folders:
            return
        self._folders.add(real)
        try:
            paths = sorted(folder.path.iterdir())
        except OSError as error:
            yield folder._replace(problem=f"It cannot be opened: {error.strerror}.")
            return
        for path in paths:
            file = File(os.path.join(folder.name, path.name), path)
            if path.name.startswith(".") or path.name in ("__pycache__", "__MACOSX"):
                continue
            if path.exists() and not path.is_dir() and not path.is_file():
                yield file._replace(problem="It is not an ordinary file.")
            else:
                yield from self._files(file, depth)

    def _unpacked(self, path: Path, depth: int) -> Path:
        """zipfile keeps every entry inside the folder, and to the size that it declares."""
        if depth == DEEPEST:
            raise Unreadable(f"It is past the limit of {DEEPEST} zips, one inside another.")
        with zipfile.ZipFile(path) as archive:
            entries = archive.infolist()
            size = self._bytes + sum(entry.file_size for entry in entries)
            if size > MOST_UNPACKED:
                raise Unreadable(f"It unpacks past the limit of {MOST_UNPACKED >> 20} MiB.")
            if self._entries + len(entries) > MOST_ENTRIES:
                raise Unreadable(f"It unpacks past the limit of {MOST_ENTRIES:,} files.")
            self._bytes, self._entries = size, self._entries + len(entries)
            folder = mkdtemp(dir=self._scratch)
            for entry in entries:
                entry.filename = entry.filename.replace("\\", "/")  # as some Windows tools write
                archive.extract(entry, folder)
        return Path(folder)


def _without_modules(files: list[File]) -> list[File]:
    """A module that another file imports is part of that file's submission, as are its tests."""
    imported: set[Path] = set()
    for file in files:
        if file.is_program and not file.problem and file.path.absolute() not in imported:
            try:
                itself, *modules = (module.path for module in Source.read(file.path).modules)
                imported.update(
                    [itself] if modules and "test" in itself.stem.split("_") else modules
                )
            except (OSError, NoProgram, SyntaxError):
                continue
    return [
        file
        for file in files
        if file.path.absolute() not in imported and file.path.name != "__init__.py"
    ] or files
