"""How many disks a program meant to move, whatever it then did."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hanoi_tui.puzzle.rules import MAX_DISKS


class Outermost(NamedTuple):
    event: int
    disks: int | None


@dataclass
class _Call:
    event: int
    name: str
    arguments: list[str]
    copies: list[list[str]] = field(default_factory=list)  # the arguments that it passed to itself


def outermost_recursion(events: list[list[Any]]) -> Outermost | None:
    """Of the calls that call themselves, the one that does most, and most of all prints."""
    stack: list[_Call] = []
    work: dict[int, int] = {}
    recursive: dict[int, _Call] = {}
    outermost: _Call | None = None
    for index, (kind, _, *details) in enumerate(events):
        if kind == "call":
            call = _Call(index, details[0], details[1])
            first = next((outer for outer in stack if outer.name == call.name), None)
            if first and outermost is None:
                outermost = recursive[first.event] = first
            if first and stack[-1] is first:
                first.copies.append(call.arguments)
            stack.append(call)
        elif kind == "return" and stack and stack.pop() is outermost:
            outermost = None
        if outermost:
            work[outermost.event] = work.get(outermost.event, 0) + (100 if kind == "print" else 1)
    if not recursive:
        return None
    call = recursive[max(work, key=work.__getitem__)]
    return Outermost(call.event, _disks(call))


def _disks(call: _Call) -> int | None:
    """The one argument that is a little less in every copy. Pegs that are numbers go both ways."""
    sizes = set()
    for index, argument in enumerate(call.arguments):
        passed = [copy[index] for copy in call.copies if len(copy) > index]
        if argument.isdecimal() and passed and all(value.isdecimal() for value in passed):
            size = int(argument)
            if max(map(int, passed)) < size <= MAX_DISKS:
                sizes.add(size)
    return sizes.pop() if len(sizes) == 1 else None
