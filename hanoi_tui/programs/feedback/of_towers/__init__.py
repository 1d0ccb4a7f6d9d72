"""The mistakes of a Hanoi solver, and the words for them. Start at tower_terms.py."""
