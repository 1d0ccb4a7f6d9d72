"""One plain sentence about the present step: what it does and, in a lesson, why."""

from collections.abc import Sequence

from hanoi_tui.playback import key_names
from hanoi_tui.playback.hand import welcoming
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.snapshot import Flight
from hanoi_tui.playback.view import Remark, Setting, Tone, View
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.wording import counted, disk_range
from hanoi_tui.timeline import recursion
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.timeline import TOWERS, Call, CodeState, Event, Fate, Moment, Timeline

_LONG_POSITION = 16  # a longer one may not fit in the header
_LONGEST_RESULT = 40  # characters; the stack has a longer one
_LONGEST_CALL = 60  # characters; a longer one is told tersely
_HOW_TO_MOVE = "Press a, b or c to pick up a disk and again to drop it, or drag it."


def narrate(player: Player, explaining: bool, view: View, state: CodeState) -> Remark:
    remark = _remark(player, explaining, view, state)
    # Beside a question or a hint, the values of the last call would read as its answer.
    is_the_answer = player.quiz and (player.moment.event is Event.LINE or player.question)
    is_said_already = player.quiz and player.quiz.correcting and not player.quiz.open_book
    if is_the_answer or is_said_already or remark.detail or view.editing:
        return remark
    is_news = state.written and state.written.replace(" ", "") != state.made.replace(" ", "")
    if state.gave_none:
        return remark._replace(detail=_on_a_missing_return(state.gave_none))
    answer = state.answer
    call = player.moment.call
    if answer and answer.put_in and call and not player.quiz and remark.tone is Tone.PLAIN:
        result = f" = {call.result}" if 0 < len(call.result) <= _LONGEST_RESULT else ""
        return remark._replace(detail=f"`{answer.written}` is `{answer.put_in}{result}`")
    if explaining and is_news:
        return remark._replace(detail=f"`{state.written}` becomes `{state.made}`")
    return remark


def _on_a_missing_return(call: Call) -> str:
    return f"{call} ended with no `return` of a value, so it gave None."


def _remark(player: Player, explaining: bool, view: View, state: CodeState) -> Remark:
    about = player.game.about
    by_hand = view.by_hand and not player.quiz
    if player.remark:
        return player.remark
    if view.brief and view.brief.remark:
        return view.brief.remark
    if view.editing and about.judged.fails:
        return Remark(about.judged.ending, Tone.BAD, about.judged.effect, is_outdated=view.edited)
    if view.editing:
        return Remark(f"Change the code, and press {key_names.RUN} to run it.")
    if player.held:
        disk = player.towers.top(player.held.peg)
        name = about.names[player.held.peg]
        ways = "Choose a peg" if welcoming(player.towers, player.held.peg) else "No peg can take it"
        return Remark(f"Holding disk {disk}. {ways}; Esc puts it back on {name}.")
    text, tone, detail, _ = _about_the_step(player, explaining, state)
    if by_hand and player.moment.step == 0 and not player.solved:
        text = _HOW_TO_MOVE
    elif by_hand and player.moment.move and player.part.is_solution and tone is Tone.PLAIN:
        text = f"The solution: {text}"
    elif tone is Tone.GOOD and not view.lesson and not view.brief and view.setting is Setting.APP:
        text = f"{text} Press `t` to see how."
    if player.moment.step == 0 and len(about.position) > _LONG_POSITION:
        text = f"Start {about.position}. {text}"
    return Remark(text, tone, detail)


def _about_the_step(player: Player, explaining: bool, state: CodeState) -> Remark:
    moment = player.moment
    judged = player.part.about.judged
    names = "ABC" if player.part.is_solution else player.game.about.names
    if player.solved and (not explaining or moment.step == player.game.last_step):
        return Remark(_finish(player), Tone.GOOD) if not player.flight else _plainly(player)
    if judged.ending and moment.step == player.part.last_step and not player.flight:
        return Remark(judged.ending, Tone.PLAIN if judged.cut_off else Tone.BAD, judged.effect)
    if player.quiz:
        return Remark("Predict the next step." if player.question else "")
    if not explaining:
        return _plainly(player)
    if player.flight and player.flight.transfer.size > 1:
        text = _on_block(player, player.flight)
    elif moment.event is Event.LINE:
        text = _on_line(moment, state, player.part.about)
    elif moment.call and moment.event is Event.RETURN:
        text = _on_return(_fitted(moment.call), moment, player.part.about)
        text += " It was worked out before." if moment.call.repeated else ""
    elif moment.call:
        text = _on_call(moment, names, player.part)
    elif moment.move and moment.event is Event.MOVE and judged.returns_its_moves:
        disk, source, target = moment.move
        text = f"This call's result has disk {disk} from {names[source]} to {names[target]} next."
    elif moment.event is Event.MOVE and moment.stack and moment.stack[-1].job:
        text = _on_move(moment, names, len(player.part.inside(moment.stack[-1])) == 1)
    else:
        return _plainly(player)
    return (
        Remark(f"Solved. {text}", Tone.GOOD)
        if player.solved and not player.flight and TOWERS in state.stages
        else Remark(text)
    )


