"""Picking disks up, dropping them, and asking for help."""

from hanoi_tui.playback.player import Held, Player
from hanoi_tui.playback.view import Tone
from hanoi_tui.puzzle.rules import PEGS, Move, Peg, Towers, third
from hanoi_tui.puzzle.solution import Solution
from hanoi_tui.puzzle.wording import disk_range


def touch(player: Player, peg: Peg) -> None:
    """Pick up a peg's top disk, or drop the held one there."""
    held = player.held
    towers = player.towers
    source = held.peg if held else peg
    move = Move(towers.top(source), source, peg)
    if not held and move.disk:
        player.hold(Held(peg, peg))
    elif held and peg == source:
        player.hold(None)
    elif objection := towers.objection(move, player.game.about.names):
        player.hold(None)
        player.refused = move
        player.say(f"{objection}.", Tone.BAD)
    else:
        player.take_over(move)


def welcoming(towers: Towers, source: Peg) -> frozenset[Peg]:
    """The pegs that can take a peg's top disk."""
    disk = towers.top(source)
    return frozenset(peg for peg in PEGS if not towers.objection(Move(disk, source, peg)))


def hint(player: Player) -> None:
    """Give the recursive reason for the next move and, when asked again, the move itself."""
    player.pause()
    names = player.game.about.names
    legs = Solution(player.towers, player.game.opened.target).legs
    if not legs:
        return
    player.helped = True
    player.hints_here += 1
    disk, source, target = legs[-1 if player.hints_here == 1 else 0]
    goal = f"Disk {disk} must reach {names[target]}"
    spare = names[third(source, target)]
    if player.hints_here > 1:
        text = f"Move disk {disk} from {names[source]} to {names[target]}."
    elif len(legs) > 1:
        text = f"{goal}, so {disk_range(disk - 1)} must first get to {spare}. h shows the move."
    else:
        text = f"{goal}, and nothing is in its way. h shows the move."
    player.say(text)


def solve(player: Player) -> None:
    """Play the fewest moves from here."""
    if player.towers.all_on(player.game.opened.target):
        return
    if player.part is not player.game.parts[-1] or not player.part.is_solution:
        player.take_over(None)
    player.play()
