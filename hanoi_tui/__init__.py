"""The Tower of Hanoi: the rules and the solution as a small API, and a terminal app on top."""

from hanoi_tui.puzzle.rules import IllegalMove, Move, Peg, Towers
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.textbook import hanoi

__all__ = ["IllegalMove", "Move", "Peg", "Solution", "Towers", "hanoi"]
__version__ = "2.0.0"
