"""The code that the exercises start from, and their answers."""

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

ADD_UP = """\
def add_up(n):
    if n == 1:
        return 1
    else:
        return add_up(n-1) + n
"""
MOVES = """\
def moves(n):
    if n == 1:
        return 1
    else:
        return moves(n-1) + 1 + moves(n-1)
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

DIGIT_SUM_WITH_BLANKS = """\
def digit_sum(n):
    if n < 10:
        return ___
    smaller = ___
    its_sum = digit_sum(smaller)
    return ___
"""
DIGIT_SUM = """\
def digit_sum(n):
    if n < 10:
        return n
    smaller = n // 10
    its_sum = digit_sum(smaller)
    return its_sum + n % 10
"""
REVERSE_WITH_BLANKS = """\
def reverse(text):
    if ___:
        return ___
    backwards = reverse(___)
    return ___
"""
REVERSE = """\
def reverse(text):
    if text == "":
        return ""
    backwards = reverse(text[1:])
    return backwards + text[0]
"""
COUNT_EVENS_IN_OUTLINE = (
    "def count_evens(numbers):\n"
    "    # The smallest case:\n    \n"
    "    # A smaller call:\n    \n"
    "    # What to do with its answer:\n    "
)
COUNT_EVENS = """\
def count_evens(numbers):
    if numbers == []:
        return 0
    in_the_rest = count_evens(numbers[1:])
    if numbers[0] % 2 == 0:
        return in_the_rest + 1
    return in_the_rest
"""
WAYS = """\
def ways(n):
    if n == 1:
        return 1
    if n == 2:
        return 2
    return ways(n-1) + ways(n-2)
"""
DEEP_SUM = """\
def deep_sum(thing):
    if not isinstance(thing, list):
        return thing
    total = 0
    for item in thing:
        total = total + deep_sum(item)
    return total
"""
DEEP_COUNT = """\
def deep_count(thing):
    if not isinstance(thing, list):
        return 1
    count = 0
    for item in thing:
        count = count + deep_count(item)
    return count
"""
FLATTEN = """\
def flatten(thing):
    if not isinstance(thing, list):
        return [thing]
    flat = []
    for item in thing:
        flat = flat + flatten(item)
    return flat
"""


def first_line_of(program: str) -> str:
    return program.partition("\n")[0] + "\n    "
