"""Running programs: in their own world, or quickly and many times in a throwaway folder."""

import marshal
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from hanoi_tui.programs.tracing.child.protocol import UNWATCHED, WATCHED, Request
from hanoi_tui.programs.tracing.live import LOST, LiveRun, RunListener
from hanoi_tui.programs.tracing.process import Process, read_batch, require_room
from hanoi_tui.programs.tracing.recording import Recording


class Cancelled(Exception):
    """The runner was closed while it was needed."""


class Runner:
    """It runs one program at a time. Any thread may interrupt it or close it."""

    def __init__(self, forking: bool = hasattr(os, "fork")) -> None:
        self.listener = RunListener()
        self.mode = WATCHED  # how `run_watched` connects a program to the user
        self.echoes = False  # whether its output is ours too, in a mode that shares our streams
        self._forking = forking
        self._closed = False
        self._server: Process | None = None
        self._warm: LiveRun | None = None
        self._live: LiveRun | None = None
        self._is_serving = False

    def warm_up(self, at_home: bool) -> None:
        """Start the process that the next run will need."""
        if at_home:
            self._warm = self._warm or LiveRun(WATCHED, at_home)
        elif self._forking and not self._server:
            server = Process("serve", UNWATCHED, at_home)
            server.start()
            self._server = server

    def run_watched(self, request: Request, at_home: bool = True) -> Recording:
        """Run it like `python FILE.py`: with real questions, for as long as the user lets it."""
        if self.mode != WATCHED or not at_home:
            request = request._replace(echoes=self.echoes)
            return self._follow(LiveRun(self.mode, at_home), request, self.listener)
        self.warm_up(at_home)
        live, self._warm = self._warm, None
        assert live
        return self._follow(live, request, self.listener)

    def run(self, request: Request) -> Recording:
        """Run a program in a throwaway folder, with a bare environment and a limit on time."""
        if not self._forking:
            return self._follow(LiveRun(UNWATCHED, at_home=False), request, RunListener())
        if self._closed:
            raise Cancelled
        self.warm_up(at_home=False)
        server = self._server
        recording = Recording(request.text)
        assert server
        with self._serving(server):
            server.tell(marshal.dumps(tuple(request)))
            length = _answer_of(server)
            with open(server.folder / "records", "rb") as file:
                records = BytesIO(file.read(length))
            while not recording.is_complete and read_batch(records, recording):
                pass
            server.output.seek(0)
            recording.take_output(server.output.read(recording.unread_bytes))
            require_room()
            if not recording.is_complete or server.is_littered:
                self._server = None
        recording.stop = recording.stop if recording.is_complete else LOST
        recording.close()
        return recording

    @contextmanager
    def _serving(self, server: Process) -> Iterator[None]:
        self._is_serving = True
        try:
            if self._closed:
                raise Cancelled
            yield
        finally:
            self._is_serving = False
            if self._closed or self._server is not server:
                server.clean_up()
            if self._closed:
                raise Cancelled

    def _follow(self, live: LiveRun, request: Request, listener: RunListener) -> Recording:
        self._live = live
        if self._closed:
            live.interrupt()
        try:
            recording = live.follow(request, listener)
        finally:
            self._live = None
        if self._closed:
            raise Cancelled
        return recording

    def interrupt(self) -> bool:
        """End a watched run, and say whether there was one. It hands back what it has recorded."""
        if live := self._live:
            live.interrupt()
        return live is not None

    def close(self) -> None:
        self._closed = True
        self.interrupt()
        warm, self._warm = self._warm, None
        if warm:
            warm.close()
        server, self._server = self._server, None
        if server and self._is_serving:
            server.hang_up()  # it ends the program, and the thread that waits for that cleans up
        elif server:
            server.clean_up()


def _answer_of(server: Process) -> int:
    """How many bytes of records a run has written. There are none if the server itself is gone."""
    assert server.child.stdout
    try:
        return int(marshal.load(server.child.stdout))
    except EOFError:
        return 0
