"""Timelines and the player that moves through them. No timers and no I/O."""
