"""Marking homework: all the guessing about other people's programs and texts.

Nothing else imports it. Start at rules.py for programs, and at texts.py for their output.
"""
