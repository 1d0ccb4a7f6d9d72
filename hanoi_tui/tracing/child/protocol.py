"""What the child is asked, what it answers, and its limits."""

from typing import NamedTuple

SECONDS = 10  # of work, or of waiting; time spent in line for a busy processor does not count
MEMORY = 1 << 30
LINES, DETAILED_LINES = 4_000_000, 1_000_000
EVENTS = 600_000
DEPTH = 1000
QUESTIONS = 200
NEAREST = 12  # of the waiting calls, only so many have their variables kept up to date
OUTPUT = 16 << 20
FILE_SIZE = 128 << 20

PROGRAM = -1  # a call goes by the number of its first event, and the whole program by this
Values = tuple[tuple[str, str], ...]  # names, each with its value as Python shows it


class Request(NamedTuple):
    path: str
    text: str
    modules: tuple[tuple[str, int], ...] = ()  # its other files, each with its offset in lines
    answers: tuple[str, ...] = ()  # later questions get an empty line
    arguments: tuple[str, ...] = ()
    call: str = ""  # made after the program
    skipped: tuple[int, ...] | None = None  # if given, it is only imported, without these lines
    pauses: tuple[int, ...] = ()  # the lines that ask for input, and throw it away
    supplied: tuple[str, ...] = ()  # functions that it may call, which only note that it did
    patience: float = 1.0  # the share of the limits on time, lines and events that it gets
    detailed: bool = False  # with every line, variable and test


# The kinds of event are text, which is what marshal can carry.
CALL, SUPPLIED, PRINT, GIVE, LISTS = "call", "supplied", "print", "give", "lists"
ASK, PAUSE = "ask", "pause"
RETURN, RAISE, ABANDON = "return", "raise", "abandon"  # the last is for an unfinished generator


class Happening(NamedTuple):
    kind: str
    line: int  # for a call, the line that makes it
    text: str = ""  # the function called, or what was returned, raised, printed, asked or given
    origin: int = 0  # where the function is defined; or the call or, below 0, the list that gives
    arguments: tuple[tuple[str, str, str], ...] = ()  # the parameter, a plain name, and the value
    lists: tuple[tuple[int, tuple[int | str, ...]], ...] = ()  # those that changed, by number
    written: str = ""  # a call, as the source has it
    pauses: bool = False  # it is a generator's


class Beat(NamedTuple):
    """A line that is about to run, or that has just yielded."""

    events: int  # how many came before it
    call: int
    line: int
    yielded: str = ""


# The clock counts events and beats together. A change shows from the next of them on.
Change = tuple[int, int, Values]  # the clock, a call, and all its variables
Test = tuple[int, int, int, bool]  # the clock, a call, a line, and whether its test held

# Why a run stopped early.
SYNTAX, ERROR, MISCALL, TOO_DEEP = "syntax", "error", "miscall", "too deep"
LIMIT = "limit"
STALLED = "stalled"  # it waited in vain, or was lost
SETTING = "setting"  # it lacked a file, a keyboard, a window or the like


class Stop(NamedTuple):
    kind: str
    reason: str
    line: int = 0
    error: str = ""  # the exception's type
    name: str = ""  # that was not defined
