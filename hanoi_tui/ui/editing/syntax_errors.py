"""A syntax error in a beginner's words, and the place that it is really about."""

import re

from hanoi_tui.ui.editing import indentation

MIXED = "tabs and spaces are mixed, so lines that look level may not be to Python"
_STEP = 4  # spaces
_DEF = re.compile(r"^[ \t]*(?:async )?(def (\w+).*)", re.MULTILINE)


def explain(error: SyntaxError, text: str, original: str) -> tuple[int, int | None, str]:
    """The line, the column if it matters, and what to say."""
    line = error.lineno or 1
    if words := _on_a_missing_def(error, text, original):
        return (line, None, words)
    if stray := _too_far_in(error, text):
        why = f"it is further in than line {line}, but it is not under an `if` or an `else`"
        return (stray, None, f"{why}. Is it in its place?")
    return (line, max(0, (error.offset or 1) - 1), f"{_plainly(error, text)}.")


def _on_a_missing_def(error: SyntaxError, text: str, original: str) -> str:
    """A line that belongs in a function has no `def` above it, and none has merely been moved."""
    above = "\n".join(text.split("\n")[: error.lineno])
    is_astray = error.msg.endswith("outside function")
    if _DEF.search(above) or not (is_astray or isinstance(error, IndentationError)):
        return ""
    present = [name for _, name in _DEF.findall(text)]
    lost = [heading for heading, name in _DEF.findall(original) if name not in present]
    words = "the `def` line is missing, so this line is in no function."
    if lost:
        return f"{words} Put it back: `{lost[0].rstrip()}`"
    return words if is_astray and not present else ""


def _too_far_in(error: SyntaxError, text: str) -> int | None:
    """A function's first line, if that is why Python objects to a later, sound one."""
    if not error.msg.startswith("unindent") or not error.lineno:
        return None
    lines = enumerate(text.split("\n")[: error.lineno], 1)
    *above, (_, accused) = [(number, line) for number, line in lines if line.strip()]
    depth = len(indentation.indentation_of(accused))
    first = None
    for number, line in reversed(above):
        own_depth = len(indentation.indentation_of(line))
        if own_depth < depth:
            is_in_its_place = line.lstrip().startswith("def ") and depth - own_depth == _STEP
            return first if is_in_its_place else None
        first = number
    return None


def _plainly(error: SyntaxError, text: str) -> str:
    if isinstance(error, TabError):
        return MIXED
    if isinstance(error, IndentationError):
        above = "\n".join(text.split("\n")[: (error.lineno or 1) - 1]).rstrip()
        if not above.strip():
            return "the first line has to start at the left edge"
        if above.endswith(":") or text.rstrip().endswith(":"):
            return "after a line that ends in a colon, an indented line has to follow"
        return "its indentation does not fit the lines above it, in this order"
    return error.msg.replace(" or ':='", "").rstrip(".?")
