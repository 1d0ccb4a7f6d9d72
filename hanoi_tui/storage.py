"""Writing a file so that it appears whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    path = Path(os.path.realpath(path))  # a link stays a link
    if path.exists() and not os.access(path, os.W_OK):  # replacing would get round that
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    if path.is_file() and (path.stat().st_nlink > 1 or not os.access(path.parent, os.W_OK)):
        _write_in_place(path, b"".join(chunks))
        return
    unfinished = path.with_name(f".hanoi-{os.getpid()}.part")
    try:
        with unfinished.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        with suppress(OSError):
            unfinished.unlink()


def _write_in_place(path: Path, data: bytes) -> None:
    """For hard links and locked folders. The file grows first, so a full disk spoils nothing."""
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(data[size:])
    except OSError:
        os.truncate(path, size)
        raise
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())
