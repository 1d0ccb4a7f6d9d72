"""One plain sentence about the present step."""

from hanoi_tui.playback.player import Player, Remark, Tone
from hanoi_tui.puzzle.wording import counted


def narrate(player: Player) -> Remark:
    if player.remark:
        return player.remark
    game, made = player.game, player.moment.moves_made
    disks = counted(player.towers.disks, "disk")
    if player.solved and not player.flight:
        moves = counted(game.length, "move")
        return Remark(f"Solved: {disks} in {moves}, the fewest possible.", Tone.GOOD)
    if player.flight and player.flight.moves[0] > made:
        _, source, target = player.flight.transfer
        return Remark(
            f"Disk {player.flight.before.top(source)} goes back from {source} to {target}."
        )
    if made == 0:
        return Remark(f"Move {disks} to {game.opened.target}, never a larger on a smaller.")
    disk, source, target = player.moment.move or next(game.moves(made - 1))
    return Remark(f"Disk {disk} moves from {source} to {target}.")
