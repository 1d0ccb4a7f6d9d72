"""What the user sees of a fault of ours: two lines, and a file with the traceback."""

import sys
from types import TracebackType

from hanoi_tui import __version__

CRASHED = 70  # an exit status that cannot be taken for a verdict


def report_a_crash(
    kind: type[BaseException], error: BaseException, _: TracebackType | None
) -> None:
    from tempfile import NamedTemporaryFile
    from traceback import format_exception

    facts = f"hanoi-tui {__version__}, Python {sys.version}, {sys.platform}\n{sys.argv[1:]}\n\n"
    with NamedTemporaryFile(prefix="hanoi-tui-crash-", suffix=".txt", delete=False) as file:
        file.write("".join([facts, *format_exception(error)]).encode(errors="replace"))
    print("hanoi-tui has crashed. The fault is its own, and not yours.", file=sys.stderr)
    print(f"The traceback is in {file.name}", file=sys.stderr)
    sys.exit(CRASHED)
