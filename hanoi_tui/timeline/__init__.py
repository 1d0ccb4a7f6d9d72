"""Numbered runs of calls, moves and returns. Each is complete when made, and never changes."""
