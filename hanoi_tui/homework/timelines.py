"""A judged submission as something to play."""

from hanoi_tui.homework.program import USUAL_DISKS, Program
from hanoi_tui.homework.report import Report
from hanoi_tui.playback.replay import Replay
from hanoi_tui.playback.timeline import Timeline
from hanoi_tui.playback.trace import Trace
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Towers
from hanoi_tui.puzzle.wording import printable, shortened


def replay_of(report: Report, title: str) -> Timeline:
    assert report.route
    return _dressed(Replay(report.route, report.goal, report.fault), report, title)


def trace_of(program: Program, title: str) -> Timeline:
    report = program.report
    route = report.route or Recorded(Towers.stacked(report.disks or USUAL_DISKS), b"")
    trace = Trace(program.happenings(), route, report.goal, program.first_fault)
    trace.source = program.source.rstrip() or "\n"
    return _dressed(trace, report, title)


def _dressed(timeline: Timeline, report: Report, title: str) -> Timeline:
    timeline.title = printable(shortened(title, 40))
    timeline.names = [printable(shortened(name, 14)) for name in report.names] or "ABC"
    fault = timeline.fault
    ending = f"Move {fault.move:,}: {fault.reason}." if fault and fault.move else report.message
    timeline.ending = printable(" ".join(filter(None, [ending, *report.notes, report.slip])))
    if report.reading:
        report.reading[0]  # finds every line now, so that no frame has to
        timeline.quotes = report.reading
    return timeline
