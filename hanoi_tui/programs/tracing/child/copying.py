"""A throwaway run gets copies of the program's files, so that no path leads to the real ones."""

import os
from contextlib import suppress

from .protocol import Request


def copied_here(request: Request) -> Request:
    """The same request, for copies in the current folder."""
    top = os.path.dirname(request.path)
    path = os.path.abspath(os.path.basename(request.path))
    _write(path, request.text.encode(errors="replace"))
    modules = []
    for original, offset in request.modules:
        name = os.path.relpath(original, top)
        if not name.startswith(os.pardir):  # Python imports nothing from above the program
            copy = os.path.abspath(name)
            with suppress(OSError), open(original, "rb") as file:
                _write(copy, file.read())
            modules.append((copy, offset))
    return request._replace(path=path, modules=tuple(modules))


def remove_the_copies(request: Request) -> None:
    for path in request.path, *dict(request.modules):
        with suppress(OSError):
            os.remove(path)


def _write(path: str, data: bytes) -> None:
    with suppress(OSError):  # the parent tells of a full disk
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(data)
