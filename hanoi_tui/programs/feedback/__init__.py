"""Moves become a verdict, and a recording the line to blame."""
