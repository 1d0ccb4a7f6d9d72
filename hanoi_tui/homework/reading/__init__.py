"""Text becomes moves, or a named doubt."""

from hanoi_tui.homework.reading.reader import read_moves
from hanoi_tui.homework.reading.reading import Reading
from hanoi_tui.homework.reading.text import Unreadable, cleaned, read_text

__all__ = ["Reading", "Unreadable", "cleaned", "read_moves", "read_text"]
