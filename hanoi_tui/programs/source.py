"""A submitted program: its text and its own modules, numbered on as one listing."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from hanoi_tui.programs.notebook import code_cells
from hanoi_tui.programs.syntax import Syntax, syntax_of
from hanoi_tui.programs.tracing.child.protocol import Request
from hanoi_tui.puzzle.wording import printable, shortened

_LONGEST = 1 << 20
_LONGEST_NOTEBOOK = 32 << 20
_IMPORT = re.compile(
    r"(?m)(?:^|[;:])[ \t]*(?:from +([\w.]+) +import *(\([^)]*|[\w, ]*)|import +([\w., ]+))"
)


class NoProgram(Exception):
    """A file that cannot be read as a program. The message says why."""


class Module(NamedTuple):
    path: Path
    text: str
    offset: int  # the lines of the listing that come before it


@dataclass(frozen=True)
class Source:
    path: Path
    text: str
    data: bytes = b""  # as it was on disk

    @classmethod
    def read(cls, path: Path) -> "Source":
        """Raises OSError, NoProgram, or SyntaxError where Python could not decode it either."""
        notebook = path.suffix.lower() == ".ipynb"
        most = _LONGEST_NOTEBOOK if notebook else _LONGEST
        if path.exists() and not path.is_file():
            raise NoProgram("It is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
        if len(data) > most:
            raise NoProgram(f"It is longer than the limit of {most >> 20} MiB.")
        try:
            text = code_cells(data) if notebook else decode_source(data)
        except (UnicodeDecodeError, LookupError) as error:
            raise SyntaxError(str(error)) from None
        except ValueError as error:
            raise NoProgram(str(error)) from None
        return cls(path.absolute(), text, data)

    @cached_property
    def modules(self) -> list[Module]:
        """Itself, and the files beside it that it imports. Python's own names are never those."""
        found = [Module(self.path, self.text, 0)]
        for module in found:
            for path in _imported(module, self.path.parent):
                if path.is_file() and all(path != other.path for other in found):
                    with suppress(OSError, NoProgram, SyntaxError):
                        offset = found[-1].offset + found[-1].text.count("\n") + 1
                        found.append(Module(path, Source.read(path).text, offset))
        return found

    @cached_property
    def listing(self) -> str:
        return "\n".join(module.text for module in self.modules)

    @cached_property
    def syntax(self) -> Syntax:
        return syntax_of(self.listing, tuple(module.offset for module in self.modules[1:]))

    @cached_property
    def request(self) -> Request:
        """A request to run this source as it stands."""
        modules = tuple((str(module.path), module.offset) for module in self.modules[1:])
        return Request(str(self.path), self.text, modules)

    def place(self, line: int) -> str:
        """Where a line is, in words: 'line 3', or 'line 3 of solver.py'."""
        path, _, offset = next(m for m in reversed(self.modules) if m.offset < line)
        return f"line {line - offset} of {printable(path.name)}" if offset else f"line {line}"

    def own_line(self, line: int) -> int:
        """The number that a line of the listing has in its own file."""
        return line - max(module.offset for module in self.modules if module.offset < line)

    def quote(self, line: int) -> str:
        return printable(shortened("".join(self.listing.split("\n")[line - 1 : line]).strip(), 200))


def _imported(module: Module, top: Path) -> Iterator[Path]:
    """The files that its imports could mean: each package on the way, and the module itself."""
    for package, members, modules in _IMPORT.findall(module.text):
        dots = len(package) - len(package.lstrip("."))
        names = [package, *(f"{package}.{name}" for name in re.findall(r"\w+", members))]
        for name in names if package else re.findall(r"[\w.]+", modules):
            parts = list(filter(None, name.split(".")))
            if parts and (dots or parts[0] not in sys.stdlib_module_names):
                folder = module.path.parents[dots - 1] if 0 < dots < len(module.path.parts) else top
                for end in range(1, len(parts) + 1):
                    yield folder.joinpath(*parts[:end], "__init__.py")
                yield folder.joinpath(*parts).with_suffix(".py")


def undecodable(error: SyntaxError) -> str:
    return f"Python cannot read it ({error.msg}). Save it as UTF-8, or give it a coding line."
