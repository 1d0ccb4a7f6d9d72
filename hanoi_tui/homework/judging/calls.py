"""The calls of a run's recursive function, as a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hanoi_tui.homework.running.child.protocol import CALL, GIVE, PRINT, RETURN, Run
from hanoi_tui.homework.running.ways import Outline


@dataclass
class Node:
    arguments: dict[str, str]
    size: int | None
    line: int  # of its caller, whatever helpers or decorators stand between them
    start: int  # its first event
    end: int | None = None  # its return, if it got that far
    children: list["Node"] = field(default_factory=list)

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.children[::-1]


def solving_function(run: Run, outline: Outline) -> str:
    """The recursive function under which most happens. One that only counts does nothing."""
    effects = dict.fromkeys(outline.recursive, 0)
    stack: list[str] = []
    for event in run.events:
        if event.kind == CALL:
            stack.append(stack[-1] if stack and stack[-1] in effects else event.text)
        elif event.kind == RETURN:
            stack.pop()
        elif stack and stack[-1] in effects and (event.kind in (PRINT, GIVE) or event.lists):
            effects[stack[-1]] += 1
    return max(effects, key=effects.__getitem__, default="")


def outermost_calls(run: Run, outline: Outline, function: str) -> list[Node]:
    size = outline.functions[function].size if function else ""
    roots: list[Node] = []
    nodes: list[Node] = []
    stack: list[tuple[bool, int]] = []  # for each open call: is it a node, and the line of a detour
    for index, event in enumerate(run.events):
        if event.kind == CALL:
            line = (stack[-1][1] if stack and nodes else 0) or event.line
            stack.append((True, 0) if event.text == function else (False, line if nodes else 0))
            if event.text == function:
                arguments = dict(event.arguments)
                count = arguments.get(size, "")
                disks = int(count) if count.removeprefix("-").isdecimal() else None
                (nodes[-1].children if nodes else roots).append(Node(arguments, disks, line, index))
                nodes.append((nodes[-1].children if nodes else roots)[-1])
        elif event.kind == RETURN and stack.pop()[0]:
            nodes.pop().end = index
    return roots


def peg_parameters(root: Node, run: Run, size: str) -> tuple[list[str], tuple[str, ...]]:
    """The parameters that hold pegs, and all that they hold. Pegs are what changes places."""
    held: dict[str, dict[str, None]] = {name: {} for name in root.arguments if name != size}
    for node in root.walk():
        for name, values in held.items():
            values[node.arguments.get(name, "")] = None
    names = [name for name in held if len(held[name]) <= 3]
    for likelier in (lambda n: len(held[n]) > 1), (lambda n: root.arguments[n] not in run.lists):
        if len(names) > 3 and len(fewer := list(filter(likelier, names))) > 1:
            names = fewer
    everything = [root.arguments[name] for name in names[:3]]
    everything += [value for name in names[:3] for value in held[name]]
    return names[:3], tuple(dict.fromkeys(everything))
