"""`hanoi-tui teach N`: step through the built-in solver."""

from argparse import Namespace

from hanoi_tui.cli.opening import open_or_print, player_from, recursion_from, view_from
from hanoi_tui.playback.view import LESSON_PANES, View


def teach(options: Namespace) -> int:
    view = view_from(options, View(LESSON_PANES))
    return open_or_print(options, player_from(options, recursion_from(options, 4), view), view)
