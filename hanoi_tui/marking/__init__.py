"""Marking homework: all the guessing about other people's programs and texts.

Only cli/ imports it. programs/ marks code, text/ marks what it printed, and commands/ reports.
"""
