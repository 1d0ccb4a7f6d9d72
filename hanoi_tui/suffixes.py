"""What kind of file a name stands for."""

import os
from pathlib import Path

PROGRAM_SUFFIXES = ".py", ".pyw", ".ipynb"


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)
