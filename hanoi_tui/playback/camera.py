"""Taking a snapshot of the player. What the quiz hides is decided here, and nowhere else."""

from functools import cache

from hanoi_tui.playback.narration import narrate
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.snapshot import Asking, Facts, KeyHint, Snapshot
from hanoi_tui.playback.staging import goal_marked, scene_of, with_a_block
from hanoi_tui.playback.view import Remark, Setting, View
from hanoi_tui.timeline.listings import LISTINGS
from hanoi_tui.timeline.recursion import GATHER


def snapshot_of(player: Player, view: View, hints: tuple[KeyHint, ...] = ()) -> Snapshot:
    game, part, moment = player.game, player.part, player.moment
    explaining = (view.lesson and not view.by_hand) or player.between_moves
    facts = Facts(
        view._replace(panes=("code",)) if view.editing else view,
        game,
        part,
        moment,
        player.towers,
        player.direction,
        player.speed,
        player.solved,
        player.total,
        moment.moves_made if view.by_hand else game.length,
        game.reach(moment.step),
        part.about.quotes,
        part.about.source or listing(view.language, game.is_textbook),
        "Edited: F5 runs it." if view.edited and not view.editing else player.notice,
        narrate(player, explaining, view),
        None,
        hints,
    )
    scene = scene_of(player, explaining)
    if view.setting is Setting.STILL:
        scene = scene._replace(confetti=False)
    elif view.setting is Setting.BARE:
        scene = scene._replace(finish=None)
        facts = facts._replace(remark=player.remark or Remark(""))
    if view.brief and view.brief.block:
        scene = with_a_block(scene, view.brief.block)
    snapshot = Snapshot(scene, facts)
    return _without_answers(snapshot, player) if player.quiz else snapshot


def _without_answers(snapshot: Snapshot, player: Player) -> Snapshot:
    """No roles, names of arguments, lines where calls wait, or coming calls and moves."""
    assert player.quiz
    (scene, facts), question = snapshot, player.question
    in_app = facts.view.setting is Setting.APP
    tally = f"{player.quiz.right} of {player.quiz.asked} right" if in_app else ""
    asking = Asking("" if player.quiz.resting else player.quiz.summary, (), tally)
    stack = tuple(call._replace(site=0, parameters=()) for call in facts.moment.stack)
    return Snapshot(
        scene._replace(roles=goal_marked(player)),
        facts._replace(
            last_step_shown=facts.moment.step,
            moment=facts.moment._replace(stack=stack, variables=()),
            last_listed=facts.moment.moves_made,
            quotes=(),
            asking=Asking(question.text, tuple(question.choices), tally) if question else asking,
        ),
    )


@cache
def listing(language: str, textbook: bool = True) -> str:
    """gather() is left out while nothing can call it."""
    lines = LISTINGS[language].split("\n")
    return "\n".join(lines[: GATHER - 1] if textbook else lines).rstrip()
