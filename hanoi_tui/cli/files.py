"""The file that a command is given, and what is asked of it."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hanoi_tui.cli.examples import example_path
from hanoi_tui.cli.stopping import exit_on_signals
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.puzzle.notation import BadInput, Unreadable, parse_call, parse_disks
from hanoi_tui.puzzle.wording import printable, quoted
from hanoi_tui.suffixes import is_zip

if TYPE_CHECKING:
    from hanoi_tui.programs.source import Source


@contextmanager
def located(name: str) -> Iterator[Path]:
    """A name may lead through zips, which are unpacked for as long as the file is needed."""
    exit_on_signals()
    archive = next(filter(is_zip, Path(name).parents), None)
    if not archive:
        yield example_path(name)
        return
    from hanoi_tui.programs.zips import Unpacker

    with closing(Unpacker()) as unpacker:
        path = archive
        walked = archive
        depth = 0
        problems: dict[Path, str] = {}
        for part in Path(name).relative_to(archive).parts:
            if is_zip(path):
                try:
                    path, lost = unpacker.unpack(path, depth)
                except Unreadable as reason:
                    raise BadInput(f"{walked}: {reason}") from None
                problems = {walked / printable(entry): problem for entry, problem in lost}
                depth += 1
            if not path.is_dir():
                raise BadInput(f"{walked} is not a folder")
            # `check` prints a name with its control characters replaced.
            names = {printable(each.name): each for each in path.iterdir()}
            path = names.get(printable(part), path / "?")
            walked = walked / printable(part)
            if not path.exists():
                problem = problems.get(Path(printable(name))) or problems.get(walked)
                raise BadInput(f"{name}: {problem or f'{archive} has no such file'}")
        if path.is_dir() or is_zip(path):
            raise BadInput(f"{name}: It is a folder.")
        yield path


def source_at(name: str, path: Path) -> "Source":
    from hanoi_tui.programs.source import NoProgram, Source, undecodable

    try:
        return Source.read(path)
    except SyntaxError as error:
        raise BadInput(f"{name}: {undecodable(error)}") from None
    except (OSError, NoProgram) as problem:
        raise BadInput(f"{name}: {getattr(problem, 'strerror', problem)}") from None


def task_from(options: Namespace) -> Task:
    source, target = options.source, options.target
    if source is not None and target is not None and source.casefold() == target.casefold():
        raise BadInput(f"--from and --to are both {quoted(source)}: they need two of A, B, C")
    if getattr(options, "call", None) is not None:
        options.call = parse_call(options.call, "--call")
    disks = None if options.disks is None else parse_disks(options.disks)
    return Task(disks, source, target, getattr(options, "call", None), options.arguments)
