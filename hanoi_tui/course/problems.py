"""The problems whose functions return a value."""

from collections.abc import Iterator
from typing import Any

from hanoi_tui.programs.feedback.problem import Problem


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


def _nested(name: str, answer: Any) -> Problem:
    return Problem(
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


MOVES = Problem(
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
)
DIGIT_SUM = Problem(
    "digit_sum",
    lambda n: sum(map(int, str(n))),
    size=int,
    takes="a whole number",
    is_asked=lambda n: _is_whole(n, 0),
    is_a_part=lambda part, whole: part in (whole // 10, int(str(whole)[1:] or 0)),
    shown=(7, 42, 305, 1234),
    hidden=(0, 1, 9, 10, 58, 100, 86_713),
)
REVERSE = Problem(
    "reverse",
    lambda text: text[::-1],
    size=len,
    takes="a string",
    is_asked=lambda text: type(text) is str,
    is_a_part=_lacks_one_end,
    shown=("", "a", "no", "stop"),
    hidden=("z", "cat", "noon", "recursion"),
)
COUNT_EVENS = Problem(
    "count_evens",
    lambda numbers: sum(number % 2 == 0 for number in numbers),
    size=len,
    takes="a list of numbers",
    is_asked=_is_a_plain_list,
    is_a_part=_lacks_one_end,
    shown=([], [4], [3, 8], [2, 7, 6, 5]),
    hidden=([5], [0], [6, 1], [1, 9], [8, 2], [10, 3, 4, 4, 7, 12]),
)
WAYS = Problem(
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
)
DEEP_SUM = _nested("deep_sum", sum)
DEEP_COUNT = _nested("deep_count", len)
FLATTEN = _nested("flatten", list)
