"""The example programs, which open by name."""

from pathlib import Path

from hanoi_tui.rooms import HAS_PROGRAMS
from hanoi_tui.suffixes import PROGRAM_SUFFIXES

_SOLVERS = "correct", "iterative", "no-base-case", "silent-base-case", "swapped-arguments"
EXAMPLES = *_SOLVERS, "factorial", "fibonacci", "binary-search", "maze", "tree-sum"


def names_a_program(argument: str) -> bool:
    return HAS_PROGRAMS and (argument in EXAMPLES or argument.lower().endswith(PROGRAM_SUFFIXES))


def example_path(name: str) -> Path:
    """The example of that name, unless the user has a file of that name."""
    if name in EXAMPLES and not Path(name).is_file():
        return Path(__file__).parent.parent / "examples" / f"{name}.py"
    return Path(name)
