"""The limits on a student's program."""

SECONDS = 10
MEMORY = 1 << 30
LINES = 4_000_000
EVENTS = 600_000
DEPTH = 500
OUTPUT = 16 << 20
FILE_SIZE = 128 << 20
