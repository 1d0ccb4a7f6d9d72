"""The records on their way to the parent, and the limits on them."""

import marshal
import os
from _thread import RLock
from collections.abc import Callable
from io import BufferedWriter, FileIO
from itertools import compress
from operator import itemgetter

from .protocol import (
    BEGINNINGS,
    CALL,
    CHANGE,
    ENDINGS,
    LENGTH_BYTES,
    NEW,
    OUTPUT,
    PRINT,
    RECORDED_BYTES,
    RESUME,
    SET,
    SUPPLIED,
    Record,
)

BATCH = 4096  # records
_BATCH_ITEMS = 200_000  # a few long lists are worth sending too
LARGE = 1000  # bytes of a number or a string
_BATCH_BYTES = 4 << 20  # and so are a few of those
_position = os.lseek

# Measured bytes of memory, for the recording, its timeline and what the tracer keeps.
_PER_RECORD = 14
_MORE_BY_KIND = {CALL: 330, RESUME: 400, SET: 120, NEW: 900, CHANGE: 260, PRINT: 300, SUPPLIED: 500}
_PER_OPEN_CALL = 1500  # for its frames, which are Python's and ours
_PER_VARIABLE = 400  # of each call
_PER_ITEM = 32
_PER_BYTE_OF_A_VALUE = 2  # the program may keep it too
_PER_BYTE_OF_OUTPUT = 3
_BARE_RECORD = 17  # bytes as it is sent, without any value
_IS_SET = bytes(kind == SET for kind in range(256))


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
        self._memory = 0  # that the records which were sent take up
        self._items = 0
        self._large_bytes = 0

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

    def weigh_a_large(self, value: object) -> None:
        self._large_bytes += value.__sizeof__()
        if self._large_bytes > _BATCH_BYTES:
            self._large_bytes = 0
            self.send_within_limits()

    def send_within_limits(self) -> None:
        self.send()
        if self._records_sent > self._most_records:
            self._on_limit(f"{self._most_records:,} lines, calls and changes")

    def send(self) -> None:
        """Memory is checked whoever sends, as a slow loop never fills a batch."""
        with self.lock:
            batch = self.records[:]
            del self.records[: len(batch)]  # another thread may have added to them meanwhile
            if not self.is_open:
                return
            data = marshal.dumps(batch)
            self._records_sent += len(batch)
            self._memory += _memory_for(batch, len(data)) + _PER_ITEM * self._items
            self._items = 0
            try:
                self._channel.write(len(data).to_bytes(LENGTH_BYTES, "little") + data)
                self._channel.flush()
            except OSError:  # the parent has gone, or the disk is full, which the parent will see
                leave(1)
        if self._memory + _PER_BYTE_OF_OUTPUT * self.printed > RECORDED_BYTES:
            self._on_limit(f"{RECORDED_BYTES >> 20} MiB for a recording")


def _memory_for(batch: list[Record], size: int) -> int:
    """An estimate, since the child cannot measure the app."""
    kinds = bytes(map(itemgetter(0), batch))
    variables = set(map(itemgetter(1, 3), compress(batch, kinds.translate(_IS_SET))))
    return (
        _PER_RECORD * len(batch)
        + sum(more * kinds.count(kind) for kind, more in _MORE_BY_KIND.items())
        + _PER_OPEN_CALL * (sum(map(kinds.count, BEGINNINGS)) - sum(map(kinds.count, ENDINGS)))
        + _PER_VARIABLE * len(variables)
        + _PER_BYTE_OF_A_VALUE * (size - _BARE_RECORD * len(batch))
    )


leave = os._exit  # the program's own is replaced
