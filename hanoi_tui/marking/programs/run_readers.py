"""Readers, each of which turns a part of any run of one program into an attempt."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from hanoi_tui.marking.programs.move_channels import Channel, Medium, channels
from hanoi_tui.marking.programs.run_parts import Part
from hanoi_tui.marking.text.judge_text import judge
from hanoi_tui.marking.text.reading.reading import Reading
from hanoi_tui.programs.feedback import judge_solver
from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.pegs import conventional_order, start_and_goal
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.puzzle.move_list import unpacked
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.rules import MAX_DISKS, Peg, Towers


class RunReader(NamedTuple):
    medium: Medium
    read: Callable[[Part, Task], Attempt]  # raises Unreadable


def readers(model: Part, our_move: bool) -> Iterator[RunReader]:
    """Each learns from one run where the moves are, and how they are worded."""
    if our_move and model.root and (pegs := _pegs_given(model)):
        yield RunReader(Medium.PRINTED, partial(_by_our_move, pegs))
        return
    for channel in channels(model):
        try:
            reading = channel.read(model, None).reading
        except Unreadable:
            continue
        yield RunReader(channel.medium, partial(_by_channel, channel, reading))


def _pegs_given(part: Part) -> tuple[str, ...]:
    assert part.root and part.solver
    given = [words for name, words in part.root.arguments.items() if name != part.solver.size]
    return tuple(given) if len(given) == len(set(given)) == 3 else ()


def _by_our_move(pegs: tuple[str, ...], part: Part, task: Task) -> Attempt:
    disks = task.disks or part.size or 0
    if not part.solver or not part.root or not 0 < disks <= MAX_DISKS:
        raise Unreadable("Its solver is not called for a tower.")
    names = conventional_order(pegs) or pegs
    start, goal = start_and_goal(names, names.index(pegs[0]), task)
    towers = Towers.stacked(disks, start)
    return judge_solver.attempt_of(part.recording, part.solver, part.root, towers, names, goal)


def _by_channel(channel: Channel, model: Reading, part: Part, task: Task) -> Attempt:
    reading, made_at = channel.read(part, model)
    asked = bool(task.disks)
    if reading and task.source is None and (start := _other_start(model, task)):
        task = task._replace(source=start)
    report = judge(reading, task, asked)
    unvarying = len(set(model.pairs)) == 1 and not report.passed
    if unvarying and part.root and set(report.names) & part.root.arguments.keys():
        raise Unreadable("It seems to print the names of its variables, and not their values.")
    return Attempt(part.recording, report, made_at, part.solver, part.root)


def _other_start(model: Reading, task: Task) -> Peg | None:
    """The peg that its first move leaves, if that is not the first and it solves from there."""
    start, _ = unpacked(model.pairs[0])
    with suppress(Unreadable):
        if start != Peg.A and judge(model, task._replace(disks=None, source=start), True).passed:
            return start
    return None


def at_their_origin(attempt: Attempt, part: Part) -> Attempt:
    """A move that is yielded, logged or made on lists, and then printed, was made there."""
    if not attempt.made_at or not attempt.root:
        return attempt
    for channel in channels(part):
        if channel.medium is not Medium.PRINTED:
            with suppress(Unreadable):
                reading, made_at = channel.read(part, None)
                same = _course(reading.pairs) == _course(attempt.pairs)
                if same and made_at[0] < attempt.made_at[0]:
                    attempt = attempt._replace(made_at=made_at)
    return attempt


def contradict(one: Attempt, other: Attempt) -> bool:
    """Whether their moves differ, whatever each calls the pegs. A crash may cut one short."""
    both = min(len(one.pairs), len(other.pairs)) if one.recording.stop else None
    return bool(other.pairs) and _course(one.pairs[:both]) != _course(other.pairs[:both])


def _course(pairs: bytes) -> list[int]:
    """The pegs of all moves, numbered in the order in which they first appear."""
    numbers: dict[int, int] = {}
    return [numbers.setdefault(peg, len(numbers)) for pair in pairs for peg in unpacked(pair)]
