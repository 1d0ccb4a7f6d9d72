"""The command line. Each command imports the layers below only when it runs."""

import errno
import os
import stat
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from hanoi_tui.cli.crash_report import report_a_crash


def main(argv: Sequence[str] | None = None) -> int:
    sys.excepthook = report_a_crash
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return 130


def _run(argv: Sequence[str]) -> int:
    # Imported here, so that Ctrl+C is caught while they load.
    from hanoi_tui.cli.arguments import parse_arguments
    from hanoi_tui.puzzle.notation import BadInput

    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # on Windows, a pipe or a file is not UTF-8
    try:
        options = parse_arguments(argv)
        module = import_module(f"hanoi_tui.cli.{options.handler}_command")
        status: int = getattr(module, options.handler)(options)
        sys.stdout.flush()
    except BadInput as problem:
        return _complain(str(problem), 2)
    except OSError as error:
        # Windows reports a closed pipe as EINVAL, which has other causes too.
        piped = not error.filename and stat.S_ISFIFO(os.fstat(1).st_mode)
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if error.errno == errno.EPIPE or (
            error.errno == errno.EINVAL and piped and os.name == "nt"
        ):
            return 0
        return _complain(f"{error.filename or 'output'}: {error.strerror}", 1)
    return status


def _complain(message: str, status: int) -> int:
    from hanoi_tui.puzzle.wording import printable

    print(f"hanoi-tui: {printable(message)}", file=sys.stderr)
    return status
