"""The code that the exercises on the towers start from, and their answers."""

from hanoi_tui.timeline.solver_code import SOLVER

SIGNATURE, _IF, _BASE, _ELSE, _FREE, _MOVE, _COVER = SOLVER.splitlines(keepends=True)
SHUFFLED = (
    SIGNATURE
    + _COVER
    + _IF
    + _MOVE
    + "        hanoi(n, source, target, spare)\n"
    + _ELSE
    + "        move(source, spare)\n"
    + _FREE
    + _BASE
)

MOVE_TWO = """\
def move_two(source, spare, target):
    move(source, spare)
    move(source, target)
    move(spare, target)
"""
MOVE_THREE = """\
def move_three(source, spare, target):
    move_two(source, target, spare)
    move(source, target)
    move_two(spare, source, target)
"""
MOVE_THREE_WITH_BLANKS = """\
def move_three(source, spare, target):
    move_two(___, ___, ___)
    move(source, target)
    move_two(___, ___, ___)
"""
MOVE_FOUR = MOVE_THREE.replace("three", "four").replace("two", "three")

SHIFT = """\
def shift(start, end, via, count):
    if count == 0:
        return
    shift(start, via, end, count-1)
    move(start, end)
    shift(via, end, start, count-1)
"""
CARRY = """\
def carry(height, here, there, other):
    if height > 0:
        carry(height-1, here, other, there)
        move(here, there)
        carry(height-1, other, there, here)
"""
SEND = """\
def send(away, home, rest, size):
    if size == 0:
        return
    send(rest, home, away, size-1)
    move(home, away)
    send(away, rest, home, size-1)
"""

FARE = """\
def fare(km):
    if km == 1:
        return 50
    else:
        return fare(km-1) + 7
"""
LARGEST = """\
def largest(thing):
    if not isinstance(thing, list):
        return thing
    best = 0
    for item in thing:
        best = max(best, largest(item))
    return best
"""
CREEP = """\
def creep(n, source, middle, target):
    if n > 0:
        creep(n-1, source, middle, target)
        move(source, middle)
        creep(n-1, target, middle, source)
        move(middle, target)
        creep(n-1, source, middle, target)
"""


def first_line_of(program: str) -> str:
    return program.partition("\n")[0] + "\n    "
