"""How each kind of coding exercise is judged. We supply `move`, so nothing is guessed."""

from hanoi_tui.programs.feedback import judge_solver
from hanoi_tui.programs.feedback.attempt import Attempt
from hanoi_tui.programs.feedback.blame import Blame
from hanoi_tui.programs.feedback.errors import LADDER, in_plain_words, plainly
from hanoi_tui.programs.feedback.grade import Grade, concluded, explained
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.feedback.verdict import verdict_on
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.puzzle.move_list import MoveList, unpacked
from hanoi_tui.puzzle.rules import Move, Peg, Towers
from hanoi_tui.timeline.about import Fault


def recursive_solver(source: Source, task: Task, runner: Runner) -> Grade:
    """Code that is all in the names of the lesson is taken so, as saved code may be."""
    if set(source.syntax.functions_by_name) == {"hanoi"}:
        task = task._replace(call='hanoi(3, "A", "B", "C")')
    return judge_solver.judge(source, task, runner)


def one_rung(source: Source, task: Task, runner: Runner) -> Grade:
    """A function for one size. It is tried between other pegs too, so that letters will not do."""
    name = (task.call or "").partition("(")[0]
    grades = []
    for start, spare, goal in "ABC", "BCA":
        recording = judge_solver.recording_of(source, f"{name}{start, spare, goal}", runner)
        towers = Towers.stacked(LADDER[name], Peg[start])
        attempt = judge_solver.attempt_at(recording, None, towers, Peg[goal])
        cause = plainly(source, recording) or _wrong_block(attempt, start, spare, goal)
        grades.append(
            explained(source, attempt, lead=f"run as {name}({start}, {spare}, {goal})", cause=cause)
        )
    return next((grade for grade in grades if not grade.report.passed), grades[0])


def _wrong_block(attempt: Attempt, source: str, spare: str, target: str) -> Blame | None:
    calls = attempt.root.children if attempt.root else []
    wanted = [(source, target, spare), (spare, source, target)]
    duties = "get out of the way of the largest", "go from where they wait to the target"
    for call, pegs, duty in zip(calls, wanted, duties, strict=False):
        given = tuple(call.arguments.values())
        if len(given) == 3 and given != pegs:
            reason = f"this call takes the smaller disks from {given[0]} to {given[2]}"
            if (given[0], given[2]) == (pegs[0], pegs[2]):
                return Blame(call.line, "its middle peg has to be the third one.", call.start)
            return Blame(call.line, f"{reason}, but they have to {duty}.", call.start)
    return None


def by_way_of_the_middle(source: Source, task: Task, runner: Runner) -> Grade:
    """No disk may go straight between A and C."""
    task = task._replace(disks=2)
    attempts = judge_solver.attempts_of(source, task, runner)
    for disks, attempt in attempts.items():
        solver = attempt.solver and attempt.solver._replace(keeps_to_the_middle=True)
        attempts[disks] = _without_leaps(attempt._replace(solver=solver))
    return in_plain_words(concluded(source, attempts, task))


def _without_leaps(attempt: Attempt) -> Attempt:
    route = attempt.report.route
    moves = list(map(unpacked, attempt.pairs))
    assert route
    for index, (source, target) in enumerate(moves[: route.length]):
        if Peg.B not in (source, target):
            legal = MoveList(route.start, attempt.pairs)
            leap = Move(legal.disks_moved[index], source, target)
            legal.length = index
            fault = Fault(
                index + 1, None, f"No disk may go straight from {source} to {target}", leap
            )
            return attempt._replace(report=verdict_on(legal, attempt.report.names, Peg.C, fault))
    return attempt
