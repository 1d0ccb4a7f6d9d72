"""One run in a process of its own, followed while it happens."""

import marshal
import signal
from typing import IO

from hanoi_tui.programs.tracing.child.protocol import (
    INTERRUPTED,
    OUTPUT,
    PIPED,
    SHARING,
    STALLED,
    UNWATCHED,
    WATCHED,
    Request,
    Stop,
)
from hanoi_tui.programs.tracing.process import Process, read_batch, require_room
from hanoi_tui.programs.tracing.recording import Recording

LOST = Stop(STALLED, "It was stuck in one call of a library, or Python itself crashed.")
_PASSED_ON = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class RunListener:
    """Whoever is waiting for a run. This one hears nothing, and has no answers."""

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
        if mode not in SHARING:
            self._process.start()

    def follow(self, request: Request, listener: RunListener) -> Recording:
        process = self._process
        recording = Recording(request.text)
        (process.folder / "request").write_bytes(marshal.dumps(tuple(request)))
        if self._mode in SHARING:
            process.start()
        try:
            if self._mode in SHARING:
                self._run_to_the_end(recording, listener)
            else:
                process.tell(b".")
                assert process.child.stdout
                self._listen(process.child.stdout, recording, listener)
                if recording.ran_away:
                    process.kill()
            recording.status = process.child.wait()
            recording.stop = recording.stop if recording.is_complete else self._why_it_ended()
            recording.close()
            if not recording.is_complete or not recording.ran_away:
                self._read_the_output(recording, OUTPUT - process.output.tell())
            require_room()
        finally:
            self.close()
        return recording

    def _run_to_the_end(self, recording: Recording, listener: RunListener) -> None:
        """Its records are read afterwards, unless a signal may have struck while one was made."""
        process = self._process
        usual = {}
        for number in _PASSED_ON if self._mode == PIPED else ():
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                usual[number] = signal.signal(number, self._pass_on)
        try:
            process.child.wait()
        finally:
            for number, handler in usual.items():
                signal.signal(number, handler)
        if not self._interrupted:
            with open(process.folder / "records", "rb") as records:
                self._listen(records, recording, listener)

    def _pass_on(self, number: int, _frame: object) -> None:
        self._interrupted = True
        self._process.pass_on(number)

    def _listen(self, records: IO[bytes], recording: Recording, listener: RunListener) -> None:
        while not recording.is_complete and read_batch(records, recording):
            self._read_the_output(recording, recording.unread_bytes)
            listener.hear(recording)
            if recording.is_asking and self._mode == WATCHED:
                answer = listener.answer(recording)
                if answer is None:
                    continue
                self._process.tell(marshal.dumps(answer))
            recording.is_asking = False

    def _read_the_output(self, recording: Recording, size: int) -> None:
        if size > 0:
            recording.take_output(self._process.output.read(size))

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
