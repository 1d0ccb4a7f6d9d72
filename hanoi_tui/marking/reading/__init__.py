"""Text becomes moves, and the facts that may put them in doubt."""

from hanoi_tui.decoding import Binary, Unreadable, cleaned, read_text
from hanoi_tui.marking.reading.moves import Reading
from hanoi_tui.marking.reading.reader import read_like, read_moves

__all__ = ["Binary", "Reading", "Unreadable", "cleaned", "read_like", "read_moves", "read_text"]
