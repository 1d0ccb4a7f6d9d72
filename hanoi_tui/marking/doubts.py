"""Every reason to withhold a verdict. Each rule gives a sentence, or nothing."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from itertools import combinations
from typing import NamedTuple

from hanoi_tui.feedback.report import Report, Task, Verdict
from hanoi_tui.marking.decoding import NoOutput
from hanoi_tui.marking.following import follow
from hanoi_tui.marking.reading.labels import names_a_disk
from hanoi_tui.marking.reading.layout import Layout, MoveLine
from hanoi_tui.marking.reading.lines import TextLine
from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.marking.slips import Slip
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.recorded import unpacked
from hanoi_tui.puzzle.rules import MAX_DISKS, Peg

_ALIKE = 0.7  # the share of their letters that two lines have in common

# What programs in any language have, and their output has not.
_SIGNS_OF_CODE = (
    r"(?<![\w^*-])[a-z_]\w* ?- ?1\b ?[,) ]",
    r"\w ?(?:[=!<]=|>) ?[01]\b ?[):{]|\w [=!<]= [01]\b",
    r"(?m)\w ?\(.*\) ?(?:\{|:-?)$",
    r"(?m)^ *(?:#include|#!|(?:from \S+ )?import |def |\(def|func|fn |return\b|(?:\}|end)$)",
    r"""["'][^\n"']{0,80}(?:%[dsc]|\{\w*\}|\\n|\$\w)|["'] ?(?:\+|<<) ?\w""",
    r"(?m)^ *[a-z_]\w* ?:?= ?[\[\"'].*[\]\"'];?$|^ *(?:for|if|while) .*[:{]$",
)
_PRINTING = r"""(?m)^ *[\w.:!]+ ?(?:\(|<<|(?<=echo )|(?<=puts )) ?f?(["'])[^"'\n]+\1 ?(?:[);<]|$)"""


class Case(NamedTuple):
    reading: Reading
    task: Task
    report: Report
    slipped: bool  # the moves are exactly those of a well-known mistake
    asked: bool  # it is the output of a program that we ran for this size

    @property
    def layout(self) -> Layout:
        assert self.reading.layout
        return self.reading.layout

    @property
    def model(self) -> Layout:
        return self.layout.model or self.layout

    def solves(self, reading: Reading) -> bool:
        perfect = len(reading) > 0 and (len(reading) + 1).bit_count() == 1
        return perfect and follow(reading, self.task).verdict is Verdict.OPTIMAL

    def unclear(self, line: TextLine) -> str:
        return f"It is not clear whether {self.layout.lines.quote(line)} is a move."


def source_code(case: Case) -> str:
    if case.asked:
        return ""
    text = case.reading.text[:20_000].partition("Traceback (most recent")[0].expandtabs(1)
    times = Counter(line[:200] for line in text.split("\n"))
    once = "\n".join(line for line in times if times[line] == 1)  # debugging lines recur
    signs = sum(bool(re.search(sign, once)) for sign in _SIGNS_OF_CODE)
    is_code = signs + len(re.findall(_PRINTING, "\n".join(times))) > 1
    return "It looks like source code, and not like what a program printed." if is_code else ""


def fourth_peg(case: Case) -> str:
    names, usual = case.layout.main.names, case.model.moves[0]
    first = min((move.line.code for move in case.layout.moves), default="")
    for line in case.layout.skipped:
        header = usual.columns.numeric and line.times == 1 and (line.code < first or not first)
        ends = usual._replace(line=line).ends if usual.is_like(line) and not header else ()
        if sum(peg in names for peg in ends) == 1:
            return f"{case.layout.lines.quote(line)} names a fourth peg."
    return ""


def lone_move(case: Case) -> str:
    """A title, or the example in a game's help, is easily taken for a move."""
    model = case.model
    if model.count > 1 or model.lines.names:
        return ""
    line, numeric = model.moves[0].line, model.main.numeric
    tokens = [token for each in model.lines.different for token in each.tokens]
    prose = sum(map(str.isalpha, tokens)) > 10 and case.task.disks != 1 and "1" not in line.tokens
    busy = sum(token.isdecimal() and int(token) > 1 for token in tokens) > numeric
    others = sum(each.times for each in model.skipped if each.mentions(model.main.names) > 1)
    if prose or busy or others > 3 or (not case.report.passed and (numeric or line.tokens[2:])):
        return f"Only {model.lines.quote(line)} looks at all like a move."
    return ""


def help_text(case: Case) -> str:
    """One example among other lines, sentences that never recur, or a menu of all six moves."""
    model, pairs = case.model, case.reading.pairs
    example = len(model.moves) < 3 and 1 < model.count <= sum(s.times for s in model.skipped)
    all_different = len(model.wordings) == len(model.moves)
    prose = all_different and len(model.moves) > 1 and len(model.moves[0].wording) > 2
    menu = set(pairs[:6]) == {1, 2, 3, 5, 6, 7} and pairs == pairs[:6] * (len(pairs) // 6)
    is_help = (example or menu or prose) and not model.lines.names
    return "It reads like instructions, and not like a list of moves." if is_help else ""


def summary_of_other_pegs(case: Case) -> str:
    """A skipped line that names two pegs must be about the whole puzzle."""
    ends = case.reading.names[case.report.start], case.reading.names[case.report.goal]
    for title in case.layout.titles:
        alike = title.line.shape == case.model.moves[0].line.shape
        if title.ends != ends and (
            alike or not (title.columns.numeric or title.ends == ends[::-1])
        ):
            return case.unclear(title.line)
    return ""


def skipped_lookalike(case: Case) -> str:
    """As when a peg's name was decoded wrongly, in some lines and not in others."""
    quote = case.layout.lines.quote
    moves = {quote(move.line) for move in case.layout.moves[:12]}
    moves |= {case.model.lines.quote(move.line) for move in case.model.moves[:12]}
    for line in case.layout.skipped[:20]:
        if get_close_matches(quote(line), moves, 1, _ALIKE):
            return case.unclear(line)
    return ""


def three_pegs_a_line(case: Case) -> str:
    sentence = "Its output lines name three pegs each, so it is not clear which two make the move."
    return sentence if case.model.main.with_spare else ""


def two_kinds_of_line(case: Case) -> str:
    """More moves than are needed, in wordings so unlike that one may be a hint or a remark."""
    if len(case.reading) >= 2 ** (case.report.disks or 0):
        for one, other in combinations(list(case.layout.wordings.values())[:8], 2):
            words, others = ({*move.wording} - {"", "#"} for move in (one, other))
            if 3 * len(words & others) < len(words | others):
                return case.unclear(one.line)
    return ""


def pegs_among_lookalikes(case: Case) -> str:
    kind = "numbers" if case.model.main.numeric else "words"
    muddled = case.model.is_muddled and not case.model.lines.names
    return f"Pegs cannot be told from the other {kind} in it." if muddled else ""


def other_lines_are_the_moves(case: Case) -> str:
    for line, rival in _rivals(case):
        if 4 * len(rival) >= len(case.reading) and case.solves(rival):
            return case.unclear(line)
    return ""


def _rivals(case: Case) -> Iterator[tuple[TextLine, Reading]]:
    layout, reading = case.layout, case.reading
    choices = [(title.line, [*layout.moves, title]) for title in layout.titles[:4]]
    choices += [(title.line, layout.moves + layout.titles) for title in layout.titles[1:2]]
    wordings = list(layout.wordings.items()) if len(layout.wordings) > 1 else []
    for wording, example in wordings[:8]:
        for same in False, True:
            choices += [(example.line, [m for m in layout.moves if (m.wording == wording) == same])]
    for line, moves in choices:
        yield line, replace(layout, moves=moves).reading()
    # A title or a summary may be worded as the moves are, but for a number.
    skipped = {line.pattern(reading.names) for line in case.model.skipped}
    twins = [move for move in layout.moves[:99] if move.line.pattern(reading.names) in skipped]
    numbers = [_numbers(move) for move in layout.moves[:99]]
    if len(numbers) > 4:
        constant = set.intersection(*numbers[1:-1])
        ends = (end for end in (layout.moves[0], layout.moves[-1]) if end.line.times == 1)
        twins += [end for end in ends if constant - _numbers(end)]
    for twin in twins[:1]:
        for part in slice(1, None), slice(-1), slice(1, -1):
            yield twin.line, replace(reading, pairs=reading.pairs[part], labels=b"")


def _numbers(move: MoveLine) -> set[tuple[int, str]]:
    return {(i, token) for i, token in enumerate(move.line.tokens) if move.wording[i] == "#"}


def destination_first(case: Case) -> str:
    moves = case.layout.moves
    if not moves or {">", "→"} & set("".join(moves[0].line.gaps)):
        return ""
    turned = replace(case.layout, moves=[m._replace(backwards=not m.backwards) for m in moves])
    return "It seems to name the destination first." if case.solves(turned.reading()) else ""


def starts_elsewhere(case: Case) -> str:
    reading, first = case.reading, unpacked(case.reading.pairs[0])[0]
    if case.asked or case.task.source is not None or not reading.conventional:
        return ""
    moved = case._replace(task=Task(case.task.disks, first))
    if first == case.report.start or not moved.solves(reading):
        return ""
    name = reading.names[first]
    return f"It solves the puzzle from {name}. If that was the start, give --from {name}."


def number_is_no_disk(case: Case) -> str:
    route, labels = case.report.route, case.reading.labels
    assert route
    if len(route.disks_moved) < len(labels) or not follow(case.reading, case.task, False).passed:
        return ""
    numbered = [move for move in case.model.moves[:99] if move.disk is not None]
    sure = all(names_a_disk(move.line, move.disk or 0, move.columns) for move in numbered)
    surplus = len(set(zip(route.disks_moved, labels, strict=True))) - len(set(route.disks_moved))
    unlike = surplus > 2 if sure else surplus > 1 or len(set(labels)) == 1
    return (
        "The moves are right, but a number beside them does not match the disk moved."
        if unlike
        else ""
    )


def one_peg_a_line(case: Case) -> str:
    names, pairs = case.reading.names, case.reading.pairs
    disks = len(pairs) > 2 and "1213121".startswith("".join(names[pair // 3] for pair in pairs[:7]))
    return "Its output lines seem to name a disk and one peg, but not both pegs." if disks else ""


def several_solutions(case: Case) -> str:
    """Two or more perfect solutions, each set apart from the one before."""
    pairs, start, done, found = case.reading.pairs, case.report.start, 0, 0
    while not case.asked and done < len(pairs) and found < MAX_DISKS:
        # A solution begins with solutions for all smaller towers, so take the largest.
        sizes = range((len(pairs) - done + 1).bit_length() - 1, 0, -1)
        perfect = (Slip().moves(n, start, goal) for n in sizes for goal in Peg if goal != start)
        moves = next((moves for moves in perfect if pairs.startswith(moves, done)), None)
        if not moves or (done and not case.reading.is_set_apart(done)):
            return ""
        done, found = done + len(moves), found + 1
    several = found > 1 and done == len(pairs) and len(set(pairs)) > 2
    return "It holds several solutions, one after another. Check one at a time." if several else ""


def one_disk_wanders(case: Case) -> str:
    wanders = (case.report.disks, case.report.disks_from, case.slipped) == (1, "inferred", False)
    return (
        "Its moves only carry one disk about. --disks N says how many were meant."
        if wanders
        else ""
    )


_PASSED, _FAILED = {Verdict.OPTIMAL, Verdict.SOLVED}, {Verdict.UNSOLVED, Verdict.ILLEGAL}

# Each rule, with the verdicts that it can withhold.
RULES: dict[Callable[[Case], str], set[Verdict]] = {
    source_code: _PASSED | _FAILED,
    fourth_peg: _PASSED | _FAILED,
    lone_move: _PASSED | _FAILED,
    summary_of_other_pegs: _PASSED,
    three_pegs_a_line: _FAILED,
    skipped_lookalike: _FAILED,
    pegs_among_lookalikes: _FAILED,
    two_kinds_of_line: _FAILED,
    other_lines_are_the_moves: _FAILED,
    destination_first: _FAILED,
    help_text: _FAILED | {Verdict.SOLVED},
    starts_elsewhere: {Verdict.ILLEGAL},
    number_is_no_disk: {Verdict.ILLEGAL},
    one_peg_a_line: {Verdict.ILLEGAL},
    several_solutions: {Verdict.ILLEGAL},
    one_disk_wanders: {Verdict.SOLVED},
}


def raise_any_doubt(case: Case) -> None:
    """Pictures of the pegs can be read in only one way, unless they stand in source code."""
    rules = RULES if case.reading.layout else [source_code]
    for rule in rules:
        if case.report.verdict in RULES[rule] and (doubt := rule(case)):
            raise NoOutput(doubt) if rule in (source_code, help_text) else Unreadable(doubt)
