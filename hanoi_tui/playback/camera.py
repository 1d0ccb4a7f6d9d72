"""Taking a snapshot of the player. What the quiz hides is decided here, and nowhere else."""

from functools import cache

from hanoi_tui.playback import key_names
from hanoi_tui.playback.narration import narrate
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.snapshot import Asking, Facts, KeyHint, Snapshot
from hanoi_tui.playback.tower_scene import goal_marked, in_the_course, scene_of
from hanoi_tui.playback.view import PANES, Remark, Setting, View
from hanoi_tui.timeline.about import About
from hanoi_tui.timeline.recursion import GATHER
from hanoi_tui.timeline.solver_code import LISTINGS
from hanoi_tui.timeline.timeline import TOWERS, CodeState


def snapshot_of(player: Player, view: View, hints: tuple[KeyHint, ...] = ()) -> Snapshot:
    game = player.game
    part = player.part
    moment = player.moment
    stage = _stage_wanted(player, view)
    is_only_watched = view.panes == ("moves",) and not part.about.source and not stage
    needs_no_state = is_only_watched and not player.between_moves
    state = CodeState() if needs_no_state else part.state(moment, stage)
    view = _as_shown(view._replace(stage=stage), game.about, state)
    explaining = (view.lesson and not view.by_hand) or player.between_moves
    if view.brief and not view.lesson:  # the course has not brought the code in yet
        explaining = False
    facts = Facts(
        view,
        game,
        part,
        moment,
        state,
        player.towers,
        player.direction,
        player.speed,
        player.solved,
        player.total,
        moment.moves_made if view.by_hand else game.length,
        game.reach(moment.step),
        part.about.judged.quotes,
        part.about.source or listing(view.language, game.is_textbook),
        _notice(player, view),
        narrate(player, explaining, view, state),
        None,
        hints,
    )
    scene = scene_of(player, explaining)
    if view.setting is Setting.BARE:
        scene = scene._replace(finish=None)
        facts = facts._replace(remark=player.remark or Remark(""))
    if view.brief:
        scene = in_the_course(scene, view.brief, view.lesson)
    snapshot = Snapshot(scene, facts)
    return _without_answers(snapshot, player, player.quiz) if player.quiz else snapshot


def _notice(player: Player, view: View) -> str:
    if not view.edited:
        return player.notice
    if not view.editing:
        return f"Edited: {key_names.RUN} runs it."
    return "from before your edits" if player.game.about.judged.sizes else player.notice


def _stage_wanted(player: Player, view: View) -> str:
    if view.editing or player.held:
        return ""
    return view.stage or ("" if player.towers.disks else view.first_named)


def _as_shown(view: View, about: About, state: CodeState) -> View:
    """With a stage on top that the timeline has, and only the panes that have something to show.

    The output pane is added unasked if the program prints more than its moves.
    """
    if view.editing:
        return view._replace(panes=("code",), stage=TOWERS)
    view = view._replace(stage=state.on_top(view.stage))
    panes = view.panes
    # Where the recursion itself prints, the pane is there from the start, so that nothing shifts.
    is_due = state.output or state.extent.prints or TOWERS in state.stages
    if about.judged.talkative and is_due and view.lesson and not view.chosen:
        panes += ("output",)
    useful = (pane for pane in dict.fromkeys(panes) if PANES[pane].fits(state))
    return view._replace(panes=tuple(pane for pane in useful if pane != view.stage))


def _without_answers(snapshot: Snapshot, player: Player, quiz: Quiz) -> Snapshot:
    """The snapshot without anything that would give a quiz's answer away.

    That means the roles, the names of arguments, the lines and work that wait, and the coming calls
    and moves.
    """
    scene, facts = snapshot
    question = player.question
    is_scored = facts.view.setting is Setting.APP and not quiz.open_book
    tally = f"{quiz.right} of {quiz.asked} right" if is_scored else ""
    asking = Asking("" if quiz.resting else quiz.summary, (), tally)
    if quiz.correcting and not quiz.resting:
        key = "Enter" if facts.view.brief else "1"  # outside the course, Enter solves
        asking = Asking(f"Press {key} for the next question.", (), tally)
    state = facts.state if quiz.open_book else facts.state._replace(lines=(), work=())
    if TOWERS in state.stages and not quiz.open_book:
        scene = scene._replace(roles=goal_marked(player))
        state = state._replace(variables=())
    return Snapshot(
        scene,
        facts._replace(
            last_step_shown=facts.moment.step,
            state=state,
            last_listed=facts.moment.moves_made,
            quotes=(),
            asking=Asking(question.text, tuple(question.choices), tally) if question else asking,
        ),
    )


@cache
def listing(language: str, textbook: bool = True) -> str:
    """The built-in code in a language. gather() is left out while nothing can call it."""
    lines = LISTINGS[language].split("\n")
    return "\n".join(lines[: GATHER - 1] if textbook else lines).rstrip()
