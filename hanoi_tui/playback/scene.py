"""What the board has to show at this instant."""

from dataclasses import dataclass

from hanoi_tui.playback.player import Flight, Player
from hanoi_tui.puzzle.rules import PEGS, Peg, Towers


@dataclass(frozen=True)
class Block:
    """The top disks of a peg, shown as one thing."""

    size: int
    peg: Peg
    caption: str
    opening: float = 1.0


@dataclass(frozen=True)
class Scene:
    towers: Towers  # during a flight, as they stood before it
    names: tuple[str, ...]
    roles: tuple[str, ...] = ("", "", "")
    lit: int | None = None  # larger disks are dimmed
    flight: Flight | None = None
    block: Block | None = None
    welcoming: frozenset[Peg] = frozenset()  # pegs that can take the held disk
    refusing: Peg | None = None  # the peg on which a disk cannot land
    finish: float | None = None  # progress of the celebration


def scene_of(player: Player) -> Scene:
    flight, opened = player.flight, player.game.opened
    return Scene(
        flight.before if flight else player.towers,
        tuple(opened.names),
        tuple("goal" if peg == opened.target else "" for peg in PEGS),
        flight=flight,
        finish=player.flourish if player.solved and not flight else None,
    )
