"""What a recursion works on, at one moment of its recording: rows, grids or nodes."""
