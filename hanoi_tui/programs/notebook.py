"""A Jupyter notebook as one program, line for line."""

import json
import re
from io import StringIO
from tokenize import TokenError, generate_tokens

from hanoi_tui.programs.syntax import parse

_RUNS_ITS_BODY = re.compile(r"%%(time|timeit|capture|prun|debug|python3?)\b")
_NEEDS_NO_PERCENT = re.compile(r"(pip|conda|cd|ls|cat|mkdir|env|run|time|timeit|matplotlib) .*")
_IPYTHON = re.compile(
    r"(?P<indent>\s*)(?P<assigned>[\w.,*()\[\]'\" ]+=\s*)?"
    r"(?P<command>%time\s+(?P<timed>.+)|%run\s+(?P<module>\w+)\.py|[%!?].*|[\w.*\[\]]+\?\??)\s*"
)


def code_cells(data: bytes) -> str:
    """One after another. What only IPython understands does nothing."""
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]).rstrip() for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("It is not a notebook that Jupyter could open.") from None
    return "\n\n".join(_as_python(cell) for cell in code if cell) + "\n"


def _as_python(cell: str) -> str:
    """A cell as plain Python.

    Only a line that Python objects to is changed, and only if IPython would take it.
    """
    lines = re.split(r"\r\n?|\n", cell)
    if _objection(lines) is None:
        return "\n".join(lines)
    first = next(line for line in lines if line.strip())
    indent = first.removesuffix(first.lstrip())
    lines = [line.removeprefix(indent) for line in lines]
    first = first.lstrip()
    if first.startswith("%%") and not _RUNS_ITS_BODY.match(first):
        return "\n".join(f"# {line}" for line in lines)
    if len(lines) == 1 and _NEEDS_NO_PERCENT.fullmatch(first):
        lines = [f"%{first}"]
    while (index := _objection(lines)) is not None:
        found = _IPYTHON.fullmatch(lines[index])
        if not found or _is_unfinished(lines[:index]):
            break
        lines[index] = _in_place_of(found)
        while not found["timed"] and lines[index].endswith("\\") and index + 1 < len(lines):
            index += 1
            lines[index] = f"# {lines[index]}"
    return "\n".join(lines)


def _in_place_of(found: re.Match[str]) -> str:
    start = found["indent"] + (found["assigned"] or "")
    if found["timed"]:
        return f"{start}{found['timed']}"
    if found["assigned"] and found["command"].startswith("!"):
        return f"{start}['']  # {found['command']}"
    if found["assigned"]:
        return f"{start}get_ipython()  # {found['command']}"
    if found["module"]:
        return f"{start}from {found['module']} import *"
    return f"{start}pass  # {found['command']}"


def _objection(lines: list[str]) -> int | None:
    """The index of the line at which Python stops reading."""
    try:
        parse("\n".join(lines))
    except SyntaxError as error:
        if error.lineno:  # otherwise no line is to blame, and running it will say why
            return min(error.lineno, len(lines)) - 1
    return None


def _is_unfinished(lines: list[str]) -> bool:
    """Inside brackets or a string, IPython leaves the next line to Python."""
    try:
        list(generate_tokens(StringIO("\n".join([*lines, ""])).readline))
    except (TokenError, SyntaxError):
        return True
    return False
