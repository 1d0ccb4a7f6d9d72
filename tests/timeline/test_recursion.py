import pytest

from tests import listings, plain
from tests.driving import player_of


@pytest.mark.parametrize("disks", range(1, 8))
def test_the_stack_at_every_step_is_pythons_own(disks):
    real = listings.steps_in_python("A" * disks, f"hanoi({disks}, 'A', 'B', 'C')")
    timeline = player_of(disks).game.opened
    assert listings.steps_of(timeline) == real
    assert [move for *_, move in real if move] == plain.arrows(disks)
    calls = 0
    for step, (event, *_) in enumerate(real):
        calls += event == "CALL"
        assert timeline.calls_made(timeline.at(step)) == calls


@pytest.mark.parametrize("language", ["javascript", "java", "c"])
def test_each_listing_runs(language, tmp_path):
    moves = listings.moves_printed(language, "AAAAA", "hanoi(5, 'A', 'B', 'C')", tmp_path)
    assert moves == plain.arrows(5)
