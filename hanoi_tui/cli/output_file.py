"""The file that `-o` names. It is checked before any work is done."""

import os

from hanoi_tui.puzzle.notation import BadInput


def refuse_bad_output(name: str, force: bool) -> None:
    path = os.path.realpath(name)
    try:
        status = os.stat(path)
    except FileNotFoundError:
        status = None
    except OSError as error:
        raise BadInput(f"cannot write {name}: {error.strerror}") from None
    if name.endswith(("/", os.sep)) or (status and not os.path.isfile(path)):
        raise BadInput(f"cannot write {name}: it is not an ordinary file")
    if os.path.lexists(name) and not force:
        raise BadInput(f"{name} exists; --force replaces it")
    if not os.access(path if status else os.path.dirname(path), os.W_OK):
        raise BadInput(f"cannot write {name}: its folder is missing, or it may not be written")
