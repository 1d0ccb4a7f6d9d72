"""The code that Recursion follows. Each statement is on the same line in every language."""

from hanoi_tui.puzzle.rules import Peg, third

_PYTHON = """\
def hanoi(n, source, spare, target):
    if n == 1:
        move(source, target)
    else:
        hanoi(n-1, source, target, spare)
        move(source, target)
        hanoi(n-1, spare, source, target)


def gather(n, target):
    source = peg_of(n)
    if source == target:
        if n > 1: gather(n-1, target)
    elif n == 1:
        move(source, target)
    else:
        spare = third(source, target)
        gather(n-1, spare)
        move(source, target)
        hanoi(n-1, spare, source, target)
"""

_WITH_BRACES = """\
{function} hanoi({int}n, {peg}source, {peg}spare, {peg}target) {{
  if (n {equals} 1) {{
    move(source, target);
  }} else {{
    hanoi(n-1, source, target, spare);
    move(source, target);
    hanoi(n-1, spare, source, target);
  }}
}}
{function} gather({int}n, {peg}target) {{
  {local} source = peg_of(n);
  if (source {equals} target) {{
    if (n > 1) gather(n-1, target);
  }} else if (n {equals} 1) {{
    move(source, target);
  }} else {{
    {local} spare = third(source, target);
    gather(n-1, spare);
    move(source, target);
    hanoi(n-1, spare, source, target);
  }}
}}
"""
_TYPED = {"int": "int ", "peg": "char ", "local": "char", "equals": "=="}

LISTINGS = {
    "python": _PYTHON,
    "javascript": _WITH_BRACES.format(
        function="function", int="", peg="", local="const", equals="==="
    ),
    "java": _WITH_BRACES.format(function="static void", **_TYPED).replace("peg_of", "pegOf"),
    "c": _WITH_BRACES.format(function="void", **_TYPED),
}
MOVE = 'def move(source, target):\n    print(source, "->", target)\n'
SOLVER = _PYTHON[: _PYTHON.index("\n\ndef gather")]
LANGUAGE_NAMES = {"python": "Python", "javascript": "JavaScript", "java": "Java", "c": "C"}


def as_a_program(disks: int, source: Peg = Peg.A, target: Peg = Peg.C) -> str:
    """The Python listing, with all that plain Python needs to run it."""
    call = f'hanoi({disks}, "{source}", "{third(source, target)}", "{target}")'
    return f"{SOLVER}\n\n{MOVE}\n\n{call}\n"


AFTER_THE_SOLVER = "\n" + as_a_program(3).removeprefix(SOLVER)
