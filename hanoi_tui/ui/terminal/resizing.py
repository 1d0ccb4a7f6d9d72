"""Keeping a screen from swinging between two sizes for ever."""

from textual import events
from textual.screen import Screen


def drop_if_outdated(resize: events.Resize, screen: Screen[None]) -> None:
    """A screen that takes a new size sends itself that size again.

    With two sizes in its queue, each would bring the other back, and the app would freeze.
    """
    if resize.size != screen.app.size:
        resize.prevent_default()
