import doctest
from fractions import Fraction
from itertools import islice, permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_tui import IllegalMove, Move, Peg, Solution, Towers, hanoi
from hanoi_tui.puzzle.notation import BadInput, parse_move, parse_speed
from hanoi_tui.puzzle.wording import duration
from tests import plain

A, B, C = Peg


def test_the_known_solutions():
    assert " ".join(map(str, hanoi(2))) == "A->B A->C B->C"
    assert " ".join(map(str, hanoi(3))) == "A->C A->B C->B A->C B->A B->C A->C"


@pytest.mark.parametrize("pegs", list(permutations(Peg)))
def test_generator_model_and_closed_form_agree_at_every_move(pegs):
    towers = Towers.stacked(7, pegs[0])
    solution = Solution(towers, pegs[2])
    moves = list(hanoi(7, *pegs))
    assert [(disk, str(a), str(b)) for disk, a, b in moves] == plain.moves(7, *map(str, pegs))
    for made, move in enumerate(moves):
        assert solution.towers_after(made) == towers
        assert list(solution.moves(made)) == moves[made:]
        towers = towers.after(move)
    assert towers == Towers.stacked(7, pegs[2]) == solution.towers_after(127)


@given(st.integers(0, 2**64 - 4))
def test_any_move_of_64_disks_is_exact(made):
    solution = Solution(Towers.stacked(64))
    towers = solution.towers_after(made)
    assert str(towers) == plain.position(64, made)
    for move in islice(solution.moves(made), 3):
        towers = towers.after(move)
    assert str(towers) == plain.position(64, made + 3)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move(1, B, C), "Peg B has no disk"),
        (Move(2, A, C), "Disk 2 can't go on the smaller disk 1"),
        (Move(2, A, A), "the same peg"),
        (Move(3, A, B), "is disk 2, not disk 3"),
    ],
)
def test_the_model_enforces_the_rules(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        Towers.placed([A, A, C]).after(move)


@pytest.mark.parametrize("pegs", [((1, 2), (), ()), ((2,), (2,), ()), ((1,), ())])
def test_an_illegal_position_cannot_be_made(pegs):
    with pytest.raises(ValueError):
        Towers(pegs)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("1,023", 1023),
        (" Move 12 / 31 ", 12),
        ("50%", 2**63 - 1),
        ("100%", 2**64 - 1),
        ("18,446,744,073,709,551,615", 2**64 - 1),
    ],
)
def test_moves_are_read_as_people_type_them(typed, move):
    assert parse_move(typed, 2**64 - 1) == move


@given(st.text() | st.text("0123456789.,e%-/ "))
def test_any_text_is_a_value_or_one_line_of_refusal(text):
    for parse in parse_speed, lambda typed: parse_move(typed, 31):
        try:
            assert parse(text) >= 0
        except BadInput as problem:
            assert str(problem).isprintable()


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(Fraction(1, 2), "1 s"), (600, "10 min"), (86_400, "24 hours"), (2**64, "585 billion years")],
)
def test_durations(seconds, words):
    assert duration(Fraction(seconds)) == words


def test_the_api_page_runs():
    page = Path(__file__).parents[2] / "docs" / "api.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("arguments", [(2, A, B, B), (-1,), (2.5,)])
def test_the_generator_refuses_what_is_no_puzzle(arguments):
    with pytest.raises(ValueError, match="three different pegs"):
        next(hanoi(*arguments))
