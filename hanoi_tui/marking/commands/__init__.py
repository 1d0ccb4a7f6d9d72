"""`check`, `replay` and `run`, with their options. The command line looks for this table."""

from argparse import ArgumentParser

from hanoi_tui.cli.arguments import Subcommand, app_options, program_file, task_options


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


COMMANDS = {
    "check": Subcommand(
        "Judge the moves that programs print.",
        "marking.commands.checking:check",
        (_check, task_options, _call),
    ),
    "replay": Subcommand(
        "Animate the moves that a program printed.",
        "marking.commands.run_and_replay:replay",
        (_replay, task_options, app_options),
    ),
    "run": Subcommand(
        "Mark a Python solver and step through it.",
        "marking.commands.run_and_replay:run",
        (program_file, task_options, _call, app_options),
    ),
}
