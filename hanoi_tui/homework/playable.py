"""A judged submission as something to play."""

from collections.abc import Iterator

from hanoi_tui.homework.grade import USUAL_DISKS, Grade
from hanoi_tui.homework.judging.blame import placed_in_order
from hanoi_tui.homework.report import Report
from hanoi_tui.homework.running.child.protocol import CALL, RETURN
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Towers
from hanoi_tui.puzzle.wording import printable, shortened
from hanoi_tui.timeline.replay import Replay
from hanoi_tui.timeline.timeline import About, Event, Timeline, Values, Words
from hanoi_tui.timeline.trace import Step, Trace


def replay_of(report: Report, title: str) -> Timeline:
    assert report.route
    fault = report.fault
    ending = f"Move {fault.move:,}: {fault.reason}." if fault and fault.move else report.message
    about = _about(report, title, ending, [*report.notes, report.slip])
    return Replay(report.route, report.goal, about)


def trace_of(grade: Grade, title: str, blaming: bool = True) -> Trace:
    """Without blaming, it says only what went wrong, and not where or why."""
    report, roles = grade.report, grade.roles
    route = report.route or Recorded(Towers.stacked(report.disks or USUAL_DISKS), b"")
    ending, notes = (report.message, report.notes) if blaming else (grade.outcome, [])
    about = _about(report, title, ending, notes)._replace(
        source=grade.listing.rstrip() or "\n",
        sizes=tuple((disks, verdict.passes) for disks, verdict in report.sizes.items()),
        blamed_line=grade.blame.line if grade.blame and blaming else 0,
    )
    if roles:
        about = about._replace(returns_its_moves=bool(placed_in_order(grade.shown)))
        spare = next((name for name in roles.parameters if name not in roles[:2]), "spare")
        about = about._replace(words=Words(grade.size, roles.source, spare, roles.target))
    return Trace(_steps(grade, route.length, blaming), route, report.goal, about)


def _steps(grade: Grade, legal: int, blaming: bool) -> Iterator[Step]:
    """The program itself is the outermost call."""
    (run, _, moves, root), roles = grade.shown, grade.roles
    placed = placed_in_order(grade.shown) if roles else {}
    made_at, made = list(placed or (moves.made_at if moves else ())), 0
    jobs = {node.start: roles.job(node) for node in root.walk()} if root and roles else {}
    blamed = grade.blame.event if grade.blame and blaming else None
    yield Step(Event.CALL, name=printable(grade.source.path.name))
    for index, event in enumerate(run.events):
        line, variables = event.line, _printable(event.variables)
        if event.kind == CALL:
            arguments, job = _printable(event.arguments), jobs.get(index)
            yield Step(
                Event.CALL,
                line,
                variables,
                index == blamed,
                event.text,
                arguments,
                event.origin,
                job,
            )
        elif event.kind == RETURN:
            yield Step(Event.RETURN, blamed=index == blamed, name=printable(event.text))
        while made < len(made_at) and made_at[made] == index:
            if placed:
                line, variables = (
                    next(
                        (c.line for c in placed[index].children),
                        run.events[placed[index].end or index].line,
                    ),
                    (),
                )
            yield Step(
                Event.MOVE if made < legal else Event.FAULT, line, variables, index == blamed
            )
            made += 1
    if grade.report.fault and run.stop:
        yield Step(Event.FAULT, run.stop.line)


def _printable(values: Values) -> Values:
    return tuple((name, printable(value)) for name, value in values)


def _about(report: Report, title: str, ending: str, notes: list[str]) -> About:
    if report.reading:
        report.reading[0]  # finds every line now, so that no frame has to
    return About(
        title=printable(shortened(title, 40)),
        names=tuple(printable(shortened(name, 14)) for name in report.names or "ABC"),
        quotes=report.reading or (),
        fault=report.fault,
        ending=printable(ending),
        effect=printable(" ".join(filter(None, notes))),
    )
