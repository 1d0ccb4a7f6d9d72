"""`hanoi-tui teach N`: step through the built-in solver."""

from argparse import Namespace

from hanoi_tui.cli.opening import open_or_print, player_from, recursion_from, view_from
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.puzzle.notation import BadInput


def teach(options: Namespace) -> int:
    if options.call is not None:
        raise BadInput("--call is for a program")
    view = view_from(options, View(LESSON_PANES))
    return open_or_print(options, player_from(options, recursion_from(options, 4), view), view)
