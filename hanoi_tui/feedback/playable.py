"""A judged submission as something to play."""

from hanoi_tui.feedback.grade import Grade
from hanoi_tui.feedback.report import USUAL_DISKS, Report
from hanoi_tui.puzzle.recorded import Recorded
from hanoi_tui.puzzle.rules import Towers
from hanoi_tui.puzzle.wording import printable, shortened
from hanoi_tui.timeline.replay import Replay
from hanoi_tui.timeline.timeline import About, Timeline, Words
from hanoi_tui.timeline.trace import Marks, Trace
from hanoi_tui.tracing.child.protocol import PRINT
from hanoi_tui.tracing.recording import Recording


def replay_of(report: Report, title: str) -> Timeline:
    assert report.route
    fault = report.fault
    ending = f"Move {fault.move:,}: {fault.reason}." if fault and fault.move else report.message
    about = _about(report, title, ending, [*report.notes, report.slip])
    return Replay(report.route, report.goal, about)


def trace_of(grade: Grade, title: str, blaming: bool = True) -> Trace:
    """Without blaming, it says only what went wrong, and not where or why."""
    report, shown, roles = grade.report, grade.shown, grade.roles
    blame = grade.blame if blaming else None
    listing = "\n".join([shown.recording.text, *(m.text for m in grade.source.modules[1:])])
    ending, notes = (report.message, report.notes) if blaming else (grade.outcome, [])
    about = _about(report, title, ending, notes)._replace(
        source=listing.rstrip() or "\n",
        resized=shown.recording.text != grade.source.text,
        sizes=tuple((disks, verdict.passes) for disks, verdict in report.sizes.items()),
        blamed_line=blame.line if blame else 0,
        talkative=_lines_printed(shown.recording) not in (0, report.moves),
        own_size=grade.own_size,
        fails=report.verdict.accuses,
    )
    if not grade.has_disks:
        ending = about.ending if report.fault else ""
        about = about._replace(has_disks=False, sizes=(), quotes=(), ending=ending)
        if shown.recording.questions:
            about = about._replace(
                notice="Its first question got a number, and any other an empty line."
            )
        return Trace(shown.recording, Marks(), Recorded(Towers.stacked(0), b""), report.goal, about)
    marks = Marks(shown.made_at, shown.root, blame and blame.event, blame and blame.within)
    if roles and shown.root:
        spares = [name for name in roles.parameters if name not in (roles.source, roles.target)]
        words = Words(roles.solver.size, roles.source, [*spares, "spare"][0], roles.target)
        placed = shown.placed_in_order()
        about = about._replace(words=words, returns_its_moves=bool(placed))
        if shown.recording.program.nearest(shown.root.name)[1:]:
            about = about._replace(notice="Of its several solutions, the towers follow one.")
        marks = marks._replace(made_at=list(placed or shown.made_at), job_of=roles.job)
    route = report.route or Recorded(Towers.stacked(report.disks or USUAL_DISKS), b"")
    return Trace(shown.recording, marks, route, report.goal, about)


def _lines_printed(recording: Recording) -> int:
    output = "".join(event.text for event in recording.events if event.kind == PRINT)
    return sum(bool(line.strip()) for line in output.split("\n"))


def _about(report: Report, title: str, ending: str, notes: list[str]) -> About:
    if report.quotes:
        report.quotes[0]  # finds every line now, so that no frame has to
    return About(
        title=printable(shortened(title, 40)),
        names=tuple(printable(shortened(name, 14)) for name in report.names or "ABC"),
        quotes=report.quotes or (),
        moves=report.moves,
        fault=report.fault,
        ending=printable(ending),
        effect=printable(" ".join(filter(None, notes))),
    )
