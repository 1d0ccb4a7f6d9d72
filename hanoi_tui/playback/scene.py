"""What the board has to show at this instant."""

from dataclasses import dataclass, replace

from hanoi_tui.playback.hand import welcoming
from hanoi_tui.playback.player import GLIDED, LIFTED, Flight, Player
from hanoi_tui.playback.recursion import Recursion
from hanoi_tui.playback.timeline import Event
from hanoi_tui.puzzle.rules import PEGS, Move, Peg, Towers, Transfer
from hanoi_tui.puzzle.wording import counted

_FASTEST_WITH_DIMMING = 4  # any faster, and the dimming would flicker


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
    welcoming: frozenset[Peg] | None = None  # the pegs that can take a held disk
    refusing: Peg | None = None  # the peg on which a disk cannot land
    finish: float | None = None  # progress of the celebration


def scene_of(player: Player, explaining: bool) -> Scene:
    flight, opened = player.flight, player.game.opened
    names = tuple(opened.names)
    if explaining and isinstance(player.part, Recursion) and names != tuple("ABC"):
        names = tuple(f"{names[peg]} ({peg})" for peg in PEGS)  # our code calls them A, B and C
    scene = Scene(
        flight.before if flight else player.towers,
        names,
        tuple("goal" if peg == opened.target else "" for peg in PEGS),
        flight=flight,
    )
    if held := player.held:
        progress = LIFTED * player.flourish if held.over == held.peg else GLIDED
        hovering = Flight(player.towers, Transfer(1, *held), progress=progress)
        return replace(scene, flight=hovering, welcoming=welcoming(player.towers, held.peg))
    if player.moment.event is Event.FAULT and player.moment.move and not flight:
        return refused(scene, player.moment.move, player.flourish)
    jobs = (call.job for call in reversed(player.moment.stack) if call.job)
    if explaining and (job := next(jobs, None)):
        scene = _focused(scene, job, player)
    if flight and flight.transfer.size > 1:
        size, source, _ = flight.transfer
        caption = ("undo " if player.undoing else "") + _moves_caption(*flight.moves)
        return replace(scene, block=Block(size, source, caption), lit=flight.before[source][-size])
    if player.solved and not flight:
        return replace(scene, finish=player.flourish, lit=None)
    return replace(scene, block=_block(player)) if explaining and not flight else scene


def refused(scene: Scene, move: Move, progress: float = 1.0) -> Scene:
    """The disk of an illegal move hangs over the peg where it cannot land."""
    _, source, target = move
    if not scene.towers[source]:
        return replace(scene, refusing=source)
    hovering = Flight(scene.towers, Transfer(1, source, target), progress=GLIDED * progress)
    named_another = move.disk != scene.towers.top(source)
    return (
        replace(scene, refusing=source)
        if named_another
        else replace(scene, flight=hovering, refusing=target)
    )


def _focused(scene: Scene, job: Transfer, player: Player) -> Scene:
    """The scene as one call sees it: its own names for the pegs, and only its own disks."""
    size, source, target = job
    if not player.quiz:
        parts = {source: "source", target: "target"}
        others = "spare" if source != target else ""
        scene = replace(scene, roles=tuple(parts.get(peg, others) for peg in PEGS))
    if player.direction and player.speed > _FASTEST_WITH_DIMMING:
        return scene
    if flight := scene.flight:
        size = max(size, flight.before[flight.transfer.source][-flight.transfer.size])
    return replace(scene, lit=size)


def _block(player: Player) -> Block | None:
    """The sub-tower of the call that has just begun or returned, if it is in one piece."""
    call = player.moment.call
    if not call or not call.job:
        return None
    size, source, target = call.job
    if player.moment.event is Event.CALL:
        block = Block(size, source, str(call), player.flourish)
    else:
        block = Block(size, target, _moves_caption(call.moves_before + 1, call.moves_after))
    whole = player.towers[block.peg][-size:] == tuple(range(size, 0, -1))
    return block if whole else None


def _moves_caption(first: int, last: int) -> str:
    if first == last:
        return f"move {first:,}"
    moves = counted(last - first + 1, "move")
    return f"{moves} ({first:,}–{last:,})" if first < last < 10**6 else moves
