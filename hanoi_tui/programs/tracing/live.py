"""One run in a process of its own, followed while it happens."""

import marshal
import signal
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import BinaryIO

from hanoi_tui.programs.tracing.child.protocol import (
    INTERRUPTED,
    OUTPUT,
    PIPED,
    STALLED,
    UNWATCHED,
    Request,
    Stop,
)
from hanoi_tui.programs.tracing.process import Process, read_batch, require_room
from hanoi_tui.programs.tracing.recording import Recording

LOST = Stop(STALLED, "It was stuck in one call of a library, or Python itself crashed.")
_POLL_SECONDS = 0.05


class RunListener:
    """Whoever is waiting for a run. This one hears nothing, and has no answers."""

    shares_our_input = False  # the program reads our standard input, and asks us nothing
    copy_to: BinaryIO | None = None  # where the program's output goes too
    waits_for_the_end = False  # even where the recording has been cut off

    def hear(self, recording: Recording) -> None:
        """The recording has grown, or a little time has passed."""

    def answer(self, recording: Recording) -> bytes | None:
        """A line for the program's input, or b"" for its end.

        None means not yet. It is then asked again, unless the program has ended meanwhile.
        """
        return b""


class LiveRun:
    """Its process starts at once and waits, unless it has our standard input."""

    def __init__(self, mode: str, at_home: bool) -> None:
        self._process = Process("serve_one", mode, at_home)
        self._mode = mode
        self._interrupted = False
        self._passed_on = 0  # bytes of its output
        if mode != PIPED:
            self._process.start()

    def follow(self, request: Request, listener: RunListener) -> Recording:
        process = self._process
        recording = Recording(request.text)
        (process.folder / "request").write_bytes(marshal.dumps(tuple(request)))
        if self._mode == PIPED:
            process.start()
        else:
            process.tell(b".")
        try:
            self._listen(recording, listener)
            if recording.ran_away and not listener.waits_for_the_end:
                process.kill()
            recording.status = self._wait(listener.copy_to)
            recording.stop = recording.stop if recording.is_complete else self._why_it_ended()
            recording.close()
            if not recording.is_complete or not recording.ran_away:
                self._read_the_output(recording, OUTPUT - process.output.tell())
            require_room()
        finally:
            self.close()
        return recording

    def _listen(self, recording: Recording, listener: RunListener) -> None:
        process = self._process
        assert process.child.stdout
        while not recording.is_complete and read_batch(process.child.stdout, recording):
            self._read_the_output(recording, recording.unread_bytes)
            self._pass_on(listener.copy_to)
            listener.hear(recording)
            if recording.is_asking and self._mode not in (PIPED, UNWATCHED):
                answer = listener.answer(recording)
                if answer is None:
                    continue
                process.tell(marshal.dumps(answer))
            recording.is_asking = False

    def _read_the_output(self, recording: Recording, size: int) -> None:
        if size > 0:
            recording.take_output(self._process.output.read(size))

    def _pass_on(self, copy_to: BinaryIO | None) -> None:
        """Copy all the program's new output, even what is beyond the limit of the recording."""
        if copy_to:
            with open(self._process.folder / "output", "rb") as output:
                output.seek(self._passed_on)
                self._passed_on += copy_to.write(output.read())
            copy_to.flush()

    def _wait(self, copy_to: BinaryIO | None) -> int:
        while True:
            with suppress(TimeoutExpired):
                status = self._process.child.wait(_POLL_SECONDS if copy_to else None)
                self._pass_on(copy_to)
                return status
            self._pass_on(copy_to)

    def _why_it_ended(self) -> Stop:
        status = self._process.child.returncode
        if self._interrupted:
            return Stop(INTERRUPTED, "You stopped it.")
        if self._mode == UNWATCHED:
            return LOST
        how = f"by a signal ({signal.strsignal(-status)})" if status < 0 else f"with {status}"
        return Stop(STALLED, f"Python was ended {how}, before the recording was complete.")

    def interrupt(self) -> None:
        """End the run, and keep what has been recorded. Any thread may call this."""
        self._interrupted = True
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.clean_up()
