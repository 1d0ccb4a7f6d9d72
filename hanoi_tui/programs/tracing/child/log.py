"""The records on their way to the parent, and the limits on them."""

import marshal
import os
from _thread import RLock
from collections.abc import Callable
from io import BufferedWriter, FileIO

from .protocol import LENGTH_BYTES, OUTPUT, PRINT, RECORDED_BYTES, Record

BATCH = 4096  # records
_BATCH_ITEMS = 200_000  # a few long lists are worth sending too
_position = os.lseek


class Log:
    def __init__(
        self, channel: int, output: int, most_records: int, on_limit: Callable[[str], None]
    ) -> None:
        """`output` is the file that the program prints to."""
        self.records: list[Record] = []
        self.lock = RLock()
        self.is_open = True
        self.printed = 0  # bytes
        self._channel = BufferedWriter(FileIO(channel, "w"))
        self._output = output
        self._on_limit = on_limit
        self._most_records = most_records
        self._records_sent = 0
        self._bytes_sent = 0
        self._items = 0

    def note_output(self, entry: int, line: int) -> None:
        if _position(self._output, 0, os.SEEK_CUR) == self.printed:
            return
        with self.lock:
            self.printed = _position(self._output, 0, os.SEEK_CUR)
            self.records.append((PRINT, entry, line, min(self.printed, OUTPUT)))
        if self.printed > OUTPUT:
            self._on_limit(f"{OUTPUT >> 20} MiB of output")

    def forget_the_output(self) -> None:
        self.printed = _position(self._output, 0, os.SEEK_SET)

    def weigh(self, items: int) -> None:
        self._items += items
        if self._items > _BATCH_ITEMS:
            self.send_within_limits()

    def send_within_limits(self) -> None:
        self.send()
        if self._records_sent > self._most_records:
            self._on_limit(f"{self._most_records:,} events")
        elif self._bytes_sent > RECORDED_BYTES:
            self._on_limit(f"{RECORDED_BYTES >> 20} MiB of values")

    def send(self) -> None:
        with self.lock:
            batch = self.records[:]
            del self.records[: len(batch)]  # another thread may have added to them meanwhile
            if not self.is_open:
                return
            data = marshal.dumps(batch)
            self._records_sent += len(batch)
            self._bytes_sent += len(data)
            self._items = 0
            try:
                self._channel.write(len(data).to_bytes(LENGTH_BYTES, "little") + data)
                self._channel.flush()
            except OSError:  # the parent has gone, or the disk is full, which the parent will see
                leave(1)


leave = os._exit  # the program's own is replaced
