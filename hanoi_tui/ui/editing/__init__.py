"""Editing a program, running it and saving it. It is loaded on first use."""
