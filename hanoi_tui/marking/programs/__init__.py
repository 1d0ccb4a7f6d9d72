"""Marking a Python program by running it. Start at verdict_rules.py."""
