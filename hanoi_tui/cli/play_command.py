"""`hanoi-tui play`: move the disks by hand."""

from argparse import Namespace

from hanoi_tui.cli.opening import open_or_print, player_from, recursion_from, view_from
from hanoi_tui.playback.view import View


def play(options: Namespace) -> int:
    view = view_from(options, View(("map", "moves"), by_hand=True))
    return open_or_print(options, player_from(options, recursion_from(options, 3), view), view)
