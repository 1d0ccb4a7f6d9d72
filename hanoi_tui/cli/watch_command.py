"""`hanoi-tui N`: watch the puzzle being solved."""

from argparse import Namespace

from hanoi_tui.cli.opening import open_or_print, player_from, recursion_from, view_from
from hanoi_tui.playback.view import View


def watch(options: Namespace) -> int:
    view = view_from(options, View())
    timeline = recursion_from(options, 5)
    return open_or_print(options, player_from(options, timeline, view, autoplay=True), view)
