"""The puzzle that the options describe."""

from argparse import Namespace

from hanoi_tui.puzzle.notation import BadInput, parse_disks, parse_peg
from hanoi_tui.puzzle.rules import Peg, Towers


def puzzle_from(options: Namespace, usual_disks: int | None) -> tuple[Towers, Peg]:
    """The starting position and the goal."""
    target = Peg.C if options.target is None else parse_peg(options.target)
    disks = usual_disks if options.disks is None else parse_disks(options.disks)
    if disks is None:
        raise BadInput("give the number of disks, from 1 to 64")
    source = Peg.A if options.source is None else parse_peg(options.source)
    if source == target:
        raise BadInput(
            f"the start and the goal are both {source}: --from and --to need two of A, B, C"
        )
    return Towers.stacked(disks, source), target
