"""Regenerate every picture in this folder from the real app."""

import asyncio
from pathlib import Path

from hanoi_tui import Peg, Towers
from hanoi_tui.drawing.view import View
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.recursion import Recursion
from hanoi_tui.ui.app import HanoiApp


async def main():
    app = HanoiApp(Player(Recursion(Towers.stacked(5), Peg.C)), View())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("g", "1", "1", "enter", "right")
        (Path(__file__).parent / "watch.svg").write_text(app.export_screenshot(), "utf-8")


asyncio.run(main())
