"""What each call of a solver has to do: the parts of its job, in order, and nothing else."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from hanoi_tui.programs.feedback.blame import Blame
from hanoi_tui.programs.feedback.function_outline import loop_around, print_between
from hanoi_tui.programs.feedback.of_towers.tower_action_rules import explain_action
from hanoi_tui.programs.feedback.of_towers.tower_call import (
    CallOrMove,
    JobPart,
    SolverRun,
    TowerCall,
)
from hanoi_tui.programs.feedback.of_towers.tower_early_stop_rules import explain_early_stop
from hanoi_tui.programs.feedback.of_towers.tower_overrun_rules import (
    explain_extra_move,
    explain_one_too_many,
    explain_work_without_disks,
)
from hanoi_tui.programs.feedback.roles import Roles
from hanoi_tui.programs.tracing.child.protocol import RETURN
from hanoi_tui.programs.tracing.recording import RecordedCall
from hanoi_tui.puzzle.rules import Transfer
from hanoi_tui.puzzle.wording import counted, printable


class TowerTerms(NamedTuple):
    run: SolverRun
    roles: Roles

    def missteps(self, recorded: RecordedCall) -> Iterator[Blame]:
        """Each call is held to its own arguments."""
        job = self.roles.job(recorded)
        if not job or job.source == job.target:
            return
        call = TowerCall(recorded, self.run, self.roles)
        parts = call.parts(job) if job.size else []
        for misstep in _departures(call, job, parts):
            yield _traced_back(call, misstep, f"on line {misstep.line} {misstep.reason}")
        recording = self.run.recording
        end = recorded.end
        if parts and self.run.sees_moves and end and recording.kinds[end] == RETURN:
            part = parts[0]
            errand = f"{part.disks} {call.way(part.job)}"
            effect = (
                f"the call for {counted(job.size, 'disk')} stops early, without taking {errand}."
            )
            cause = explain_early_stop(call, recording.lines[end], effect)
            yield _traced_back(call, Blame(*cause, end, lifts=part.lifts), effect)


def _departures(call: TowerCall, job: Transfer, parts: list[JobPart]) -> Iterator[Blame]:
    """It takes from `parts` those that the call sets about."""
    if job.size == 0:
        yield from (explain_work_without_disks(call, action) for action in call.actions[:1])
        return
    for action, following in zip_longest(call.actions, call.actions[1:]):
        callee = action.call
        size = call.solver.size_of(callee) if callee else None
        if callee and size is not None and size < 1 and job.size == 1:
            if not parts and call.run.actions(callee) and call.has_run_on(action):
                yield explain_one_too_many(call, action)
            elif size and callee.end is None:
                reason = f"this call is for {size} disks, but it has to be for 0."
                yield Blame(action.line, reason, action.event)
        elif size is not None and size >= job.size:
            del parts[:1]
            reason = f"this call has no fewer disks, so `{call.solver.size}` never gets smaller."
            if size > job.size:
                reason = f"this call is for more disks, so `{call.solver.size}` only grows."
            yield Blame(action.line, reason, action.event)
        elif not parts:
            yield explain_one_too_many(call, action)
        elif following and _does_the_next_calls_part(call, action, following, parts[0]):
            yield explain_extra_move(call, action, parts[0])
        elif not call.does(action, part := parts.pop(0)):
            yield explain_action(call, action, part)
        elif callee and (blame := shares_a_peg(callee, call.roles)):
            yield blame


def _does_the_next_calls_part(
    call: TowerCall, action: CallOrMove, following: CallOrMove, part: JobPart
) -> bool:
    """A move may stand for a call for one disk, but not if that call is there too."""
    is_a_move_and_a_call = bool(action.move and following.call) and not part.disk
    return is_a_move_and_a_call and call.does(action, part) and call.does(following, part)


def shares_a_peg(call: RecordedCall, roles: Roles) -> Blame | None:
    pegs = [call.arguments[name] for name in roles.parameters]
    if len(set(pegs)) == len(pegs) or (roles.solver.size_of(call) or 0) < 2:
        return None
    twice = printable(max(pegs, key=pegs.count))
    return Blame(call.line, f"this call is given {twice} twice, but needs three pegs.", call.start)


def _traced_back(call: TowerCall, misstep: Blame, effect: str) -> Blame:
    """To an earlier line of the call that has changed a parameter, or has printed its move."""
    recording = call.run.recording
    roles = call.roles
    if loop_around(call.function, misstep.line):
        return misstep
    for name in call.solver.size, *roles.parameters:
        for tick, _ in recording.assignments.get(call.recorded.entry, {}).get(name, ())[:1]:
            if tick < misstep.event and (line := recording.lines[tick]) < misstep.line:
                return misstep._replace(line=line, reason=f"this changes `{name}`, so {effect}")
    earlier = [action for action in call.actions if action.event < misstep.event]
    if misstep.lifts and recording.supplied and earlier and not any(a.move for a in earlier):
        pegs = {roles.source, roles.target}
        if line := print_between(call.function, earlier[-1].line, misstep.line, pegs):
            reason = "`print` only shows words, and moves no disk. That takes `move`."
            return misstep._replace(line=line, reason=reason)
    return misstep
