"""Text becomes moves, and the facts that may put them in doubt."""
