"""A judged submission as something to play."""

from itertools import islice

from hanoi_tui.programs.data_trace import DataTrace
from hanoi_tui.programs.feedback.grade import Grade, roles_in
from hanoi_tui.programs.feedback.report import USUAL_DISKS, Report
from hanoi_tui.programs.staged_trace import StagedTrace
from hanoi_tui.programs.syntax import syntax_of
from hanoi_tui.programs.trace import Marks, Trace
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.puzzle.move_list import MoveList
from hanoi_tui.puzzle.rules import Peg, Towers
from hanoi_tui.puzzle.wording import printable, shortened
from hanoi_tui.timeline.about import About, Fault, Judged, Words


def trace_of(grade: Grade, title: str, blaming: bool = True) -> Trace:
    """Without blaming, it says only what went wrong, and not where or why."""
    report = grade.report
    shown = grade.shown
    blame = grade.blame if blaming else None
    listing = "\n".join([shown.recording.text, *(m.text for m in grade.source.modules[1:])])
    ending, notes = (report.message, report.notes) if blaming else (grade.outcome, [])
    about = about_of(report, title, ending, notes)._replace(
        source=listing.rstrip() or "\n",
        modules=tuple((printable(m.path.name), m.offset) for m in grade.source.modules[1:]),
    )
    judged = about.judged._replace(
        resized=shown.recording.text != grade.source.text or grade.own not in (None, shown),
        sizes=tuple((disks, verdict.passes) for disks, verdict in report.sizes.items()),
        blamed_line=blame.line if blame else 0,
        talkative=_lines_printed(shown.recording) not in (0, report.moves),
        own_size=grade.own_size,
        fails=report.verdict.accuses,
        notice=grade.notice,
    )
    judged = _with_its_stop(judged, grade)
    syntax = syntax_of(listing, tuple(offset for _, offset in about.modules))
    if not grade.has_disks:
        ending = judged.ending if judged.fault else ""
        judged = judged._replace(sizes=(), quotes=(), ending=ending, talkative=True)
        marks = (
            Marks(blamed=blame.event, told_in=blame.within) if blame and blame.within else Marks()
        )
        return DataTrace(shown.recording, syntax, about._replace(judged=judged), marks)
    marks = Marks(shown.made_at, shown.root, blame and blame.event, blame and blame.within)
    if shown.root and (roles := roles_in(shown, grade.attempts)):
        spares = [name for name in roles.parameters if name not in (roles.source, roles.target)]
        words = Words(roles.solver.size, roles.source, [*spares, "spare"][0], roles.target)
        placed = shown.placed_in_order()
        about = about._replace(words=words)
        judged = judged._replace(returns_its_moves=bool(placed))
        if not judged.notice and list(
            islice(shown.recording.calls.outermost(shown.root.name), 1, 2)
        ):
            judged = judged._replace(notice="Of its several solutions, the towers follow one.")
        marks = marks._replace(made_at=list(placed or shown.made_at), job_of=roles.job)
    route = report.route or MoveList(Towers.stacked(report.disks or USUAL_DISKS), b"")
    kind = StagedTrace if grade.recurses_apart else Trace
    return kind(shown.recording, syntax, marks, route, report.goal, about._replace(judged=judged))


def _with_its_stop(judged: Judged, grade: Grade) -> Judged:
    """Whatever the verdict on its moves, a run that did not reach its end says so."""
    stop = grade.shown.recording.stop
    report = grade.report
    if not stop or (report.fault and report.fault.move):
        return judged
    fault = Fault(None, stop.line or None, printable(stop.reason))
    has_a_task = grade.has_disks or grade.cases  # or else it may be meant to run for ever
    if stop.is_a_cut and not (has_a_task and report.verdict.accuses):
        notice = f"Cut off. {fault.reason}"
        ending = "The recording ends here, before the program did."
        judged = judged._replace(fault=fault, ending=ending, effect="", notice=notice)
        return judged._replace(cut_off=True, fails=False, blamed_line=0)
    if report.fault or grade.shown is not grade.own:
        return judged
    ending = f"{grade.source.place(stop.line).capitalize()}: " if stop.line else ""
    ending += fault.reason[0].lower() + fault.reason[1:] if stop.line else fault.reason
    return judged._replace(fault=fault, ending=ending, fails=True, blamed_line=stop.line)


def _lines_printed(recording: Recording) -> int:
    output = "".join(said.text for said in recording.output_pieces if said.printed)
    return sum(bool(line.strip()) for line in output.split("\n"))


def about_of(report: Report, title: str, ending: str, notes: list[str]) -> About:
    if report.quotes:
        report.quotes[0]  # finds every line now, so that no frame has to
    judged = Judged(
        quotes=report.quotes or (),
        moves=report.moves,
        fault=report.fault,
        ending=printable(ending),
        effect=printable(" ".join(filter(None, notes))),
    )
    names = tuple(printable(shortened(name, 14)) for name in report.names or "ABC")
    return About(printable(shortened(title, 40)), names, judged=judged)


def not_yet_run(text: str, title: str, disks: int = 0) -> Trace:
    """A program's code, with nothing to step through."""
    about = About(printable(shortened(title, 40)), source=text or "\n")
    syntax = syntax_of(text, ())
    if not disks:
        return DataTrace(Recording(""), syntax, about, Marks())
    return Trace(Recording(""), syntax, Marks(), MoveList(Towers.stacked(disks), b""), Peg.C, about)
