"""The problems whose functions return a value. Each is one record, with all that belongs to it.

To add one to the last chapter, write its record and put it in `WITHOUT_TOWERS`.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from hanoi_tui.course.exercise import Code, Exercise
from hanoi_tui.course.exercise_code import first_line_of
from hanoi_tui.programs.feedback import judge_value
from hanoi_tui.programs.feedback.problem import Problem


def _exercise(
    key: str,
    task: str,
    intro: str,
    model: str,
    hints: tuple[str, ...],
    tried: str,  # its inputs, in words
    problem: Problem,
    starter: str | None = None,  # or else the model's `def` line
    example: object = None,  # that a saved file calls it with, or else the last input shown
) -> Exercise:
    if starter is None:
        starter = first_line_of(model)
    call = problem.call(example or problem.shown[-1])
    judge = partial(judge_value.judge, problem)
    # There are many right ways, so the praise says nothing of how the code is written.
    praise = (
        f"It is right for all the {tried} that were tried. "
        "Press `s` to step through its calls, or `j` through its lines."
    )
    goal = Code(starter, model, intro, call, judge, disks=0, problem=problem)
    return Exercise(key, task, goal, praise, hints)


def _is_whole(value: object, least: int) -> bool:
    return type(value) is int and value >= least


def _lacks_one_end(part: Any, whole: Any) -> bool:
    return part in (whole[1:], whole[:-1])


def _is_a_plain_list(value: object) -> bool:
    return type(value) is list and all(type(item) is int for item in value)


def _ways(steps: int) -> int:
    ways = 1
    fewer = 0
    for _ in range(steps):
        ways, fewer = ways + fewer, ways
    return ways if steps >= 0 else 0


def _numbers_in(value: Any) -> Iterator[Any]:
    if type(value) is not list:
        yield value
        return
    for item in value:
        yield from _numbers_in(item)


# fmt: off
def _nested(key: str, task: str, model: str, last_hint: str, name: str, answer: Any) -> Exercise:
    """One of these is drawn. `answer` is given the numbers as one flat list."""
    intro = ("`thing` is a list, or a number inside one. `isinstance(x, list)` tells which, and "
             "`for x in thing:` visits each item. Write the `def` line too.")
    hints = ("Which smaller problems of the same kind are inside `[1, [2, 3]]`?",
             "Each item of the list is a smaller problem. Go through the items with `for`, and "
             f"trust `{name}` with each of them.",
             last_hint)
    problem = Problem(
        name,
        lambda value: answer(list(_numbers_in(value))),
        size=lambda value: len(repr(value)) if type(value) is list else 0,
        takes="a list",
        is_asked=lambda value: type(value) is list,
        is_a_part=lambda part, whole: True,
        shown=([], [4, 2], [1, [2, 3]], [[5, [6]], 7]),
        hidden=([9], [[]], [[8]], [[3], 4], [2, [], 6], [[1], [2]], [3, [1, [4, [1, 5]]], [9], 2]),
        is_allowed=lambda value: type(value) is int,
    )
    exercise = _exercise(key, task, intro, model, hints, "lists", problem, starter="")
    return exercise._replace(drawn=True)


MOVES = _exercise(
    key="own-count",
    task="Write moves(n), which returns the number of moves for n disks.",
    intro="Follow the recipe: the smallest case, a smaller call, and what to do with its answer. "
          "It moves no disks, and only returns a number.",
    model="""\
def moves(n):
    if n == 1:
        return 1
    else:
        return moves(n-1) + 1 + moves(n-1)
""",
    hints=(
        "Which smaller tower's number of moves would help you with n disks?",
        "It is the block, one move, and the block again. Trust `moves(n-1)` for the block.",
        "The smallest case is one disk. For that, `return` the number of moves that it takes.",
    ),
    tried="numbers of disks",
    example=3,
    problem=Problem(
        "moves",
        lambda n: 2**n - 1,
        size=int,
        takes="a whole number of disks",
        is_asked=lambda n: _is_whole(n, 1),
        is_a_part=lambda part, whole: part == whole - 1,
        shown=(1, 2, 3, 4),
        hidden=(5, 6, 9),
        is_allowed=lambda n: _is_whole(n, 0),
        about_the_allowed="No disks take no moves.",
    ),
)

DIGIT_SUM = _exercise(
    key="digit-sum",
    task="digit_sum(n) adds up the digits of n. Fill in each ___.",
    intro="Choose a smaller number whose digit sum would help. `57 // 10` is 5, and `57 % 10` is "
          "7. While a ___ is left, Tab finds it.",
    starter="""\
def digit_sum(n):
    if n < 10:
        return ___
    smaller = ___
    its_sum = digit_sum(smaller)
    return ___
""",
    model="""\
def digit_sum(n):
    if n < 10:
        return n
    smaller = n // 10
    its_sum = digit_sum(smaller)
    return its_sum + n % 10
""",
    hints=(
        "The digit sum of which smaller number would help you with 1234?",
        "123 would, and only the 4 is missing. `1234 // 10` is 123, and `1234 % 10` is 4.",
        "A number under 10 is its own digit sum. For any other, add its last digit to `its_sum`.",
    ),
    tried="numbers",
    problem=Problem(
        "digit_sum",
        lambda n: sum(map(int, str(n))),
        size=int,
        takes="a whole number",
        is_asked=lambda n: _is_whole(n, 0),
        is_a_part=lambda part, whole: part in (whole // 10, int(str(whole)[1:] or 0)),
        shown=(7, 42, 305, 1234),
        hidden=(0, 1, 9, 10, 58, 100, 86_713),
    ),
)

REVERSE = _exercise(
    key="reverse",
    task="reverse(text) returns the text backwards. Fill in each ___.",
    intro="Now you choose the smallest case too. `'cat'[0]` is 'c' and `'cat'[1:]` is 'at'. "
          "After a run, Esc and then s step through your own calls.",
    starter="""\
