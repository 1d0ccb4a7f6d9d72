"""Picking disks up, dropping them, and asking for help."""

from hanoi_tui.playback.player import Held, Player, Remark, Tone
from hanoi_tui.playback.recursion import Recursion
from hanoi_tui.puzzle.rules import PEGS, Move, Peg, Towers, third
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.wording import disk_range


def touch(player: Player, peg: Peg) -> None:
    """Pick up a peg's top disk, or drop the held one there."""
    held, towers = player.held, player.towers
    source = held.peg if held else peg
    move = Move(towers.top(source), source, peg)
    if not held and move.disk:
        player.hold(Held(peg, peg))
    elif held and peg == source:
        player.hold(None)
    elif objection := towers.objection(move, player.game.opened.names):
        player.hold(None)
        player.remark = Remark(f"{objection}.", Tone.BAD)
    else:
        player.take_over(move)


def welcoming(towers: Towers, source: Peg) -> frozenset[Peg]:
    """The pegs that can take a peg's top disk."""
    disk = towers.top(source)
    return frozenset(peg for peg in PEGS if not towers.objection(Move(disk, source, peg)))


def hint(player: Player) -> None:
    """First the recursive reason, and when asked again the move."""
    player.pause()
    names = player.game.opened.names
    legs = Solution(player.towers, player.game.opened.target).legs
    if not legs:
        return
    player.helped = True
    player.hints_here += 1
    disk, source, target = legs[-1 if player.hints_here == 1 else 0]
    if player.hints_here > 1:
        text = f"Move disk {disk} from {names[source]} to {names[target]}."
    elif len(legs) > 1:
        spare = names[third(source, target)]
        text = f"Disk {disk} must reach {names[target]}, "
        text += f"so {disk_range(disk - 1)} must first get to {spare}."
    else:
        text = f"Disk {disk} must reach {names[target]}, and nothing is in its way."
    player.remark = Remark(text if player.hints_here > 1 else f"{text} h shows the move.")


def solve(player: Player) -> None:
    """Play the fewest moves from here."""
    if player.towers.all_on(player.game.opened.target):
        return
    if player.part is not player.game.parts[-1] or not isinstance(player.part, Recursion):
        player.take_over(None)
    player.play()
