"""Running programs while the app goes on. Only the latest run counts."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from hanoi_tui.playback.view import Tone
from hanoi_tui.programs.tracing.child.protocol import ASK, SECRET
from hanoi_tui.programs.tracing.live import RunListener
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.runner import Cancelled, Runner
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.ui.host import Host
from hanoi_tui.ui.terminal.crashing import raise_again

if TYPE_CHECKING:
    from hanoi_tui.ui.editing.console import Console

_Result = TypeVar("_Result")
_REPORT_SECONDS = 0.25
_ANSWER_SECONDS = 0.1  # between looks at whether a program that asks is still there
_DIALOG_SECONDS = 0.05  # between looks at whether a dialog has closed
_STILL_SECONDS = 1
_LAST_PIECES = 200  # of the output, which are more than a window can show


class _Report(NamedTuple):
    progress: str
    output: str
    is_asking: bool
    is_secret: bool


class _Run(RunListener):
    """One run, as the thread that waits for it tells the app how it goes."""

    def __init__(self, tell: "Callable[[_Run, _Report], object]") -> None:
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        self.console: Console | None = None
        self._tell = tell
        self._told: _Report | None = None
        self._began = self._reported = self._grown = perf_counter()
        self._ticks = 0  # when it had last grown

    def hear(self, recording: Recording) -> None:
        if not recording.is_asking and perf_counter() - self._reported > _REPORT_SECONDS:
            self._report(recording)

    def answer(self, recording: Recording) -> bytes | None:
        if self.answers.empty():
            self._report(recording)
        asked = perf_counter()
        try:
            return self.answers.get(timeout=_ANSWER_SECONDS)
        except Empty:
            return None
        finally:
            self._began += perf_counter() - asked  # waiting for the user is no running

    def close_its_console(self) -> None:
        self.answers.put(b"")
        if self.console and self.console.is_active:
            self.console.dismiss()

    def _report(self, recording: Recording) -> None:
        self._reported = perf_counter()
        calls = counted(recording.entry_count - 1, "call")
        progress = f"Running for {self._reported - self._began:.0f} s, {calls} so far."
        if recording.ticks > self._ticks:
            self._ticks = recording.ticks
            self._grown = self._reported
        elif self._reported - self._grown > _STILL_SECONDS:
            progress = "It is staying on one line. If it has a window, close that to go on."
        report = _Report(
            "Waiting for your answer." if recording.is_asking else progress,
            "".join(said.text for said in recording.output_pieces[-_LAST_PIECES:]),
            recording.is_asking,
            is_secret=recording.kinds.rfind(SECRET) > recording.kinds.rfind(ASK),
        )
        if report != self._told:
            self._told = report
            self._tell(self, report)


class BackgroundRunner:
    def __init__(self, app: Host, runner: Runner | None) -> None:
        self._app = app
        self._runner = runner or Runner()
        self._latest: _Run | None = None

    @property
    def is_running(self) -> bool:
        return self._latest is not None

    def warm_up(self, at_home: bool) -> None:
        with suppress(OSError):  # a run will say why
            if not self._latest:
                self._runner.warm_up(at_home=False)
                self._runner.warm_up(at_home)

    def start(self, work: Callable[[Runner], _Result], finish: Callable[[_Result], object]) -> None:
        self.abandon()
        app = self._app
        runner = self._runner
        self._latest = run = runner.listener = _Run(partial(app.call_later, self._show))

        async def hand_back(act: Callable[[], object]) -> None:
            if self._latest is not run:
                return
            run.close_its_console()
            if app.has_a_dialog:  # which is about what is on screen, so that has to stay
                app.set_timer(_DIALOG_SECONDS, partial(hand_back, act))
            else:
                self._latest = None
                await app.do(act)

        def in_a_thread() -> None:
            try:
                result = work(runner)
            except Cancelled:
                runner.close()
            except (OSError, BadInput) as error:
                app.call_later(hand_back, partial(self._fail, error))
            except Exception as error:
                app.call_later(raise_again, error)
            else:
                app.call_later(hand_back, partial(finish, result))

        # Not one of Textual's workers, for which the app would have to wait before it can end.
        Thread(target=in_a_thread, daemon=True).start()
        app.player.announce("Running… Esc stops it.")

    async def _show(self, run: _Run, report: _Report) -> None:
        if self._latest is not run:
            return
        self._app.player.announce(f"{report.progress} Esc stops it.")
        if report.is_asking and not run.console:
            from hanoi_tui.ui.editing.console import Console

            run.console = Console(run.answers.put, self.stop)
            await self._app.open(run.console)
        if run.console:
            run.console.show(report.output, report.is_asking, report.is_secret)
        self._app.react()

    def _fail(self, error: OSError | BadInput) -> None:
        self._start_afresh()
        reason = str(error).rstrip(".")
        if isinstance(error, OSError):
            reason = ": ".join(filter(None, [error.filename, error.strerror])) or reason
        self._app.player.announce(f"It cannot be run: {reason}.", Tone.BAD)

    def stop(self) -> bool:
        """Whether anything was running. A run in its own world opens as far as it got."""
        if run := self._latest:
            if self._runner.interrupt():
                run.answers.put(b"")
            else:
                self.abandon()
                self._app.player.announce("Stopped. Your text is kept.")
        return run is not None

    def abandon(self) -> None:
        if self._latest:
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.close()
        self._runner = Runner()

    def close(self) -> None:
        self._runner.close()
        if self._latest:
            self._latest.close_its_console()
        self._latest = None
