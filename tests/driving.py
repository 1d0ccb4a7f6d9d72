"""Making players, pictures and headless apps."""

import asyncio
import functools
from contextlib import asynccontextmanager
from unittest.mock import patch

from hanoi_tui import Peg, Towers
from hanoi_tui.cli import main
from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.screen import draw_screen
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import View
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.ui.app import HanoiApp
from hanoi_tui.ui.footer import key_hints
from hanoi_tui.ui.situation import situation_of
from hanoi_tui.ui.themes import find_theme, palette_of

WATCHING = View()


def player_of(disks, **options):
    return Player(Recursion(Towers.stacked(disks), Peg.C), **options)


@functools.cache
def palette(theme="dark", depth=Depth.MANY, ascii_only=False):
    return palette_of(find_theme(theme), depth, ascii_only)


def picture(player, size=(80, 24), view=WATCHING, **look):
    return draw_screen(
        snapshot_of(player, view, key_hints(situation_of(player, view), bool(player.direction))),
        size,
        palette(**look),
    )


def text_of(rows):
    return "\n".join("".join(segment.text for segment in row) for row in rows)


def screen(player, *arguments, **look):
    return text_of(picture(player, *arguments, **look).rows)


def settle(player):
    for _ in range(10_000):
        if not player.busy:
            return
        player.tick(1 / 60)
    raise AssertionError("the player never came to rest")


def asynchronous(test):
    @functools.wraps(test)
    def run(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return run


@asynccontextmanager
async def piloted(app, size):
    """Textual's pilot sleeps until the processor seems idle. This one waits for the queues."""

    async def drained(*_):
        while not (app._exit or app._exception):
            await pilot._wait_for_screen()
            if not any(node.message_queue_size for node in [app, *app.screen.walk_children()]):
                break

    async with app.run_test(size=size) as pilot:
        with (
            patch("textual.app.wait_for_idle", drained),
            patch("textual.pilot.wait_for_idle", drained),
        ):
            await pilot.pause()
            yield pilot


@asynccontextmanager
async def running(player, view=WATCHING, size=(80, 24)):
    """A pilot for the real app, and a function that reads its main screen."""
    app = HanoiApp(player, view, "dark", False)
    async with piloted(app, size) as pilot:
        yield pilot, lambda: text_of(app.main.picture_widget.picture.rows)


@asynccontextmanager
async def launched(arguments, size=(80, 24), wait=True):
    """A pilot for the app that a command line opens."""
    with (
        patch("hanoi_tui.cli.opening.has_terminal", return_value=True),
        patch("hanoi_tui.ui.terminal.launch.run_app", return_value=0) as run_app,
    ):
        assert main([str(argument) for argument in arguments]) == 0
    arguments = run_app.call_args.args
    if program := arguments[4]:
        program.warm_runner = None  # it was closed when the command returned
    async with piloted(HanoiApp(*arguments), size) as pilot:
        await eventually(lambda: pilot.app._started and pilot.app._chapter_to_open is None)
        if wait:
            await eventually(lambda: not is_running(pilot.app))
            await rest(pilot)
        yield pilot


def is_running(app):
    """A program, that is, which is not waiting for an answer."""
    return app._workshop and app._workshop.runner.is_running and app.screen is app.main


async def rest(pilot):
    """Let whatever is moving come to an end."""
    await pilot.pause()
    settle(pilot.app.player)
    pilot.app.react()
    await pilot.pause()


async def eventually(holds, why=str):
    for _ in range(2000):
        if holds():
            return
        await asyncio.sleep(0.01)
    raise AssertionError(why())


async def until(pilot, words):
    await eventually(lambda: words in shown(pilot), lambda: f"no {words!r} in\n{shown(pilot)}")


def shown(pilot):
    pilot.app.screen._on_timer_update()  # a new layout would otherwise wait for the next frame
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())
