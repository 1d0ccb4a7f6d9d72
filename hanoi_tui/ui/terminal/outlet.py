"""Writing to the terminal without ever waiting for it, and without a thread. Not for Windows."""
# mypy: disable-error-code="attr-defined"

import os
from asyncio import get_running_loop


class Outlet:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._loop = get_running_loop()
        self.backlog = b""  # what a slow link has yet to take

    def write(self, data: bytes) -> None:
        self.backlog += data
        self._send(wait=False)
        if self.backlog:
            self._loop.add_writer(self._descriptor, self._go_on)

    def drain(self) -> None:
        while self.backlog:
            self._send(wait=True)
        self._loop.remove_writer(self._descriptor)

    def _go_on(self) -> None:
        self._send(wait=False)
        if not self.backlog:
            self._loop.remove_writer(self._descriptor)

    def _send(self, wait: bool) -> None:
        os.set_blocking(self._descriptor, wait)
        try:
            self.backlog = self.backlog[os.write(self._descriptor, self.backlog) :]
        except BlockingIOError:
            pass
        except OSError:  # the terminal has gone, and SIGHUP is on its way
            self.backlog = b""
        finally:
            os.set_blocking(self._descriptor, True)  # the shell shares this setting
