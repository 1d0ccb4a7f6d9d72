"""Standard output that goes where the parent's does, and is recorded as well."""

import io
import os
import sys
from typing import Any

from .protocol import OUTPUT


class Echo(io.BufferedWriter):
    """The reader gets it in blocks, as from Python. The recording gets each piece at once."""

    def __init__(self, recorded: int) -> None:
        raw = io.FileIO(1, "w", closefd=False)
        raw.name = "<stdout>"
        super().__init__(raw)
        self._recorded = recorded
        self._room = OUTPUT + 1  # the byte beyond the limit shows that it was passed
        self._is_unbuffered = bool(os.environ.get("PYTHONUNBUFFERED"))

    def connect(self) -> None:
        stream = io.TextIOWrapper(
            self, "utf-8", sys.stdout.errors, line_buffering=self.isatty(), write_through=True
        )
        vars(stream)["mode"] = "w"
        vars(sys).update(stdout=stream, __stdout__=stream)

    def write(self, data: Any, /) -> int:
        length = super().write(data)
        if self._is_unbuffered:
            self.flush()
        if self._room:
            self._room -= os.write(self._recorded, bytes(data)[: self._room])
        return length
