"""Starting, answering and leaving the quiz."""

from hanoi_tui.playback.player import Player, Remark, Tone
from hanoi_tui.playback.quiz import Quiz
from hanoi_tui.playback.stepping import Stride


def toggle(player: Player) -> None:
    player.pause()
    player.remark = None
    player.quiz = None if player.quiz else Quiz()


def answer(player: Player, choice: int | None) -> None:
    """Mark the choice, and play the step that it was about. No choice just reveals the answer."""
    quiz = player.quiz
    question = quiz and quiz.question(player.game, player.moment)
    if not quiz or not question or (choice or 0) >= len(question.choices):
        return
    verdict, tone = "It was", Tone.PLAIN
    if choice is not None:
        right = question.choices[choice] == question.answer
        quiz.asked += 1
        quiz.right += right
        verdict, tone = ("✓ Yes,", Tone.GOOD) if right else ("✗ No, it was", Tone.BAD)
    player.step(1, Stride.INTO)
    player.remark = Remark(f"{verdict} {question.answer}: {question.why}.", tone)
