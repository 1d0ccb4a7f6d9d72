"""From a program to its verdict: run it, find a way to ask it for n disks, and try each n."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from hanoi_tui.homework.judging.blame import Blame, Roles, Walk, find_roles
from hanoi_tui.homework.judging.channels import channels
from hanoi_tui.homework.judging.submitted import judge_as_submitted
from hanoi_tui.homework.judging.trials import LARGEST, SIZES, Solver, Trial, is_miscalled, try_way
from hanoi_tui.homework.reading import Unreadable
from hanoi_tui.homework.report import Report, Task, Verdict
from hanoi_tui.homework.running.child.protocol import LIMIT, Request, Run
from hanoi_tui.homework.running.runner import Runner
from hanoi_tui.homework.running.ways import Outline, Way
from hanoi_tui.homework.source import Source
from hanoi_tui.puzzle.wording import counted

USUAL_DISKS = 3
_PATIENCE_AFTER_A_RUNAWAY = 0.1


class Grade(NamedTuple):
    outline: Outline
    report: Report
    shown: Trial  # the run that the report describes
    solver: Solver | None
    roles: Roles | None
    blame: Blame | None

    @property
    def source(self) -> Source:
        return self.outline.source

    @property
    def listing(self) -> str:
        """The code that ran, with the number of disks that it ran for."""
        trials = self.solver.trials if self.solver else {}
        asked = [n for n, trial in trials.items() if trial.run is self.shown.run]
        text = self.solver.way.request.sized(asked[0]).text if self.solver and asked else None
        return "\n".join([text or self.source.text, *(m.text for m in self.source.modules[1:])])

    @property
    def size(self) -> str:
        """What the recursion calls its number of disks."""
        assert self.shown.root
        return self.outline.functions[self.shown.run.events[self.shown.root.start].text].size

    @property
    def outcome(self) -> str:
        return _outcome(self.shown.report)

    def at(self, disks: int, insist: bool = False) -> "Grade":
        """As seen at one size; but unless we insist, a size that is solved hides no failure."""
        trial = self.solver.trials.get(disks) if self.solver else None
        if not trial or (trial.report.passed and (self.report.passed or not insist)):
            return self
        report = replace(trial.report, sizes=self.report.sizes, recursive=self.report.recursive)
        return _explained(self.outline, trial, report, self.solver)


def grade(
    source: Source, task: Task, runner: Runner, call: str | None = None, variables: bool = False
) -> Grade:
    outline, ran_away = Outline(source, variables), False

    @cache
    def run(request: Request, disks: int) -> Run:
        nonlocal ran_away
        patience = _PATIENCE_AFTER_A_RUNAWAY if ran_away and disks in SIZES else 1
        done = runner.run(request._replace(patience=patience))
        ran_away |= bool(done.stop and done.stop.kind == LIMIT)
        return done

    usual = task.disks if task.disks and task.disks <= LARGEST else USUAL_DISKS
    request = (outline.calling(call) if call else outline.request).sized(usual)
    submitted = run(request, usual)
    ways = outline.ways(request, submitted, call)
    right, wrong, doubt = _find_solver(ways, outline, task, run, submitted)
    # What goes wrong when the program is used as it stands is not excused by another way.
    its_own = wrong and (
        wrong.way.how == "answered" or is_miscalled(wrong.way, wrong.trials[wrong.failure or 0].run)
    )
    solver = wrong if its_own or not right else right
    as_it_is = judge_as_submitted(submitted, outline, task, solver, doubt)
    if not solver:
        alone = replace(as_it_is.report, recursive=bool(outline.recursive))
        return _explained(outline, as_it_is, alone)
    result = _conclude(outline, task, solver, as_it_is)
    if right and not result.report.passed:
        note = (
            f"The solver itself is right for {_sizes(right)}: the mistake is in the code around it."
        )
        result.report.notes.append(note)
    return result


def _find_solver(
    ways: Iterable[Way],
    outline: Outline,
    task: Task,
    run: Callable[[Request, int], Run],
    submitted: Run,
) -> tuple[Solver | None, Solver | None, str]:
    """The first way of asking that passes, the first that fails, and why the others say nothing."""
    wrong, doubt = None, ""
    for way in ways:
        if wrong and not way.request.call and wrong.way.how == "answered":
            continue
        try:
            found = try_way(way, outline, task, run, submitted)
        except Unreadable as reason:
            doubt = doubt or str(reason)
            continue
        if found and not found.failure:
            return found, wrong, doubt
        wrong = wrong or found
        if found and _is_wrong_within(outline, found):
            break
    return None, wrong, doubt


def _is_wrong_within(outline: Outline, solver: Solver) -> bool:
    """Whether it would be just as wrong in whatever way it were asked."""
    trial = solver.trials[solver.failure or 0]
    blame, stop = _explained(outline, trial, trial.report, solver).blame, trial.run.stop
    if stop and stop.kind in (LIMIT, "RecursionError"):
        return True
    inside = trial.root and blame and trial.root.start < blame.event <= (trial.root.end or 0)
    suited = solver.way.how != "made up" or trial.report.names == ("A", "B", "C")
    return bool(inside and suited)


def _conclude(outline: Outline, task: Task, solver: Solver, as_it_is: Trial) -> Grade:
    if solver.failure:
        trial = solver.trials[solver.failure]
        result = _explained(outline, trial, trial.report, solver)
    elif as_it_is.report.verdict.accuses:
        result = _explained(outline, as_it_is, as_it_is.report)
    else:
        own_size = as_it_is.report.passed and as_it_is.report.disks and not task.disks
        usual = task.disks if task.disks in solver.trials else USUAL_DISKS
        trial = as_it_is if own_size else solver.trials[usual]
        result = _explained(outline, trial, _passing(solver, trial, task), solver)
    result, report = result._replace(solver=solver), result.report
    report.sizes = {disks: trial.report.verdict for disks, trial in solver.trials.items()}
    report.recursive = _recurses(solver)
    report.pegs_are_ours = solver.way.how == "made up"
    report.disks_from = "answered" if solver.way.how == "answered" else "called"
    return result


def _recurses(solver: Solver) -> bool:
    """Whether the moves come from a recursion, and not from a loop beside one."""
    trial = solver.trials[max(n for n in solver.trials if n in SIZES)]
    calls = sum(event.text == solver.function for event in trial.run.events)
    return bool(solver.function) and 3 * calls > (trial.report.moves if trial.report.passed else 0)


def _passing(solver: Solver, trial: Trial, task: Task) -> Report:
    names = trial.report.names
    longer = [t for t in solver.trials.values() if t.report.verdict is Verdict.SOLVED]
    way = f"from {names[trial.report.start]} to {names[trial.report.goal]}"
    message = f"It solves {_sizes(solver)} {way} in the fewest moves."
    if longer:
        message = (
            f"It solves {_sizes(solver)} {way}, with moves to spare. {longer[0].report.message}"
        )
    notes = list(trial.report.notes)
    if task.disks and task.disks not in solver.trials:
        notes.append(f"{task.disks} disks are more than can be traced, so they were not tried.")
    verdict = Verdict.SOLVED if longer else Verdict.OPTIMAL
    return replace(trial.report, verdict=verdict, message=message, notes=notes)


def _sizes(solver: Solver) -> str:
    *usual, last = solver.trials
    if last == usual[-1] + 1:
        return f"{usual[0]} to {last} disks"
    return f"{usual[0]} to {usual[-1]} and {last} disks"


def _explained(
    outline: Outline, trial: Trial, report: Report, solver: Solver | None = None
) -> Grade:
    """Blame the cause where the recursion has the usual shape, and otherwise the first bad move."""
    source, report = outline.source, replace(report, notes=list(report.notes))
    name = trial.run.events[trial.root.start].text if trial.root else ""
    roles = blame = None
    detailed = outline.request.variables
    if trial.root and (detailed or not report.passed):
        function, trial = outline.functions[name], _at_its_origin(trial)
        # The smallest run that fails may be too small to tell the roles by.
        telling = solver.trials.get(3, trial) if solver else trial
        telling = telling if telling.report.names == trial.report.names else trial
        roles = find_roles(_at_its_origin(telling), function)
        if roles and not report.passed:
            blame = Walk(trial, function, roles).first()
    if report.verdict.accuses:
        fault, size = report.fault, counted(report.disks or 0, "disk")
        stop = trial.run.stop
        crashed = report.verdict is Verdict.ERROR
        if crashed and not (
            blame and stop and stop.kind in ("RecursionError", "IndexError", LIMIT)
        ):
            blame = Blame(stop.line if stop else 0, _lowered(report.message), len(trial.run.events))
        elif blame:
            if not blame.endless:
                report.notes.insert(0, _outcome(report))
        elif fault and fault.move and trial.moves:
            at = trial.moves.made_at[fault.move - 1]
            blame = Blame(
                trial.run.events[at].line, f"move {fault.move:,} is illegal. {fault.reason}.", at
            )
        else:
            blame = Blame(0, _lowered(report.message), len(trial.run.events))
        lead = [f"with {size}" if solver else "as submitted"]
        if blame.line:
            lead.append(source.place(blame.line))
            report.source_line, report.quote = source.own_line(blame.line), source.quote(blame.line)
        message = f"{', '.join(lead)}: {blame.reason}"
        report.message = message[0].upper() + message[1:]
    return Grade(outline, report, trial, solver, roles, blame)


def _outcome(report: Report) -> str:
    fault = report.fault
    return (
        f"Move {fault.move:,} is illegal. {fault.reason}."
        if fault and fault.move
        else report.message
    )


def _lowered(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _at_its_origin(trial: Trial) -> Trial:
    """A move that is yielded, logged or made on lists, and then printed, was made there."""
    if trial.moves and trial.root and trial.root.children:
        reading, span = trial.moves.reading, range(trial.root.start, len(trial.run.events))
        for channel in channels(trial.run, "", reading.names):
            with suppress(Unreadable):
                found = channel(trial.run, span, None)
                same = found.reading.pairs == reading.pairs and (
                    reading.disks or found.reading.names == reading.names
                )
                if same and found.made_at[0] < trial.moves.made_at[0]:
                    trial = trial._replace(moves=trial.moves._replace(made_at=found.made_at))
    return trial
