"""A judged submission as something to play."""

from collections.abc import Iterator

from hanoi_tui.homework.grade import USUAL_DISKS, Grade
from hanoi_tui.homework.report import Report
from hanoi_tui.homework.running.child.protocol import CALL, RETURN
from hanoi_tui.playback.replay import Replay
from hanoi_tui.playback.timeline import Event, Timeline
from hanoi_tui.playback.trace import Happening, Trace
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Towers
from hanoi_tui.puzzle.wording import printable, shortened


def replay_of(report: Report, title: str) -> Timeline:
    assert report.route
    return _dressed(Replay(report.route, report.goal, report.fault), report, title)


def trace_of(grade: Grade, title: str) -> Timeline:
    report = grade.report
    route = report.route or Recorded(Towers.stacked(report.disks or USUAL_DISKS), b"")
    trace = Trace(_happenings(grade, route), route, report.goal, report.fault)
    trace.source = grade.source.listing.rstrip() or "\n"
    _dressed(trace, report, title)
    trace.ending = printable(" ".join([report.message, *report.notes]))
    return trace


def opening_step(grade: Grade) -> int:
    root, events = grade.shown.root, grade.shown.run.events
    return sum(event.kind in (CALL, RETURN) for event in events[: root.start + 1]) if root else 0


def _happenings(grade: Grade, route: Recorded) -> Iterator[Happening]:
    run, moves = grade.shown.run, grade.shown.moves
    made_at, made, depth = moves.made_at if moves else (), 0, 1
    yield Happening(Event.CALL, name=printable(grade.source.path.name))
    for index, event in enumerate(run.events):
        if event.kind == CALL:
            arguments = [printable(value) for _, value in event.arguments]
            yield Happening(Event.CALL, event.line, event.text, arguments, event.origin)
        elif event.kind == RETURN:
            yield Happening(Event.RETURN)
        depth += (event.kind == CALL) - (event.kind == RETURN)
        while made < len(made_at) and made_at[made] == index:
            yield Happening(Event.MOVE if made < route.length else Event.FAULT, event.line)
            made += 1
    if grade.report.fault and run.stop:
        yield Happening(Event.FAULT, run.stop.line)
    yield from [Happening(Event.RETURN)] * depth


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
