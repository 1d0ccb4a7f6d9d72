"""The moves of a solver whose pegs are known: the lines that it prints which name two of them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hanoi_tui.programs.feedback.attempt import Solver
from hanoi_tui.programs.tracing.recording import RecordedCall
from hanoi_tui.puzzle.move_list import packed
from hanoi_tui.puzzle.wording import cleaned

_LONGEST_LINE = 400
_BEFORE_A_DISK = re.compile(r"(?i)\b(dis[ck]|ring)\W*$")
_POINTS_BACK = re.compile(r"(?i)<|←|\bfrom\b")  # between two pegs, it makes the second the source


class PrintedMoves(NamedTuple):
    pairs: bytes
    made_at: list[int]
    labels: Sequence[str] = ()  # the number that each line gives its disk, or ""


class _Line(NamedTuple):
    run: int
    number: int  # in the output of that run
    tick: int
    parts: list[str]  # text, and a peg or a number, in turn
    size: str  # of the call that printed it


class _Wording(NamedTuple):
    """The lines that one statement prints, and the places of the two pegs in them."""

    lines: list[_Line]
    source: int
    target: int

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"[^\W\d]+|[<>←→]", " ".join(self.lines[0].parts[::2]).lower()))


def printed_moves(
    solver: Solver, roots: list[RecordedCall], names: Sequence[str]
) -> list[list[PrintedMoves]]:
    """Each way of reading them, as the moves of each root's run.

    There is one way if all such lines are worded alike. Otherwise some of them may only tell of
    a call, and each wording is a way of its own.
    """
    by_statement: dict[tuple[int, int], list[_Line]] = {}
    for run, root in enumerate(roots):
        for line in _lines_of(run, solver, root, names):
            statement = root.calls.recording.lines[line.tick], len(line.parts)
            by_statement.setdefault(statement, []).append(line)
    kinds: list[list[_Wording]] = []
    for lines in by_statement.values():
        if wording := _with_two_pegs(lines, names):
            if alike := next((kind for kind in kinds if _are_alike(kind[0], wording)), None):
                alike.append(wording)
            else:
                kinds.append([wording])
    if len(kinds) > 1:
        kinds.append([wording for kind in kinds for wording in kind])
    return [_moves_in(kind, len(roots), names) for kind in kinds]


def _lines_of(
    run: int, solver: Solver, root: RecordedCall, names: Sequence[str]
) -> Iterator[_Line]:
    pegs = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    split = re.compile(rf"((?<![A-Za-z0-9])(?:{pegs})(?![A-Za-z0-9])|[0-9]+)").split
    has_numbers = any(map(str.isdecimal, names))  # only then can a size be taken for a peg
    unfinished = ""
    last_tick = root.start
    number = 0
    pieces = [
        said
        for said in root.calls.recording.output_pieces
        if said.printed and root.holds(said.tick)
    ]
    for tick, text, _ in [*pieces, (root.start, "\n", True)]:
        *ended, rest = cleaned(text).split("\n")
        for piece in ended:
            last_tick = tick if piece.strip() else last_tick
            size = _size_at(solver, root, last_tick) if has_numbers else ""
            yield _Line(run, number, last_tick, split((unfinished + piece)[:_LONGEST_LINE]), size)
            unfinished, number = "", number + 1
        unfinished += rest
        last_tick = tick if rest.strip() else last_tick


def _size_at(solver: Solver, root: RecordedCall, tick: int) -> str:
    call = root.calls.running_after(tick)
    while call.name != solver.name and call.parent:
        call = call.parent
    return call.arguments.get(solver.size, "")


def _with_two_pegs(lines: list[_Line], names: Sequence[str]) -> _Wording | None:
    """A disk's number, or a word such as "a", may look like a peg without being one."""

    def column(place: int) -> list[str]:
        return [line.parts[place] for line in lines]

    def is_constant(place: int) -> bool:
        return len(lines) > 1 and len(set(column(place))) == 1

    places = [p for p in range(1, len(lines[0].parts), 2) if set(column(p)) <= set(names)]
    sizes = [place for place in places if column(place) == [line.size for line in lines]]
    if sizes and (len(places) > 2 or len(lines) > 2):
        places.remove(sizes[0])
    if len(places) == 3 and is_constant(places[0]) and not all(map(is_constant, places)):
        del places[0]
    if len(places) != 2:
        return None
    first, second = places
    between = "".join(lines[0].parts[first + 1 : second])
    if _POINTS_BACK.search(between) and ">" not in between:
        return _Wording(lines, second, first)
    return _Wording(lines, first, second)


def _are_alike(one: _Wording, other: _Wording) -> bool:
    """At most one word is in the one and not in the other."""
    return len(one.words ^ other.words) <= 1 and bool(one.words) == bool(other.words)


def _moves_in(wordings: list[_Wording], runs: int, names: Sequence[str]) -> list[PrintedMoves]:
    found: list[list[tuple[int, int, int, str]]] = [[] for _ in range(runs)]
    for lines, source, target in wordings:
        parts = lines[0].parts
        numbers = (p for p in range(1, len(parts), 2) if p not in (source, target))
        disk = next((place for place in numbers if _BEFORE_A_DISK.search(parts[place - 1])), None)
        for line in lines:
            pair = packed(names.index(line.parts[source]), names.index(line.parts[target]))
            found[line.run].append((line.number, line.tick, pair, line.parts[disk] if disk else ""))
    return list(map(_in_order, found))


def _in_order(moves: list[tuple[int, int, int, str]]) -> PrintedMoves:
    _, ticks, pairs, labels = zip(*sorted(moves), strict=True) if moves else ((), (), (), ())
    return PrintedMoves(bytes(pairs), list(ticks), labels)
