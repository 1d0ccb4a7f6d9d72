"""The file being edited: its text, and how that stands to what is on disk."""

import os
import re
from codecs import BOM_UTF8
from contextlib import suppress
from difflib import SequenceMatcher
from hashlib import sha256
from importlib.util import decode_source
from io import BytesIO
from pathlib import Path
from tokenize import detect_encoding

from hanoi_tui.programs.source import Source
from hanoi_tui.storage import write_whole


class Draft:
    def __init__(
        self, text: str, file: Path | None = None, on_disk: bytes = b"", tail: str = ""
    ) -> None:
        """Without a file it needs a name to be saved. `tail` is saved, but not edited."""
        self.file = file
        self.tail = tail
        self.take(text, on_disk)

    @classmethod
    def of(cls, source: Source, name: str) -> "Draft":
        """Only a plain file that the user named is saved in place: no example, notebook or zip."""
        own = source.path == Path(name).absolute() and source.path.suffix.lower() != ".ipynb"
        return cls(source.text, source.path if own else None, source.data)

    def take(self, text: str, on_disk: bytes) -> None:
        """The text, and the very bytes that it was read from."""
        # JSON, as in a notebook or the course's progress, can hold half a character.
        text = text.encode(errors="replace").decode()
        self.text = self.saved = self.original = re.sub(r"\r\n?", "\n", text)
        self.on_disk = on_disk
        self._as_read = self.text, on_disk  # so that undoing brings these back, even after a save

    @property
    def unsaved(self) -> bool:
        return self.text != self.saved

    @property
    def changed_on_disk(self) -> bool:
        if not self.file or not os.path.exists(self.file):
            return False
        try:
            return not self.file.is_file() or self.file.read_bytes() != self.on_disk
        except OSError:
            return True  # for all that we can tell

    def save(self, path: Path) -> None:
        """Raises OSError, or UnicodeEncodeError or SyntaxError if its encoding will not do."""
        data = self._encoded() if self.file else _encoded_anew(self.text + self.tail, b"")
        write_whole(path, [data])
        self.file = path.absolute()
        self.saved = self.text
        self.on_disk = data

    def discard(self) -> None:
        self.text = self.saved

    def _encoded(self) -> bytes:
        """Untouched lines keep their bytes, unless those would now mean something else."""
        text = self.text + self.tail
        old_text, old_data = self._as_read
        anew = _encoded_anew(text, old_data)
        mark = BOM_UTF8 if anew.startswith(BOM_UTF8) else b""
        lines = anew.removeprefix(mark).splitlines(keepends=True)
        old_lines = old_data.removeprefix(BOM_UTF8).splitlines(keepends=True)
        matcher = SequenceMatcher(None, _lines(old_text + self.tail), _lines(text))
        for old, new, count in matcher.get_matching_blocks():
            lines[new : new + count] = old_lines[old : old + count]
        kept = mark + b"".join(lines)
        with suppress(ValueError, SyntaxError):
            if decode_source(kept) == text:
                return kept
        return anew

    @property
    def fingerprint(self) -> str:
        return sha256(self.on_disk).hexdigest()

    def descend_from(self, fingerprint: str) -> None:
        """Its text was made from the file that had this fingerprint."""
        if self.unsaved and fingerprint != self.fingerprint:
            self.on_disk = b""  # these edits never saw what is in the file, so a save has to ask


def _lines(text: str) -> list[str]:
    return re.findall(r".*\n|.+", text)


def _encoded_anew(text: str, before: bytes) -> bytes:
    """In the encoding that it declares, with the line ends and byte-order mark that it had."""
    encoding, _ = detect_encoding(BytesIO(text.encode("ascii", "replace")).readline)
    if encoding == "utf-8" and before.startswith(BOM_UTF8):
        encoding = "utf-8-sig"
    ending = re.search(rb"\r\n?|\n", before)
    text.encode(encoding)  # so that an error counts the lines as the editor does
    return text.replace("\n", ending[0].decode() if ending else "\n").encode(encoding)
