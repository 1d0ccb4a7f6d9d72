"""What the child is asked, the records that it answers with, and its limits."""

from typing import Any, NamedTuple

RECORDS = 3_000_000
RECORDED_BYTES = 180 << 20  # of memory, in the child and the app together
OUTPUT = 16 << 20
ITEMS = 20_000  # of a longer list, set or dict, only so many are followed
FEW = 100  # items. So many can always be read again
REREADING = 2_000_000  # items of one longer container. After that, only its length is followed

# These hold only in a throwaway folder, where nobody is watching who could press Esc.
SECONDS = 10  # of work, or of waiting; time spent in line for a busy processor does not count
MEMORY = 1 << 30
FILE_SIZE = 128 << 20


class Request(NamedTuple):
    path: str
    text: str
    modules: tuple[tuple[str, int], ...] = ()  # its other files, each with its offset in lines
    answers: tuple[str, ...] = ()  # to its first questions
    arguments: tuple[str, ...] = ()
    call: str = ""  # made after the program
    skipped: tuple[int, ...] | None = None  # if given, it is only imported, without these lines
    supplied: tuple[str, ...] = ()  # functions that it may call, which only note that it did
    constants: tuple[tuple[str, int], ...] = ()  # names that it may use, with their values
    patience: float = 1.0  # the share of the limits on time and records that it gets
    most_records: int = RECORDS
    prelude: str = ""  # a file whose function `prepare(request, tracer)` is called first
    echoes: bool = False  # what it prints goes to the parent's standard output too


# How a run is connected to the user.
UNWATCHED = "unwatched"  # there is nobody to ask, and time is limited
WATCHED = "watched"  # its questions go to the parent
ATTACHED = "attached"  # it has the parent's standard input and error
PIPED = "piped"  # so has this, which also really sleeps, gets signals, and runs on past our limits
SHARING = ATTACHED, PIPED

# A recording is a list of records, and a record's index is called its tick. Each begins with its
# kind, its entry and its line. An entry is one stay in a function: from a call, or from resuming
# a generator, until it returns, raises or pauses. Entry 0 is the program itself.
PROGRAM = 0
NO_CALLER = -1  # of the first call in a thread
Record = tuple[Any, ...]
LENGTH_BYTES = 4  # before each batch of them, which is marshalled

LINE = 0  # it is about to run
HELD, FAILED = 1, 2  # a test of an `if` or a `while`
CALL = 3  # then: the caller's entry, the function's number, the Site, the arguments
RESUME = 4  # then: the caller's entry, the entry that first called it
RETURN = 5  # then: the value
YIELD = 6  # then: the value
AWAIT = 7
RAISE = 8  # then: the exception's name
CACHED = 9  # a return from a call that lru_cache has answered. Then: the value
SET = 10  # then: the variable's name, the value. Its entry is the call's first
DELETE = 11  # then: the variable's name
NEW = 12  # an object. Then: its number, its Shape, its items, its length
CHANGE = 13  # then: the object's number, a slice's start and stop, the items now there, its length
PRINT = 14  # then: how many bytes have been printed by now
ASK = 15  # then: what the output shows of the answer, and whether the program uses it
SUPPLIED = 16  # then: the function's name, and each argument's keyword and value
FUNCTION = 17  # the next number's. Then: the fields of a Function
RENAME_ERROR = 18  # a correction to the entry's RAISE. Then: the exception's name
REMARK = 19  # by a prelude. Then: a subject and a text
QUESTION = 20  # the child waits for an answer
STOP = 21  # then: the fields of a Stop
END = 22
SECRET = 23  # what it asks for, up to the next ASK, is not to be shown
BEGINNINGS = CALL, RESUME  # of an entry
ENDINGS = RETURN, YIELD, AWAIT, RAISE, CACHED

# A value is None, a number, a str or bytes as it stands. An object that we follow is
# (its number,), and one that we do not look into is (its type's name,).
Value = Any
Site = tuple[int, int, str]  # the line and column at which a call's text ends, and that text
NO_SITE = 0, 0, ""


class Function(NamedTuple):
    name: str
    line: int
    parameters: tuple[str, ...]  # as in "*rest", "**options", and "key=" for keyword only
    borrowed: tuple[str, ...]  # the variables of the functions around it that it uses
    pauses: bool  # it is a generator or a coroutine


# The forms of objects. The items of DICT and FIELDS are keys and values in turn.
LIST = "list"
TUPLE = "tuple"
SET_OF = "set"
DICT = "dict"
FIELDS = "fields"
NAMED_TUPLE = "named tuple"
ENUM = "enum"
VIEW = "view"
# An object of these two forms has one item, which is how Python shows it.
TEXT = "text"
DEFINITION = "definition"


class Shape(NamedTuple):
    form: str
    name: str  # of its type
    opening: str = ""
    closing: str = ""


# Why a run stopped early. The program is the cause of these:
SYNTAX = "syntax"
ERROR = "error"
MISCALL = "miscall"
TOO_DEEP = "too deep"
SETTING = "setting"  # it lacked a file, a keyboard, a window or the like
# and of these it is not, or need not be:
LIMIT = "limit"
STALLED = "stalled"  # it waited in vain, or was lost
INTERRUPTED = "interrupted"  # by the user, or by a fault of ours


class Stop(NamedTuple):
    kind: str
    reason: str
    line: int = 0
    error: str = ""  # the exception's type
    name: str = ""  # of the variable or the module that was not found

    @property
    def is_a_cut(self) -> bool:
        """Whether the recording ends before the program would have."""
        return self.kind in (LIMIT, STALLED, INTERRUPTED)