def reverse(text):
    if ___:
        return ___
    backwards = reverse(___)
    return ___
""",
    model="""\
def reverse(text):
    if text == "":
        return ""
    backwards = reverse(text[1:])
    return backwards + text[0]
""",
    hints=(
        "Which shorter text, once it is reversed, would nearly give you 'pots' from 'stop'?",
        "'top' would: it gives 'pot'. `text[1:]` is all but the first letter, and `text[0]` is "
        "the first.",
        "The empty text is its own reverse. For any other, `+` puts the first letter after "
        "`backwards`.",
    ),
    tried="strings",
    problem=Problem(
        "reverse",
        lambda text: text[::-1],
        size=len,
        takes="a string",
        is_asked=lambda text: type(text) is str,
        is_a_part=_lacks_one_end,
        shown=("", "a", "no", "stop"),
        hidden=("z", "cat", "noon", "recursion"),
    ),
)

COUNT_EVENS = _exercise(
    key="count-evens",
    task="count_evens(numbers) returns how many of them are even.",
    intro="A number x is even if `x % 2 == 0`. `numbers[0]` is the first, and `numbers[1:]` is the "
          "rest. Write under each comment, and use no loop.",
    starter="def count_evens(numbers):\n"
            "    # The smallest case:\n    \n"
            "    # A smaller call:\n    \n"
            "    # What to do with its answer:\n    ",
    model="""\
def count_evens(numbers):
    if numbers == []:
        return 0
    in_the_rest = count_evens(numbers[1:])
    if numbers[0] % 2 == 0:
        return in_the_rest + 1
    return in_the_rest
""",
    hints=(
        "The answer for which shorter list would help you with `[2, 7, 6, 5]`?",
        "The one for `[7, 6, 5]`. `numbers[1:]` is all but the first number, and `numbers[0]` is "
        "the first.",
        "The empty list has 0. For any other, take the count of the rest, and add 1 if the first "
        "number is even.",
    ),
    tried="lists",
    problem=Problem(
        "count_evens",
        lambda numbers: sum(number % 2 == 0 for number in numbers),
        size=len,
        takes="a list of numbers",
        is_asked=_is_a_plain_list,
        is_a_part=_lacks_one_end,
        shown=([], [4], [3, 8], [2, 7, 6, 5]),
        hidden=([5], [0], [6, 1], [1, 9], [8, 2], [10, 3, 4, 4, 7, 12]),
    ),
)

WAYS = _exercise(
    key="ways",
    task="ways(n) counts the ways up n stairs, by 1 or 2 stairs at a time.",
    intro="There are three ways up 3 stairs: 1+1+1, 1+2 and 2+1. As with the towers, one smaller "
          "call may not be enough.",
    model="""\
def ways(n):
    if n == 1:
        return 1
    if n == 2:
        return 2
    return ways(n-1) + ways(n-2)
""",
    hints=(
        "Your first stride climbs 1 or 2 of the n stairs. How many can be left?",
        "Either n-1 stairs are left, or n-2. Every way up begins in one of those two ways, so "
        "add their counts.",
        "`ways(2)` would call `ways(0)`, and so miss `n == 1`. So answer both 1 stair and 2 "
        "stairs without a call.",
    ),
    tried="staircases",
    problem=Problem(
        "ways",
        _ways,
        size=int,
        takes="a whole number of steps",
        is_asked=lambda n: _is_whole(n, 1),
        is_a_part=lambda part, whole: part in (whole - 1, whole - 2),
        shown=(1, 2, 3, 4),
        hidden=(5, 6, 11),
        is_allowed=lambda n: _is_whole(n, -1),
        about_the_allowed="There is one way up 0 stairs, to stand still, and none up -1.",
    ),
)

DEEP_SUM = _nested(
    key="deep-sum",
    task="write deep_sum(thing), the sum of all the numbers in a list.",
    model="""\
def deep_sum(thing):
    if not isinstance(thing, list):
        return thing
    total = 0
    for item in thing:
        total = total + deep_sum(item)
    return total
""",
    last_hint="The smallest case is a number, which is its own sum. For a list, add up the "
              "answers for its items.",
    name="deep_sum",
    answer=sum,
)

DEEP_COUNT = _nested(
    key="deep-count",
    task="write deep_count(thing), which counts the numbers in a list.",
    model="""\
def deep_count(thing):
    if not isinstance(thing, list):
        return 1
    count = 0
    for item in thing:
        count = count + deep_count(item)
    return count
""",
    last_hint="The smallest case is a number, which counts as 1. For a list, add up the answers "
              "for its items.",
    name="deep_count",
    answer=len,
)

FLATTEN = _nested(
    key="flatten",
    task="write flatten(thing), which returns the numbers as one flat list.",
    model="""\
def flatten(thing):
    if not isinstance(thing, list):
        return [thing]
    flat = []
    for item in thing:
        flat = flat + flatten(item)
    return flat
""",
    last_hint="The smallest case is a number, which gives a list of just itself. For a list, "
              "join the answers for its items with `+`.",
    name="flatten",
    answer=list,
)
# fmt: on

# The help fades from blanks to an empty editor. Those that are drawn come last.
WITHOUT_TOWERS = DIGIT_SUM, REVERSE, COUNT_EVENS, WAYS, DEEP_SUM, DEEP_COUNT, FLATTEN
