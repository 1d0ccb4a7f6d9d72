"""The mistakes of a function that returns a value. Start at value_terms.py."""
