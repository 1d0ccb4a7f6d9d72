"""A program being edited: what was opened, what was run, and what is on disk."""

import os
import re
from codecs import BOM_UTF8
from io import BytesIO
from pathlib import Path
from tempfile import mkstemp
from tokenize import detect_encoding

from hanoi_tui.homework.report import Task
from hanoi_tui.homework.source import Source
from hanoi_tui.storage import write_whole


class Draft:
    def __init__(
        self, source: Source, task: Task, call: str | None, is_file: bool, hidden: str = ""
    ) -> None:
        """Without a file of its own, it needs a name before it can be saved.

        `hidden` is the end of the source, which is run and saved but not edited.
        """
        self.source, self.task, self.call = source, task, call
        self.original = self.text = self.saved = source.text.removesuffix(hidden)
        self.hidden = hidden
        self.file = source.path if is_file else None
        self._on_disk = self._read()
        self._stamps = self._stamp()

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved

    @property
    def not_run(self) -> bool:
        return self.text != self.last_run

    @property
    def last_run(self) -> str:
        return self.source.text.removesuffix(self.hidden)

    def _read(self) -> bytes | None:
        try:
            return self.file.read_bytes() if self.file and self.file.is_file() else None
        except OSError:
            return None

    def _stamp(self) -> list[tuple[int, int]] | None:
        paths = [self.file or self.source.path, *(m.path for m in self.source.modules[1:])]
        try:
            return [(found.st_mtime_ns, found.st_size) for found in map(os.stat, paths)]
        except OSError:  # as for a moment while some editors save
            return None

    @property
    def changed_on_disk(self) -> bool:
        return self._read() not in (None, self._on_disk)

    def reload(self) -> bool:
        """Take up another editor's save, unless that would lose edits. Raises as Source.read."""
        stamps = self._stamp()
        if self.unsaved or stamps in (None, self._stamps):
            return False
        self._stamps, self._on_disk = stamps, self._read()
        self.text = self.saved = Source.read(self.file or self.source.path).text
        return True

    def save(self, path: Path) -> None:
        """With the line ends and byte-order mark that it had, in the encoding that it declares."""
        before = self._on_disk or b""
        encoding, _ = detect_encoding(BytesIO(self.text.encode("ascii", "replace")).readline)
        ending = re.search(rb"\r\n?|\n", before)
        data = (
            (self.text + self.hidden)
            .replace("\n", ending[0].decode() if ending else "\n")
            .encode(encoding)
        )
        data = BOM_UTF8 * (before.startswith(BOM_UTF8) and encoding == "utf-8") + data
        write_whole(path, [data])
        self.file, self.saved, self._on_disk = path.absolute(), self.text, data
        self._stamps = self._stamp()

    def rescue(self) -> str:
        """Keep unsaved edits where nothing is overwritten, and say where."""
        descriptor, path = mkstemp(prefix="hanoi-recovered-", suffix=".py")
        with open(descriptor, "w", encoding="utf-8", errors="replace") as file:
            file.write(self.text)
        return path
