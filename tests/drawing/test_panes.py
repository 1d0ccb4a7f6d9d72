"""The call tree and the map, against real frames and a search; and the room that panes get."""

import re
from itertools import pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_tui import Peg
from hanoi_tui.drawing import status
from hanoi_tui.drawing.palette import Depth, contrast
from hanoi_tui.playback import hand
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.view import LESSON_PANES, PANES, Remark, View
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.puzzle.triangle import edges, spot_of
from tests import listings, plain
from tests.driving import palette, picture, player_of, screen, text_of
from tests.solvers import HANOI, SOLVE

TREE, MAP = View(("tree",), chosen=True), View(("map",), chosen=True)


def tree_of(player, size=(80, 24), **look):
    return picture(player, size, TREE, **look).lines["tree"]


def crossed(player, size=(80, 24)):
    """The calls whose bars lie under the playhead."""
    lines = tree_of(player, size)
    steps = [t.step for line in lines for t in line.targets if lines[0].caret in t.cells]
    moments = map(player.game.at, dict.fromkeys(steps))  # a thick bar has two lines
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


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("disks", [1, 2, 3, 4, 5, 6, 9, 64])
def test_every_label_has_a_contrast_of_four_and_a_half(theme, disks):
    player, styles = player_of(disks), set()
    for tenth in range(11):
        player.jump_to(player.game.last_step * tenth // 10)
        lines = tree_of(player, (200, 40), theme=theme)
        styles |= {part.style for line in lines for part in line.row if part.text.strip()}
    for style in {*styles, palette(theme).alarm}:
        assert contrast(style.color.name, style.bgcolor.name) >= 4.5, style


@pytest.mark.parametrize("width", range(40, 200, 7))
def test_a_label_is_whole_and_its_row_is_labelled_alike(width):
    for line in tree_of(player_of(5), (width, 30)):
        text = text_of([line.row]).replace("┃", " ")
        forms = r"hanoi\(\d, ., ., .\)", r"(\d: )?.→."
        assert any(re.sub(form, "", text).isspace() for form in forms)


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("depth", list(Depth))
def test_done_open_and_coming_calls_look_different(depth, ascii_only):
    player, looks = player_of(3), set()
    for step in 0, 1, player.game.last_step:
        player.jump_to(step)
        drawn = picture(player, view=TREE, depth=depth, ascii_only=ascii_only)
        bar = next(part for part in drawn.rows[drawn.boxes["tree"].y + 2] if "hanoi" in part.text)
        looks.add((bar.text[bar.text.index(")") + 1], bar.style.bgcolor, bar.style.reverse))
    assert len(looks) == 3


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("finished", [False, True])
def test_idle_bars_stand_out_from_the_paper_and_from_the_next_row(theme, finished):
    player = player_of(5)
    paper = palette(theme).paper.lower()
    player.jump_to(player.game.last_step if finished else 0)
    grounds = []
    for line in tree_of(player, (120, 34), theme=theme)[1:]:  # the first call may be open
        [ground] = {part.style.bgcolor.name for part in line.row} - {paper}
        grounds.append(ground)
    assert len(grounds) == 4
    assert all(contrast(ground, paper) > 1.3 for ground in grounds)
    assert all(contrast(*pair) > 1.3 for pair in pairwise(grounds))


def test_the_title_of_the_tree_stays_put():
    player = player_of(4)
    for step in range(player.game.last_step + 1):
        player.jump_to(step)
        assert "\n Call tree " in screen(player, view=TREE)


def test_calls_without_disks_are_drawn_too(taught_grade):
    fib = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(9)"
    player = Player(trace_of(taught_grade(fib), "fib(9)"))
    for step in range(1, player.game.last_step - 1):
        player.jump_to(step)
        seen, stack = crossed(player), list(map(str, player.moment.stack))
        assert seen == stack[len(stack) - len(seen) :]
        assert "fib(" in text_of(line.row for line in tree_of(player))


def test_the_blamed_call_stands_out_and_the_quiz_shows_no_future(taught_grade):
    wrong = taught_grade(HANOI.replace("b, a, c", "b, c, a") + SOLVE)
    player = Player(trace_of(wrong.at(2), ""), step=1)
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
    lines = picture(player, size, MAP, depth=Depth.NONE).lines["map"]
    rows = text_of(line.row for line in lines).split("\n")
    return [(y, found.start()) for y, row in enumerate(rows) for found in re.finditer("[●◆]", row)]


@pytest.mark.parametrize(("disks", "made", "spots"), [(3, 5, 6), (4, 15, 16), (64, 2**63, 5)])
def test_the_solution_runs_straight_down_one_side(disks, made, spots):
    player = player_of(disks)
    player.seek(made)
    trail = trail_of(player, (120, 26))
    assert (len(trail), len({x - y for y, x in trail})) == (spots, 1)


def test_the_map_is_drawn_in_blocks_with_a_dot_on_each_position_visited():
    player = player_of(3)
    player.seek(5)
    text = text_of(line.row for line in picture(player, view=MAP).lines["map"])
    assert [text.count(node) for node in ("▐█▌", "▐●▌", "(◆)")] == [21, 5, 1]
    assert not set("•─╱╲") & set(text)


def test_a_crowded_map_shows_the_way_in_solid_colour():
    player = player_of(4)
    player.seek(7)
    lines = picture(player, (120, 26), MAP).lines["map"]
    way = [part.text for line in lines for part in line.row if part.style == palette().accent]
    assert way == ["█"] * 7


@pytest.mark.parametrize("size", [(80, 24), (120, 34)])
@pytest.mark.parametrize("disks", [3, 4, 64])
def test_the_ascii_map_is_ascii(disks, size):
    player = player_of(disks)
    player.seek(5)
    text = screen(player, size, MAP, ascii_only=True)
    assert "(@)" in text
    assert text.isascii()


@pytest.mark.parametrize(
    ("made", "listed"), [(12, "12"), (99_999, "99,999"), (100_000, "…000"), (2**63, "…808")]
)
def test_the_list_of_moves_shows_only_the_end_of_a_long_number(made, listed):
    player = player_of(64)
    player.seek(made)
    drawn = picture(player, (120, 34))
    assert re.search(f"▶ +{listed}  disk", text_of(line.row for line in drawn.lines["moves"]))
    assert drawn.boxes["moves"].width <= 26
    assert f"Move {made:,} /" in text_of(drawn.rows)


def test_a_detour_leaves_that_side_and_undoing_takes_it_away():
    player = player_of(3)
    for peg in "ACABCA":
        hand.touch(player, Peg[peg])
    assert len({x - y for y, x in trail_of(player)}) == 2
    player.seek(1)
    assert len(trail_of(player)) == 2


def test_error_text_and_the_quiz_keep_clear_of_the_panes(taught_grade):
    player = Player(trace_of(taught_grade(HANOI.replace("b, a, c", "b, c, a") + SOLVE), ""))
    for step, quiz in (player.game.last_step, None), (2, Quiz()):
        player.jump_to(step)
        player.quiz, view = quiz, View(("code", "stack"))
        code = picture(player, (120, 34), view).boxes["code"]
        assert screen(player, (120, 34), view).split("\n")[code.y + code.height].isspace()


def test_among_all_the_panes_the_map_has_its_lines():
    drawn = picture(player_of(5), (160, 48), View(tuple(PANES), chosen=True))
    text = text_of(line.row for line in drawn.lines["map"])
    assert set(drawn.boxes) == {"towers", *PANES} - {"output"}
    assert (text.count("▞"), text.count("▚")) == (13, 13)
    assert "A bridge is a move of disk 5" in text


def test_in_a_small_window_the_map_waits_to_be_asked_for():
    playing = View(("map", "moves"), by_hand=True)
    assert set(picture(player_of(3), (80, 24), playing).boxes) == {"towers"}
    assert "map" in picture(player_of(3), (80, 24), playing._replace(chosen=True)).boxes
    assert "map" in picture(player_of(3), (95, 24), playing).boxes


@pytest.mark.parametrize("height", range(24, 50))
@pytest.mark.parametrize("disks", [1, 2, 5])
def test_the_tree_leaves_the_towers_their_rows_and_the_code_some_air(disks, height):
    boxes = picture(player_of(disks), (80, height), View(LESSON_PANES)).boxes
    assert boxes["towers"].height >= 10
    if "tree" in boxes:
        assert boxes["tree"].y > boxes["code"].y + boxes["code"].height


def test_a_fault_is_a_calm_cause_and_then_its_effect(taught_grade):
    player = Player(trace_of(taught_grade(HANOI.replace("b, a, c", "b, c, a") + SOLVE).at(2), ""))
    player.jump_to(player.game.last_step)
    cause, effect = picture(player, (160, 30), View(LESSON_PANES)).rows[-4:-2]
    assert [part.text for part in cause if part.style == palette().bad] == [" ✗ "]
    assert [part.text for part in cause if part.style == palette().accent] == ["a", "c"]
    assert text_of([cause]).strip().endswith("but it has to go to C (c).")
    assert text_of([effect]).startswith("   It ends after 3 moves")


@pytest.mark.parametrize(
    ("text", "shown", "code"),
    [
        ("it needs `yield from` here", "it needs yield from here", "yield from"),
        ("`yield from solve(n-1)`", "yield from solve(n-1)", "yield fromsolve(n-1)"),
        ("[red]a ` b[/]", "[red]a ` b[/]", ""),
    ],
)
def test_only_pairs_of_backticks_are_styled(text, shown, code):
    rows = status.sentence(Remark(text), 18, palette())
    assert text_of(rows).split() == shown.split()
    assert "".join(p.text for row in rows for p in row if p.style == palette().accent) == code
