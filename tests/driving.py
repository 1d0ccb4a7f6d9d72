"""Making players, pictures and headless apps."""

import asyncio
import functools
from contextlib import asynccontextmanager

from hanoi_tui import Peg, Towers
from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.screen import draw_screen
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.recursion import Recursion
from hanoi_tui.ui.app import HanoiApp
from hanoi_tui.ui.commands import key_hints
from hanoi_tui.ui.themes import find_theme, palette_of

WATCHING = View()


def player_of(disks, **options):
    return Player(Recursion(Towers.stacked(disks), Peg.C), **options)


@functools.cache
def palette(theme="dark", depth=Depth.MANY, ascii_only=False):
    return palette_of(find_theme(theme), depth, ascii_only)


def picture(player, size=(80, 24), view=WATCHING, **look):
    return draw_screen(player, view, key_hints(player, view), size, palette(**look))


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
async def running(player, view=WATCHING, size=(80, 24)):
    """A pilot for the real app, and a function that reads its main screen."""
    app = HanoiApp(player, view)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield pilot, lambda: text_of(app.main.stage.picture.rows)
