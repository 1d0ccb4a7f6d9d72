"""What the board has to show at this instant."""

from hanoi_tui.playback.hand import welcoming
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.snapshot import GLIDED, LIFTED, Block, Flight, Scene
from hanoi_tui.playback.view import Brief
from hanoi_tui.puzzle.rules import PEGS, Towers, Transfer
from hanoi_tui.puzzle.wording import disk_range
from hanoi_tui.timeline.timeline import Event

_FASTEST_WITH_DIMMING = 4  # any faster, and the dimming would flicker


def scene_of(player: Player, explaining: bool) -> Scene:
    flight = player.flight
    opened = player.game.opened
    names = opened.about.names
    if explaining and player.part.is_solution and names != tuple("ABC"):
        names = tuple(f"{names[peg]} ({peg})" for peg in PEGS)  # our code calls them A, B and C
    scene = Scene(
        flight.before if flight else player.towers, names, goal_marked(player), flight=flight
    )
    if held := player.held:
        progress = LIFTED * player.flourish if held.over == held.peg else GLIDED
        hovering = Flight(player.towers, Transfer(1, *held), progress=progress)
        return scene._replace(flight=hovering, welcoming=welcoming(player.towers, held.peg))
    if player.moment.event is Event.FAULT and player.moment.move and not flight:
        return scene.refusing_move(player.moment.move, player.flourish)
    jobs = (call.job for call in reversed(player.moment.stack) if call.job)
    if explaining and (job := next(jobs, None)):
        scene = _focused(scene, job, player)
    if flight and flight.transfer.size > 1:
        size, source, _ = flight.transfer
        caption = _caption_in_flight(player, flight)
        return scene._replace(block=Block(size, source, caption), lit=flight.before[source][-size])
    if player.solved and not flight:
        return scene._replace(finish=player.flourish, lit=None)
    return scene._replace(block=_block(player)) if explaining and not flight else scene


def in_the_course(scene: Scene, brief: Brief, with_code: bool) -> Scene:
    if brief.block:
        return _with_a_block(scene, brief.block)
    if scene.block and not with_code:
        scene = scene._replace(block=scene.block._replace(caption=disk_range(scene.block.size)))
    return scene._replace(roles=brief.roles or scene.roles)


def _with_a_block(scene: Scene, size: int) -> Scene:
    """A scene of two disks, in which the smaller is a block of so many."""

    def enlarged(towers: Towers) -> Towers:
        largest, block = towers.places
        return Towers.placed([largest, *[block] * size])

    flight = scene.flight
    block = Block(size, scene.towers.places[1], disk_range(size))
    if flight:
        carried = flight.before[flight.transfer.source][-flight.transfer.size :]
        transfer = flight.transfer._replace(size=sum(size if disk == 1 else 1 for disk in carried))
        flight = flight._replace(before=enlarged(flight.before), transfer=transfer)
    whole = scene.finish is None and (not flight or flight.transfer.size == size)
    return scene._replace(
        towers=enlarged(scene.towers), flight=flight, block=block if whole else None
    )


def goal_marked(player: Player) -> tuple[str, ...]:
    return tuple("goal" if peg == player.game.opened.target else "" for peg in PEGS)


def _focused(scene: Scene, job: Transfer, player: Player) -> Scene:
    """The scene as one call sees it: its own names for the pegs, and only its own disks."""
    size, source, target = job
    words = player.part.about.words
    parts = {source: words.source, target: words.target}
    others = words.spare if source != target else ""
    scene = scene._replace(roles=tuple(parts.get(peg, others) for peg in PEGS))
    if player.direction and player.speed > _FASTEST_WITH_DIMMING:
        return scene
    if size == 1:  # some recursions move their largest disk by a call for one disk
        size = player.moment.move.disk if player.moment.move else player.towers.top(source) or 1
    if flight := scene.flight:
        size = max(size, flight.before[flight.transfer.source][-flight.transfer.size])
    return scene._replace(lit=size)


def _block(player: Player) -> Block | None:
    """The sub-tower of the call that has just begun or returned, if it is in one piece."""
    call = player.moment.call
    if not call or not call.job or not call.job.size or call.pauses:
        return None
    size, source, target = call.job
    if player.moment.event is Event.CALL:
        block = Block(size, source, str(call), player.flourish)
    else:
        block = Block(size, target, f"✓ {call}")
    whole = player.towers[block.peg][-size:] == tuple(range(size, 0, -1))
    return block if whole else None


def _caption_in_flight(player: Player, flight: Flight) -> str:
    """The call whose moves a block in flight stands for, if they are all of one call's."""
    call = player.game.at(player.moment.step + 1).call if player.undoing else player.moment.call
    if not call or (call.moves_before + 1, call.moves_after) != flight.moves:
        return disk_range(flight.transfer.size)
    return f"undo {call}" if player.undoing else str(call)
