"""The example programs, which open by name."""

from pathlib import Path

EXAMPLES = "correct", "no-base-case", "silent-base-case", "swapped-arguments"


def example_path(name: str) -> Path:
    """The example of that name, unless the user has a file of that name."""
    if name in EXAMPLES and not Path(name).is_file():
        return Path(__file__).parent.parent / "examples" / f"{name}.py"
    return Path(name)
