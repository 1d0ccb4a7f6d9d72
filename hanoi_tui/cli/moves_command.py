"""`hanoi-tui moves`."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress

from hanoi_tui.cli.position import puzzle_from
from hanoi_tui.puzzle.notation import BadInput, parse_whole
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.timeline import transcript
from hanoi_tui.timeline.recursion import Recursion


def moves(options: Namespace) -> int:
    start, target = puzzle_from(options, None)
    as_lines = options.format in transcript.LINE_FORMATS
    chunks = (_lines if as_lines else _structured)(options, start, target)
    if options.shuffle:
        print(f"--start {start}", file=sys.stderr)
    write(chunks)
    return 0


def _lines(options: Namespace, start: Towers, target: Peg) -> Iterable[bytes]:
    solution = Solution(start, target)
    skip = 0 if options.skip is None else parse_whole(options.skip, "--skip", 0, solution.length)
    count = 2**64 if options.count is None else parse_whole(options.count, "--count", 0, 2**64)
    return transcript.written(solution, transcript.LINE_FORMATS[options.format], skip, skip + count)


def _structured(options: Namespace, start: Towers, target: Peg) -> Iterable[bytes]:
    for name in "skip", "count":
        if getattr(options, name) is not None:
            raise BadInput(
                f"--{name} works with the formats {', '.join(transcript.LINE_FORMATS)}; "
                f"{options.format} always prints the whole solution"
            )
    if start.all_on(target):
        return ()
    if options.format == "trace":
        return transcript.trace(Recursion(start, target))
    if options.shuffle or not start.all_on(start.places[0]):
        raise BadInput("--format grouped needs all the disks on one peg; trace takes any position")
    return transcript.grouped(Solution(start, target))


def write(chunks: Iterable[bytes]) -> None:
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # a wider pipe means fewer switches between writer and reader
            fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20)
    sys.stdout.buffer.writelines(chunks)
