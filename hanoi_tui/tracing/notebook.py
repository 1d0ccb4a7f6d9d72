"""A Jupyter notebook as one program."""

import json
import re


def code_cells(data: bytes) -> str:
    """One after another. Lines for the shell and magics, which are not Python, do nothing."""
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]).rstrip() for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("It is not a notebook that Jupyter could open.") from None
    text = re.sub(r"(?m)^([ \t]*)%time +", r"\1", "\n\n".join(filter(None, code)) + "\n")
    return re.sub(r"(?m)^([ \t]*)(?=%%?[a-z]|![^=])", r"\1pass  # ", text)
