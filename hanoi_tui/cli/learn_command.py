"""`hanoi-tui learn`: take the course."""

import sys
from argparse import Namespace

from hanoi_tui.cli import opening
from hanoi_tui.course.chapters import CHAPTERS
from hanoi_tui.course.progress import Progress
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import View
from hanoi_tui.puzzle.notation import BadInput, parse_whole
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.puzzle.wording import quoted
from hanoi_tui.timeline.recursion import Recursion


def learn(options: Namespace) -> int:
    names = [chapter.title.lower() for chapter in CHAPTERS]
    typed = (options.chapter or "").lower().replace("-", " ")
    chapter = names.index(typed) + 1 if typed in names else 0
    if typed[:1].isalpha() and not chapter:
        raise BadInput(f"the chapters are {', '.join(names)}; not {quoted(typed)}")
    if typed and not chapter:
        chapter = parse_whole(typed, "the chapter", 1, len(CHAPTERS))
    if options.reset:
        print("Forget your progress and your code, and start again? [y/N] ", end="", flush=True)
        if not sys.stdin or sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
            print("Nothing was changed.")
            return 1
        (progress := Progress()).reset()
        if progress.warning:
            print(f"hanoi-tui: {progress.warning}", file=sys.stderr)
    if not opening.has_terminal():
        if options.reset:
            return 0
        raise BadInput("the course needs a terminal")
    return opening.show(
        options, Player(Recursion(Towers.stacked(3), Peg.C)), View(), chapter=chapter
    )
