"""What the user is doing, which decides the footer."""

from enum import Enum, auto

from hanoi_tui.playback.player import Player
from hanoi_tui.playback.view import View


class Situation(Enum):
    WATCH = auto()
    TEACH = auto()
    HAND = auto()
    HELD = auto()
    WON = auto()
    QUIZ = auto()
    STUCK = auto()
    EDIT = auto()
    LEARN_EDIT = auto()
    LEARN_SORT = auto()
    LEARN_HAND = auto()
    LEARN_QUIZ = auto()
    LEARN_CODE = auto()
    LEARN_COUNT = auto()
    LEARN_RUN = auto()
    LEARN_READ = auto()
    LEARNED = auto()


def situation_of(player: Player, view: View) -> Situation:
    if view.editing:
        return Situation.EDIT
    if player.quiz:
        return Situation.QUIZ
    if player.held:
        return Situation.HELD
    if not player.towers.disks:
        return Situation.TEACH
    if (
        player.part.about.judged.ending
        and player.moment.step == player.part.last_step
        and not player.solved
        and not player.part.about.judged.cut_off
    ):
        return Situation.STUCK
    if view.lesson:
        return Situation.TEACH
    if not player.direction and (view.by_hand or len(player.game.parts) > 1):
        return Situation.WON if player.solved else Situation.HAND
    return Situation.WATCH
