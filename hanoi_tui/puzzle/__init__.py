"""The rules, the move generator, closed forms and notation. Start with textbook.py."""