def _plainly(player: Player) -> Remark:
    game = player.game
    made = player.moment.moves_made
    flight = player.flight
    names = game.about.names
    if flight and flight.transfer.size > 1:
        return Remark(_on_block(player, flight))
    if flight and player.undoing:
        _, source, target = flight.transfer
        disk = flight.before.top(source)
        return Remark(f"Disk {disk} goes back from {names[source]} to {names[target]}.")
    if made == 0:
        disks = counted(player.towers.disks, "disk")
        return Remark(f"Move {disks} to {names[game.opened.target]}, never a larger on a smaller.")
    disk, source, target = player.moment.move or next(game.moves(made - 1))
    text = f"Disk {disk} moves from {names[source]} to {names[target]}."
    part = game.part_making(made)
    if part.detour:
        return Remark(f"{text} That is a detour: it adds {counted(part.detour, 'move')}.")
    return Remark(text)


def _finish(player: Player) -> str:
    game = player.game
    disks = counted(player.towers.disks, "disk")
    moves = counted(game.length, "move")
    if game.length == 0:
        return "This position is solved already."
    best = Solution(game.opened.route.start, game.opened.target).length
    score = "the fewest possible"
    if game.length > best:
        score = f"{game.length - best:,} more than the best possible ({best:,})"
    if len(game.parts) == 1:
        return f"Solved: {disks} in {moves}, {score}."
    return f"Solved {'with' if player.helped else 'without'} help in {moves}, {score}."


def _fitted(call: Call) -> Call:
    if call.terse_arguments and len(str(call)) > _LONGEST_CALL:
        return call._replace(arguments=call.terse_arguments)
    return call


def _on_call(moment: Moment, names: Sequence[str], part: Timeline) -> str:
    *callers, call = moment.stack
    call = _fitted(call)
    ours = part.is_solution
    site = part.about.place(call.site)
    if not call.line:
        return "The program starts."
    if call.resumed:
        return f"{call} goes on from line {part.about.number(moment.line)}, where it paused."
    if call.starts_a_thread:
        return f"{call} begins in a thread of its own."
    if call.pauses and not call.job:  # it may have been called long before, and elsewhere
        return f"{call} starts to run."
    if call.fate is Fate.CACHED:
        return f"Line {site} calls {call}, and the cache has its answer."
    if not call.job:
        return f"Line {site} calls {call}." if call.site else f"{call} is called."
    size = call.job.size
    source = names[call.job.source]
    target = names[call.job.target]
    disks = disk_range(size)
    outer = callers[-1].job if callers else None
    if ours and call.site == recursion.GATHER_REST:
        return f"Disk {size + 1} is in place, so a new copy of gather brings {disks} to {target}."
    if ours and call.site == recursion.GATHER_ASIDE:
        return f"To free disk {size + 1}, a new copy of gather brings {disks} to {target}."
    if ours and call.line == recursion.GATHER:
        return f"{call} has to bring {disks} to {target}, from wherever they are."
    if size == 0:
        return f"Line {site} calls {call}, which has no disks to move."
    errand = f"takes {disks} from {source} to {target}"
    if not outer and source != target:
        spare = names[call.job.spare]
        return f"{call} has to take {disks} from {source} to {target}, with {spare} as the spare."
    if not (purpose := call.purpose_in(callers[-1]) if callers else ""):
        return f"Line {site} calls {call}, for {counted(size, 'disk')} from {source} to {target}."
    return f"To {purpose} disk {size + 1}, a new copy of {call.name} {errand}."


def _on_block(player: Player, flight: Flight) -> str:
    (size, source, target) = flight.transfer
    names = player.game.about.names
    if player.undoing:
        return f"The call is undone: {size} disks go back from {names[source]} to {names[target]}."
    return (
        f"Trust the call: it carries {size} disks from {names[source]} to {names[target]} as one."
    )


def _on_move(moment: Moment, names: Sequence[str], alone: bool) -> str:
    assert moment.move
    disk = moment.move.disk
    way = f"from {names[moment.move.source]} to {names[moment.move.target]}"
    if disk > 1:
        return f"With {disk_range(disk - 1)} out of the way, disk {disk} moves {way}."
    return f"Base case: one disk goes straight {way}." if alone else f"Disk 1 moves {way}."


def _on_line(moment: Moment, state: CodeState, about: About) -> str:
    if not moment.line:
        return "The program has no line to run."
    if state.just_tested:
        return (
            f"The test on line {about.place(moment.line)} is {dict(state.tests).get(moment.line)}."
        )
    return f"Line {about.place(moment.line)} is next."


def _on_return(call: Call, moment: Moment, about: About) -> str:
    value = call.result if len(call.result) <= _LONGEST_RESULT else "its result"
    if not call.line:
        return f"The call has returned {value}." if value else "The program has ended."
    if call.fate is Fate.RAISED:
        return f"{call} ends with {call.result}, and returns nothing."
    if call.fate is Fate.YIELDED:
        return f"{call} yields {value}, and pauses."
    if call.fate is Fate.AWAITS:
        return f"{call} pauses at an await."
    if call.fate is Fate.CACHED:
        return f"The cache gives {value or None} for {call}, and none of its lines runs."
    if call.starts_a_thread:
        return f"{call} is done{f', and returns {value}' if value else ' in its thread'}."
    if not moment.stack:
        return f"{call} is done, and no call is left waiting."
    if call.pauses:  # an event loop may stand between it and whoever gets the value
        return f"{call} is done, and returns {value}." if value else f"{call} has come to its end."
    place = f"line {about.number(moment.line)} of " if moment.line else ""
    place += str(_fitted(moment.stack[-1]))
    if call.from_memo:
        return f"{call} finds {value} in the memo, and returns it to {place}."
    verb = f"returns {value}" if value else "is done, and returns"
    return f"{call} {verb} to {place}."
