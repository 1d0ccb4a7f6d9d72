"""Marking homework: all the guessing about other people's programs and texts.

Nothing else imports it. programs/ marks code, and text/ marks what it printed.
"""
