"""What runs in the child process. It imports nothing from hanoi_tui, so that it starts quickly."""
