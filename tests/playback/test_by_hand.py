import re
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from hanoi_tui import Peg, Solution
from hanoi_tui.playback import hand
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import PANES, View
from hanoi_tui.puzzle.notation import parse_position
from hanoi_tui.timeline.recursion import Recursion
from tests import listings, plain
from tests.driving import asynchronous, player_of, running, screen, settle

PLAYING = View(by_hand=True)


def typed(player, pegs):
    for letter in pegs.replace(" ", ""):
        hand.touch(player, Peg[letter])
    settle(player)
    return screen(player, view=PLAYING)


@pytest.mark.parametrize("disks", range(1, 8))
def test_the_solution_from_every_position_is_as_short_as_a_search_finds(disks):
    distances = plain.distances(disks)
    assert len(distances) == 3**disks
    for position, distance in distances.items():
        solution = Solution(parse_position(position))
        assert solution.length == distance
        here = position
        for made, move in enumerate(solution.moves()):
            if made == distance // 3:
                assert str(solution.towers_after(made)) == here
                assert next(solution.moves(made)) == move
            here = plain.after(here, str(move.source), str(move.target))
        assert here == "C" * disks


@given(st.text("ABC", min_size=64, max_size=64), st.sampled_from(Peg), st.fractions(0, 1))
def test_seeking_from_any_position_of_64_disks(position, target, share):
    solution = Solution(parse_position(position), target)
    made = int(share * solution.length)
    towers = solution.towers_after(made)
    assert Solution(towers, target).length == solution.length - made
    for made_now, move in enumerate(islice(solution.moves(made), 3), made + 1):
        towers = towers.after(move)
        assert towers == solution.towers_after(made_now)


@pytest.mark.parametrize("position", [p for p in plain.distances(4) if p not in ("AAAA", "BBBB")])
def test_the_stack_from_any_position_is_pythons_own(position):
    real = listings.steps_in_python(position, "gather(4, 'C')")
    assert listings.steps_of(Recursion(parse_position(position), Peg.C)) == real


@pytest.mark.parametrize("language", ["javascript", "java", "c"])
def test_gather_runs_in_each_language(language, tmp_path):
    moves = listings.moves_printed(language, "CABBAC", "gather(6, 'C')", tmp_path)
    assert moves == [str(move) for move in Solution(parse_position("CABBAC")).moves()]


def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing():
    player = player_of(3)
    assert "Disk 2 can't go on the smaller disk 1." in typed(player, "AC AC")
    assert "Peg B has no disk to move." in typed(player, "B")
    assert (str(player.towers), player.moment.moves_made, player.held) == ("AAC", 1, None)


def test_the_pegs_that_can_take_the_held_disk_are_marked():
    text = typed(player_of(3), "AC A")
    assert "B can take it" in text
    assert "C can take it" not in text


def test_detours_and_the_finish():
    player = player_of(2)
    text = typed(player, "AC")
    assert "detour: it adds 1 move" in text
    assert "Move 1 / 4" in text
    finish = "Solved without help in 4 moves, 1 more than the best possible (3)"
    assert finish in typed(player, "CB AC BC")


def test_hints_give_the_reason_and_then_the_move_and_count_as_help():
    player = player_of(4)
    hand.hint(player)
    assert "Disk 4 must reach C, so disks 1-3 must first get to B" in screen(player)
    hand.hint(player)
    assert "Move disk 1 from A to B" in screen(player)
    moves = "".join(plain.arrows(4)).replace("->", "")
    assert "Solved with help in 15 moves, the fewest possible" in typed(player, moves)


def test_play_shows_no_coming_moves():
    player = player_of(3)
    typed(player, "AC")
    assert re.findall(r"disk \d +. → .", screen(player, (140, 40), PLAYING)) == ["disk 1   A → C"]


def test_a_game_of_ten_thousand_moves_stays_flat():
    player = player_of(3)
    typed(player, "ABBA" * 5000)
    assert "Move 10,000 / 10,007" in screen(player)
    player.seek(5001)
    player.step(-1, Stride.MOVE)
    hand.solve(player)
    settle(player)
    assert (player.solved, player.game.length) == (True, 5007)


