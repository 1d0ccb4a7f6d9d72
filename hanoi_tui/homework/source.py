"""A submitted program: its text and its own modules, numbered on as one listing."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple
from warnings import catch_warnings, simplefilter

from hanoi_tui.homework.reading import Unreadable
from hanoi_tui.puzzle.wording import printable, shortened

SUFFIXES = ".py", ".pyw", ".ipynb"
_LONGEST, _LONGEST_NOTEBOOK = 1 << 20, 32 << 20
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from +([\w.]+) +import +([\w, ]*)|import +([\w., ]+))")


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
        """Raises OSError, Unreadable, or SyntaxError where Python could not decode it either."""
        notebook = path.suffix.lower() == ".ipynb"
        most = _LONGEST_NOTEBOOK if notebook else _LONGEST
        if path.exists() and not path.is_file():
            raise Unreadable("It is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(most + 1)
        if len(data) > most:
            raise Unreadable(f"It is longer than the limit of {most >> 20} MiB.")
        try:
            text = _code_cells(data) if notebook else decode_source(data)
        except (UnicodeDecodeError, LookupError) as error:
            raise SyntaxError(str(error)) from None
        return cls(path.absolute(), text, data)

    @cached_property
    def modules(self) -> list[Module]:
        """Itself, and the files beside it that it imports. Python's own names are never those."""
        found = [Module(self.path, self.text, 0)]
        for module in found:
            for name in _imported(module.text):
                path = self.path.parent.joinpath(*name.split(".")).with_suffix(".py")
                known = name.partition(".")[0] in sys.stdlib_module_names
                if not known and path.is_file() and all(path != other.path for other in found):
                    try:
                        text = Source.read(path).text
                    except (OSError, Unreadable, SyntaxError):
                        continue
                    found.append(
                        Module(path, text, found[-1].offset + found[-1].text.count("\n") + 1)
                    )
        return found

    @cached_property
    def listing(self) -> str:
        return "\n".join(module.text for module in self.modules)

    @cached_property
    def trees(self) -> list[ast.Module]:
        """One for each module, or none if Python cannot read them."""
        try:
            with catch_warnings():
                simplefilter("ignore")
                return [ast.parse("\n" * module.offset + module.text) for module in self.modules]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []

    @property
    def syntax_error(self) -> SyntaxError | None:
        try:
            with catch_warnings():
                simplefilter("ignore")
                compile(self.text, "", "exec", dont_inherit=True)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError) as error:
            return SyntaxError(str(error))
        return None

    def place(self, line: int) -> str:
        """'line 3', or 'line 3 of solver.py'."""
        path, _, offset = next(m for m in reversed(self.modules) if m.offset < line)
        return f"line {line - offset} of {printable(path.name)}" if offset else f"line {line}"

    def own_line(self, line: int) -> int:
        """The number that a line of the listing has in its own file."""
        return line - max(module.offset for module in self.modules if module.offset < line)

    def quote(self, line: int) -> str:
        return printable(shortened("".join(self.listing.split("\n")[line - 1 : line]).strip(), 200))


def _imported(text: str) -> Iterator[str]:
    for package, members, modules in _IMPORT.findall(text):
        names = [package, *(f"{package}.{name}" for name in re.findall(r"\w+", members))]
        names = names if package else re.findall(r"[\w.]+", modules)
        yield from filter(None, (name.strip(".") for name in names))


def _code_cells(data: bytes) -> str:
    """One after another. Lines for the shell and magics, which are not Python, do nothing."""
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]).rstrip() for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Unreadable("It is not a notebook that Jupyter could open.") from None
    text = re.sub(r"(?m)^([ \t]*)%time +", r"\1", "\n\n".join(filter(None, code)) + "\n")
    return re.sub(r"(?m)^([ \t]*)(?=%%?[a-z]|![^=])", r"\1pass  # ", text)
