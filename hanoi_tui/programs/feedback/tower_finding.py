"""When a program that is taught has towers. There are three rules, and none goes by a name.

1. It calls our `move`.
2. A function calls itself with a smaller number and the same three different values, and prints
   lines that name two of them.
3. Three lists hold the numbers 1 to n between them, and hand them to each other.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, groupby, islice
from math import log2
from typing import NamedTuple

from hanoi_tui.programs.feedback import judge_solver
from hanoi_tui.programs.feedback.attempt import Attempt, Solver
from hanoi_tui.programs.feedback.peg_pictures import (
    Board,
    Shown,
    boards_of,
    likeliest_pegs,
    moves_between,
)
from hanoi_tui.programs.feedback.pegs import CONVENTIONAL, Names, conventional_order, start_and_goal
from hanoi_tui.programs.feedback.printed_moves import PrintedMoves, printed_moves
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.feedback.verdict import first_fault, verdict_on
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.puzzle.move_list import MoveList, packed, unpacked
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.rules import MAX_DISKS, PEGS, Peg, Towers
from hanoi_tui.timeline.about import Fault

_MOST_ROOTS = 20  # of a function's outermost calls, that are looked at
_LEAST_PARAMETERS = 4  # a number and three pegs


class Found(NamedTuple):
    own: Attempt
    # From the solver's calls for other sizes to their attempts, if it can be called for those.
    read: Callable[[list[RecordedCall], Task], list[Attempt]] | None = None
    notice: str = ""


def towers_in(source: Source, recording: Recording, task: Task) -> Found | None:
    if judge_solver.has_our_move(source) and (found := _by_our_move(source, recording, task)):
        return found
    on_lists = _by_three_lists(source, recording, task)
    printed = _by_printed_lines(source, recording, task)
    if not printed or not on_lists:
        return printed or on_lists
    if on_lists.own.report.passed and not printed.own.report.passed:
        return on_lists  # the lines may only tell of its calls
    return Found(printed.own)  # a call of ours would not set the lists up


def _outermost_calls(
    source: Source, recording: Recording, least: int
) -> list[tuple[ast.FunctionDef, RecordedCall]]:
    """Of the functions with at least so many parameters, in order."""
    calls = [
        (function, root)
        for name, function in source.syntax.functions_by_name.items()
        if len(function.args.posonlyargs + function.args.args + function.args.kwonlyargs) >= least
        for root in islice(recording.calls.outermost(name), _MOST_ROOTS)
    ]
    return sorted(calls, key=lambda call: call[1].start)


def _sizes_in(root: RecordedCall) -> list[str]:
    return [name for name, value in root.values.items() if type(value) is int]


# The first rule


def _by_our_move(source: Source, recording: Recording, task: Task) -> Found | None:
    for function, root in _outermost_calls(source, recording, 1):
        mentioned = {getattr(node, "id", "") for node in ast.walk(function)}
        sizes = sorted(_sizes_in(root), key=lambda name: name not in _shrinking(root))
        if function.name != "move" and sizes and mentioned & {"move", function.name}:
            solver = Solver(function.name, function, sizes[0])
            pegs = [words for name, words in root.arguments.items() if name != solver.size][:3]
            names = _names_for(pegs)
            if names and "move" in mentioned and root.values[solver.size] <= MAX_DISKS:
                return _with_our_move(solver, root, names, pegs[0] if pegs else names[0], task)
    moves = list(islice(recording.calls.named("move"), 2**10))
    pegs = list(dict.fromkeys(peg for move in moves for peg in move.arguments.values()))
    if not moves or not (names := _names_for(pegs)):
        return None
    start, goal = start_and_goal(names, names.index(pegs[0]), task)
    towers = Towers.stacked(max(1, round(log2(len(moves) + 1))), start)
    return Found(
        judge_solver.attempt_of(recording, None, recording.calls.program, towers, names, goal)
    )


def _names_for(pegs: list[str]) -> Names | None:
    if len(set(pegs)) == 3:
        return conventional_order(tuple(pegs)) or tuple(pegs)
    return next((names for names in CONVENTIONAL if set(pegs) <= set(names)), None)


def _with_our_move(
    solver: Solver, own: RecordedCall, names: Names, first: str, task: Task
) -> Found:
    def attempt(root: RecordedCall, start: Peg, goal: Peg | None) -> Attempt:
        disks = max(0, solver.size_of(root) or 0)
        towers = Towers.stacked(disks or 1, start)  # a call for no disks is only explained
        found = judge_solver.attempt_of(root.calls.recording, solver, root, towers, names, goal)
        found.report.disks = disks
        return found

    def read(roots: list[RecordedCall], task: Task) -> list[Attempt]:
        return [attempt(root, *start_and_goal(names, 0, task)) for root in roots]

    return Found(_from_its_start(lambda *ends: attempt(own, *ends), names, first, task), read)


def _from_its_start(
    attempt: Callable[[Peg, Peg | None], Attempt], names: Names, first: str, task: Task
) -> Attempt:
    """From whichever peg it solves the puzzle; or else from A, or the first that it is given."""
    usual = 0 if names in CONVENTIONAL and first != names[0] and not task.source else None
    starts = dict.fromkeys([names.index(first), *([] if usual is None else [usual])])
    attempts = [attempt(*start_and_goal(names, start, task)) for start in starts]
    likeliest = max(attempts, key=lambda each: each.report.route.length if each.report.route else 0)
    if not likeliest.report.passed and likeliest.pairs and task.source is None:
        with suppress(Unreadable):
            other = attempt(*start_and_goal(names, unpacked(likeliest.pairs[0])[0], task))
            return other if other.report.passed else likeliest
    return likeliest


# The second rule


def _shrinking(root: RecordedCall) -> list[str]:
    """The parameters that are numbers, and smaller in each of its first calls of itself."""
    copies = root.recursive_calls[:2]
    return [
        name
        for name in _sizes_in(root)
        if copies and all(type(copy.values.get(name)) is int for copy in copies)
        if copies[0].values[name] < root.values[name]
    ]


def only_its_size_shrinks(solver: Solver, root: RecordedCall) -> bool:
    """Otherwise a call with another size could break what the other numbers rely on."""
    pegs, _ = solver.pegs_of(root)
    return [name for name in _shrinking(root) if name not in pegs] == [solver.size]


def _solvers(source: Source, recording: Recording) -> Iterator[tuple[Solver, RecordedCall, Names]]:
    for function, root in _outermost_calls(source, recording, _LEAST_PARAMETERS):
        for size in _shrinking(root):
            solver = Solver(function.name, function, size)
            parameters, pegs = solver.pegs_of(root)
            given = [
                {call.arguments.get(name) for name in parameters} for call in root.recursive_calls
            ]
            is_a_tower = 0 < root.values[size] <= MAX_DISKS
            if is_a_tower and len(pegs) == 3 and all(pegs) and set(pegs) in given:
                yield solver, root, pegs


def _by_printed_lines(source: Source, recording: Recording, task: Task) -> Found | None:
    solvers = _solvers(source, recording) if recording.output_pieces else ()
    for _, of_one_call in groupby(solvers, key=lambda each: each[1].start):
        attempts = [
            _printed_attempt(solver, root, conventional_order(pegs) or pegs, pegs[0], task)
            for solver, root, pegs in of_one_call
        ]
        # Of several numbers that shrink, the size is the one that fits the moves.
        if own := max(filter(None, attempts), key=lambda each: each.report.passed, default=None):
            return Found(own, partial(_printed_like, own))
    return None


def _judged(
    solver: Solver | None,
    root: RecordedCall,
    disks: int,
    moves: PrintedMoves,
    names: Names,
    start: Peg,
    goal: Peg | None,
) -> Attempt:
    route = MoveList(Towers.stacked(disks, start), moves.pairs)
    report = verdict_on(route, names, goal, _in_its_own_words(route, moves, names))
    report.pegs_are_ordered = names in CONVENTIONAL
    return Attempt(root.calls.recording, report, moves.made_at, solver, root if solver else None)


def _in_its_own_words(route: MoveList, moves: PrintedMoves, names: Names) -> Fault | None:
    """An illegal move is of the disk that its line names, if the lines number them as we do."""
    fault = first_fault(route, names)
    numbers = moves.labels[: route.length + 1]
    if not fault or not fault.attempt or not numbers or not numbers[-1].isdecimal():
        return fault
    if list(numbers[:-1]) != list(map(str, route.disks_moved)):
        return fault
    attempt = fault.attempt._replace(disk=int(numbers[-1]))
    reason = route.towers_after(route.length).objection(attempt, names)
    return fault._replace(attempt=attempt, reason=reason or fault.reason)


def _printed_attempt(
    solver: Solver, root: RecordedCall, names: Names, first: str, task: Task
) -> Attempt | None:
    """Moves that fail are shown only if the lines cannot be read in another way."""

    def attempt(moves: PrintedMoves) -> Attempt:
        disks = root.values[solver.size]
        return _from_its_start(
            lambda *ends: _judged(solver, root, disks, moves, names, *ends), names, first, task
        )

    readings = [moves for [moves] in printed_moves(solver, [root], names)]
    attempts = list(map(attempt, readings))
    for moves, each in zip(readings, attempts, strict=True):
        if each.report.passed:
            return each if _names_its_disks_truly(moves, each) else None
    if not attempts:
        return None
    turned = bytes(packed(*unpacked(pair)[::-1]) for pair in readings[0].pairs)
    if len(attempts) > 1 or attempt(readings[0]._replace(pairs=turned)).report.passed:
        return None
    return attempts[0]


def _names_its_disks_truly(moves: PrintedMoves, attempt: Attempt) -> bool:
    """It may number them in its own way, as long as each disk has one number to itself."""
    assert attempt.report.route
    pairs = {
        pair for pair in zip(moves.labels, attempt.report.route.disks_moved, strict=True) if pair[0]
    }
    return len(pairs) == len(dict(pairs)) == len({disk for _, disk in pairs})


def _printed_like(own: Attempt, roots: list[RecordedCall], task: Task) -> list[Attempt]:
    """By the reading that gives the program's own run the moves that it is shown with."""
    solver = own.solver
    names = own.report.names
    assert solver and own.root
    for again, *others in printed_moves(solver, [own.root, *roots], names):
        if again.pairs == own.pairs:
            ends = start_and_goal(names, 0, task)
            return [
                _judged(solver, root, root.values[solver.size], moves, names, *ends)
                for root, moves in zip(roots, others, strict=True)
            ]
    return []


