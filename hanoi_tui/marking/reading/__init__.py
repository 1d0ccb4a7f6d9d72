"""Text becomes moves, and the facts that may put them in doubt."""

from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.marking.reading.reader import read_like, read_moves
from hanoi_tui.marking.reading.text import Binary, Unreadable, cleaned, read_text

__all__ = ["Binary", "Reading", "Unreadable", "cleaned", "read_like", "read_moves", "read_text"]
