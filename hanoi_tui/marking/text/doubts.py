"""Doubts about the verdict on a text. Each rule gives a sentence, or nothing."""

import re
from collections import Counter
from difflib import get_close_matches
from itertools import combinations, permutations

from hanoi_tui.marking.text.decoding import NoOutput
from hanoi_tui.marking.text.rival_readings import rival_of
from hanoi_tui.marking.text.text_case import TextCase
from hanoi_tui.programs.feedback.report import Verdict
from hanoi_tui.puzzle.move_list import packed, unpacked
from hanoi_tui.puzzle.notation import Unreadable
from hanoi_tui.puzzle.textbook import hanoi

_EVERY_MOVE = {packed(source, target) for source, target in permutations(range(3), 2)}
_SEARCHED_FOR_CODE = 20_000  # characters
_LONGEST_LINE = 200
_MOST_WORDS_AROUND_ONE_MOVE = 10
_MOST_OTHER_LINES_WITH_PEGS = 3

# Between two pegs, these name a pair and no direction.
_CONJUNCTIONS = {"and", "or", "und", "et", "y", "и", "和", "&", "<->", "<=>", "↔"}
_ALIKE = 0.7  # the share of their letters that two lines have in common
_LEAST_SHARED = 1 / 3  # of their words, for two wordings to be of one kind
_SAMPLE = 12  # different lines that are compared
_FIRST_DISKS = [str(move.disk) for move in hanoi(3)]  # that any solution moves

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


def raise_any_doubt(case: TextCase) -> None:
    """A weak reading can pass a text, but only lines that plainly state moves can accuse it."""
    verdict = case.report.verdict
    if case.reading.is_from_lists:
        return
    if _is_source_code(case):
        raise NoOutput("It looks like source code, and not like what a program printed.")
    if case.reading.layout:
        if doubt := _fourth_peg(case) or _lone_move(case):
            raise Unreadable(doubt)
        if verdict is not Verdict.OPTIMAL and _is_help(case):
            raise NoOutput("It reads like instructions, and not like a list of moves.")
    if verdict.accuses:
        doubt = _weakness_of(case) or rival_of(case)
    elif case.reading.layout:
        doubt = _summary_of_other_pegs(case) or _one_disk_wanders(case)
    else:
        doubt = ""
    if doubt:
        raise Unreadable(doubt)


def _is_source_code(case: TextCase) -> bool:
    if case.asked:
        return False
    text = case.reading.text[:_SEARCHED_FOR_CODE].partition("Traceback (most recent")[0]
    times = Counter(line[:_LONGEST_LINE] for line in text.expandtabs(1).split("\n"))
    once = "\n".join(line for line in times if times[line] == 1)  # debugging lines recur
    signs = sum(bool(re.search(sign, once)) for sign in _SIGNS_OF_CODE)
    print_statements = len(re.findall(_PRINTING, "\n".join(times)))
    return signs + print_statements > 1


def _fourth_peg(case: TextCase) -> str:
    names = case.layout.main.names
    usual = case.model.moves[0]
    first_move = min((move.line.code for move in case.layout.moves), default="")
    for line in case.layout.skipped:
        comes_first = not first_move or line.code < first_move
        is_a_heading = usual.columns.numeric and line.times == 1 and comes_first
        if usual.is_like(line) and not is_a_heading:
            source, target = usual._replace(line=line).ends
            if (source in names) != (target in names):
                return f"{case.layout.lines.quote(line)} names a fourth peg."
    return ""


def _lone_move(case: TextCase) -> str:
    """A title, or the example in a game's help, is easily taken for a move."""
    model = case.model
    if model.count > 1 or case.knows_the_pegs:
        return ""
    line = model.moves[0].line
    tokens = [token for each in model.lines.different for token in each.tokens]
    is_about_one_disk = case.task.disks == 1 or "1" in line.tokens
    is_prose = sum(map(str.isalpha, tokens)) > _MOST_WORDS_AROUND_ONE_MOVE and not is_about_one_disk
    # Where the pegs are numbers, one of those above 1 is the move's own.
    larger_numbers = sum(token.isdecimal() and int(token) > 1 for token in tokens)
    has_other_numbers = larger_numbers > (1 if model.main.numeric else 0)
    others = sum(each.times for each in model.skipped if each.mentions(model.main.names) > 1)
    is_a_bare_pair = len(line.tokens) == 2 and not model.main.numeric
    fails_unclearly = not case.report.passed and not is_a_bare_pair
    if is_prose or has_other_numbers or others > _MOST_OTHER_LINES_WITH_PEGS or fails_unclearly:
        return f"Only {model.lines.quote(line)} looks at all like a move."
    return ""


