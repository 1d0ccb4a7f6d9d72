"""The Tower of Hanoi: the rules and the solution as a small API, and a terminal app on top."""

import sys

# `python -m hanoi_tui` looks in the current folder first, where a student's copy.py may lie.
if sys.argv[:1] == ["-m"] and sys.orig_argv[-len(sys.argv)].endswith("hanoi_tui"):
    import os

    sys.path[:] = [folder for folder in sys.path if folder != os.getcwd()]

from hanoi_tui.puzzle.rules import IllegalMove, Move, Peg, Towers
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.textbook import hanoi

__all__ = ["IllegalMove", "Move", "Peg", "Solution", "Towers", "hanoi"]
__version__ = "5.0.0"
