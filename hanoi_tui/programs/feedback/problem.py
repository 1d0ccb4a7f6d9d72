"""A task whose function returns a value: what each of its calls should do."""

from collections.abc import Callable
from typing import Any, NamedTuple


class ExampleCall(NamedTuple):
    """One example, as the student sees it."""

    call: str
    expected: str
    actual: str = ""  # nothing until it has been run
    is_right: bool = False


class Problem(NamedTuple):
    """Its function takes one value."""

    name: str
    answer: Callable[[Any], object]
    size: Callable[[Any], int]  # each call has to make it smaller
    takes: str  # in words, such as "a whole number"
    is_asked: Callable[[Any], bool]  # whether the task asks about such a value
    is_a_part: Callable[[Any, Any], bool]  # whether the first one's answer helps with the second's
    shown: tuple[object, ...]  # the inputs of the examples
    hidden: tuple[object, ...]  # the last is larger than any that is shown, and has to recurse more
    is_allowed: Callable[[Any], bool] = lambda value: False  # as a base case, though not asked
    about_the_allowed: str = ""  # why their answers are what they are

    @property
    def inputs(self) -> list[object]:
        """The smallest of all comes first, and then those that the student can see."""
        smallest = min([*self.shown, *self.hidden], key=self.size)
        return [smallest, *(each for each in (*self.shown, *self.hidden) if each != smallest)]

    def call(self, value: object) -> str:
        return f"{self.name}({value!r})"

    def case(self, value: object) -> ExampleCall:
        return ExampleCall(self.call(value), repr(self.answer(value)))
