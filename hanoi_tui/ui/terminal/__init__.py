"""The terminal itself: starting on it, reading its keys, and writing to it."""
