"""Which tutor takes which kind of goal."""

from hanoi_tui.course.answering import Answering
from hanoi_tui.course.chapters import EXERCISES
from hanoi_tui.course.coding import Coding
from hanoi_tui.course.exercise import Calculate, Code, Predict, Show, Solve
from hanoi_tui.course.predicting import Predicting
from hanoi_tui.course.progress import Progress
from hanoi_tui.course.showing import Showing
from hanoi_tui.course.solving import Solving
from hanoi_tui.course.tutor import Tutor
from hanoi_tui.playback.player import Player


def tutor_for(key: str, player: Player, progress: Progress) -> Tutor:
    match goal := EXERCISES[key][1].goal:
        case Show():
            return Showing(key, player, progress, goal)
        case Solve():
            return Solving(key, player, progress, goal)
        case Predict():
            return Predicting(key, player, progress, goal)
        case Code():
            return Coding(key, player, progress, goal)
        case Calculate():
            return Answering(key, player, progress, goal)
