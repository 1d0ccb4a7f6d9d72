"""The baseline for frames: the same pictures, shown by updating one whole Static."""

import sys

from rich.text import Text
from textual.app import App
from textual.widgets import Static

from tests.driving import picture, player_of


class Whole(App):
    CSS = "Static { height: 100%; }"
    player = player_of(int(sys.argv[1]), autoplay=True)

    def compose(self):
        yield Static()

    def on_mount(self):
        self.set_interval(1 / 60, self.tick)

    def tick(self):
        self.player.tick(1 / 60)
        rows = picture(self.player, self.size).rows
        lines = (Text.assemble(*[segment[:2] for segment in row]) for row in rows)
        self.query_one(Static).update(Text("\n").join(lines), layout=False)


Whole().run()