# The third rule


def _by_three_lists(source: Source, recording: Recording, task: Task) -> Found | None:
    names = recording.calls.lists.names
    likeliest = likeliest_pegs(names, range(recording.ticks))
    for lists in combinations([each for each in likeliest if each.ticks], 3):
        if any(each.length(recording.ticks) > MAX_DISKS for each in lists):
            continue
        boards = boards_of(lists, range(recording.ticks))
        pictures = list(boards.values())
        ticks = list(boards)
        if not pictures or not _is_a_tower(max(pictures[0], key=len)):
            continue
        shown = moves_between(pictures)
        if not shown or len({peg for _, pair, _ in shown.moves for peg in unpacked(pair)}) < 3:
            continue
        pegs = tuple(names[each] for each in lists)
        pegs = pegs if len(set(pegs)) == 3 else ("A", "B", "C")
        moves = PrintedMoves(
            bytes(p for _, p, _ in shown.moves), [ticks[i] for i, _, _ in shown.moves]
        )
        _, goal = start_and_goal(pegs, shown.start, task._replace(source=None))
        solver, root = _mover(source, recording, shown.disks, moves.made_at)
        own = _judged(solver, root, shown.disks, moves, pegs, PEGS[shown.start], goal)
        route = own.report.route
        # Otherwise a disk was taken from under others, which no tower can show.
        if route and bytes(disk for _, _, disk in shown.moves).startswith(route.disks_moved):
            return Found(own, notice=_numbering_of(pictures, shown))
    return None


def _numbering_of(pictures: list[Board], shown: Shown) -> str:
    index, pair, disk = shown.moves[0]
    is_the_same = disk in pictures[index][unpacked(pair)[1]]
    return (
        "" if is_the_same else "Its lists count the other way round: their 1 is the largest disk."
    )


def _is_a_tower(items: Sequence[object]) -> bool:
    numbers = list(range(1, len(items) + 1))
    return list(items) in (numbers, numbers[::-1])


def _mover(
    source: Source, recording: Recording, disks: int, made_at: list[int]
) -> tuple[Solver | None, RecordedCall]:
    """The recursion that makes all the moves, if one does, or else the program."""
    for function, root in _outermost_calls(source, recording, 1):
        if root.holds(made_at[0]) and root.holds(made_at[-1]):
            for size in _shrinking(root):
                if root.values[size] == disks:
                    return Solver(function.name, function, size), root
    return None, recording.calls.program
