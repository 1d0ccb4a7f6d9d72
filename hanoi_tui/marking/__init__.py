"""All the guessing about other people's programs and texts. Start at rules.py."""
