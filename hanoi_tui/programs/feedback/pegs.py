"""Which of a program's pegs --from and --to mean."""

from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.rules import PEGS, Peg
from hanoi_tui.puzzle.wording import quoted

Names = tuple[str, ...]
CONVENTIONAL: list[Names] = [tuple(names) for names in ("ABC", "abc", "123", "012", "XYZ", "xyz")]


def conventional_order(names: Names) -> Names | None:
    """A, B, C for C, A, B and the like. Names of a program's own have none."""
    return next((usual for usual in CONVENTIONAL if set(usual) == set(names)), None)


def start_and_goal(names: Names, usual_start: int, task: Task) -> tuple[Peg, Peg | None]:
    """The start is the first peg unless said otherwise, and never what a first move suggests."""
    start = _peg(names, task.source)
    goal = _peg(names, task.target)
    start = PEGS[usual_start] if start is None else start
    if goal == start:
        raise Unreadable(f"It starts on its goal, {quoted(names[start])}; give --from too.")
    return start, goal


def _peg(names: Names, name: str | Peg | None) -> Peg | None:
    """A, B and C also stand for 1, 2, 3 and the like. Among words they stand for nothing."""
    if not isinstance(name, str):
        return name
    if name.upper() in Peg.__members__:
        return Peg[name.upper()] if names in CONVENTIONAL else None
    for peg in PEGS:
        if names[peg].casefold() == name.casefold():
            return peg
    raise Unreadable(f"It has no peg {quoted(name)}: its pegs are {', '.join(names)}.")
