"""A judged submission as something to play."""

from collections.abc import Iterator

from hanoi_tui.homework.grade import USUAL_DISKS, Grade
from hanoi_tui.homework.report import Report
from hanoi_tui.homework.running.child.protocol import CALL, RETURN
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Towers
from hanoi_tui.puzzle.wording import printable, shortened
from hanoi_tui.timeline.replay import Replay
from hanoi_tui.timeline.timeline import About, Event, Timeline
from hanoi_tui.timeline.trace import Step, Trace


def replay_of(report: Report, title: str) -> Timeline:
    assert report.route
    fault = report.fault
    ending = f"Move {fault.move:,}: {fault.reason}." if fault and fault.move else report.message
    about = _about(report, title, [ending, *report.notes, report.slip])
    return Replay(report.route, report.goal, about)


def trace_of(grade: Grade, title: str) -> Timeline:
    report = grade.report
    route = report.route or Recorded(Towers.stacked(report.disks or USUAL_DISKS), b"")
    about = _about(report, title, [report.message, *report.notes])
    about = about._replace(source=grade.source.listing.rstrip() or "\n")
    return Trace(_steps(grade, route), route, report.goal, about)


def opening_step(grade: Grade) -> int:
    root, events = grade.shown.root, grade.shown.run.events
    return sum(event.kind in (CALL, RETURN) for event in events[: root.start + 1]) if root else 0


def _steps(grade: Grade, route: Recorded) -> Iterator[Step]:
    run, moves = grade.shown.run, grade.shown.moves
    made_at, made, depth = moves.made_at if moves else (), 0, 1
    yield Step(Event.CALL, name=printable(grade.source.path.name))
    for index, event in enumerate(run.events):
        if event.kind == CALL:
            arguments = [printable(value) for _, value in event.arguments]
            yield Step(Event.CALL, event.line, event.text, arguments, event.origin)
        elif event.kind == RETURN:
            yield Step(Event.RETURN)
        depth += (event.kind == CALL) - (event.kind == RETURN)
        while made < len(made_at) and made_at[made] == index:
            yield Step(Event.MOVE if made < route.length else Event.FAULT, event.line)
            made += 1
    if grade.report.fault and run.stop:
        yield Step(Event.FAULT, run.stop.line)
    yield from [Step(Event.RETURN)] * depth


def _about(report: Report, title: str, ending: list[str]) -> About:
    if report.reading:
        report.reading[0]  # finds every line now, so that no frame has to
    return About(
        title=printable(shortened(title, 40)),
        names=tuple(printable(shortened(name, 14)) for name in report.names or "ABC"),
        quotes=report.reading or (),
        fault=report.fault,
        ending=printable(" ".join(filter(None, ending))),
    )
