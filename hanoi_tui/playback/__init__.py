"""The player that moves through a timeline, and the snapshots made of it. No timers, no I/O."""
