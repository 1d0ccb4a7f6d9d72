"""A player and a size become rows of Rich segments. The app and exported pictures share it."""
