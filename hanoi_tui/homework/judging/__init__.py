"""Moves become a verdict, and a trace the line to blame."""
