"""A snapshot and a size become rows of Rich segments, for the app and for pictures."""
