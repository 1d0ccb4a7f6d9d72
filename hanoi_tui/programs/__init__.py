"""Anybody's Python program: its source, its recording, its timeline and its stages."""
