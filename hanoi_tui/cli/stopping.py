"""Being told to stop, and leaving nothing behind."""

import signal
import sys

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def exit_on_signals() -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)


def _stop(number: int, _frame: object) -> None:
    """Leaves by an exception, which removes files and children. No second signal disturbs that."""
    for each in _SIGNALS:
        signal.signal(each, lambda *_: None)
    sys.exit(128 + number)
