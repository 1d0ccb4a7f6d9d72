"""Other ways to read a text that fails. If one of them is a solution, it is not accused."""

from collections.abc import Iterator
from dataclasses import replace

from hanoi_tui.marking.text.follow_moves import follow
from hanoi_tui.marking.text.known_mistakes import Slip
from hanoi_tui.marking.text.reading.disk_numbers import names_a_disk
from hanoi_tui.marking.text.reading.lines import TextLine
from hanoi_tui.marking.text.reading.move_lines import MoveLine
from hanoi_tui.marking.text.reading.reading import Reading, reading_of
from hanoi_tui.marking.text.text_case import TextCase
from hanoi_tui.programs.feedback.report import Task, Verdict
from hanoi_tui.puzzle.move_list import unpacked
from hanoi_tui.puzzle.rules import MAX_DISKS, Peg

_SAMPLE = 99  # different lines that are looked at
_MOST_TITLES = 4
_MOST_WORDINGS = 8
_LEAST_SHARE = 1 / 4  # of the moves, that a rival has to explain
_FEW_LINES = 4  # which cannot show that a number is constant


def rival_of(case: TextCase) -> str:
    doubt = _other_lines(case) or _destination_first(case)
    if doubt or case.report.verdict is not Verdict.ILLEGAL:
        return doubt
    return _another_start(case) or _number_is_no_disk(case) or _several_solutions(case)


def _other_lines(case: TextCase) -> str:
    for line, rival in _with_more_or_fewer_lines(case):
        if len(rival) >= _LEAST_SHARE * len(case.reading) and case.is_solved_by(rival):
            return case.unclear(line)
    return ""


def _with_more_or_fewer_lines(case: TextCase) -> Iterator[tuple[TextLine, Reading]]:
    """Each comes with the line that is in question."""
    layout = case.layout
    reading = case.reading

    def of(moves: list[MoveLine]) -> Reading:
        return reading_of(replace(layout, moves=moves))

    for title in layout.titles[:_MOST_TITLES]:
        yield title.line, of([*layout.moves, title])
    if len(layout.titles) > 1:
        yield layout.titles[1].line, of(layout.moves + layout.titles)
    if len(layout.wordings) > 1:
        for wording, example in list(layout.wordings.items())[:_MOST_WORDINGS]:
            yield example.line, of([move for move in layout.moves if move.wording != wording])
            yield example.line, of([move for move in layout.moves if move.wording == wording])
    if title_in_disguise := _title_among_the_moves(case):
        for kept in slice(1, None), slice(-1), slice(1, -1):
            yield title_in_disguise.line, replace(reading, pairs=reading.pairs[kept], labels=b"")


def _title_among_the_moves(case: TextCase) -> MoveLine | None:
    """A title or a summary may be worded as the moves are, but for a number."""
    moves = case.layout.moves
    names = case.reading.names
    skipped = {line.pattern(names) for line in case.model.skipped}
    for move in moves[:_SAMPLE]:
        if move.line.pattern(names) in skipped:
            return move
    if len(moves) <= _FEW_LINES:
        return None
    constant = set.intersection(*map(_numbers_in, moves[:_SAMPLE][1:-1]))
    for end in moves[0], moves[-1]:
        if end.line.times == 1 and not constant <= _numbers_in(end):
            return end
    return None


def _numbers_in(move: MoveLine) -> set[tuple[int, str]]:
    return {(i, token) for i, token in enumerate(move.line.tokens) if move.wording[i] == "#"}


def _destination_first(case: TextCase) -> str:
    moves = case.layout.moves
    if not moves or _states_its_direction(moves[0]):
        return ""
    turned = [move._replace(backwards=not move.backwards) for move in moves]
    if case.is_solved_by(reading_of(replace(case.layout, moves=turned))):
        return "It seems to name the destination first."
    return ""


def _states_its_direction(move: MoveLine) -> bool:
    has_an_arrow = bool({">", "→"} & set("".join(move.line.gaps)))
    words = [token.lower() for token in move.line.tokens]
    before = words[: move.columns.source]
    between = words[move.columns.source : move.columns.target]
    return has_an_arrow or ("from" in before and "to" in between)


def _another_start(case: TextCase) -> str:
    reading = case.reading
    first, _ = unpacked(reading.pairs[0])
    is_left_open = not case.asked and case.task.source is None and reading.conventional
    if not is_left_open or first == case.report.start:
        return ""
    if not case._replace(task=Task(case.task.disks, first)).is_solved_by(reading):
        return ""
    name = reading.names[first]
    return f"It solves the puzzle from {name}. If that was the start, give --from {name}."


def _number_is_no_disk(case: TextCase) -> str:
    """The pegs are right, and the number beside them is too unlike the disks to be meant as one."""
    route = case.report.route
    labels = case.reading.labels
    assert route
    if len(route.disks_moved) < len(labels):
        return ""
    if not follow(case.reading, case.task, with_labels=False).passed:
        return ""
    numbered = [move for move in case.model.moves[:_SAMPLE] if move.disk is not None]
    pairings = set(zip(route.disks_moved, labels, strict=True))
    mismatches = len(pairings) - len(set(route.disks_moved))
    # One slip in a disk's number gives one mismatch. Beside the word "disk", two are believable.
    if all(names_a_disk(move.line, move.disk or 0, move.columns) for move in numbered):
        is_no_disk = mismatches > 2
    else:
        is_no_disk = mismatches > 1 or len(set(labels)) == 1
    if is_no_disk:
        return "The moves are right, but a number beside them does not match the disk moved."
    return ""


def _several_solutions(case: TextCase) -> str:
    """There are two or more perfect solutions, each set apart from the one before."""
    pairs = case.reading.pairs
    if case.asked or len(set(pairs)) <= 2:
        return ""
    done = 0
    for found in range(MAX_DISKS + 1):
        if done == len(pairs):
            several = "It holds several solutions, one after another. Check one at a time."
            return several if found > 1 else ""
        length = _longest_solution_at(pairs, done, case.report.start)
        if not length or (done and not case.reading.is_set_apart(done)):
            break
        done += length
    return ""


def _longest_solution_at(pairs: bytes, index: int, start: Peg) -> int:
    """A solution begins with solutions for all smaller towers, so the largest is the one meant."""
    most_disks = (len(pairs) - index + 1).bit_length() - 1
    for disks in range(most_disks, 0, -1):
        for goal in set(Peg) - {start}:
            if pairs.startswith(moves := Slip().moves(disks, start, goal), index):
                return len(moves)
    return 0
