"""The drawn call tree and the map, against real frames and a search."""

import re
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_tui import Peg
from hanoi_tui.drawing.palette import Depth
from hanoi_tui.homework.playable import trace_of
from hanoi_tui.playback import hand
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.view import View
from hanoi_tui.puzzle.triangle import edges, spot_of
from tests import listings, plain
from tests.driving import palette, picture, player_of, screen, text_of
from tests.test_grading import HANOI, SOLVE

TREE, MAP = View(("tree",), chosen=True), View(("map",), chosen=True)


def tree_of(player, size=(80, 24), **look):
    return picture(player, size, TREE, **look).lines["tree"]


def crossed(player, size=(80, 24)):
    """The calls whose bars lie under the playhead."""
    lines = tree_of(player, size)
    steps = [t.step for line in lines for t in line.targets if lines[0].caret in t.cells]
    moments = map(player.game.at, steps)
    return [str(moment.call) for moment in moments if moment.call]


@pytest.mark.parametrize(("disks", "width"), [(1, 80), (3, 40), (4, 80), (5, 100), (5, 160)])
def test_the_whole_tree_fits_and_the_playhead_crosses_exactly_pythons_frames(disks, width):
    player = player_of(disks)
    real = listings.steps_in_python("A" * disks, f"hanoi({disks}, *'ABC')")
    for step, (_, calls, _, _) in enumerate(real):
        player.jump_to(step)
        assert crossed(player, (width, 24)) == calls
    bars = [
        [t for t in line.targets if player.game.at(t.step).call]
        for line in tree_of(player, (width, 24))
    ]
    assert list(map(len, bars)) == [2**level for level in range(disks)]


@given(st.integers(5, 64), st.fractions(0, 1), st.integers(40, 200))
def test_with_many_disks_it_crosses_the_innermost_open_calls(disks, share, width):
    player = player_of(disks)
    player.jump_to(int(share * player.game.last_step))
    seen, stack = crossed(player, (max(62, width), 30)), list(map(str, player.moment.stack))
    assert seen == stack[len(stack) - len(seen) :]
    assert seen or player.moment.event.name == "RETURN"


@pytest.mark.parametrize("depth", list(Depth))
def test_the_playhead_covers_no_letter(depth):
    player, seen = player_of(4), set()
    for step in range(player.game.last_step + 1):
        player.jump_to(step)
        seen.add(
            re.sub(r"[^\w→(),:]", "", text_of(line.row for line in tree_of(player, depth=depth)))
        )
    assert len(seen) == 1


def test_the_blamed_call_stands_out_and_the_quiz_shows_no_future(graded):
    player = Player(trace_of(graded(HANOI.replace("b, a, c", "b, c, a") + SOLVE), ""), step=1)
    red = [
        part.text for line in tree_of(player) for part in line.row if part.style == palette().alarm
    ]
    assert "✗ hanoi(1, B, C, A)" in "".join(red)
    player = player_of(4, step=9)
    player.quiz = Quiz()
    assert max(target.step for line in tree_of(player) for target in line.targets) <= 9
    assert "hanoi" not in text_of(line.row for line in tree_of(player))


@pytest.mark.parametrize("disks", range(1, 6))
@pytest.mark.parametrize("corners", list(permutations(Peg)))
def test_neighbours_on_the_map_are_one_legal_move_apart(disks, corners):
    spots = {p: spot_of([Peg[peg] for peg in p], corners) for p in plain.distances(disks)}
    assert len(set(spots.values())) == 3**disks
    legal = {
        (frozenset((spots[here], spots[there])), disks - here.rfind(move[0]))
        for here in spots
        for move in permutations("ABC", 2)
        if (there := plain.after(here, *move))
    }
    assert {(frozenset(edge), disk) for edge, disk in edges(disks)} == legal
    assert all((c - a, d - b) in ((0, 1), (1, 0), (1, 1)) for ((a, b), (c, d)), _ in edges(disks))


def trail_of(player, size=(80, 24)):
    """The row and the column of each spot visited, and of the present one."""
    rows = text_of(line.row for line in picture(player, size, MAP).lines["map"]).split("\n")
    return [(y, found.start()) for y, row in enumerate(rows) for found in re.finditer("[●◆]", row)]


@pytest.mark.parametrize(("disks", "made", "spots"), [(3, 5, 6), (4, 15, 16), (64, 2**63, 9)])
def test_the_solution_runs_straight_down_one_side(disks, made, spots):
    player = player_of(disks)
    player.seek(made)
    trail = trail_of(player, (120, 26))
    assert (len(trail), len({x - y for y, x in trail})) == (spots, 1)


def test_a_detour_leaves_that_side_and_undoing_takes_it_away():
    player = player_of(3)
    for peg in "ACABCA":
        hand.touch(player, Peg[peg])
    assert len({x - y for y, x in trail_of(player)}) == 2
    player.seek(1)
    assert len(trail_of(player)) == 2


def test_error_text_and_the_quiz_keep_clear_of_the_panes(graded):
    player = Player(trace_of(graded(HANOI.replace("b, a, c", "b, c, a") + SOLVE), ""))
    for step, quiz in (player.game.last_step, None), (2, Quiz()):
        player.jump_to(step)
        player.quiz, view = quiz, View(("code", "stack"))
        code = picture(player, view=view).boxes["code"]
        assert screen(player, view=view).split("\n")[code.y + code.height].isspace()
