"""The real app, headless, with real key presses."""

from hanoi_tui.playback.view import View
from hanoi_tui.ui.commands import COMMANDS
from tests.driving import asynchronous, player_of, running, until


@asynchronous
async def test_keys_move_through_the_solution():
    async with running(player_of(5)) as (pilot, text):
        for keys, made in [
            ("right right full_stop", 3),
            ("left comma", 1),
            ("pagedown pagedown pageup", 2),
            ("end left", 30),
            ("home left", 0),
            ("g 1 2 enter", 12),
            ("g 5 0 percent_sign enter", 15),
            ("r", 0),
        ]:
            await pilot.press(*keys.split())
            assert f"Move {made} / 31" in text()


@asynchronous
async def test_play_pause_and_speed_keys():
    async with running(player_of(12)) as (pilot, text):
        for key, words in [
            ("up", "4 moves/s"),
            ("minus", "2 moves/s"),
            ("space", "playing"),
            ("escape", "paused"),
            ("f5", "playing"),
            ("end", "Solved"),
            ("R", "rewinding"),
            ("left", "paused"),
        ]:
            await pilot.press(key)
            assert words in text()


@asynchronous
async def test_a_dialog_refuses_in_place_and_then_accepts():
    async with running(player_of(5)) as (pilot, text):
        await pilot.press("d", "6", "5", "enter")
        assert "from 1 to 64, not '65'" in str(pilot.app.screen.query_one("#hint").content)
        await pilot.press("6", "4", "enter")
        assert "Move 0 / 18,446,744,073,709,551,615" in text()
        assert "292 billion years left" in text()


@asynchronous
async def test_the_timeline_seeks_on_click_and_drag():
    async with running(player_of(5)) as (pilot, text):
        bar = pilot.app.main.picture_widget.picture.bar
        await pilot.click(offset=(bar.x + bar.width - 1, bar.y))
        assert "Move 31 / 31" in text()
        await pilot.click(offset=(bar.x, bar.y))
        assert "Move 0 / 31" in text()


@asynchronous
async def test_help_and_palette_list_every_command():
    async with running(player_of(3)) as (pilot, _):
        await pilot.press("question_mark")
        shown = "".join(str(column.content) for column in pilot.app.screen.query("Static"))
        missing = [
            name for name, each in COMMANDS.items() if each.elsewhere and each.title not in shown
        ]
        assert missing == ["undo", "earlier_hint", "skip"]  # which need an edit, and the course
        await pilot.press("escape", "ctrl+p")
        await pilot.press(*"next", "enter", "ctrl+p", *"theme", "down", "up", "enter")
        assert (pilot.app.player.moment.moves_made, pilot.app.theme) == (1, "textual-light")


@asynchronous
async def test_a_new_theme_and_a_new_size_take_effect_in_mid_flight():
    async with running(player_of(5)) as (pilot, _):
        await pilot.press("right")
        pilot.app.theme = "textual-light"
        await pilot.resize_terminal(20, 5)
        await until(pilot, "Too small")
        await pilot.resize_terminal(100, 30)
        await until(pilot, "Move 1 / 31")
        assert pilot.app.main.picture_widget.picture.rows[0][0].style.bgcolor.name == "#ffffff"


@asynchronous
async def test_no_clock_runs_while_paused():
    async with running(player_of(9, autoplay=True)) as (pilot, _):
        assert pilot.app.main.clock
        await pilot.press("home")
        assert pilot.app.main.clock is None


@asynchronous
async def test_the_header_says_paused_while_a_dialog_holds_playback():
    async with running(player_of(12)) as (pilot, text):
        await pilot.press("space", "question_mark")
        assert "paused" in text()
        await pilot.press("escape")
        assert "playing" in text()


@asynchronous
async def test_asking_for_the_map_brings_no_other_pane():
    async with running(player_of(3), View(("map", "moves"), by_hand=True)) as (pilot, _):
        await pilot.press("v", "6", "escape")
        assert set(pilot.app.main.picture_widget.picture.boxes) == {"towers", "map"}
