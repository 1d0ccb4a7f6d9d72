"""The baseline for start-up, keys and memory: as little as a Textual app can do."""

from textual.app import App
from textual.widgets import Static


class Empty(App):
    presses = 0

    def compose(self):
        yield Static("Quit")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"Move {self.presses}", layout=False)


Empty().run()
