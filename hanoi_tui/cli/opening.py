"""The commands that open the app."""

import gc
import os
import sys
from argparse import Namespace

from hanoi_tui.cli.position import puzzle_from
from hanoi_tui.cli.printing import write
from hanoi_tui.drawing.view import View
from hanoi_tui.playback import transcript
from hanoi_tui.playback.game import Game
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.recursion import Recursion
from hanoi_tui.playback.timeline import Timeline
from hanoi_tui.puzzle.notation import parse_move, parse_speed
from hanoi_tui.puzzle.solution import Solution


def watch(options: Namespace) -> int:
    timeline = Recursion(*puzzle_from(options, 5))
    return _open(options, player_from(options, timeline, not options.paused), View())


def player_from(options: Namespace, timeline: Timeline, autoplay: bool) -> Player:
    step = 0
    if options.at is not None:
        step = Game(timeline).step_after(parse_move(options.at, timeline.route.length))
    return Player(timeline, step=step, speed=parse_speed(options.speed), autoplay=autoplay)


def has_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _open(options: Namespace, player: Player, view: View) -> int:
    if not has_terminal():
        if options.theme != "dark":
            from hanoi_tui.ui.themes import find_theme

            find_theme(options.theme)
        rest = Solution(player.towers, player.game.opened.target)
        write(transcript.move_lines(rest, "arrows", 0, rest.length))
        return 0
    return show(options, player, view)


def show(options: Namespace, player: Player, view: View) -> int:
    gc.disable()  # importing Textual makes no garbage, and looking for it slows the start
    from hanoi_tui.ui.terminal import run_app

    gc.freeze()
    gc.enable()
    return run_app(player, view, options.theme, options.ascii)
