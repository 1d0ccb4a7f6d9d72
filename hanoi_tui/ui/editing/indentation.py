"""What a program's own indentation is, and what that of its next line should be."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

_USUAL_STEP = "    "


def indentation_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _code_of(line: str) -> str:
    return line.partition("#")[0].rstrip()


def step_of(lines: Sequence[str]) -> str:
    """One level, as most blocks of the program have it."""
    steps = Counter(
        indentation_of(line).removeprefix(indentation_of(opener))
        for opener, line in pairwise(filter(None, map(_code_of, lines)))
        if opener.endswith(":") and len(indentation_of(line)) > len(indentation_of(opener))
    )
    return min(steps, key=lambda step: (-steps[step], len(step)), default=_USUAL_STEP)


def is_mixed(lines: Sequence[str]) -> bool:
    used = "".join(indentation_of(_code_of(line)) for line in lines)
    return " " in used and "\t" in used


def outdented(line: str, step: str) -> str:
    return re.sub(rf"^(\t| {{1,{len(step.expandtabs(4))}}})", "", line)


def next_indentation(before_the_cursor: str, step: str) -> str:
    indentation = indentation_of(before_the_cursor)
    if _code_of(before_the_cursor).endswith(":"):
        return indentation + step
    if before_the_cursor.split()[:1] == ["return"]:
        return indentation.removesuffix(step)
    return indentation


def is_a_stray_else(line: str, above: Sequence[str]) -> bool:
    """Automatic indentation leaves `else` inside the block that it is meant to follow."""
    if not re.match(r"\s+(else|elif)\b.*:", line):
        return False
    depth = len(indentation_of(line))
    outer = [other for other in above if other.strip() and len(indentation_of(other)) <= depth]
    return not (outer and re.match(rf"\s{{{depth}}}(if|elif|for|while|try|except)\b", outer[-1]))
