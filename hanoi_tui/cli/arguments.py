"""The commands and their options. Values stay text here; the commands parse them."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from typing import NamedTuple, NoReturn

from hanoi_tui import __version__
from hanoi_tui.cli.examples import EXAMPLES, names_a_program
from hanoi_tui.playback.view import PANES
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import quoted
from hanoi_tui.rooms import HAS_COURSE, HAS_MARKING
from hanoi_tui.timeline.solver_code import LISTINGS


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


def _puzzle(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "disks",
        nargs="?",
        metavar="N",
        help="the number of disks, 1 to 64; teach and export also take a .py file or an example",
    )
    add_one = parser.add_mutually_exclusive_group().add_argument
    add_one("--from", dest="source", metavar="PEG", help="the starting peg (default: A)")
    add_one("--start", metavar="POSITION", help="a peg letter for each disk, largest first: CAB")
    add_one("--shuffle", action="store_true", help="start from a random position")
    add("--to", dest="target", metavar="PEG", help="the goal peg (default: C)")


def _look(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--speed", metavar="MOVES_PER_SECOND", default="2", help="0.25 and up (default: 2)")
    add_one = parser.add_mutually_exclusive_group().add_argument
    add_one("--step", metavar="K", help="open at this step; the start is step 0")
    add_one("--at", metavar="MOVE", help="open at this move, or at a percentage such as 50%%")
    add("--panes", metavar="LIST", help=f"any of {','.join(PANES)}; or all, or none")
    add(
        "--lang",
        type=str.lower,
        choices=list(LISTINGS),
        default="python",
        help="the solver's language",
    )
    _colours(parser)


def _colours(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--theme", metavar="NAME", default="dark", help="dark, light or any Textual theme")
    add("--ascii", action="store_true", help="draw with ASCII characters only")


def _course(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("chapter", nargs="?", metavar="CHAPTER", help="its number or its name (default: resume)")
    add("--reset", action="store_true", help="forget all progress and code, after a question")
    _colours(parser)


def _app(parser: ArgumentParser) -> None:
    _look(parser)
    parser.add_argument("--paused", action="store_true", help="wait for a key before playing")
    parser.add_argument("--predict", action="store_true", help="ask before each step")


def _text(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--skip", metavar="K", help="leave out the first K moves")
    add("--count", metavar="M", help="print at most M moves")
    formats = ["arrows", "words", "json", "trace", "grouped"]
    add("--format", choices=formats, default="arrows", help="(default: arrows)")


def _task(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--disks",
        metavar="N",
        help="the number of disks in the task; a solver is also tried with 1 to 6",
    )
    add("--from", dest="source", metavar="PEG", help="the starting peg (default: the first)")
    add("--to", dest="target", metavar="PEG", help="the goal peg (default: either other)")


def _own_call(parser: ArgumentParser) -> None:
    parser.add_argument("--call", metavar="EXPR", help="for a program: a call to make after it")


def _own_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "A program's own arguments go last, after --, as in: sort.py -- 3 1 2"


def _program_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.py", help=f"or an example: {', '.join(EXAMPLES)}")


def _asked(parser: ArgumentParser) -> None:
    meaning = "the number of disks, when N names a program"
    parser.add_argument("--disks", dest="asked", metavar="N", help=meaning)


def _picture(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", required=True, help="a .gif, .png, .svg or .pdf")
    add("--size", metavar="COLSxROWS", help="(default: 80x24; on a sheet, what fits)")
    add("--sheet", action="store_true", help="a PDF to print: several pictures a page")
    add("--force", action="store_true", help="replace the file if it exists")
    add(
        "--bare", action="store_true", help="only the towers or data and the chosen panes, on white"
    )
    add("--predict", action="store_true", help="each question, and in a PDF then its answer")
    add("--questions", metavar="N", help="with --predict, ask about only so many steps in a PDF")
    _asked(parser)
    parser.set_defaults(paused=False, theme=None)


def _call(parser: ArgumentParser) -> None:
    parser.add_argument("--call", metavar="EXPR", help="an example call, whose size is varied")


def _check(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="or a folder or a zip (default: stdin)"
    )
    parser.add_argument(
        "--run", action="store_true", help="execute .py files and notebooks, with your rights"
    )
    add_one = parser.add_mutually_exclusive_group().add_argument
    for name, meaning in ("json", "one object a line"), ("csv", "a table for a spreadsheet"):
        add_one(f"--{name}", dest="format", action="store_const", const=name, help=meaning)
    parser.add_argument("-o", "--output", metavar="FILE", help="write the CSV or JSON to this file")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")


def _replay(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a program's output (default: stdin)"
    )


class Subcommand(NamedTuple):
    summary: str
    options: Sequence[Callable[[ArgumentParser], None]]
    has_its_room: bool = True


_WATCH = Subcommand("Watch the Tower of Hanoi being solved.", (_puzzle, _app))
_COMMANDS = {
    "learn": Subcommand("Learn recursion, in short chapters.", (_course,), HAS_COURSE),
    "teach": Subcommand(
        "Step through the recursion: ours, or that of FILE.py.",
        (_puzzle, _asked, _own_call, _own_arguments, _app),
    ),
    "play": Subcommand("Move the disks yourself.", (_puzzle, _app)),
    "moves": Subcommand("Print the moves as text.", (_puzzle, _text)),
    "export": Subcommand(
        "Save slides or a handout, of N disks or of a program.",
        (_puzzle, _look, _picture, _own_call, _own_arguments),
    ),
    "check": Subcommand(
        "Judge the moves that programs print.", (_check, _task, _call), HAS_MARKING
    ),
    "replay": Subcommand(
        "Animate the moves that a program printed.", (_replay, _task, _app), HAS_MARKING
    ),
    "run": Subcommand(
        "Mark a Python solver and step through it.",
        (_program_file, _task, _call, _app),
        HAS_MARKING,
    ),
}


def _ours_and_the_programs(argv: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    end = argv.index("--") if "--" in argv else len(argv)
    if any(map(names_a_program, argv[:end])):
        return argv[:end], argv[end + 1 :]
    return argv, ()


def parse_arguments(argv: Sequence[str]) -> Namespace:
    """Its `handler` names the function to call: "play" is `play` in play_command.py."""
    commands = {name: each for name, each in _COMMANDS.items() if each.has_its_room}
    name = argv[0] if argv and argv[0] in commands else ""
    if argv and not name and argv[0].isalpha():
        raise BadInput(
            f"expected a number of disks from 1 to 64 or a command ({', '.join(commands)}), "
            f"not {quoted(argv[0])}"
        )
    command = commands.get(name, _WATCH)
    handler = name or "watch"
    arguments: Sequence[str] = ()
    if _own_arguments in command.options:
        argv, arguments = _ours_and_the_programs(argv)
    if name == "teach" and any(map(names_a_program, argv[1:])):
        handler = "teach_file"
        command = command._replace(options=(_program_file, _task, _own_call, _own_arguments, _app))
    others = "".join(f"\n  {name:<8}{other.summary}" for name, other in commands.items())
    parser = _Parser(
        prog=f"hanoi-tui {name}".strip(),
        description=command.summary,
        epilog=None if name else f"other commands, each with its own --help:{others}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    for add_options in command.options:
        add_options(parser)
    parser.add_argument("--version", action="version", version=f"hanoi-tui {__version__}")
    parser.set_defaults(handler=handler, arguments=tuple(arguments))
    return parser.parse_intermixed_args(argv[1:] if name else argv)
