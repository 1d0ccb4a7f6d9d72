"""Submissions as they arrive: files, folders, wildcards and zips."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from enum import Enum, auto
from functools import cached_property
from glob import glob
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.suffixes import PROGRAM_SUFFIXES, is_zip

if TYPE_CHECKING:
    from hanoi_tui.programs.zips import Unpacker

_NOTHING = "It holds nothing to judge: no files, or only hidden or binary ones."


class Level(Enum):
    CLASS = auto()  # what was named, or all that it holds
    STUDENT = auto()  # one of several things in the class's folder
    BELOW = auto()  # anything inside a student's folder


class File(NamedTuple):
    name: str
    path: Path
    problem: str = ""
    level: Level = Level.CLASS

    @property
    def is_program(self) -> bool:
        return not self.problem and self.path.suffix.lower() in PROGRAM_SUFFIXES

    @property
    def is_folder(self) -> bool:
        """A folder stands in the list until it is known whether anything in it is judged."""
        return self.problem == _NOTHING


class Gatherer(ExitStack):
    """What it unpacks is removed when it is left."""

    def __init__(self) -> None:
        super().__init__()
        self.inputs: list[Path] = []
        self._folders: dict[str, str] = {}

    @cached_property
    def _unpacker(self) -> "Unpacker":
        from hanoi_tui.programs.zips import Unpacker

        return self.enter_context(closing(Unpacker()))

    def gather(self, names: list[str]) -> list[File]:
        files: list[File] = []
        for name in names:
            for match in _matches(name):
                files += self.walk(File(match, Path(match)))
        return _without_modules(files) if any(file.is_program for file in files) else files

    def walk(self, file: File, depth: int = 0) -> Iterator[File]:
        self.inputs.append(file.path)
        if os.path.isdir(file.path):
            yield from self._folder(file, depth)
        elif is_zip(file.path):
            try:
                folder, lost = self._unpacker.unpack(file.path, depth)
            except Unreadable as reason:
                yield file._replace(problem=str(reason))
                return
            yield from self._folder(file._replace(path=folder), depth + 1)
            for name, problem in lost:
                if not any(map(_is_hidden, name.split("/"))):
                    yield File(os.path.join(file.name, Path(name)), folder / name, problem)
        else:
            yield file

    def _folder(self, folder: File, depth: int) -> Iterator[File]:
        """Yield all that is not hidden, so that nobody is left out."""
        if (real := os.path.realpath(folder.path)) in self._folders:
            leads_in_a_circle = Path(self._folders[real]) in Path(folder.name).parents
            if not leads_in_a_circle:
                yield folder._replace(problem=f"It is the same folder as {self._folders[real]}.")
            return
        self._folders[real] = folder.name
        try:
            paths = sorted(path for path in folder.path.iterdir() if not _is_hidden(path.name))
        except OSError as error:
            yield folder._replace(problem=f"It cannot be opened: {error.strerror}.")
            return
        # A class's folder leaves the rows to its students' folders.
        is_class = folder.level is Level.CLASS
        if not is_class or not any(os.path.isdir(path) or is_zip(path) for path in paths):
            yield folder._replace(problem=_NOTHING)
        level = Level.BELOW
        if is_class:
            level = Level.CLASS if len(paths) == 1 else Level.STUDENT
        for path in paths:
            file = File(os.path.join(folder.name, path.name), path, level=level)
            if os.path.exists(path) and not path.is_dir() and not path.is_file():
                yield file._replace(problem="It is not an ordinary file.")
            else:
                yield from self.walk(file, depth)


def _matches(name: str) -> list[str]:
    """Windows shells leave wildcards to the program. A name with no match is kept to report."""
    if os.path.lexists(name):
        return [name]
    return sorted(glob(name)) or [name]


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "__MACOSX")


def barren_folders(files: list[File], judged: list[File]) -> set[File]:
    """Find folders with nothing judged in them, unless they only lie beside a student's work."""
    holding = {parent for file in judged for parent in Path(file.name).parents}
    beside_work = {Path(file.name).parent for file in judged}
    groups = holding - beside_work
    return {
        file
        for file in files
        if file.is_folder and Path(file.name) not in holding
        if file.level is not Level.BELOW or Path(file.name).parent in groups
    }


def _without_modules(files: list[File]) -> list[File]:
    """A module that another file imports is part of that file's submission, as are its tests."""
    from hanoi_tui.programs.source import NoProgram, Source

    parts: set[Path] = set()
    for file in files:
        if file.is_program and file.path.absolute() not in parts:
            try:
                itself, *modules = (module.path for module in Source.read(file.path).modules)
            except (OSError, NoProgram, SyntaxError):
                continue
            is_a_test = modules and "test" in itself.stem.split("_")
            if is_a_test:
                parts.add(itself)
            else:
                parts.update(modules)
    parts.update([folder for path in parts for folder in path.parents])
    submissions = []
    for file in files:
        marks_a_package = file.is_program and file.path.name == "__init__.py"
        if file.path.absolute() not in parts and not marks_a_package:
            submissions.append(file)
    return submissions or files
