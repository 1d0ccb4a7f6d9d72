"""The program's standard input: the answers that it was given, and then the user's."""

import builtins
import io
import marshal
import os
import sys
from typing import Any, BinaryIO

from .protocol import ASK, QUESTION, SECRET, SHARING, UNWATCHED, WATCHED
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
        self._is_secret = False

    def connect(self, text: str) -> None:
        encoding = sys.stdin.encoding
        errors = sys.stdin.errors
        stream = io.TextIOWrapper(io.BufferedReader(self), encoding, errors)
        vars(sys).update(stdin=stream, __stdin__=stream)

        def opening(file: Any, mode: str = "r", *rest: Any, **options: Any) -> Any:
            if type(file) in (int, str) and file in (0, "/dev/stdin"):
                return stream.buffer if "b" in mode else stream
            return io.open(file, mode, *rest, **options)  # noqa: UP020

        if self._mode not in SHARING and ("open(0" in text or "/dev/stdin" in text):
            vars(builtins)["open"] = opening
        if self._mode != UNWATCHED:
            self._hide_secrets()

    def _hide_secrets(self) -> None:
        """The real getpass looks for a terminal, which a program in the app does not have."""
        import getpass

        real_getpass = getpass.getpass

        def asking(prompt: str = "Password: ", stream: Any = None, **options: Any) -> str:
            self._is_secret = True
            try:
                if self._mode in SHARING:
                    return real_getpass(prompt, stream, **options)
                return input(prompt)
            finally:
                self._is_secret = False

        vars(getpass)["getpass"] = asking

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
            shown = "\n" if self._is_secret else data.decode(errors="replace")
            self._tracer.note(ASK, shown, bool(data))
        return len(data)

    def _next_answer(self) -> bytes:
        """The next piece of input. An empty one means that the input has ended."""
        if self._answers:
            return self._answers.pop(0)
        if self._tracer.is_on:
            if self._is_secret:
                self._tracer.note(SECRET)
            self._tracer.note(QUESTION)
            self._tracer.log.send()
        if self._mode == WATCHED and self._parent:
            return bytes(marshal.load(self._parent))
        return os.read(0, io.DEFAULT_BUFFER_SIZE) if self._mode in SHARING else b""
