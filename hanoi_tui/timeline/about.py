"""What a timeline says of itself, and what a judge has said of it."""

from typing import NamedTuple, Protocol

from hanoi_tui.puzzle.rules import Move


class Fault(NamedTuple):
    """An illegal move or, without a move, an error in a program."""

    move: int | None
    line: int | None
    reason: str
    attempt: Move | None = None


class Quotes(Protocol):
    """For each of somebody's moves, legal or not, its line number and their own words."""

    def __hash__(self) -> int: ...

    def __len__(self) -> int: ...

    def __getitem__(self, index: int) -> tuple[int, str]: ...


class Words(NamedTuple):
    """What a recursion calls the parts of a job."""

    size: str = "n"
    source: str = "source"
    spare: str = "spare"
    target: str = "target"


class Judged(NamedTuple):
    """What is known of somebody else's moves or program, once it has been judged."""

    resized: bool = False  # we have changed its number of disks
    quotes: Quotes = ()
    fault: Fault | None = None
    ending: str = ""  # what to say at the last step, if that does not solve the puzzle
    effect: str = ""  # what comes of that on the towers, and any notes
    sizes: tuple[tuple[int, bool], ...] = ()  # each one tried, and whether it was solved
    blamed_line: int = 0
    returns_its_moves: bool = False  # so each is shown where it belongs, before it exists
    notice: str = ""
    moves: int = 0  # legal or not
    fails: bool = False
    cut_off: bool = False  # the recording ends before the program would have
    talkative: bool = False  # it prints more than its moves
    own_size: int | None = None  # that its text asks for


class About(NamedTuple):
    """What a timeline says of itself."""

    title: str = "Tower of Hanoi"
    names: tuple[str, ...] = ("A", "B", "C")
    position: str = ""  # the start, when it is one that people will want to share

    words: Words = Words()

    source: str = ""  # of a program
    modules: tuple[tuple[str, int], ...] = ()  # each file's name, and the source's lines before it
    judged: Judged = Judged()

    def file_of(self, line: int) -> tuple[str, int]:
        """The module that has a line of the source, if one does, and the line's number there."""
        name, offset = next((m for m in reversed(self.modules) if m[1] < line), ("", 0))
        return name, line - offset

    def number(self, line: int) -> int:
        return self.file_of(line)[1]

    def place(self, line: int) -> str:
        """Where a line of the source is, in words: '3', or '3 of solver.py'."""
        name, number = self.file_of(line)
        return f"{number} of {name}" if name else str(number)
