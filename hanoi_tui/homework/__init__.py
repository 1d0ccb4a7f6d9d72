"""Other people's programs: reading their moves, running them, judging them. Start at grade.py."""