class AnyGame(RuleBasedStateMachine):
    """The plain model is a list of positions and an index."""

    def __init__(self):
        super().__init__()
        self.player = player_of(3)
        self.restart()

    def shortest(self, position):
        distances, path = plain.distances(3), [position]
        while distances[path[-1]]:
            options = (plain.after(path[-1], a, b) for a in "ABC" for b in "ABC")
            path.append(min(filter(None, options), key=distances.get))
        return path

    @rule()
    def restart(self):
        self.player.restart()
        self.history, self.index, self.held = self.shortest("AAA"), 0, None

    @rule(pegs=st.text("ABC", min_size=1, max_size=5))
    def touch(self, pegs):
        for peg in pegs:
            hand.touch(self.player, Peg[peg])
            here, held, self.held = self.history[self.index], self.held, None
            if not held and peg in here:
                self.held = peg
            elif held and (there := plain.after(here, held, peg)):
                self.index += 1
                self.history[self.index :] = self.shortest(there)

    @rule(direction=st.sampled_from([1, -1]), stride=st.sampled_from(Stride))
    def step(self, direction, stride):
        self.player.step(direction, stride)
        expected = max(0, min(len(self.history) - 1, self.index + direction))
        self.index, self.held = self.player.moment.moves_made, None
        assert stride is not Stride.MOVE or self.index == expected

    @rule()
    def solve_and_pause(self):
        hand.solve(self.player)
        self.player.cancel()
        self.held = None
        if self.history[self.index] != "CCC":
            self.history[self.index :] = self.shortest(self.history[self.index])

    @rule(seconds=st.floats(0, 1))
    def hint_and_wait(self, seconds):
        hand.hint(self.player)
        self.player.tick(seconds)

    @rule()
    def glance_at_the_quiz(self):
        self.player.toggle_quiz()
        assert "of 0 right" in screen(self.player)
        self.player.cancel()
        self.held = None

    @invariant()
    def agrees(self):
        here = self.history[self.index]
        assert str(self.player.towers) == here
        assert self.player.game.length == len(self.history) - 1
        text = screen(self.player, (160, 48), View(tuple(PANES)))
        assert f"Move {self.index} / {self.index + plain.distances(3)[here]}" in text


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=25, stateful_step_count=40)


@asynchronous
async def test_keys_clicks_and_drags_move_disks_even_during_playback():
    async with running(player_of(3, speed=Fraction(1, 4)), PLAYING) as (pilot, text):
        assert "pick up a disk" in text()
        await pilot.press("a", "c", "1", "2", "c", "escape")
        await pilot.click(offset=(66, 10))
        await pilot.click(offset=(40, 10))
        await pilot.mouse_down(offset=(13, 10))
        await pilot.mouse_up(offset=(66, 10))
        assert str(pilot.app.player.towers) == "CBB"
        await pilot.press("left", "left", "right")
        assert "Move 3 / 7" in text()
        await pilot.press("enter")
        assert "playing" in text()
        await pilot.press("b")
        assert pilot.app.player.direction == 0
        await pilot.press("r")
        assert "Move 0 / 7" in text()


def test_moves_from_a_position(cli):
    assert cli("moves", "--start", "cab")[1].split() == ["A->C", "B->C"]
    assert cli("moves", "--start", "CCC") == (0, "", "")
    assert cli("moves", "--start", "CAB", "--format", "trace")[1].startswith("gather(3, C)\n")


def test_a_shuffled_position_is_unsolved_and_can_be_shared(cli):
    for _ in range(20):
        _, moves, shared = cli("moves", 2, "--shuffle")
        assert moves
        assert cli("moves", *shared.split())[1] == moves


@pytest.mark.parametrize(
    ("step", "pegs", "words"), [(0, "AB AC BC", "without help"), (5, "BC", "with help")]
)
def test_the_moves_that_a_game_opens_after_are_help(step, pegs, words):
    assert f"Solved {words} in 3 moves" in typed(player_of(2, step=step), pegs)


def test_a_quiz_tells_the_solutions_moves_from_those_by_hand():
    player = player_of(3, step=3)
    player.toggle_quiz()
    assert " Predict the next step." in screen(player, view=PLAYING).split("The solution:")[0]
    player.toggle_quiz()
    typed(player, "AB")
    player.step(-1, Stride.MOVE)
    player.toggle_quiz()
    assert player.question.why == "that move was made by hand"
