"""The program's standard input: the answers that it was given, and then the user's."""

import builtins
import io
import marshal
import os
import sys
from typing import Any, BinaryIO

from .protocol import ASK, PIPED, QUESTION, WATCHED
from .tracer import Tracer


class Keyboard(io.RawIOBase):
    name = "<stdin>"

    def __init__(
        self, answers: tuple[str, ...], mode: str, parent: BinaryIO | None, tracer: Tracer
    ) -> None:
        self._answers = [f"{answer}\n".encode() for answer in answers]
        self._unread = b""
        self._mode = mode
        self._parent = parent
        self._tracer = tracer

    def connect(self, text: str) -> None:
        encoding = sys.stdin.encoding
        errors = sys.stdin.errors
        stream = io.TextIOWrapper(io.BufferedReader(self), encoding, errors)
        vars(sys).update(stdin=stream, __stdin__=stream)

        def opening(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
            if type(file) in (int, str) and file in (0, "/dev/stdin"):
                return stream.buffer if "b" in mode else stream
            return io.open(file, mode, *rest, **options)  # noqa: UP020

        if self._mode != PIPED and ("open(0" in text or "/dev/stdin" in text):
            vars(builtins)["open"] = opening

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        if not self._unread:
            self._unread = self._next_answer()
        data = self._unread[: len(buffer)]
        self._unread = self._unread[len(buffer) :]
        buffer[: len(data)] = data
        if self._tracer.is_on:
            self._tracer.note(ASK, data.decode(errors="replace"), bool(data))
        return len(data)

    def _next_answer(self) -> bytes:
        """The next piece of input. An empty one means that the input has ended."""
        if self._answers:
            return self._answers.pop(0)
        if self._tracer.is_on:
            self._tracer.note(QUESTION)
            self._tracer.log.send()
        if self._mode == WATCHED and self._parent:
            return bytes(marshal.load(self._parent))
        return os.read(0, io.DEFAULT_BUFFER_SIZE) if self._mode == PIPED else b""
