"""What the commands that open the app share: from options to a player and a view."""

import gc
import os
import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from hanoi_tui.cli.moves_command import write
from hanoi_tui.cli.position import puzzle_from
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import PANES, View
from hanoi_tui.puzzle.notation import BadInput, parse_move, parse_speed, parse_whole
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.wording import quoted
from hanoi_tui.timeline import transcript
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.game import Game
from hanoi_tui.timeline.recursion import Recursion
from hanoi_tui.timeline.timeline import Timeline

if TYPE_CHECKING:
    from hanoi_tui.programs.program import Program


def recursion_from(options: Namespace, usual_disks: int) -> Recursion:
    if getattr(options, "call", None) is not None:
        raise BadInput("--call is for a program")
    if asked := getattr(options, "asked", None):
        if options.disks:
            raise BadInput("--disks is for a program; N is already the number of disks")
        options.disks = asked
    start, target = puzzle_from(options, usual_disks)
    position = str(start) if options.shuffle or options.start else ""
    return Recursion(start, target, about=About(position=position))


def view_from(options: Namespace, usual: View) -> View:
    view = usual._replace(language=options.lang)
    if options.panes is None:
        return view
    names = options.panes.lower().replace(",", " ").split()
    if names in (["all"], ["none"]):
        names = list(PANES) if names == ["all"] else []
    elif not names or not set(names) <= set(PANES):
        allowed = ", ".join(PANES)
        raise BadInput(f"--panes takes {allowed}, all or none; not {quoted(options.panes)}")
    return view._replace(
        panes=tuple(dict.fromkeys(names)), chosen=True, first_named="".join(names[:1])
    )


def step_from(options: Namespace, timeline: Timeline) -> int:
    if options.step is not None:
        return parse_whole(options.step, "--step", 0, timeline.last_step)
    if options.at is not None:
        return Game(timeline).step_after(parse_move(options.at, Game(timeline).span))
    return timeline.opening_step


def player_from(
    options: Namespace,
    timeline: Timeline,
    view: View,
    autoplay: bool = False,
    step: int | None = None,
) -> Player:
    player = Player(
        timeline,
        step=step_from(options, timeline) if step is None else step,
        speed=parse_speed(options.speed),
        autoplay=autoplay and not options.paused,
        stride=Stride.INTO if view.lesson else Stride.MOVE,
    )
    if options.predict:
        player.toggle_quiz()
    return player


def has_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def open_or_print(options: Namespace, player: Player, view: View) -> int:
    if not has_terminal():
        if options.theme != "dark":
            from hanoi_tui.ui.themes import find_theme

            find_theme(options.theme)
        rest = Solution(player.towers, player.game.opened.target)
        write(transcript.written(rest, transcript.LINE_FORMATS["arrows"], 0, rest.length))
        return 0
    return show(options, player, view)


def show(
    options: Namespace,
    player: Player,
    view: View,
    program: "Program | None" = None,
    chapter: int | None = None,
) -> int:
    gc.disable()  # until the first screen is up: starting makes little garbage, and many objects
    from hanoi_tui.ui.terminal.launch import run_app

    return run_app(player, view, options.theme, options.ascii, program, chapter)
