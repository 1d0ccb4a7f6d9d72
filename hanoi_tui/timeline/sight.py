"""What a recording shows of a program's state at one moment: variables, tests and output."""

from bisect import bisect_right
from itertools import accumulate
from operator import itemgetter

from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.timeline import Sight, Variable
from hanoi_tui.tracing.child.protocol import ASK, NEAREST, PAUSE, PRINT, PROGRAM
from hanoi_tui.tracing.recording import Node, Recording

_MOST_OUTPUT = 8000  # characters; more than a pane can show
_MOST_TESTS = 20


class Eye:
    def __init__(self, recording: Recording) -> None:
        self._recording, events = recording, recording.events
        self._prints = [i for i, event in enumerate(events) if event.kind in (PRINT, ASK, PAUSE)]
        texts = [events[index].text.replace("\r\n", "\n") for index in self._prints]
        self.output, self._ends = "".join(texts), [0, 0, *accumulate(map(len, texts))]
        self._tests: dict[int, list[tuple[int, int, bool]]] = {}
        for clock, call, line, held in recording.tests:
            self._tests.setdefault(call, []).append((clock, line, held))

    def sight(self, stack: list[Node], running: int, event: int, clock: int, since: int) -> Sight:
        """After an event. What differs from how it was at the earlier clock has just changed."""
        printed = bisect_right(self._prints, event)
        start, end = self._ends[printed : printed + 2]
        tests = self._tests.get(stack[running].start, []) if stack else []
        passed = bisect_right(tests, clock, key=itemgetter(0))
        latest = {line: held for _, line, held in tests[max(0, passed - _MOST_TESTS) : passed]}
        known = [node.start == PROGRAM or node in stack[-NEAREST:] for node in stack]
        return Sight(
            tuple(
                self._variables(node, clock, since) if is_known else ()
                for node, is_known in zip(stack, known, strict=True)
            ),
            tuple(latest.items()),
            self.output[max(0, end - _MOST_OUTPUT) : end],
            min(end - start, _MOST_OUTPUT),
        )

    def _variables(self, node: Node, clock: int, since: int) -> tuple[Variable, ...]:
        now = self._recording.variables(node.start, clock)
        is_new = node.start != PROGRAM and self._recording.clock_of(node.start) > since
        before = now if is_new else self._recording.variables(node.start, since)
        return tuple(
            Variable(name, printable(text), (name, text) not in before) for name, text in now
        )
