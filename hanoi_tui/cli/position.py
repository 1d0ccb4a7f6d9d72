"""The puzzle that the options describe."""

from argparse import Namespace
from random import choices

from hanoi_tui.puzzle.notation import BadInput, parse_disks, parse_peg, parse_position
from hanoi_tui.puzzle.rules import PEGS, Peg, Towers
from hanoi_tui.puzzle.wording import counted


def puzzle_from(options: Namespace, usual_disks: int | None) -> tuple[Towers, Peg]:
    """The starting position and the goal."""
    target = Peg.C if options.target is None else parse_peg(options.target)
    disks = usual_disks if options.disks is None else parse_disks(options.disks)
    if options.start is not None:
        start = parse_position(options.start)
        if options.disks is not None and disks != start.disks:
            raise BadInput(
                f"the position {start} has {counted(start.disks, 'disk')}, but N is {disks}"
            )
        return start, target
    if disks is None:
        raise BadInput("give the number of disks, from 1 to 64, or --start")
    if options.shuffle:
        return _shuffled(disks, target), target
    source = Peg.A if options.source is None else parse_peg(options.source)
    if source == target:
        raise BadInput(
            f"the start and the goal are both {source}: --from and --to need two of A, B, C"
        )
    return Towers.stacked(disks, source), target


def _shuffled(disks: int, target: Peg) -> Towers:
    while (towers := Towers.placed(choices(PEGS, k=disks))).all_on(target):
        pass
    return towers
