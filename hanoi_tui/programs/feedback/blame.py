"""The one way of finding a mistake, for every command and every exercise.

A task's terms say what each call should do. The mistake is in the smallest call that fails at its
job although the calls that it made did theirs, or that hands on a job which breaks the terms.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, ParamSpec, Protocol, TypeVar

from hanoi_tui.programs.tracing.recording import RecordedCall
from hanoi_tui.puzzle.rules import Peg

DEEPEST = 16  # deeper than any input that is tried, a recursion has run away

Cause = tuple[int, str]  # a line, and what is wrong with it
Facts = ParamSpec("Facts")
Finding = TypeVar("Finding")


class Blame(NamedTuple):
    line: int
    reason: str
    event: int  # the tick at which the mistake is made
    endless: bool = False
    within: RecordedCall | None = None  # the call that makes it
    lifts: tuple[int, Peg] | None = None  # a disk that it says has to leave a peg
    is_vague: bool = False  # a larger input may show the cause better


class Terms(Protocol):
    def missteps(self, call: RecordedCall) -> Iterator[Blame]:
        """What a call itself does wrong, in order, if the calls that it makes are trusted."""


def first_that_applies(
    rules: Iterable[Callable[Facts, Finding | None]], *facts: Facts.args, **named: Facts.kwargs
) -> Finding | None:
    return next((finding for rule in rules if (finding := rule(*facts, **named))), None)


def faults(call: RecordedCall, terms: Terms, levels: int = DEEPEST) -> Iterator[Blame]:
    """In the order of the run. So before the first of them, every call has done its job."""
    callees = call.recursive_calls[::-1] if levels else []
    for misstep in terms.missteps(call):
        while callees and callees[-1].start < misstep.event:
            yield from faults(callees.pop(), terms, levels - 1)
        yield misstep._replace(within=misstep.within or call)
    for callee in reversed(callees):
        yield from faults(callee, terms, levels - 1)
