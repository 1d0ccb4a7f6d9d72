from fractions import Fraction

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from rich.cells import cell_len

from hanoi_tui.playback import speeds
from hanoi_tui.playback.stepping import Stride
from tests import plain
from tests.driving import player_of, screen, settle


@pytest.mark.parametrize("speed", [2, 20, 60])
def test_every_move_is_shown_up_to_the_frame_rate_even_when_frames_are_late(speed):
    player = player_of(4, speed=Fraction(speed), autoplay=True)
    seen = []
    while player.busy:
        seen.append(player.moment.moves_made)
        player.tick(1 / 25)
    assert sorted(set(seen)) == list(range(16))
    assert player.solved


def test_the_start_is_shown_for_a_moment_and_then_play_keeps_the_speed():
    player = player_of(8, autoplay=True)
    for _ in range(55):
        player.tick(1 / 60)
    assert player.moment.moves_made == 0
    for _ in range(600):
        player.tick(1 / 60)
    assert player.moment.moves_made == 20


@pytest.mark.parametrize("disks", range(1, 65))
def test_a_dozen_presses_finish_any_puzzle_in_seconds(disks):
    speed, moves = speeds.DEFAULT_SPEED, 2**disks - 1
    for _ in range(12):
        speed = speeds.faster(speed, moves)
    assert moves / speed < 7
    for _ in range(15):
        speed = speeds.slower(speed, moves)
    assert speed == Fraction(1, 4)


def test_playing_backwards_stops_at_the_start():
    player = player_of(3)
    player.seek(7)
    player.play(-1)
    settle(player)
    assert (player.moment.step, str(player.towers)) == (0, "AAA")


class AnyKeyAtAnyTime(RuleBasedStateMachine):
    """The plain model is two numbers: the disks, and the moves made."""

    def __init__(self):
        super().__init__()
        self.player, self.disks, self.made, self.size = player_of(3), 3, 0, (80, 24)

    @property
    def last(self):
        return 2**self.disks - 1

    @rule(direction=st.sampled_from([1, -1]))
    def step(self, direction):
        self.player.step(direction, Stride.MOVE)
        self.made = max(0, min(self.last, self.made + direction))

    @rule(share=st.fractions(0, 1))
    def seek(self, share):
        self.made = int(share * self.last)
        self.player.seek(self.made)

    @rule(disks=st.integers(1, 64))
    def change_disks(self, disks):
        self.player.change_disks(disks)
        self.disks, self.made = disks, 0

    @rule()
    def restart(self):
        self.player.restart()
        self.made = 0

    @rule(direction=st.sampled_from([1, -1]))
    def play(self, direction):
        if direction > 0 and self.player.moment.step == self.player.game.last_step:
            self.made = 0
        self.player.play(direction)

    @rule()
    def pause(self):
        self.player.pause()

    @rule(faster=st.booleans(), presses=st.integers(1, 12))
    def change_speed(self, faster, presses):
        for _ in range(presses):
            self.player.change_speed(faster)

    @rule(seconds=st.floats(0, 0.25), frames=st.integers(1, 8))
    def tick(self, seconds, frames):
        direction = self.player.direction
        for _ in range(frames):
            self.player.tick(seconds)
        gone = self.player.moment.moves_made - self.made
        assert gone == 0 or 0 < gone * direction <= self.player.speed * seconds * frames * 1.01 + 2
        self.made += gone

    @rule(size=st.tuples(st.integers(1, 210), st.integers(1, 65)))
    def resize(self, size):
        self.size = size

    @invariant()
    def position_and_picture_are_exact(self):
        assert str(self.player.towers) == plain.position(self.disks, self.made)
        text = screen(self.player, self.size)
        assert [cell_len(line) for line in text.split("\n")] == [self.size[0]] * self.size[1]
        if self.size[0] >= 62 and self.size[1] >= 12:
            assert f"Move {self.made:,} / {self.last:,}" in text


TestAnyKeyAtAnyTime = AnyKeyAtAnyTime.TestCase
TestAnyKeyAtAnyTime.settings = settings(max_examples=25, stateful_step_count=30)
