"""What the user has chosen to see. It imports nothing heavy, so the command line can use it."""

from typing import NamedTuple


class View(NamedTuple):
    panes: tuple[str, ...] = ("moves",)  # when room is short, the first ones get it
