"""`hanoi-tui moves`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress

from hanoi_tui.cli.position import puzzle_from
from hanoi_tui.playback import transcript
from hanoi_tui.puzzle.notation import parse_whole
from hanoi_tui.puzzle.solution import Solution


def moves(options: Namespace) -> int:
    solution = Solution(*puzzle_from(options, None))
    skip = 0 if options.skip is None else parse_whole(options.skip, "--skip", 0, solution.length)
    count = 2**64 if options.count is None else parse_whole(options.count, "--count", 0, 2**64)
    write(transcript.move_lines(solution, options.format, skip, skip + count))
    return 0


def write(chunks: Iterable[bytes]) -> None:
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # a wider pipe means fewer switches between writer and reader
            fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20)
    sys.stdout.buffer.writelines(chunks)
