"""Marking what a program printed. Start at judge_text.py."""