def _is_help(case: TextCase) -> bool:
    """It has one example among other lines, sentences that never recur, or a menu of all moves."""
    model = case.model
    pairs = case.reading.pairs
    if case.knows_the_pegs:
        return False
    other_lines = sum(line.times for line in model.skipped)
    is_an_example = len(model.moves) < 3 and 1 < model.count <= other_lines
    are_sentences = len(model.moves) > 1 and len(model.moves[0].wording) > 2
    never_recur = len(model.wordings) == len(model.moves)
    menu = pairs[: len(_EVERY_MOVE)]
    is_a_menu = set(menu) == _EVERY_MOVE and pairs == menu * (len(pairs) // len(menu))
    return is_an_example or is_a_menu or (are_sentences and never_recur)


def _summary_of_other_pegs(case: TextCase) -> str:
    """A skipped line that names two pegs must be about the whole puzzle."""
    names = case.reading.names
    whole = names[case.report.start], names[case.report.goal]
    for title in case.layout.titles:
        is_shaped_like_a_move = title.line.shape == case.model.moves[0].line.shape
        may_mean_something_else = title.columns.numeric or title.ends == whole[::-1]
        if title.ends != whole and (is_shaped_like_a_move or not may_mean_something_else):
            return case.unclear(title.line)
    return ""


def _one_disk_wanders(case: TextCase) -> str:
    report = case.report
    is_one_by_inference = report.disks == 1 and report.disks_from == "inferred"
    if report.verdict is Verdict.SOLVED and is_one_by_inference and not case.slipped:
        return "Its moves only carry one disk about. --disks N says how many were meant."
    return ""


def _weakness_of(case: TextCase) -> str:
    """Why it does not plainly state its moves. Then it can pass, but cannot be accused."""
    if not case.reading.layout:
        return "Its pictures of the pegs do not show a solution, but we may be misreading them."
    if case.model.main.with_spare:
        return "Its output lines name three pegs each, so it is not clear which two make the move."
    if case.model.is_muddled and not case.knows_the_pegs:
        kind = "numbers" if case.model.main.numeric else "words"
        return f"Pegs cannot be told from the other {kind} in it."
    return _no_direction(case) or _lookalike(case) or _two_kinds(case) or _one_peg_a_line(case)


def _no_direction(case: TextCase) -> str:
    for move in case.model.moves[:_SAMPLE]:
        line = move.line
        source = move.columns.source
        target = move.columns.target
        between = {*line.tokens[source + 1 : target], *line.gaps[source:target]}
        if {word.lower() for word in between} & _CONJUNCTIONS:
            return f"{case.model.lines.quote(line)} names two pegs, but not which way a disk goes."
    return ""


def _lookalike(case: TextCase) -> str:
    """A skipped line may be a move, as when a peg's name was decoded wrongly in some lines."""
    moves = {
        layout.lines.quote(move.line)
        for layout in (case.layout, case.model)
        for move in layout.moves[:_SAMPLE]
    }
    for line in case.layout.skipped[: 2 * _SAMPLE]:
        if get_close_matches(case.layout.lines.quote(line), moves, 1, _ALIKE):
            return case.unclear(line)
    return ""


def _two_kinds(case: TextCase) -> str:
    """There are more moves than are needed, in wordings so unlike that one may be for debugging."""
    if len(case.reading) < 2 ** (case.report.disks or 0):
        return ""
    for one, other in combinations(list(case.layout.wordings.values())[:_SAMPLE], 2):
        words, others = ({*move.wording} - {"", "#"} for move in (one, other))
        if len(words & others) < _LEAST_SHARED * len(words | others):
            return case.unclear(one.line)
    return ""


def _one_peg_a_line(case: TextCase) -> str:
    """What we took for the pegs that the moves leave are the numbers of their disks."""
    pairs = case.reading.pairs[: len(_FIRST_DISKS)]
    sources = [case.reading.names[unpacked(pair)[0]] for pair in pairs]
    if len(sources) > 2 and sources == _FIRST_DISKS[: len(sources)]:
        return "Its output lines seem to name a disk and one peg, but not both pegs."
    return ""
