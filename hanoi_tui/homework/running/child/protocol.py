"""What the child is asked, what it answers, and its limits."""

from typing import NamedTuple

SECONDS = 10
MEMORY = 1 << 30
LINES = 4_000_000
EVENTS = 600_000
DEPTH = 500
OUTPUT = 16 << 20
FILE_SIZE = 128 << 20

SIZE = "__disks__"  # stands for the number of disks, anywhere in a request
Values = tuple[tuple[str, str], ...]  # names, each with its value as text


class Request(NamedTuple):
    path: str
    text: str
    modules: tuple[tuple[str, int], ...] = ()  # its other files, each with its offset in lines
    answers: tuple[str, ...] = (SIZE,)
    arguments: tuple[str, ...] = ()
    call: str = ""  # made in place of the main program
    call_line: int = 0  # where the program has that call, if it is its own
    skipped: tuple[int, ...] = ()  # the lines at which the main program's statements begin
    pauses: tuple[int, ...] = ()  # the lines that ask for input, and throw it away
    patience: float = 1.0  # the share of the limits on time, lines and events that it gets
    variables: bool = False

    def sized(self, disks: int) -> "Request":
        def put(text: str) -> str:
            return text.replace(SIZE, str(disks))

        answers, arguments = tuple(map(put, self.answers)), tuple(map(put, self.arguments))
        return self._replace(
            text=put(self.text), call=put(self.call), answers=answers, arguments=arguments
        )


CALL, RETURN, PRINT, GIVE, LISTS, ASK = "call", "return", "print", "give", "lists", "ask"


class Happening(NamedTuple):
    kind: str
    line: int  # for a call, the line that makes it
    text: str = ""  # the function called, or what was returned, printed or given
    origin: int = 0  # where the function is defined, or which list or function gives this
    arguments: Values = ()
    variables: Values = ()  # of the call that runs `line`
    lists: tuple[tuple[int, tuple[int | str, ...]], ...] = ()  # those that changed, by number


LIMIT, ASKING, MISCALLED = "limit", "asking", "miscalled"


class Stop(NamedTuple):
    kind: str  # LIMIT, ASKING, MISCALLED or the name of an exception
    reason: str
    line: int = 0


class Run(NamedTuple):
    events: list[Happening]
    stop: Stop | None = None
    lists: tuple[str, ...] = ()  # their names
    stand_ins: tuple[str, ...] = ()  # the modules that it imported and did not get
